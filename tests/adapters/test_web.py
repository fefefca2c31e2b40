"""Only this file's own loopback servers are ever dialled. Other addresses are judged as values."""

import asyncio
import gzip
import sys
from ipaddress import ip_address

import pytest
from aiohttp import web
from aiohttp.test_utils import TestServer as Server

from adapters.html_text import html_to_text
from adapters.web import MAX_BYTES, MAX_CHARACTERS, Hit, Page, Web, WebError, is_public


async def answer(request):
    match request.path:
        case "/redirect":
            raise web.HTTPFound(request.query.get("to", "/redirect"))
        case "/hang":
            await asyncio.Event().wait()
        case "/bomb":
            headers = {"Content-Encoding": "gzip", "Content-Type": "text/plain"}
            return web.Response(body=gzip.compress(b"x" * MAX_BYTES * 5), headers=headers)
        case "/image":
            return web.Response(body=b"\x89PNG", content_type="image/png")
        case "/search" if request.query["format"] == "json":
            return web.json_response({"results": [{"title": request.query["q"], "url": "https://example.com/"}]})
    return web.Response(text="<h1>Café</h1>", content_type="text/html", charset="latin-1")


@pytest.fixture
async def serve():
    servers = []

    async def serve(host="127.0.0.1"):
        seen = []

        async def handle(request):
            seen.append(request.path)
            return await answer(request)

        app = web.Application()
        app.router.add_get("/{path:.*}", handle)
        servers.append(Server(app, host=host))
        await servers[-1].start_server()
        return f"http://{host}:{servers[-1].port}", seen

    yield serve
    for server in servers:
        await server.close()


def trusting(*addresses, **options):
    return Web(may_dial=lambda address: str(address) in addresses, **options)


@pytest.mark.parametrize(
    "address",
    [
        *("127.0.0.1", "0.0.0.0", "10.1.2.3", "172.16.0.1", "192.168.1.1", "169.254.1.1", "100.64.0.1", "192.0.0.200"),
        *("224.0.0.1", "255.255.255.255", "::", "::1", "fe80::1", "fd00::1", "fec0::1", "ff02::1", "::10.0.0.1"),
        *("::ffff:127.0.0.1", "64:ff9b::10.0.0.1", "2002:a00:1::"),
    ],
)
def test_an_inner_address_is_not_public(address):
    assert not is_public(ip_address(address))


@pytest.mark.parametrize("address", ["93.184.215.14", "2606:2800::1", "64:ff9b::93.184.215.14"])
def test_an_outer_address_is_public(address):
    assert is_public(ip_address(address))


@pytest.mark.parametrize("host", ["127.0.0.1", "localhost", "[::ffff:127.0.0.1]", "2130706433", "0x7f.1", "127.1"])
async def test_loopback_is_refused_however_it_is_spelled(serve, host):
    url, seen = await serve()
    with pytest.raises(WebError):
        await Web().fetch(url.replace("127.0.0.1", host))
    assert seen == []


@pytest.mark.skipif(sys.platform != "linux", reason="needs a second loopback address")
async def test_a_redirect_to_another_host_needs_the_callers_leave_and_passes_the_guard(serve):
    (first, _), (second, seen) = await serve(), await serve("127.0.0.2")
    url = f"{first}/redirect?to={second}/"
    assert (await trusting("127.0.0.1", "127.0.0.2").fetch(url)).text.endswith(f"another host: {second}/")
    with pytest.raises(WebError, match=r"127\.0\.0\.2 is not a public address"):
        await trusting("127.0.0.1").fetch(url, lambda target: True)
    assert seen == []
    assert (await trusting("127.0.0.1", "127.0.0.2").fetch(url, lambda target: True)).text == "# Café"


async def test_a_page_is_read_through_a_redirect_on_its_own_host(serve):
    url, _ = await serve()
    assert await trusting("127.0.0.1").fetch(f"{url}/redirect?to=/page") == Page(f"{url}/page", 200, "# Café")


async def test_a_page_that_unpacks_to_too_much_is_cut_and_says_so(serve):
    url, _ = await serve()
    page = await trusting("127.0.0.1").fetch(f"{url}/bomb")
    assert page.text == "x" * MAX_CHARACTERS + "\n[The rest of the page is left out.]"


@pytest.mark.parametrize(
    ("path", "cause"),
    [("/redirect", "more than 5"), ("/redirect?to=file:///nothing", "not an http"), ("/image", "not text")],
)
async def test_what_cannot_be_read_names_its_cause(serve, path, cause):
    url, _ = await serve()
    with pytest.raises(WebError, match=cause):
        await trusting("127.0.0.1").fetch(url + path)


async def test_a_silent_server_meets_the_time_limit(serve):
    url, _ = await serve()
    with pytest.raises(WebError, match="took longer"):
        await trusting("127.0.0.1", timeout=0.1).fetch(f"{url}/hang")


async def test_a_search_reaches_the_operators_engine_as_text(serve):
    url, _ = await serve()
    query = "a&format=html #1"
    assert await Web(f"{url}/search").search(query) == [Hit(query, "https://example.com/", "")]
    with pytest.raises(WebError, match="JSON format"):
        await Web(f"{url}/page").search(query)
    with pytest.raises(WebError, match="not set up"):
        await Web().search(query)


def test_html_keeps_its_structure_and_loses_its_code():
    html = """<title>Runbook</title><script>alert("<p>")</script><style>p {}</style>
        <h2>Disk &amp; inodes</h2><ul><li><p>See   <a href="../df">df</a>.</p></ul>
        <pre>du -sh *\n  | sort</pre><table><tr><th>a</th><th>b</th></tr><tr><td>1<td>2</table>"""
    assert html_to_text(html, "https://example.com/docs/disk").splitlines() == [
        *("Runbook", "## Disk & inodes", "- See df (https://example.com/df)."),
        *("du -sh *", "  | sort", "a | b", "1 | 2"),
    ]
