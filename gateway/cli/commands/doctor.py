"""`sayso doctor`."""

import sys

import click

from gateway.cli.listing import json_option, print_json
from gateway.home import Home


@click.command("doctor", short_help="Test each part that a gateway depends on.")
@json_option
@click.pass_obj
def command(home: Home, as_json: bool) -> None:
    """Test the config, journal, tokens, MCP servers, back end and second wall. Exits 1 if one fails."""
    import asyncio

    from gateway.cli.setup.doctor import examine

    findings = asyncio.run(examine(home))
    if as_json:
        print_json([finding._asdict() for finding in findings])
    else:
        for finding in findings:
            finding.print()
    sys.exit(1 if any(finding.status == "fail" for finding in findings) else 0)
