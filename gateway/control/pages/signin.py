"""One-time links, and the browsers that they sign in. Both are tokens that the API does not accept."""

from typing import Final, NamedTuple

from gateway.control import tokens
from gateway.journal import events
from gateway.journal.rows import Token
from gateway.journal.transaction import Transaction
from governance.errors import SaysoError
from governance.settings import Level, Settings
from governance.spelling import unknown
from governance.voting import SHELL

LINK_LIFETIME: Final = 600
BROWSER_LIFETIME: Final = 12 * 3600
_LINK, _ADMIN_LINK, _BROWSER, _ADMIN_BROWSER = "link", "admin-link", "browser", "admin-browser"
_OPENS: Final = {_LINK: _BROWSER, _ADMIN_LINK: _ADMIN_BROWSER}
_OURS: Final = f"kind IN ('{_LINK}', '{_ADMIN_LINK}', '{_BROWSER}', '{_ADMIN_BROWSER}')"


class Viewer(NamedTuple):
    name: str
    """A person, or the account of a shell user who is not in `people`."""
    token: Token
    """Its name is the shell account that made the link."""
    key: str
    """Needed for every change. A cookie goes to any port of its host, so the page keeps this in its own storage."""

    @property
    def is_admin(self) -> bool:
        return self.token.kind == _ADMIN_BROWSER

    @property
    def via(self) -> str:
        return f"dashboard, by a link from {self.token.name}"


def make_link(tx: Transaction, settings: Settings, account: str, person: str | None, *, admin: bool) -> str:
    """Its secret. With no `person` it is for the shell's own user, who can edit the files anyway and so is an admin."""
    if person is not None and person not in settings.people:
        raise SaysoError(unknown("person", person, tuple(settings.people)))
    tx.execute(f"DELETE FROM tokens WHERE {_OURS} AND expires_at < ?", tx.now)
    kind = _ADMIN_LINK if admin or person is None else _LINK
    link, secret = tokens.issue(tx, kind, account, person or account, lifetime=LINK_LIFETIME)
    _record(tx, link, "made a sign-in link", settings.person(account) or account)
    return secret


def redeem(tx: Transaction, settings: Settings, secret: str) -> tuple[Viewer, str] | None:
    """Whom the link signs in, and their cookie. It then works no more."""
    link = tokens.find(tx, secret)
    if link is None or link.kind not in _OPENS or not (name := _holder(tx, settings, link)):
        return None
    tx.delete(link)
    browser, cookie = tokens.issue(tx, _OPENS[link.kind], link.name, link.owner, lifetime=BROWSER_LIFETIME)
    _record(tx, browser, "signed in", name)
    return _viewer(tx, name, browser), cookie


def recognise(tx: Transaction, settings: Settings, cookie: str) -> Viewer | None:
    browser = tokens.find(tx, cookie)
    if browser is None or browser.kind not in _OPENS.values() or not (name := _holder(tx, settings, browser)):
        return None
    return _viewer(tx, name, browser)


def sign_out(tx: Transaction, viewer: Viewer) -> None:
    tx.delete(viewer.token)
    _record(tx, viewer.token, "signed out", viewer.name)


def sign_out_everyone(tx: Transaction, by: str) -> None:
    """Unused links go too."""
    tx.execute(f"DELETE FROM tokens WHERE {_OURS}")
    events.record(tx, events.Kind.TOKEN, Level.L4, actor=by, change="signed everyone out")


def _holder(tx: Transaction, settings: Settings, token: Token) -> str | None:
    if not token.owner.startswith(SHELL):
        return None if tokens.problem(token, settings, tx.now) else token.owner
    return (settings.person(token.owner) or token.owner) if tx.now < (token.expires_at or 0) else None


def _viewer(tx: Transaction, name: str, browser: Token) -> Viewer:
    return Viewer(name, browser, tx.store.key.digest(["dashboard", browser.id]))


def _record(tx: Transaction, token: Token, change: str, by: str) -> None:
    events.record(
        tx, events.Kind.TOKEN, Level.L4, actor=by, change=change, type=token.kind, owner=token.owner, via=token.name
    )
