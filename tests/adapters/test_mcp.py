import asyncio
import socket
import sys

import pytest
import uvicorn

from adapters.mcp import Answer, McpError, McpServers
from adapters.terminal.kernel import landlock_abi
from governance.settings.schema import McpServer
from tests.standins import mcp_server

STDIO = McpServer(command=sys.executable, args=("-P", mcp_server.__file__))


@pytest.fixture
async def connect(tmp_path):
    opened = []

    def connect(**servers):
        (tmp_path / "home").mkdir()
        opened.append(McpServers(servers, tmp_path / "home", {"MAIL_KEY": "k-123"}))
        return opened[0]

    yield connect
    await opened[0].close()


async def test_the_tools_of_working_servers_are_listed_and_called(connect, caplog):
    servers = connect(good=STDIO, missing=McpServer(command="/no/such/program"))
    add, *_ = tools = await servers.tools()
    assert {tool.server for tool in tools} == {"good"}
    assert (add.name, add.description, add.schema["required"]) == ("add", "Adds two numbers.", ["a", "b"])
    assert "missing is not available" in caplog.text
    assert await servers.call("good", "add", {"a": 1, "b": 2}) == Answer("3", failed=False)
    assert (await servers.call("good", "add", {"a": "x"})).failed


async def test_a_server_gets_its_own_variables_and_neither_saysos_tokens_nor_its_home(connect, monkeypatch, tmp_path):
    monkeypatch.setenv("SLACK_BOT_TOKEN", "of-the-gateway")
    servers = connect(
        mail=STDIO._replace(env={"KEY": "${MAIL_KEY}"}), greedy=STDIO._replace(env={"KEY": "${SLACK_BOT_TOKEN}"})
    )
    (tmp_path / "home/.env").write_text("private")
    text = (await servers.call("mail", "environment", {})).text
    assert "KEY=k-123" in text
    assert "of-the-gateway" not in text
    assert (await servers.call("mail", "read", {"path": f"{tmp_path}/home/.env"})).failed == (landlock_abi() > 0)
    with pytest.raises(McpError, match="SLACK_BOT_TOKEN is not set"):
        await servers.call("greedy", "environment", {})


async def test_what_a_server_prints_is_logged_masked_and_explains_its_failure(connect, caplog, capfd):
    caplog.set_level("INFO", "adapters")
    script = 'printf "%99999s\\n" long >&2; echo starting >&2; echo "cannot log in with $MAIL_PASSWORD" >&2'
    servers = connect(mail=McpServer(command="sh", args=("-c", script), env={"MAIL_PASSWORD": "hunter2-hunter2"}))
    [check] = await servers.diagnose()
    assert (check.ok, "it said: cannot log in with" in check.detail) == (False, True)
    assert "mail: starting" in caplog.text
    assert "hunter2" not in check.detail + caplog.text + capfd.readouterr().err


async def test_a_call_that_kills_the_server_is_not_repeated_and_the_next_one_works(connect, tmp_path):
    (tmp_path / "out").mkdir()
    servers = connect(frail=STDIO)
    with pytest.raises(McpError, match="may or may not have run"):
        await servers.call("frail", "crash", {"tally": f"{tmp_path}/out/tally"})
    assert (await servers.call("frail", "read", {"path": f"{tmp_path}/out/tally"})).text == "called\n"


async def test_an_http_server_gets_its_headers_and_a_time_limit(connect):
    app, keys = mcp_server.server.streamable_http_app(), set()

    async def recording(scope, receive, send):
        keys.update(value for name, value in scope.get("headers", ()) if name == b"x-key")
        await app(scope, receive, send)

    http = uvicorn.Server(uvicorn.Config(recording, log_config=None, timeout_graceful_shutdown=1))
    with socket.create_server(("127.0.0.1", 0)) as listener:
        url = f"http://127.0.0.1:{listener.getsockname()[1]}/mcp"
        serving = asyncio.create_task(http.serve([listener]))
        servers = connect(web=McpServer(url=url, headers={"X-Key": "${MAIL_KEY}"}, timeout=2))
        try:
            with pytest.raises(McpError, match="did not answer in time"):
                await servers.call("web", "hang", {})
            assert (await servers.call("web", "add", {"a": 2, "b": 2})).text == "4"
        finally:
            http.should_exit = True
            await serving
    assert keys == {b"k-123"}
    with pytest.raises(McpError, match="web is not available"):
        await servers.call("web", "add", {"a": 2, "b": 2})
