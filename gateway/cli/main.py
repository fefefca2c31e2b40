"""The entry point. It imports nothing until it knows the subcommand, since some run on every tool call."""


def main() -> None:
    from gateway.cli.group import run

    run()
