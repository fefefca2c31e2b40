"""Sorting what arrives: a vote, a command, a request for the agent, or nothing for us."""

import logging
from collections.abc import Sequence
from dataclasses import replace
from typing import Any, Final

from adapters.chat.protocol import Arrival, Click, Incoming, Message, Migration
from gateway import enrolment
from gateway.approvals import copies
from gateway.inbox import commands, decisions
from gateway.inbox.visit import ANSWER_LENGTH, Visit
from gateway.journal import events, letters
from gateway.journal.database import JournalError
from gateway.journal.rows import Turn
from gateway.journal.transaction import Transaction, storable
from gateway.runtime import Runtime
from gateway.sessions import ask_agent
from gateway.surfaces import move_chat, surface_at
from governance.chat_commands import Command, parse_command
from governance.document import Code, Span, paragraph
from governance.errors import SaysoError
from governance.wording import shorten

MAX_MESSAGE_CHARACTERS: Final = 300_000
STRANGER_RATE: Final = 10
"""Messages a minute. Each can cost a reply and a record."""
DAY: Final = 86_400.0

log = logging.getLogger(__name__)


async def receive(runtime: Runtime, batch: Sequence[Incoming]) -> None:
    if wanted := [item for item in batch if _is_for_us(item)]:
        await runtime.refresh()
        await runtime.journal.write(_take_all, runtime, wanted)


def last_heard(tx: Transaction, platform: str) -> float:
    """Up to when all has been heard, or else the first start: nothing from before that is for this gateway."""
    return float(tx.note(f"heard:{platform}") or 0)


def begin_hearing(tx: Transaction, platform: str) -> float:
    tx.set_note(f"heard:{platform}", str(tx.now))
    return tx.now


def _is_for_us(item: Incoming) -> bool:
    if not isinstance(item, Message) or item.addressed:
        return True
    command = parse_command(item.text)
    return command is not None and command.name in ("approve", "deny")


def _take_all(tx: Transaction, runtime: Runtime, batch: Sequence[Incoming]) -> None:
    for item in batch:
        if isinstance(item, Migration):
            move_chat(tx, item.platform, item.old_chat, item.new_chat)
            continue
        row = (item.place.platform, item.key, tx.now, item.account)
        if tx.execute("INSERT INTO inbox VALUES (?, ?, ?, ?) ON CONFLICT DO NOTHING", *row).rowcount:
            tx.set_note(f"heard:{item.place.platform}", str(item.unheard_since or tx.now))
            _take(tx, runtime, item)


def _take(tx: Transaction, runtime: Runtime, item: Message | Click) -> None:
    """A fault in one message must not have the platform deliver it again for ever."""
    signals = len(tx.signals)
    tx.execute("SAVEPOINT arrival")
    try:
        response = _respond(tx, runtime, item)
    except JournalError:
        raise
    except SaysoError as refusal:
        response = tx.mask(str(refusal))
    except Exception as error:
        log.exception("A message from %s could not be handled", item.account)
        tx.execute("ROLLBACK TO arrival")
        del tx.signals[signals:]
        response = f"That could not be handled ({type(error).__name__}), and nothing was done. The log has the cause."
    tx.execute("RELEASE arrival")
    if item.reply_token:
        private = isinstance(item, Click)
        letters.answer(tx, item.place, item.reply_token, shorten(response, ANSWER_LENGTH) if private else "")
    if response and not (item.reply_token and isinstance(item, Click)):
        letters.say_once(tx, item.place, response)


def _respond(tx: Transaction, runtime: Runtime, item: Message | Click) -> str:
    settings = runtime.settings
    surface = surface_at(tx, settings, item.place, item.direct)
    prefix = runtime.chat_at(item.place).command_prefix(item.place)
    visit: Visit[Any] = Visit(
        tx, runtime, settings, arrival=item, surface=surface, person=settings.person(item.account), prefix=prefix
    )
    if isinstance(item, Click):
        return decisions.click(visit) if visit.person or _within_rate(visit) else ""
    return _message(visit)


def _message(visit: Visit[Message]) -> str:
    message = visit.arrival
    if len(message.text) > MAX_MESSAGE_CHARACTERS:
        too_long = f"That message is over the limit of {MAX_MESSAGE_CHARACTERS:,} characters."
        return too_long if _within_rate(visit) else ""
    command = _command_in(visit)
    deciding = command is not None and command.name in decisions.COMMANDS
    if not (deciding and visit.person) and not _within_rate(visit):
        return ""
    if command and message.secondhand:
        decisions.record_refusal(visit, "a forwarded or anonymous command")
        return "A forwarded or anonymous command does nothing. Type it yourself."
    if command and deciding:
        return decisions.COMMANDS[command.name](visit, command)
    if (code := enrolment.code_in(message)) and (welcome := enrolment.enrol(visit, code)) is not None:
        return welcome
    if not (visit.surface.serves(visit.person) or visit.at_console):
        return _turn_away(visit)
    _say_if_unlisted(visit)
    if command:
        return commands.perform(visit, command)
    if not message.text.strip():
        return "I can only read text."
    session = visit.session_with_room(message.text)
    waiting = visit.tx.select(Turn, "session_id = ? AND state = 'queued'", session.id)
    if len(waiting) >= visit.settings.limits.waiting_messages:
        return f"{len(waiting)} messages are already waiting for an answer here. Send that one again later."
    text = f"Forwarded, not their own words:\n{message.text}" if message.secondhand else message.text
    ask_agent(visit.tx, session, visit.surface, visit.who, text)
    return ""


def _command_in(visit: Visit[Message]) -> Command | None:
    message, tx = visit.arrival, visit.tx
    answers_card = bool(message.reply_to and copies.card_at(tx, message.place, message.reply_to))
    command = parse_command(message.text, slashless=visit.prefix != "/", answers_card=answers_card)
    bare_denial = command and command.name == "deny" and command.text and not message.text.lstrip().startswith("/")
    if bare_denial and not answers_card and not copies.pending_in(tx, copies.conversation_of(message)):
        return command if decisions.names_a_proposal(command) else None  # "reject all traffic from there" is talk
    if command and message.opens_thread and command.name != "run":
        # A new thread has no session, so the command is about the channel.
        visit.arrival = replace(message, place=copies.conversation_of(message), opens_thread=False)
    return command


def _within_rate(visit: Visit[Any]) -> bool:
    tx, account, limit = visit.tx, visit.arrival.account, visit.settings.limits.messages_per_minute
    if not (visit.person or visit.surface.everyone):
        limit = min(limit, STRANGER_RATE)
    sql = "SELECT 1 FROM inbox WHERE account = ? AND at > ? AND at <= ? LIMIT 1 OFFSET ?"
    if visit.at_console or tx.value(sql, account, tx.now - 60, tx.now, limit) is None:
        return True
    if tx.once(f"flood:{account}", every=60):
        visit.say(f"That is over {limit} messages in a minute. Yours are ignored until it slows down.")
    return False


def _turn_away(visit: Visit[Any]) -> str:
    arrival: Arrival = visit.arrival
    if not visit.tx.once(f"stranger:{arrival.account}:{visit.via}", every=DAY):
        return ""
    visit.record(events.Kind.STRANGER, name=shorten(storable(arrival.name), 80))
    if visit.person:
        return "You are not among this channel's users."
    visit.say(paragraph("I don't know you yet. Give the operator this id: ", Span(arrival.account, code=True)))
    return ""


def _say_if_unlisted(visit: Visit[Message]) -> None:
    if not visit.surface.listed and visit.tx.once(f"unlisted:{visit.via}"):
        visit.say(
            "This group is not listed, so it is at L1: I advise, and run nothing. To change that, add to config.yaml:",
            Code(f'channels:\n  my-channel: {{id: "{visit.via}", trust: L2}}', "yaml"),
        )
