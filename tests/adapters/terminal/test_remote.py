"""What is particular to each back end beyond this host."""

import subprocess

import pytest

from adapters.terminal.protocol import Ending, TerminalError
from governance.clearance import Clearance
from tests.adapters.terminal.support import run, start


async def test_a_container_has_no_network_no_capabilities_and_only_the_workspace(docker_settings, host, monkeypatch):
    monkeypatch.setenv("OF_THE_GATEWAY", "x")
    command = f"ls /sys/class/net; grep CapBnd /proc/self/status; ls -A {host.user}; echo $OF_THE_GATEWAY"
    result = await run(host.open(**docker_settings), command, Clearance.APPROVED)
    assert result.output.split() == ["lo", "CapBnd:", "0" * 16, "sayso-workspace"]


async def test_a_mount_is_writable_once_approved_and_absent_for_sealed_code(docker_settings, host):
    (host.root / "data").mkdir()
    docker_settings["docker"]["mounts"] = [f"{host.root}/data:/data:rw"]
    terminal = host.open(**docker_settings)
    (host.workspace / ".env").write_text("KEY=1")
    assert "Read-only" in (await run(terminal, "touch /data/new")).output
    assert (await run(terminal, "touch /data/new", Clearance.APPROVED)).exit_code == 0
    assert (await run(terminal, "cat .env; ls /data 2>&-; echo end", Clearance.SEALED)).output == "end\n"


async def test_a_container_is_removed_even_if_its_shell_stops_answering(docker_settings, host):
    task, stop = await start(host.open(**docker_settings), "kill -STOP -1; echo ready; sleep 60")
    stop.set()
    assert (await task).ending is Ending.STOPPED
    assert subprocess.check_output(["docker", "ps", "--all", "--quiet"]) == b""


@pytest.mark.parametrize("settings", [{"cwd": "~"}, {"docker": {"mounts": ["~:/host:ro"]}}])
async def test_the_home_is_never_mounted(host, settings):
    with pytest.raises(TerminalError, match="Sayso's home"):
        host.open(backend="docker", **settings)


@pytest.mark.parametrize("mount", [".:/app", "./data:/data:ro", "..:/up"])
async def test_a_relative_mount_is_refused(host, mount):
    with pytest.raises(TerminalError, match="relative path"):
        host.open(backend="docker", docker={"mounts": [mount]})


async def test_without_an_engine_nothing_runs_on_the_host_instead(host, monkeypatch):
    monkeypatch.setenv("DOCKER_HOST", f"unix://{host.root}/none")
    monkeypatch.delenv("DOCKER_CONTEXT", raising=False)
    with pytest.raises(TerminalError, match="Nothing ran at docker"):
        await run(host.open(backend="docker"), "touch ran")
    assert not (host.workspace / "ran").exists()


async def test_ssh_refuses_a_host_whose_key_it_does_not_know(ssh_settings, host):
    ssh_settings["ssh"]["options"] = {"UserKnownHostsFile": str(host.root / "empty")}
    with pytest.raises(TerminalError, match="Host key verification failed"):
        await run(host.open(**ssh_settings), "true")


async def test_the_default_workspace_is_in_the_far_home_and_sealed_code_is_refused(ssh_settings, host):
    del ssh_settings["ssh"]["cwd"]
    terminal = host.open(**ssh_settings)
    assert (await run(terminal, '[ "$PWD" = "$HOME/sayso-workspace" ]')).exit_code == 0
    assert not terminal.enforces(Clearance.UNASKED)
    with pytest.raises(TerminalError, match="cannot keep"):
        await run(terminal, "true", Clearance.SEALED)


async def test_a_shell_that_vanishes_is_no_success(ssh_settings, host):
    result = await run(host.open(**ssh_settings), "kill -KILL 0")
    assert result.exit_code is None
    assert "may or may not have finished" in result.output
