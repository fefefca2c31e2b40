"""Modal and Daytona, through their SDKs. These tests and the contract run in a second pytest that has no network."""

import importlib.util
from pathlib import Path

import pytest

from adapters.terminal.protocol import TerminalError
from tests.adapters.terminal.support import run
from tests.standins import netns

BACKENDS = ["modal", "daytona"]

if not netns.INSIDE:

    @pytest.mark.timeout(300)
    @pytest.mark.parametrize("backend", BACKENDS)
    def test_the_back_end_keeps_the_contract_in_a_namespace_with_only_loopback(backend, request, tmp_path):
        if not importlib.util.find_spec(backend):
            pytest.skip(f"needs the {backend} extra")
        files = __file__, Path(__file__).with_name("test_contract.py")
        inner = netns.run_pytest_inside(*files, "-k", backend, f"--basetemp={tmp_path}/t", cwd=request.config.rootpath)
        assert inner.returncode == 0, inner.stdout + inner.stderr

else:

    @pytest.fixture(params=BACKENDS)
    def rented(request, host):
        return request.getfixturevalue(f"{request.param}_service"), host.open(backend=request.param)

    async def test_one_sandbox_without_network_serves_until_it_ends_and_is_deleted_on_close(rented):
        service, terminal = rented
        assert service.created == []
        await run(terminal, "true")
        await run(terminal, "true")
        assert service.created == [{"offline": True, "idle": 3600}]
        service.running.clear()
        assert (await run(terminal, "echo again")).output == "again\n"
        await terminal.close()
        assert (len(service.created), service.running) == (2, set())

    async def test_a_sandbox_that_cannot_start_is_an_error_and_nothing_runs_on_the_host(rented, host):
        service, terminal = rented
        service.refusal = "The quota is used up"
        with pytest.raises(TerminalError, match="quota is used up"):
            await run(terminal, f"touch {host.temp}/ran")
        assert not (host.temp / "ran").exists()
