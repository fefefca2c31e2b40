"""`sayso mcp`, through the official client."""

import asyncio
import signal
import sys

import pytest
from mcp import Client, StdioServerParameters

from tests.lending import DELETION, call_over_mcp


def connect(borrower):
    how = {"args": ["-m", "gateway", "mcp"], "env": borrower.environment, "cwd": borrower.project}
    return Client(StdioServerParameters(command=sys.executable, **how))


async def terminal(client, command, **arguments):
    result = await client.call_tool("terminal", {"command": command, "reason": "It is stuck.", **arguments})
    return result.is_error, result.content[0].text


async def test_the_terminal_is_gated_and_needs_no_home(borrower, stage):
    await borrower.start()
    async with connect(borrower) as client:
        (tool,) = (await client.list_tools()).tools
        assert (tool.name, tool.input_schema["required"]) == ("terminal", ["command", "reason"])
        held = asyncio.create_task(terminal(client, f'{DELETION}; echo "[$SAYSO_TOKEN]"'))
        await borrower.card()
        assert await terminal(client, "pwd") == (False, f"[exit 0]\n{borrower.project}")
        assert borrower.kubectl_calls == []
        await borrower.decide("Approve")
        assert await held == (False, "[approval: given by bo]\n[exit 0]\nkubectl did delete pod web-0\n[]")
        assert await terminal(client, "sleep 60", timeout=0.1) == (True, "[killed after 0.1 s]")

        denied = asyncio.create_task(terminal(client, DELETION))
        await borrower.decide("Deny", 2)
        assert (await denied)[1].startswith("BLOCKED: bo denied")

        abandoned = asyncio.create_task(terminal(client, DELETION))
        await borrower.card(3)
        abandoned.cancel()
        await borrower.until_state("succeeded", "denied", "cancelled")

        await stage.stop()
        is_error, text = await terminal(client, "kubectl get pods")
        assert is_error and text.startswith("BLOCKED: Cannot reach")
    assert borrower.kubectl_calls == ["delete pod web-0"]
    assert [path.name for path in borrower.home.iterdir()] == ["project"]


@pytest.mark.parametrize("ending", [signal.SIGTERM, signal.SIGHUP, signal.SIGINT, None])
async def test_when_its_client_ends_it_the_card_is_cancelled(borrower, ending):
    await borrower.start()
    process = await borrower.sayso("mcp", input=None)
    await call_over_mcp(process, DELETION)
    await borrower.card()
    process.send_signal(ending) if ending else process.stdin.close()
    await process.wait()
    await borrower.until_state("cancelled")


async def test_reads_go_on_however_many_calls_wait(borrower, stage):
    await borrower.start()
    async with connect(borrower) as client:
        held = [asyncio.create_task(terminal(client, f"{DELETION}{number}")) for number in range(33)]
        await borrower.until_state(*["pending"] * len(held))
        assert await terminal(client, "echo on") == (False, "[exit 0]\non")
        for call in held:
            call.cancel()
        await borrower.until_state(*["cancelled"] * len(held))
