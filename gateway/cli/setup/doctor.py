"""Trying each part that a gateway depends on."""

import asyncio
import os
from collections.abc import Iterator, Mapping
from contextlib import closing

from gateway import configuration, locks, platforms
from gateway.cli.setup.back_end import try_back_end
from gateway.cli.setup.services import MODEL, Finding, try_tokens
from gateway.home import Home
from gateway.journal import editions
from gateway.journal.database import GATEWAY
from gateway.journal.opening import open_store, redactor_for
from gateway.tools.mcp import open_servers
from governance.errors import SaysoError
from governance.settings import Settings


async def examine(home: Home) -> list[Finding]:
    findings = list(_permissions(home))  # first, since opening the journal closes an open home
    try:
        settings, tokens = configuration.load(home).settings, home.tokens()
    except SaysoError as error:
        return [*findings, Finding("config", "fail", f"{error}\nThe other checks wait for this to be fixed.")]
    findings += [_config(home), _journal(home, settings), *_reach(tokens, settings)]
    trials = [try_tokens(service, tokens, settings) for service in (MODEL, *platforms.configured(tokens))]
    for found in await asyncio.gather(*trials, _mcp_servers(home, settings, tokens), try_back_end(home, settings)):
        findings += found
    return findings


def _permissions(home: Home) -> Iterator[Finding]:
    wanted = {home.root: "700", home.folder: "700", home.env_file: "600", home.chain_key: "600"}
    modes = {path: os.stat(path).st_mode & 0o777 for path in wanted if os.path.exists(path)}
    exposed = {path: mode for path, mode in modes.items() if mode & 0o077}
    for path, mode in exposed.items():
        yield Finding("home", "fail", f"{path} has mode {mode:o}, which lets others in: chmod {wanted[path]} it.")
    if modes and not exposed:
        yield Finding("home", "ok", f"{home.root} is closed to other users.")


def _config(home: Home) -> Finding:
    if home.config.exists():
        return Finding("config", "ok", f"{home.config} is valid.")
    return Finding("config", "warn", home.no_config_notice)


def _journal(home: Home, settings: Settings) -> Finding:
    try:
        with closing(open_store(home, settings)) as store, store.transaction() as tx:
            tx.set_note("doctor")
            records, _ = tx.chain_head()
            is_served = locks.is_served(tx, home, GATEWAY)
            editions.require_current(tx)
    except SaysoError as error:
        return Finding("journal", "fail", str(error))
    running = "A gateway is running." if is_served else "No gateway is running."
    return Finding("journal", "ok", f"It can be written, and holds {records:,} records. {running}")


async def _mcp_servers(home: Home, settings: Settings, tokens: Mapping[str, str]) -> list[Finding]:
    servers, mask = open_servers(home, settings, tokens), redactor_for(home, settings).mask
    try:
        return [Finding("mcp", "ok" if check.ok else "fail", mask(check.detail)) for check in await servers.diagnose()]
    finally:
        await servers.close()


def _reach(tokens: Mapping[str, str], settings: Settings) -> Iterator[Finding]:
    names = platforms.configured(tokens)
    if not names:
        yield Finding("chat", "warn", "No chat platform has a token, so only `sayso chat` works. Run `sayso init`.")
    known = {account.partition(":")[0] for accounts in settings.people.values() for account in accounts}
    for name in (name for name in names if name not in known):
        yield Finding("people", "warn", f"Nobody in `people` has a {name.title()} account. `sayso init` enrols you.")
    for name, channel in settings.channels.items():
        if (platform := channel.id.partition(":")[0]) in platforms.TOKENS and platform not in names:
            yield Finding("chat", "warn", f"The channel {name} is on {platform.title()}, which has no token.")
