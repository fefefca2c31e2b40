"""A network namespace with nothing but loopback, for SDKs that would otherwise dial their clouds."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

INSIDE = "SAYSO_TEST_NETNS" in os.environ


def require_loopback_only():
    routes = Path("/proc/self/net/route").read_text().splitlines()[1:]
    six = Path("/proc/self/net/if_inet6")
    interfaces = {line.split()[-1] for line in six.read_text().splitlines()} if six.exists() else set()
    assert INSIDE and not routes and interfaces <= {"lo"}


def entrance():
    """The command line to put before a program, and its environment. Raises OSError if there can be none."""
    ip = shutil.which("ip", path=f"{os.environ['PATH']}:/usr/sbin:/sbin")
    if not ip or not shutil.which("unshare"):
        raise OSError("needs unshare and iproute2 for a network namespace")
    user = [] if os.getuid() == 0 else ["--map-root-user"]
    enter = ["unshare", "--net", *user, "sh", "-c", f'{ip} link set lo up && exec "$@"', "sh"]
    if subprocess.run([*enter, "true"], capture_output=True).returncode:
        raise OSError("cannot make a network namespace")
    return enter, {"PATH": os.environ["PATH"], "SAYSO_TEST_NETNS": "1"}


def move_inside():
    """Start this script again in a namespace, unless it is in one."""
    if not INSIDE:
        try:
            enter, environment = entrance()
        except OSError as error:
            sys.exit(f"This script {error}.")
        os.execvpe(enter[0], [*enter, sys.executable, *sys.orig_argv[1:]], environment)
    require_loopback_only()


def run_pytest_inside(*arguments, cwd):
    try:
        enter, environment = entrance()
    except OSError as error:
        pytest.skip(str(error))
    command = [*enter, sys.executable, "-m", "pytest", "-q", "--tb=short", "-p", "no:cacheprovider", "-n0", *arguments]
    return subprocess.run(command, cwd=cwd, env=environment, capture_output=True, text=True)
