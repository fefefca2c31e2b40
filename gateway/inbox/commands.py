"""The chat commands that are not votes."""

from collections.abc import Callable, Mapping
from difflib import get_close_matches
from typing import Final

from adapters.chat.protocol import Message
from gateway.approvals import copies
from gateway.approvals.followups import stop_turn
from gateway.inbox import feedback, grants
from gateway.inbox.listings import pending_list
from gateway.inbox.visit import Visit
from gateway.journal import events
from gateway.journal.rows import Turn
from gateway.sessions import current_session, end_session, start_command, unfinished_turns, unfinished_turns_at
from governance.chat_commands import COMMANDS, Command, unfenced
from governance.document import Inline, Span, paragraph
from governance.wording import duration, listing, shorten


def perform(visit: Visit[Message], command: Command) -> str:
    """Returns a plain reply, or nothing if it has said its own."""
    if handler := _HANDLERS.get(command.name):
        return handler(visit, command.text)
    near = get_close_matches(command.name, COMMANDS, n=1)
    hint = f"Did you mean {visit.typed(near[0])}?" if near else f"{visit.typed('help')} lists them."
    return f"There is no command {shorten(command.name, 30)}. {hint}"


def _run(visit: Visit[Message], text: str) -> str:
    if not (command := unfenced(text).strip()):
        return f"Try {visit.typed('run')} COMMAND."
    session = visit.session_with_room(f"/run {command}")
    start_command(visit.tx, session, visit.surface, visit.who, command)
    return ""


def _pending(visit: Visit[Message], _: str) -> str:
    if pending := copies.pending_in(visit.tx, visit.arrival.place, and_threads=True):
        visit.say(*pending_list(pending))
    return "" if pending else "Nothing is waiting for a decision here."


def _stop(visit: Visit[Message], _: str) -> str:
    turns = _stoppable(visit, unfinished_turns_at(visit.tx, visit.arrival.place))
    if not turns and _stoppable(visit, unfinished_turns_at(visit.tx, visit.arrival.place, and_threads=True)):
        return "Work is under way only in this channel's threads. Stop it there, or with its card's button."
    if not turns:
        return "Nothing is under way here."
    visit.record(events.Kind.STOP, session_id=turns[-1].session_id, via=visit.via)
    for turn in turns:
        stop_turn(visit.tx, turn, visit.who)
    return "Stopped."


def _new(visit: Visit[Message], _: str) -> str:
    if session := current_session(visit.tx, visit.arrival.place):
        turns = _stoppable(visit, unfinished_turns(visit.tx, session))
        if len(turns) < len(unfinished_turns(visit.tx, session)):
            return "Someone else's request is under way here, so the session goes on."
        for turn in turns:
            stop_turn(visit.tx, turn, visit.who, interrupt=False)
        end_session(visit.tx, session)
    return "New session. The conversation so far and its session grants have ended."


def _stoppable(visit: Visit[Message], turns: list[Turn]) -> list[Turn]:
    """In a channel that is open to everyone, a stranger can stop only their own."""
    return [turn for turn in turns if visit.is_known or turn.requester == visit.who]


def _status(visit: Visit[Message], _: str) -> str:
    surface, session = visit.surface, current_session(visit.tx, visit.arrival.place)
    pending = len(copies.pending_in(visit.tx, visit.arrival.place, and_threads=True))
    under_way = len(unfinished_turns_at(visit.tx, visit.arrival.place, and_threads=True))
    facts = {
        "Channel": f"{surface.name}, at {surface.level}{' (demoted)' if surface.demoted else ''}, {surface.mode} mode",
        "Tools": ", ".join(sorted(surface.tools)) or "none",
        "Approvers": f"{listing(surface.approvers or ['any shell user'])}, within {duration(surface.timeout)}",
        "Model": visit.settings.model.default,
        "Session": session.id if session else "none yet",
        "Under way": f"{under_way}, with {pending} to decide",
    }
    if visit.runtime.config_problem:
        facts["Config"] = "the file is broken, so the last good one is in force"
    _say_table(visit, {Span(f"{name}:", bold=True): value for name, value in facts.items()})
    return ""


def _help(visit: Visit[Message], _: str) -> str:
    intro = (
        f"Ask me in plain words. Reads run at once; anything else waits for a yes. Here I am at {visit.surface.level}."
    )
    rows = {Span(f"{visit.typed(name)} {usage}".strip(), code=True): does for name, (usage, does) in COMMANDS.items()}
    _say_table(visit, rows, intro)
    return ""


def _say_table(visit: Visit[Message], rows: Mapping[Span, str], *before: str) -> None:
    content: list[Inline | str] = [item for name, value in rows.items() for item in ("\n", name, f" {value}")]
    visit.say(*before, paragraph(*content[1:]))


_HANDLERS: Final[Mapping[str, Callable[[Visit[Message], str], str]]] = {
    "run": _run,
    "pending": _pending,
    "stop": _stop,
    "new": _new,
    "status": _status,
    "grants": grants.show,
    "revoke": grants.revoke,
    "feedback": feedback.rate,
    "incident": feedback.report_incident,
    "help": _help,
    "start": _help,
}
