import asyncio
import os
import shutil
import threading
import tracemalloc

import pytest

from adapters.terminal.output import LIMIT, Output
from adapters.terminal.protocol import TerminalError
from governance.clearance import Clearance
from governance.redaction import Redactor
from tests.adapters.terminal.support import TOKEN, run, start


@pytest.mark.parametrize("clearance", [Clearance.UNASKED, Clearance.APPROVED, Clearance.UNCONFINED])
async def test_a_command_gets_the_gateways_environment_less_its_tokens(host, monkeypatch, clearance):
    monkeypatch.setenv("HOOK_URL", f"https://example.com/bot{TOKEN}/x")
    monkeypatch.setenv("KUBE_CONTEXT", "staging")
    output = (await run(host.open(), "env", clearance)).output
    assert "KUBE_CONTEXT=staging" in output
    assert TOKEN not in output


async def test_nothing_in_the_environment_changes_what_a_command_means(host, monkeypatch):
    (host.user / ".bashrc").write_text("echo surprise")
    monkeypatch.setenv("BASH_ENV", str(host.user / ".bashrc"))
    monkeypatch.setenv("BASH_FUNC_ls%%", "() { echo surprise; }")
    monkeypatch.setenv("SHELLOPTS", "xtrace")
    monkeypatch.setenv("SSH_CLIENT", "127.0.0.1 1 22")
    monkeypatch.setenv("PATH", f".::{os.environ['PATH']}")
    terminal = host.open()
    (host.workspace / "ls").write_text("#!/bin/sh\necho surprise")
    (host.workspace / "ls").chmod(0o755)
    assert (await run(terminal, "ls; bash --norc -c ls")).output == "ls\nls\n"


@pytest.mark.skipif(not shutil.which("git"), reason="needs git")
async def test_unasked_git_ignores_a_bare_repository_that_it_merely_finds(host):
    terminal = host.open()
    assert "safe.bareRepository" in (await run(terminal, "git init -q --bare x; git -C x branch")).output
    assert (await run(terminal, "git -C x branch", Clearance.APPROVED)).exit_code == 0


async def test_running_commands_hold_no_threads_and_leave_no_descriptors(host):
    terminal = host.open()
    await run(terminal, "true")
    threads, descriptors = threading.active_count(), len(os.listdir("/dev/fd"))
    running = await asyncio.gather(*(start(terminal, "echo ready; sleep 60") for _ in range(10)))
    assert threading.active_count() <= threads
    for task, stop in running:
        stop.set()
        await task
    assert len(os.listdir("/dev/fd")) <= descriptors


async def test_a_flood_of_output_takes_constant_memory(host):
    terminal = host.open()
    tracemalloc.start()
    result = await run(terminal, "yes | head -c 100000000")
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert len(result.output) < LIMIT + 100
    assert peak < 5_000_000


@pytest.mark.parametrize("shift", range(0, 40, 3))
def test_the_cap_frees_no_half_of_a_secret(shift):
    output = Output(lambda: Redactor(["Z" * 20]))
    for _ in range(2):
        output.add(b"." * shift + (b" password=" + b"Q" * 9 + b" " + b"Z" * 20) * 1000 + b" " * shift)
    assert not {"Q", "Z"} & set(output.text() + output.latest())


async def test_output_that_trails_the_shell_is_kept(host):
    assert (await run(host.open(), "echo late > >(cat)")).output == "late\n"


async def test_commands_run_where_there_is_no_pidfd(host, monkeypatch):
    monkeypatch.delattr(os, "pidfd_open", raising=False)
    assert (await run(host.open(), "exit 3")).exit_code == 3


async def test_a_workspace_inside_the_home_is_refused(host):
    with pytest.raises(TerminalError, match="inside Sayso's home"):
        host.open(cwd=str(host.home / "work"))


async def test_a_command_reaches_bash_byte_for_byte(host, monkeypatch):
    monkeypatch.setenv("LC_ALL", "C.UTF-8")
    text = " \x01\x7f\\\n\té\x01漢\\ \r"
    assert (await run(host.open(), f"printf %s '{text}' # é")).output == text


async def test_postgres_refuses_a_write_until_it_is_approved(host, postgres):
    terminal, command = host.open(), f"psql -X {postgres.url} -c 'CREATE TABLE made ()'"
    assert "read-only transaction" in (await run(terminal, command)).output
    assert (await run(terminal, command, Clearance.APPROVED)).output == "CREATE TABLE\n"
