"""One-time invitations: whoever sends the code to the bot joins `people`, and gets a test card."""

import json
import re
import secrets
from hashlib import sha256
from itertools import chain, count
from typing import Final, NamedTuple

from adapters.chat.protocol import Message
from gateway import config_writer
from gateway.home import Home
from gateway.inbox.visit import Visit
from gateway.journal import events
from gateway.journal.transaction import Transaction
from gateway.sessions import start_command
from governance.settings import Settings
from governance.settings.schema import EVERYONE

LIFETIME: Final = 900.0
TEST_COMMAND: Final = "echo 'Hello from Sayso' | tee .sayso-hello"
"""A dot-file, since an ordinary file in the workspace would be written unasked."""
_START: Final = re.compile(r"\s*`?/?start\s+([0-9a-f]{32})`?\s*", re.IGNORECASE)


class Invitation(NamedTuple):
    digest: str
    expires_at: float
    shell_account: str
    person: str = ""
    """Who took it up."""
    turn_id: str = ""
    """Of their test card."""


def invite(tx: Transaction, home: Home, shell_account: str) -> str:
    """Returns the code, which is not stored. Any earlier one ends."""
    code = secrets.token_hex(16)
    _save(tx, home, Invitation(_digest(code), tx.now + LIFETIME, shell_account))
    return code


def invitation(tx: Transaction, home: Home) -> Invitation | None:
    saved = tx.note(_note(home))
    return Invitation(*json.loads(saved)) if saved else None


def code_in(message: Message) -> str | None:
    """The slash is optional, since Slack and Discord keep it for their own commands."""
    found = _START.fullmatch(message.text)
    return found[1] if found else None


def enrol(visit: Visit[Message], code: str) -> str | None:
    """The reply, or None when the code is not valid."""
    tx, home, message = visit.tx, visit.runtime.home, visit.arrival
    offer = invitation(tx, home)
    if offer is None or offer.person or tx.now >= offer.expires_at or message.secondhand or not message.direct:
        return None
    if not secrets.compare_digest(offer.digest, _digest(code)):
        return None
    inviter = visit.settings.person(offer.shell_account)
    person = visit.person or _person_for(visit.settings, message, inviter)
    accounts = [message.account] if inviter else [message.account, offer.shell_account]
    for account in accounts:
        config_writer.add_account(home, person, account)
    events.record(
        tx,
        events.Kind.ENROLLED,
        visit.surface.level,
        channel=visit.surface.name,
        actor=person,
        accounts=accounts,
        invited_by=offer.shell_account,
        via=visit.via,
    )
    visit.say(f"Welcome, {person}. Here is a harmless test: it writes one small file in my workspace, if you approve.")
    turn = start_command(tx, visit.session_with_room("Test card"), visit.surface, person, TEST_COMMAND)
    _save(tx, home, offer._replace(person=person, turn_id=turn.id))
    return ""


def is_on(settings: Settings, person: str, platform: str) -> bool:
    return any(account.startswith(f"{platform}:") for account in settings.people[person])


def _person_for(settings: Settings, message: Message, inviter: str | None) -> str:
    """An inviter who is new to this platform stays one person, with one vote. Nobody gets a name that is taken."""
    if inviter and not is_on(settings, inviter, message.place.platform):
        return inviter
    first_name = re.search(r"[^\W\d_]{1,30}", message.name.lower())
    base = first_name[0] if first_name else "operator"
    names = chain([base], (f"{base}{number}" for number in count(2)))
    return next(name for name in names if name not in (*settings.people, EVERYONE))


def _save(tx: Transaction, home: Home, offer: Invitation) -> None:
    tx.set_note(_note(home), json.dumps(offer))


def _note(home: Home) -> str:
    return f"invitation:{home.profile or ''}"


def _digest(code: str) -> str:
    return sha256(code.lower().encode()).hexdigest()
