import json
import shutil
import subprocess
import tempfile
import time

import pytest

from governance.effects import Effect, analyze


@pytest.fixture
def commands():
    """Each command and subcommand of a real server, with the flags that the server gives it."""
    if not (shutil.which("redis-server") and shutil.which("redis-cli")):
        pytest.skip("Redis is not installed")
    with tempfile.TemporaryDirectory(dir="/tmp") as folder:
        socket = f"{folder}/socket"
        start = ["redis-server", "--port", "0", "--unixsocket", socket, "--save", ""]
        with subprocess.Popen(start, cwd=folder, stdout=subprocess.DEVNULL) as server:
            try:
                ask = ["redis-cli", "-s", socket, "--json", "command"]
                while (answer := subprocess.run(ask, capture_output=True, check=False)).returncode:
                    assert server.poll() is None, "Redis did not start"
                    time.sleep(0.05)
            finally:
                server.kill()
    return {each[0].replace("|", " "): each[2] for top in json.loads(answer.stdout) for each in top[9] or [top]}


def test_no_command_that_redis_says_writes_is_a_read(commands):
    writes = [name for name, flags in commands.items() if "write" in flags]
    assert len(writes) > 80
    assert [name for name in writes if analyze(f"redis-cli {name} key").effect is Effect.READ] == []


def test_commands_that_redis_says_only_read_are_reads(commands):
    reads = {name for name, flags in commands.items() if "readonly" in flags}
    asked = {name for name in reads if analyze(f"redis-cli {name} key").effect is not Effect.READ}
    assert asked <= {"touch", "eval_ro", "evalsha_ro", "fcall_ro"}
