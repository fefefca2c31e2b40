"""A real Docker engine with its own storage, mounts and network, and one image made from BusyBox."""

import contextlib
import io
import os
import shutil
import subprocess
import tarfile
import tempfile
import time
from pathlib import Path

import pytest

IMAGE = "sayso-test-busybox"


@contextlib.contextmanager
def dockerd():
    """Yields its DOCKER_HOST."""
    if os.getuid() != 0 or not all(map(shutil.which, ("dockerd", "docker", "busybox", "unshare"))):
        pytest.skip("needs root, Docker's engine and a static BusyBox")
    with tempfile.TemporaryDirectory(prefix="dockerd") as name:  # Short, for the sockets in it.
        folder = Path(name)
        address = f"unix://{folder}/socket"
        (folder / "daemon.json").write_text(f'{{"deprecated-key-path": "{folder}/key.json"}}' if _is_old() else "{}")
        command = (
            f"mount -t tmpfs none /run && exec dockerd --host {address} --bridge none --iptables=false "
            f"--storage-driver vfs --config-file {folder}/daemon.json "
            f"--data-root {folder}/data --exec-root {folder}/run"
        )
        with (
            open(folder / "log", "wb") as log,
            subprocess.Popen(["unshare", "--mount", "--net", "sh", "-c", command], stdout=log, stderr=log) as engine,
        ):
            try:
                while "API listen on" not in (said := (folder / "log").read_text()):
                    if engine.poll() is not None:
                        pytest.skip(f"Docker's engine cannot run here: {said[-300:]}")
                    time.sleep(0.05)
                subprocess.run(["docker", "-H", address, "import", "-", IMAGE], input=_image(), check=True)
                yield address
            finally:
                engine.terminate()


def _is_old():
    """Before version 23, the engine writes a key to /etc unless told otherwise."""
    return int(subprocess.check_output(["dockerd", "--version"]).split()[2].split(b".")[0]) < 23


def _image():
    data = io.BytesIO()
    with tarfile.open(fileobj=data, mode="w", dereference=True) as archive:
        archive.add("/usr/bin", "bin", recursive=False)
        archive.add(shutil.which("busybox"), "bin/busybox")
        for applet in set(subprocess.check_output(["busybox", "--list"], text=True).split()) - {"busybox"}:
            link = tarfile.TarInfo(f"bin/{applet}")
            link.type, link.linkname = tarfile.SYMTYPE, "busybox"
            archive.addfile(link)
    return data.getvalue()
