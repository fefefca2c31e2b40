"""The journal, for a command that does one piece of work on it."""

from collections.abc import Iterator
from contextlib import closing, contextmanager
from typing import TYPE_CHECKING

from gateway.home import Home

if TYPE_CHECKING:
    from gateway.journal.transaction import Transaction
    from governance.settings import Settings


@contextmanager
def open_journal(home: Home, *, write: bool = False) -> Iterator[tuple["Transaction", "Settings"]]:
    """One transaction, which an exception rolls back. A writer holds up the gateway, so print after the block."""
    from gateway.configuration import load
    from gateway.journal.opening import open_store

    settings = load(home).settings
    with closing(open_store(home, settings)) as store, store.transaction(write=write) as tx:
        yield tx, settings
