"""What every back end promises. All of them run on this machine, so its process list shows what they leave behind."""

import asyncio
import json
import secrets
import subprocess
import sys

import pytest

from adapters.terminal.local import LocalTerminal
from adapters.terminal.output import LIMIT
from adapters.terminal.protocol import Ending, Job, Result, TerminalError
from governance.clearance import Clearance
from tests.adapters.terminal.support import TOKEN, command_lines, run, start, until
from tests.standins import netns

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="needs /proc")


@pytest.fixture(params=["modal", "daytona"] if netns.INSIDE else ["local", "docker", "ssh"])
def settings(request):
    return request.getfixturevalue(f"{request.param}_settings")


@pytest.fixture
def terminal(settings, host):
    return host.open(**settings)


@pytest.fixture
def sleep():
    """A command that no other test runs."""
    return f"sleep 90.{secrets.randbelow(10**9)}"


async def test_both_streams_and_the_exit_status_come_back(terminal):
    result = await run(terminal, "echo 'é \"$x\" \\'; echo oops >&2; cat; printf 'a\\377'; exit 255")
    assert result == Result(Ending.EXITED, 255, 'é "$x" \\\noops\na\ufffd')


async def test_each_command_gets_a_fresh_shell_in_the_same_workspace(terminal, host):
    await run(terminal, "echo kept > file; export LEFT=over; cd /")
    assert (await run(terminal, 'cat file; echo "[$LEFT]"; pwd')).output == f"kept\n[]\n{host.workspace}\n"


async def test_a_long_command_runs_and_long_output_keeps_its_head_and_tail(terminal):
    result = await run(terminal, f": {'x' * 256 * 1024}; seq 200000")
    assert result.output.startswith("1\n2\n")
    assert result.output.endswith("199999\n200000\n")
    assert "bytes left out]\n" in result.output
    assert len(result.output) < LIMIT + 100


async def test_variables_arrive_whole_and_on_no_command_line(terminal):
    value = f"it's $(two)\nlines {secrets.token_hex()}"
    command = 'printf "%s|" "$VALUE" "$PGOPTIONS"; env; echo ready; sleep 60'
    task, stop = await start(terminal, command, env={"VALUE": value, "PGOPTIONS": "-c a=b"})
    assert not [line for line in command_lines() if value[-64:] in line]
    stop.set()
    output = (await task).output
    assert output.startswith(f"{value}|-c a=b -c default_transaction_read_only=on|")
    assert TOKEN not in output
    assert (await run(terminal, 'echo "[$VALUE$PGOPTIONS]"', Clearance.APPROVED)).output == "[]\n"


async def test_the_time_limit_kills_even_what_ignores_an_interrupt(terminal, sleep):
    result = await run(terminal, f"trap '' INT TERM; echo begun; {sleep}", timeout=1)
    assert result == Result(Ending.TIMED_OUT, None, "begun\n")
    await until(lambda: sleep not in command_lines())


async def test_stop_interrupts_first_and_the_rest_of_the_command_does_not_run(terminal):
    graceful = "sh -c 'trap \"echo cleaned up; exit 0\" INT; echo ready; while :; do sleep 0.1; done'"
    task, stop = await start(terminal, f"{graceful}; echo went on")
    stop.set()
    assert await task == Result(Ending.STOPPED, None, "ready\ncleaned up\n")


async def test_no_process_outlives_its_command(terminal, sleep):
    result = await run(terminal, f"{sleep} & timeout 99 {sleep} & sleep 0.2; echo done")
    is_local = isinstance(terminal, LocalTerminal)  # only there are the survivors seen before they are ended
    assert result == Result(Ending.EXITED, 0, "done\n", left_running=is_local)
    await until(lambda: sleep not in command_lines())


async def test_cancelling_kills(terminal, sleep):
    task, _ = await start(terminal, f"trap '' INT; {sleep} & echo ready; wait")
    await until(lambda: sleep in command_lines())
    task.cancel()
    with pytest.raises(asyncio.CancelledError):
        await task
    await until(lambda: sleep not in command_lines())


async def test_nothing_runs_after_stop_or_with_a_nul_in_it(terminal, host):
    stop = asyncio.Event()
    stop.set()
    result = await terminal.run(Job("touch ran", Clearance.APPROVED, 60), stop, lambda latest: None)
    assert result.ending is Ending.STOPPED
    with pytest.raises(TerminalError, match="NUL"):
        await run(terminal, "touch ran\0 more")
    assert (await run(terminal, "ls")).output == ""


GATEWAY = """
import asyncio, sys
from gateway.home import Home
from gateway.terminals import open_terminal
from governance.settings import parse_settings
from tests.adapters.terminal.support import run
asyncio.run(run(open_terminal(Home.locate(), parse_settings(sys.argv[1])), sys.stdin.read(), timeout=5))
"""


async def test_a_command_does_not_outlive_a_killed_gateway(settings, host, sleep, request, monkeypatch):
    monkeypatch.setenv("SAYSO_HOME", str(host.home))
    argv = [sys.executable, "-c", GATEWAY, json.dumps({"terminal": settings})]
    with subprocess.Popen(argv, stdin=subprocess.PIPE, cwd=request.config.rootpath) as gateway:
        gateway.stdin.write(f"trap '' INT; timeout 99 {sleep} & {sleep}".encode())
        gateway.stdin.close()
        try:
            await until(lambda: command_lines().count(sleep) >= 2)
        finally:
            gateway.kill()
    await until(lambda: sleep not in command_lines())
