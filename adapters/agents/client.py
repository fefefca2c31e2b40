"""Asking the gate about an action, and waiting for its verdict."""

from __future__ import annotations

import os
import re
import time

from .wire import Declined, Endpoint, GateError, Unavailable, Unreachable

TYPE_CHECKING = False  # `typing` is slow to import
if TYPE_CHECKING:
    from collections.abc import Callable, Mapping
    from typing import Any

    from .files import Files

LONG_POLL = 25
REPLY_PATIENCE = 30.0
FIRST_CONTACT_PATIENCE = 2.0
RESTART_PATIENCE = 60.0
PARTING_PATIENCE = 2.0
RETRY_INTERVAL = 0.25
_WORD = r"""'[^']*'|"[^"]*"|[^\s;|&<>()=@'"]+"""


class Refused(GateError):
    """The gate or a person said no. The message is written for an agent."""


def blocked(error: BaseException) -> str:
    """What to tell an agent, whatever went wrong."""
    if isinstance(error, Refused):
        return str(error)
    why = str(error) if isinstance(error, GateError) else f"Sayso's client failed ({type(error).__name__}: {error})."
    return f"BLOCKED: {why} Nothing ran. Do not work around this: tell the user."


class Action:
    def __init__(self, tool: str, arguments: Mapping[str, Any], cwd: str, reason: object = "") -> None:
        self.tool, self.arguments, self.cwd = tool, dict(arguments), os.path.abspath(cwd)
        self.reason = str(reason or "").strip()[:2000] or "(none given)"


class Permit:
    """Leave to go ahead, once."""

    def __init__(self, status: Mapping[str, Any]) -> None:
        self.id: str = status["id"]
        self.approved_by: list[str] = status["approved_by"]
        """Empty unless people said yes to this very action."""


class Gate:
    def __init__(
        self,
        agent: str,
        session: object = "",
        *,
        reports: bool = True,
        host_prompts: bool = False,
        keeps_variables: bool = False,
        elsewhere: str = "",
    ) -> None:
        """`elsewhere` names the place where the agent runs commands, if that is not this machine."""
        self._endpoint, self._session, self._elsewhere = Endpoint(), str(session or "")[:200], elsewhere
        self._reports, self._host_prompts, self._home = reports, host_prompts, os.path.abspath(os.path.expanduser("~"))
        host = f"{elsewhere} from {os.uname().nodename}" if elsewhere else os.uname().nodename
        self._site = {
            "agent": agent,
            "host": host,
            "home": self._home,
            "reports": reports,
            "host_prompts": host_prompts,
            "keeps_variables": keeps_variables,
        }

    def ask(
        self,
        action: Action,
        *,
        patience: float = float("inf"),
        gives_up: Callable[[], bool] = lambda: False,
        on_card: Callable[[Mapping[str, Any]], None] = lambda _: None,
    ) -> Permit:
        """Returns only if it may run. However else the wait ends, a card that is still open is cancelled."""
        key, deadline = os.urandom(16).hex(), time.monotonic() + patience

        def check() -> None:
            if gives_up():
                raise GateError("It was interrupted while it waited for a decision.")
            if time.monotonic() >= deadline:
                raise GateError(f"Nobody decided within {patience:g} seconds.")

        status = None
        try:
            status, files, sent = self._submit(action, key, check)
            status = self._await(status, files, check, on_card)
        except BaseException as error:
            if status or not isinstance(error, Declined | Unreachable):
                self._tell(f"/v1/actions/{key}/withdraw", {}, 0)
            raise
        if status["verdict"] == "spent":  # nobody else has the key
            self.report(Permit(status), False, "not run, as the answer was lost on its way")
            raise GateError("The gateway's answer was lost on its way, and it gives one only once.")
        if status["verdict"] != "allow" and not (status["verdict"] == "defer" and self._host_prompts):
            raise Refused(status["reason"] or "BLOCKED: The gate did not allow it.")
        if files and files.as_they_are_now() != {path: {"sha256": file["sha256"]} for path, file in sent.items()}:
            self.report(Permit(status), False, "not run, as its files changed")
            raise GateError("Its files changed after they were shown.")
        return Permit(status)

    def report(self, permit: Permit, ok: bool, summary: str) -> bool:
        """Whether the gateway heard. If not, its record says that the result is unknown."""
        report = {"ok": ok, "summary": summary}
        return self._reports and self._tell(f"/v1/actions/{permit.id}/report", report, REPLY_PATIENCE)

    def _submit(
        self, action: Action, key: str, check: Callable[[], None]
    ) -> tuple[dict[str, Any], Files | None, dict[str, dict[str, str]]]:
        site: dict[str, Any] = {**self._site, "cwd": action.cwd, "links": {} if self._elsewhere else _links(action)}
        body = {"idempotency_key": key, "session": self._session, "site": site}
        body |= {"tool": action.tool, "arguments": action.arguments, "reason": action.reason}
        status = self._insist("/v1/actions", body, check, FIRST_CONTACT_PATIENCE)
        if status["verdict"] != "needs_files":
            return status, None, {}
        from .files import Files

        words = str(action.arguments.get("command") or action.arguments.get("code") or "")
        files = None if self._elsewhere else Files(words, action.cwd, self._home)
        site["files"] = {
            wanted["path"]: files.entry(wanted["path"], with_text=wanted["text"]) if files else {}
            for wanted in status["files"]
        }
        return self._insist("/v1/actions", body, check, RESTART_PATIENCE), files, site["files"]

    def _await(
        self,
        status: dict[str, Any],
        files: Files | None,
        check: Callable[[], None],
        on_card: Callable[[Mapping[str, Any]], None],
    ) -> dict[str, Any]:
        announced = False
        while status["verdict"] in ("judging", "pending", "confirm_files"):
            check()
            if status["verdict"] == "pending" and not announced:
                announced = True
                on_card(status)
            body: dict[str, Any] = {"wait": LONG_POLL}
            if status["verdict"] == "confirm_files" and files:
                body["files"] = files.as_they_are_now()
            # The proposal outlasts a restart, so the wait does too.
            time_left = max((status["deadline"] or 0) - time.time(), 0)
            status = self._insist(f"/v1/actions/{status['id']}/collect", body, check, time_left + RESTART_PATIENCE)
        return status

    def _insist(self, path: str, body: object, check: Callable[[], None], patience: float) -> dict[str, Any]:
        began = time.monotonic()
        while True:
            try:
                if "verdict" in (reply := self._endpoint.post(path, body, LONG_POLL + REPLY_PATIENCE, check)):
                    return reply
                raise Declined(f"{self._endpoint.url} does not answer as a Sayso gateway does.")
            except Unavailable as error:
                if not isinstance(error, Unreachable):  # it may have arrived, and then a card is on its way
                    patience = max(patience, RESTART_PATIENCE)
                if time.monotonic() - began >= patience:
                    raise
            time.sleep(RETRY_INTERVAL)
            check()

    def _tell(self, path: str, body: object, patience: float) -> bool:
        deadline = time.monotonic() + patience
        while True:
            try:
                return bool(self._endpoint.post(path, body, max(patience, PARTING_PATIENCE)))
            except GateError as error:
                if not isinstance(error, Unavailable) or time.monotonic() >= deadline:
                    return False
            time.sleep(RETRY_INTERVAL)


def _links(action: Action) -> dict[str, str]:
    """Each link on the way to the action's path, or to a word of its command, and where it really leads."""
    command = str(action.arguments.get("command", ""))
    words = {str(action.arguments.get("path", "")), *(re.findall(_WORD, command) if command else ())}
    links = {}
    for word in words | {word.strip("'\"") for word in words}:
        path = "/"
        for name in os.path.join(action.cwd, os.path.expanduser(word)).split("/"):
            path = os.path.normpath(os.path.join(path, name))
            if path in ("/dev", "/proc"):  # their links lead somewhere else for each process
                break
            if os.path.islink(path):
                links[path] = os.path.realpath(path)
                path = links[path]
    return links
