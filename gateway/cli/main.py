"""The entry point. It imports nothing until it knows the subcommand, since a hook runs on every tool call."""

import sys


def main() -> None:
    if sys.argv[1:2] == ["hook"] and not {"-h", "--help"} & set(sys.argv):
        from adapters.agents import hook

        sys.exit(hook.main(sys.argv[2:]))
    from gateway.cli.group import run

    run()
