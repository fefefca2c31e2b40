"""A real MariaDB on a socket in a scratch folder, with one empty database, `shop`."""

import os
import shutil
import subprocess
import tempfile
import time
from dataclasses import dataclass

import pytest


@dataclass(frozen=True)
class MariaDb:
    socket: str

    def client(self, *arguments, stdin=""):
        command = ["mariadb", "--no-defaults", "-S", self.socket, "-BN", *arguments]
        return subprocess.run(command, input=stdin, capture_output=True, text=True, check=False)

    def sql(self, text):
        """Run SQL that must succeed, and return what it prints."""
        result = self.client("shop", "-e", text)
        assert result.returncode == 0, result.stderr
        return result.stdout.strip()


@pytest.fixture
def mariadb():
    server = shutil.which("mariadbd", path=f"{os.environ['PATH']}:/usr/sbin")
    if not (server and shutil.which("mariadb")):
        pytest.skip("MariaDB is not installed")
    # The path of a socket must be short.
    with tempfile.TemporaryDirectory(prefix="sayso-mariadb-", dir="/tmp") as folder:
        database = MariaDb(f"{folder}/socket")
        options = ["--skip-networking", "--skip-grant-tables", "--skip-innodb", "--default-storage-engine=MyISAM"]
        account = ["--user=root"] if os.geteuid() == 0 else []
        command = [server, "--no-defaults", f"--datadir={folder}", f"--socket={database.socket}", *options, *account]
        with subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL) as process:
            try:
                while database.client("-e", "CREATE DATABASE shop").returncode:
                    assert process.poll() is None, "MariaDB did not start"
                    time.sleep(0.05)
                yield database
            finally:
                process.kill()
