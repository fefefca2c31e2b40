"""Policy: view, validate, replay and apply it, and ask what the gate would say to a command."""

import time
from dataclasses import replace
from hashlib import sha256
from typing import Any, Final

from aiohttp import web

from gateway import configuration, explaining, governing
from gateway.audit.log import Filter
from gateway.audit.replay import replay
from gateway.control.pages import background
from gateway.control.pages.visit import Visit
from gateway.journal.events import Kind
from gateway.journal.reading import detail_of
from gateway.journal.rows import Event
from gateway.journal.transaction import Transaction
from gateway.surfaces import surface_called
from gateway.text_file import read_text
from gateway.trust.report import channel_names
from governance.errors import SaysoError
from governance.settings import ConfigError
from governance.surface import surface_named

FILE: Final = "policy.yaml"
REPLAY_DAYS: Final = 30
STARTER: Final = """\
# An action that is not listed here is denied.
allowed_actions:
  RUN_COMMAND:
    constraints:
      blocked_patterns: []    # such as [sudo, "terraform destroy"]
  WRITE_HOST_FILE: {}
  DELETE_HOST_FILE: {}
  HERMES_CRONJOB: {}
"""


async def show(visit: Visit, notice: str = "", status: int = 200) -> web.Response:
    runtime = visit.runtime
    saved = await background.in_thread(lambda: read_text(runtime.home.policy))
    return await visit.page(
        "policy",
        notice=notice,
        status=status,
        text=STARTER if saved is None else saved,
        saved=saved is not None,
        version=_version(saved),
        in_force=runtime.rules.digests.get(FILE) == _version(saved),
        channels=channel_names(runtime.settings),
        changes=await background.read(runtime, _changes),
        replay_days=REPLAY_DAYS,
    )


async def submit(visit: Visit) -> web.Response:
    steps = {"validate": _validate, "replay": _replay, "apply": _apply, "remove": _remove}
    try:
        return await steps[visit.choice("do", steps, "")](visit)
    except ConfigError as error:
        return await visit.page("policy-result", status=400, error=error, replayed=None)


async def explain(visit: Visit) -> web.Response:
    runtime, command = visit.runtime, visit.text("command")
    if not command.strip():
        raise SaysoError("Type a command to explain.")
    rules, context = runtime.rules, runtime.context
    name = surface_named(rules.settings, visit.text("channel") or "cli").name
    surface = await runtime.journal.read(surface_called, rules.settings, name)
    verdict = await background.in_thread(lambda: explaining.judge(command, rules, surface, context))
    parts, consequences = explaining.findings_by_part(verdict), explaining.consequences(verdict)
    return await visit.page("explanation", verdict=verdict, parts=parts, consequences=consequences)


async def _validate(visit: Visit) -> web.Response:
    await background.in_thread(lambda: configuration.check_policy(visit.runtime.home, _draft(visit), FILE))
    return await visit.page("policy-result", error=None, replayed=None)


async def _replay(visit: Visit) -> web.Response:
    home, current = visit.runtime.home, visit.runtime.rules
    policy = await background.in_thread(lambda: configuration.check_policy(home, _draft(visit), FILE))
    candidate, wanted = replace(current, policy=policy), Filter(since=time.time() - REPLAY_DAYS * 86_400)
    replayed = await background.read_at_length(
        visit.runtime, lambda tx, progress: replay(tx, home, current, candidate, wanted, progress)
    )
    return await visit.page("policy-result", error=None, replayed=replayed, replay_days=REPLAY_DAYS)


async def _apply(visit: Visit) -> web.Response:
    return await _save(visit, _draft(visit), "The policy is in force.")


async def _remove(visit: Visit) -> web.Response:
    return await _save(visit, None, "There is no policy now. The gate and the config still apply.")


async def _save(visit: Visit, text: str | None, confirmation: str) -> web.Response:
    author, runtime = await visit.author(), visit.runtime

    def save() -> None:
        if _version(read_text(runtime.home.policy)) != visit.text("version"):
            raise SaysoError("Someone has changed the policy since you opened it. Copy your text, and reload the page.")
        governing.set_policy(runtime.home, text, FILE, author)

    await background.in_thread(save)
    await runtime.refresh()
    if runtime.config_problem:
        return await show(visit, f"It is saved, but not in force until this is mended: {runtime.config_problem}", 409)
    return await show(visit, confirmation)


def _draft(visit: Visit) -> str:
    text = visit.text("text").removeprefix("\ufeff")
    if not text.strip():
        raise SaysoError("The text is empty, and an empty policy denies every action. To have none, use Remove.")
    return text


def _version(text: str | None) -> str:
    return "none" if text is None else sha256(text.encode()).hexdigest()


def _changes(tx: Transaction) -> list[dict[str, Any]]:
    found = tx.select(Event, "kind = ? AND actor IS NOT NULL ORDER BY at DESC LIMIT 6", Kind.CONFIG)
    return [{"at": event.at, "by": event.actor, "what": detail_of(event.detail).get("change")} for event in found]
