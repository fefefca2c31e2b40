"""What is shipped: a wheel that works away from the checkout, and the files that deploy it."""

import asyncio
import re
import shutil
import subprocess
import sys
import sysconfig
import venv
from pathlib import Path

import pytest
import yaml

from gateway import service
from tests.stage import REPOSITORY

PACKAGES = ("adapters", "gateway", "governance")
DEPLOY = REPOSITORY / "deploy"


@pytest.fixture(scope="module")
def installed(tmp_path_factory):
    """An environment with a wheel built from the source archive. It borrows this one's libraries, but not Sayso."""
    if not shutil.which("uv"):
        pytest.skip("needs uv")
    folder = tmp_path_factory.mktemp("shipped")
    subprocess.run(["uv", "build", "--quiet", "--python", sys.executable, "--out-dir", folder, REPOSITORY], check=True)
    venv.create(folder / "env", symlinks=True)
    install = ["uv", "pip", "install", "--quiet", "--no-config", "--no-deps", "--python", folder / "env/bin/python"]
    subprocess.run([*install, *folder.glob("*.whl")], check=True)
    (libraries,) = folder.glob("env/lib/python*/site-packages")
    (libraries / "borrowed.pth").write_text(sysconfig.get_path("purelib"))
    return folder / "env/bin/sayso", libraries


@pytest.fixture
def sayso(installed, stage, monkeypatch):
    """Makes the stage's command line the installed one."""

    async def launch(*arguments, env=None, **streams):
        variables = stage.environment | (env or {})
        del variables["PYTHONPATH"]
        return await asyncio.create_subprocess_exec(
            installed[0], *arguments, cwd=stage.workspace, env=variables, **streams
        )

    monkeypatch.setattr(stage, "launch", launch)
    return stage.sayso


def files_in(root, *folders):
    found = (path for folder in folders for path in (root / folder).rglob("*") if path.is_file())
    return {path.relative_to(root) for path in found if "__pycache__" not in path.parts}


def test_the_wheel_holds_every_file_of_the_packages_and_the_presets(installed):
    presets = {*files_in(REPOSITORY, "deploy/governance"), Path("deploy/slack-manifest.yaml")}
    assert files_in(installed[1], *PACKAGES) == files_in(REPOSITORY, *PACKAGES) | {"gateway" / path for path in presets}


async def test_installed_it_holds_a_delete_until_someone_approves(stage, sayso):
    (doomed := stage.workspace / "build").mkdir()
    await stage.spawn()
    await stage.chat.wait_until_listening()
    card = await stage.propose("rm -r build")
    assert "recursive delete" in card.text
    assert doomed.exists()
    await stage.click(stage.bo, card, "Approve")
    assert not doomed.exists()
    assert "Carrying on." in stage.ops.text
    assert (await sayso("audit", "verify"))[0] == 0


async def test_installed_it_prints_a_preset_and_starts_a_home_from_one(stage, sayso):
    assert await sayso("preset", "slack-manifest") == (0, (DEPLOY / "slack-manifest.yaml").read_text())
    assert "L4 for database work" in (await sayso("preset"))[1]
    assert "There is no preset L5. Try L1, L2" in (await sayso("preset", "L5"))[1]

    assert (await sayso("init", "--preset", "l4-dba", input="\n" * 9))[0] == 0
    assert stage.home.soul.read_text() == (DEPLOY / "governance/SOUL-dba.md").read_text()
    assert "left as it is" in (await sayso("init", "--preset", "L1"))[1]
    assert stage.home.config.read_text() == (DEPLOY / "governance/governance-L4-dba.yaml").read_text()


def test_systemd_has_no_complaint_about_the_unit(tmp_path):
    if not shutil.which("systemd-analyze"):
        pytest.skip("needs systemd-analyze")
    unit = tmp_path / "sayso.service"
    unit.write_text((DEPLOY / unit.name).read_text().replace("/opt/sayso/bin/sayso", sys.executable))
    verified = subprocess.run(["systemd-analyze", "verify", unit], capture_output=True, text=True)
    assert (verified.returncode, [line for line in verified.stderr.splitlines() if "sayso" in line]) == (0, [])


def test_both_service_managers_wait_out_the_gateways_shutdown():
    compose = yaml.safe_load((DEPLOY / "compose.yaml").read_text())["services"]["sayso"]["stop_grace_period"]
    systemd = re.search(r"^TimeoutStopSec=(\d+)$", (DEPLOY / "sayso.service").read_text(), re.MULTILINE)[1]
    assert min(int(compose.removesuffix("s")), int(systemd)) > service.GRACE + service.FLUSH_TIME + 5
