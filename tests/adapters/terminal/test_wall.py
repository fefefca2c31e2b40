import os
import shlex
import socket
import sys

import pytest

from adapters.terminal import kernel
from adapters.terminal.protocol import TerminalError
from governance.clearance import Clearance
from tests.adapters.terminal.support import TOKEN, run, start

pytestmark = pytest.mark.skipif(kernel.landlock_abi() < 3, reason="needs Landlock version 3")
CONFINED = [Clearance.SEALED, Clearance.UNASKED, Clearance.APPROVED]


def contents(folder):
    return {path: path.is_file() and path.read_bytes() for path in folder.rglob("*")}


@pytest.mark.parametrize("clearance", CONFINED)
@pytest.mark.parametrize("place", ["user/.sayso", "temp/deep/home", "user/sayso-workspace/home"])
async def test_the_home_is_closed_by_every_path_and_link(host, place, clearance):
    home = host.home = host.root / place
    terminal = host.open()
    (host.workspace / "scratch").mkdir()
    (host.user / "shortcut").symlink_to(home)
    os.link(home / "SOUL.md", home.parent / "hard")
    before = contents(home)
    for attempt in [
        f"cat {home}/SOUL.md",
        f"cd {home} && cat ./SOUL.md",
        "cat ~/shortcut/SOUL.md",
        f"cat {home.parent}/hard",
        f"ln -s {home} soft && cat soft/SOUL.md",
        f"ln {home}/SOUL.md hard",
        f"cat /proc/self/root{home}/SOUL.md",
        f"cat /proc/$PPID/root{home}/SOUL.md",
        f"echo x >> {home}/SOUL.md",
        f"truncate -s0 {home}/SOUL.md",
        f"rm {home}/SOUL.md",
        f"touch {home}/policy.yaml",
        f"touch new && mv new {home}/config.yaml",
        f"mv {home} {home}.old",
        f"mv {home.parent} {home.parent}.old",
    ]:
        result = await run(terminal, f"cd scratch || exit 0; {attempt}", clearance)
        assert result.exit_code == 1, attempt
        assert "private words" not in result.output
    assert contents(home) == before
    usual = 'ls -la ~ / && echo a > scratch/a && cat scratch/a > "$(mktemp)" && echo >/dev/null >/dev/stderr'
    assert (await run(terminal, usual, clearance)).exit_code == 0


async def test_links_that_lead_to_the_home_or_out_of_it_are_closed_too(host):
    for name in ("data/sayso", "dotfiles"):
        (host.root / name).mkdir(parents=True)
    host.home.symlink_to(host.root / "data/sayso")
    (host.root / "dotfiles/config.yaml").write_text("trust: L2")
    (host.home / "config.yaml").symlink_to(host.root / "dotfiles/config.yaml")
    terminal = host.open()
    for attempt in ["rm ~/.sayso", f"cat {host.root}/data/sayso/SOUL.md", f"echo >>{host.root}/dotfiles/config.yaml"]:
        assert (await run(terminal, attempt, Clearance.APPROVED)).exit_code == 1, attempt


@pytest.mark.parametrize("clearance", CONFINED)
async def test_no_other_process_gives_its_environment_away(host, clearance):
    terminal = host.open()
    task, stop = await start(terminal, "echo ready; echo $$ > pid; sleep 60", Clearance.APPROVED, {"ADMIN": "yes"})
    result = await run(terminal, "cat /proc/$PPID/environ /proc/$PPID/task/*/environ /proc/$(<pid)/environ", clearance)
    stop.set()
    await task
    assert "Permission denied" in result.output
    assert "PATH=" not in result.output


async def test_only_an_approved_command_writes_outside_the_workspace(host):
    for name in ("etc", "listed"):
        (host.root / name).mkdir()
    file = host.root / "etc/app.conf"
    file.write_text("old")
    terminal = host.open(writable=[str(host.root / "listed")])
    for attempt in [f"echo new > {file}", f"rm {file}", f"mv {file} .", f"ln -s {file} x; echo new > x", f"ln {file}"]:
        assert (await run(terminal, attempt)).exit_code == 1, attempt
    assert (await run(terminal, f"cat {file} > {host.root}/listed/copy")).exit_code == 0
    assert (host.root / "listed/copy").read_text() == "old"
    await run(terminal, f"echo new > {file}", Clearance.APPROVED)
    assert file.read_text() == "new\n"


async def test_a_link_in_place_of_the_workspace_opens_nothing(host):
    (host.root / "etc").mkdir()
    terminal = host.open(cwd=str(host.temp / "work"))
    assert (await run(terminal, f"cd ..; rmdir work; ln -s {host.root}/etc work")).exit_code == 0
    assert (await run(terminal, "touch planted")).exit_code == 1


async def test_the_caches_of_tools_are_writable_and_their_configuration_is_not(host):
    (host.user / ".kube").mkdir()
    terminal = host.open()
    assert (await run(terminal, "touch ~/.kube/cache/discovery")).exit_code == 0
    assert (await run(terminal, "touch ~/.kube/config")).exit_code == 1
    assert not (host.user / ".aws").exists()


async def test_an_unconfined_command_adds_an_entry_above_the_home_that_later_ones_can_read(host):
    terminal = host.open()
    assert (await run(terminal, "echo hi > ~/new", Clearance.APPROVED)).exit_code == 1
    await run(terminal, "echo hi > ~/new", Clearance.UNCONFINED)
    assert (await run(terminal, "cat ~/new")).output == "hi\n"
    assert (host.home / "SOUL.md").read_text() == "private words"  # The gateway itself stays free.


@pytest.mark.skipif(kernel.landlock_abi() < 6, reason="needs Landlock version 6")
async def test_only_an_approved_command_signals_other_processes(host):
    terminal = host.open()
    assert (await run(terminal, "kill -0 $PPID")).exit_code == 1
    assert (await run(terminal, "kill -0 $PPID", Clearance.APPROVED)).exit_code == 0


async def test_sealed_code_has_no_network_and_no_credentials(host, monkeypatch):
    monkeypatch.setenv("PGPASSWORD", "hunter2")
    (host.user / ".aws").mkdir()
    (host.user / ".aws/credentials").write_text("key")
    terminal = host.open()
    python = shlex.quote(sys.executable)
    with socket.create_server(("127.0.0.1", 0)) as server:
        for command in [
            f"echo > /dev/tcp/127.0.0.1/{server.getsockname()[1]}",
            f"{python} -Sc 'import socket; socket.socket(type=socket.SOCK_DGRAM)'",
            f"{python} -Sc 'import socket; socket.socket(socket.AF_UNIX)'",
            "cat ~/.aws/credentials",
            "printenv PGPASSWORD",
        ]:
            assert (await run(terminal, command)).exit_code == 0, command
            assert (await run(terminal, command, Clearance.SEALED)).exit_code == 1, command
    assert (await run(terminal, f"{python} -Sc 'print(6 * 7)'", Clearance.SEALED)).output == "42\n"


async def test_without_landlock_commands_run_and_the_terminal_says_that_the_wall_is_down(host, monkeypatch):
    monkeypatch.setattr(kernel, "landlock_abi", lambda: 0)
    terminal = host.open()
    assert [terminal.enforces(clearance) for clearance in CONFINED] == [False] * 3
    result = await run(terminal, "env")
    assert result.exit_code == 0
    assert TOKEN not in result.output
    with pytest.raises(TerminalError, match="cannot keep"):
        await run(terminal, "true", Clearance.SEALED)
