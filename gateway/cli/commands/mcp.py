"""`sayso mcp`."""

import click

from gateway.home import Home


@click.command("mcp")
@click.pass_obj
def command(home: Home) -> None:
    """Offer a gated terminal to an MCP client, over stdio.

    Commands run here, in this folder. It needs SAYSO_TOKEN, and SAYSO_URL for a gateway elsewhere.
    """
    import asyncio

    from adapters.agents.mcp_server import serve

    asyncio.run(serve(home.root))
