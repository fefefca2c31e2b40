"""OpenSSH's real server on loopback, with keys of its own."""

import contextlib
import getpass
import os
import pwd
import shutil
import socket
import subprocess
import time

import pytest


@contextlib.contextmanager
def sshd(folder):
    """Yields the `terminal.ssh` settings that reach it."""
    program = shutil.which("sshd", path=f"{os.environ['PATH']}:/usr/sbin")
    if not program or not shutil.which("ssh"):
        pytest.skip("needs OpenSSH's client and server")
    if pwd.getpwuid(os.getuid()).pw_shell.endswith(("/nologin", "/false")):
        pytest.skip("needs a user who can log in")
    if os.getuid() == 0:
        os.makedirs("/run/sshd", exist_ok=True)
    for key in ("host", "client"):
        subprocess.run(["ssh-keygen", "-q", "-t", "ed25519", "-N", "", "-f", folder / key], check=True)
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    (folder / "known_hosts").write_text(f"[127.0.0.1]:{port} {(folder / 'host.pub').read_text()}")
    (folder / "config").write_text(
        f"ListenAddress 127.0.0.1:{port}\nHostKey {folder}/host\nAuthorizedKeysFile {folder}/client.pub\n"
        f"PidFile none\nStrictModes no\nPasswordAuthentication no\nKexAlgorithms curve25519-sha256\n"
        f"SetEnv HOME={folder}\n"
    )
    log = folder / "log"
    log.touch()
    with subprocess.Popen([program, "-D", "-f", folder / "config", "-E", log]) as server:
        try:
            while "Server listening" not in log.read_text():
                assert server.poll() is None, log.read_text()
                time.sleep(0.02)
            yield {
                "host": "127.0.0.1",
                "port": port,
                "user": getpass.getuser(),
                "identity_file": str(folder / "client"),
                "options": {"UserKnownHostsFile": str(folder / "known_hosts")},
            }
        finally:
            server.terminate()
