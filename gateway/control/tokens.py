"""The control plane's tokens. Only their digests are kept."""

import re
import secrets
from enum import StrEnum
from hashlib import sha256
from typing import Any, Final

from gateway.journal import events
from gateway.journal.rows import Token
from gateway.journal.transaction import Transaction, new_id, storable
from governance.errors import SaysoError
from governance.settings import Level, Settings
from governance.settings.levels import PLATFORMS
from governance.spelling import unknown
from governance.surface import surface_named

PREFIX: Final = "sayso_"


class Kind(StrEnum):
    AGENT = "agent"
    """Asks, and never decides."""
    OPERATOR = "operator"
    """Reads and decides proposals as its owner."""
    METRICS = "metrics"


API_KINDS: Final = tuple(Kind)


def issue(
    tx: Transaction, kind: str, name: str, owner: str, *, channel: str = "", lifetime: float | None = None
) -> tuple[Token, str]:
    """The row and its secret, which cannot be had again. The API accepts only the kinds in `Kind`."""
    secret = PREFIX + secrets.token_hex(24)
    expires_at = None if lifetime is None else tx.now + lifetime
    return tx.insert(Token(new_id(), _digest(secret), name, kind, owner, channel, tx.now, expires_at)), secret


def find(tx: Transaction, secret: str) -> Token | None:
    """Whatever its state: ask `problem` next."""
    return tx.first(Token, "digest = ?", _digest(secret))


def problem(token: Token, settings: Settings, now: float) -> str | None:
    """Why it no longer works, if it does not."""
    if token.revoked_at is not None:
        return "This token was revoked."
    if token.expires_at is not None and now >= token.expires_at:
        return "This token has expired."
    if token.owner not in settings.people:
        return "This token's owner is no longer in `people`."
    if token.channel and token.channel not in (*settings.channels, *PLATFORMS) and ":" not in token.channel:
        return f"This token's channel, {token.channel}, is no longer in `channels`."
    return None


def create(
    tx: Transaction,
    settings: Settings,
    kind: Kind,
    name: str,
    owner: str,
    *,
    by: str,
    channel: str = "",
    lifetime: float | None = None,
) -> tuple[Token, str]:
    if not re.fullmatch(r"\w[\w.@-]{0,63}", name):
        raise SaysoError("A token's name is up to 64 letters, digits and . _ @ -, such as deploy-ci.")
    if any(token.name == name and token.revoked_at is None for token in listed(tx)):
        raise SaysoError(f"There is already a token named {name}. Revoke it, or choose another name.")
    if owner not in settings.people:
        raise SaysoError(unknown("person", owner, tuple(settings.people)))
    if kind is Kind.AGENT:
        surface = surface_named(settings, channel)
        channel = surface.name
        if not surface.offers("terminal"):
            raise SaysoError(f"{channel} ({surface.level}) has no terminal, so every command would be refused.")
        if not surface.serves(owner):
            raise SaysoError(f"{owner} is not among the `users` of {channel}.")
    token, secret = issue(tx, kind, name, owner, channel=channel, lifetime=lifetime)
    _record(tx, token, "created", by)
    return token, secret


def listed(tx: Transaction) -> list[Token]:
    return tx.select(Token, f"kind IN ({', '.join('?' * len(API_KINDS))}) ORDER BY created_at", *API_KINDS)


def revoke(tx: Transaction, name: str, *, by: str) -> Token:
    live = {token.name: token for token in listed(tx) if token.revoked_at is None}
    if name not in live:
        raise SaysoError(unknown("token", name, tuple(live)))
    _record(tx, live[name], "revoked", by)
    return tx.update(live[name], revoked_at=tx.now)


def _record(tx: Transaction, token: Token, change: str, by: str) -> None:
    about: dict[str, Any] = {
        "name": token.name,
        "type": token.kind,
        "owner": token.owner,
        "expires_at": token.expires_at,
    }
    events.record(tx, events.Kind.TOKEN, Level.L4, channel=token.channel or None, actor=by, change=change, **about)


def _digest(secret: str) -> str:
    """A secret is 192 random bits, so it needs no salt or stretching."""
    return sha256(storable(secret).encode()).hexdigest()
