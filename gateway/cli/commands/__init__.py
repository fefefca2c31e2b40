"""One module for each `sayso` subcommand, named as it is typed and exporting `command`."""
