"""Bytes that are not HTTP, sent to the test's own gateway."""

import asyncio
import logging
from contextlib import closing

import pytest

HEAD = b"POST /v1/actions HTTP/1.1\r\nHost: localhost\r\nAuthorization: Bearer TOKEN\r\n"
REQUESTS = {
    "no version": b"GET /healthz HTTP/9\r\n\r\n",
    "no colon": HEAD + b"nonsense\r\n\r\n",
    "long line": HEAD + b"X-Long: " + b"x" * 10_000 + b"\r\n\r\n",
    "bad length": HEAD + b"Content-Length: many\r\n\r\n",
    "bad address": b"GET http://[nowhere/ HTTP/1.1\r\nHost: localhost\r\n\r\n",
    "bad port": b"GET http://localhost:port/ HTTP/1.1\r\nHost: localhost\r\n\r\n",
    "bad chunk": HEAD + b"Transfer-Encoding: chunked\r\n\r\nzz\r\n",
}


async def send(stage, data):
    reader, writer = await asyncio.open_connection("127.0.0.1", stage.config["control"]["port"])
    with closing(writer):
        writer.write(data)
        return await reader.readline()


@pytest.mark.parametrize("data", REQUESTS.values(), ids=REQUESTS)
async def test_it_leaves_one_line_and_a_count(borrower, stage, caplog, data):
    await borrower.start()
    answers = [await send(stage, data.replace(b"TOKEN", borrower.token.encode())) for _ in range(3)]
    assert (await borrower.call("GET", "/healthz"))[0] == 200
    await stage.stop()
    assert all(b" 400 " in answer for answer in answers), answers
    first, count = (record for record in caplog.records if record.levelno >= logging.WARNING)
    assert "not valid HTTP" in first.message and "2 more" in count.message
    assert "Traceback" not in caplog.text and borrower.token not in caplog.text
