"""Headless Chromium, driven over WebDriver. It is async, so that a gateway can run on the same event loop."""

import asyncio
import os
import re
import shutil
import signal
from contextlib import asynccontextmanager, suppress

import aiohttp
import pytest

PATIENCE = 40
_QUIET = "--disable-quic --no-first-run --disable-background-networking --disable-component-update --disable-sync"
_LOOPBACK_ONLY = "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1, EXCLUDE localhost"


class Browser:
    def __init__(self, http, url):
        self._http, self._url = http, url

    async def call(self, path, method="POST", **body):
        async with self._http.request(method, self._url + path, json=body if method == "POST" else None) as response:
            value = (await response.json())["value"]
            assert response.ok, value["message"]
            return value

    async def open(self, url):
        await self.call("/url", url=url)

    async def evaluate(self, expression, *arguments):
        return await self.call("/execute/sync", script=f"return {expression}", args=arguments)

    async def until(self, expression, *arguments):
        deadline = asyncio.get_running_loop().time() + PATIENCE
        while True:
            with suppress(AssertionError):  # between two pages there is none to ask
                if value := await self.evaluate(expression, *arguments):
                    return value
            late = asyncio.get_running_loop().time() > deadline
            assert not late, f"never: {expression} {arguments}\n{await self.evaluate('document.body.innerText')}"
            await asyncio.sleep(0.05)

    async def sees(self, words, selector="body"):
        await self.until("document.querySelector(arguments[1])?.innerText.includes(arguments[0])", words, selector)

    async def click(self, selector):
        element = await self._element(selector)
        await self.evaluate("document.querySelector(arguments[0]).scrollIntoView({block: 'nearest'})", selector)
        await self.call(f"{element}/click")

    async def type(self, selector, text):
        element = await self._element(selector)
        await self.call(f"{element}/clear")
        await self.call(f"{element}/value", text=text)

    async def complaints(self):
        """From the console: script errors, and whatever the content security policy blocked."""
        return [
            entry["message"] for entry in await self.call("/se/log", type="browser") if entry["source"] != "network"
        ]

    async def emulate(self, width, height, scheme="light"):
        metrics = {"width": width, "height": height, "deviceScaleFactor": 1, "mobile": False}
        await self.call("/goog/cdp/execute", cmd="Emulation.setDeviceMetricsOverride", params=metrics)
        media = {"features": [{"name": "prefers-color-scheme", "value": scheme}]}
        await self.call("/goog/cdp/execute", cmd="Emulation.setEmulatedMedia", params=media)

    async def _element(self, selector):
        (reference,) = (await self.until("document.querySelector(arguments[0])", f"{selector}:not(:disabled)")).values()
        return f"/element/{reference}"


@asynccontextmanager
async def chromium(profile):
    program, driver = shutil.which("chromium") or shutil.which("chromium-browser"), shutil.which("chromedriver")
    if not program or not driver:
        pytest.skip("needs chromium and chromedriver on PATH")
    flags = ["--headless", "--disable-gpu", "--disable-dev-shm-usage", *_QUIET.split(), _LOOPBACK_ONLY]
    flags += [f"--user-data-dir={profile}", "--window-size=1280,900", *(["--no-sandbox"] if os.geteuid() == 0 else [])]
    wanted = {"goog:chromeOptions": {"binary": program, "args": flags}, "goog:loggingPrefs": {"browser": "WARNING"}}
    process = await asyncio.create_subprocess_exec(
        driver, "--port=0", stdout=asyncio.subprocess.PIPE, start_new_session=True
    )
    try:
        while not (started := re.search(rb"successfully on port (\d+)", line := await process.stdout.readline())):
            assert line, "chromedriver did not start"
        url = f"http://127.0.0.1:{int(started[1])}/session"
        async with aiohttp.ClientSession() as http:
            session = await Browser(http, url).call("", capabilities={"alwaysMatch": wanted})
            browser = Browser(http, f"{url}/{session['sessionId']}")
            try:
                yield browser
            finally:
                await browser.call("", "DELETE")
    finally:
        with suppress(ProcessLookupError):
            os.killpg(process.pid, signal.SIGKILL)
        await process.wait()
