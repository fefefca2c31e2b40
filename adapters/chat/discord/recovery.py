"""What was said while nobody listened. Discord replays none of it to a new session, so it is read from history."""

import logging
import time
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from datetime import UTC, datetime
from typing import Final, cast

import discord

from adapters.chat.discord.api import Refused, translated_errors

OVERLAP_SECONDS: Final = 60
"""Reading starts this much early, since clocks differ and events may come out of order."""
LONGEST_GAP_SECONDS: Final = 24 * 3600

log = logging.getLogger(__name__)


class Gaps:
    """Each is a server, or a person's direct chat, whose history has yet to be read. It is known by that id."""

    def __init__(self, since: float | None) -> None:
        self._last_heard = since
        self._starts: dict[int, float] = {}

    @property
    def earliest(self) -> float | None:
        """All that was said before then has been handed over."""
        return min(self._starts.values(), default=self._last_heard)

    def hear(self, at: float) -> None:
        self._last_heard = max(self._last_heard or 0, at)

    def open(self, sources: Iterable[int]) -> None:
        """A gap that is still open keeps its start. The first session ever has missed nothing."""
        if self._last_heard is None:
            self.hear(time.time())
        else:
            self._starts = dict.fromkeys(sources, self._last_heard) | self._starts

    def start_of(self, source: int) -> float | None:
        return self._starts.get(source)

    def close(self, source: int) -> None:
        self._starts.pop(source, None)


async def missed_in(guild: discord.Guild, since: float) -> list[discord.Message]:
    after = _id_before(since)
    channels: list[discord.TextChannel | discord.Thread] = [*guild.text_channels, *guild.threads]
    missed: list[discord.Message] = []
    for channel in channels:
        if (channel.last_message_id or 0) > after and _may_read_history(channel):
            with unless_refused(f"the history of {channel.id}"):
                missed += await _history(channel, after)
    return sorted(missed, key=lambda each: each.id)


async def missed_from(client: discord.Client, user: int, since: float) -> list[discord.Message] | None:
    """Discord lists none of a bot's direct chats, so each is asked for. None if it has rationed that for long."""
    after = _id_before(since)
    with unless_refused(f"the direct chat with {user}"):
        try:
            found = await client.http.start_private_message(str(user))
        except discord.RateLimited:
            return None
        if int(found.get("last_message_id") or 0) > after:
            return await _history(cast(discord.DMChannel, await client.fetch_channel(int(found["id"]))), after)
    return []


@contextmanager
def unless_refused(what: str) -> Iterator[None]:
    try:
        with translated_errors():
            yield
    except Refused as error:
        log.warning("Cannot read %s on Discord: %s", what, error)


async def _history(channel: discord.abc.Messageable, after: int) -> list[discord.Message]:
    return [message async for message in channel.history(after=discord.Object(after), limit=None)]


def _id_before(since: float) -> int:
    start = max(since - OVERLAP_SECONDS, time.time() - LONGEST_GAP_SECONDS)
    return discord.utils.time_snowflake(datetime.fromtimestamp(start, UTC))


def _may_read_history(channel: discord.TextChannel | discord.Thread) -> bool:
    """Checked beforehand, since Discord bans an address that is refused too often."""
    parent = channel.parent if isinstance(channel, discord.Thread) else channel
    return parent is not None and parent.permissions_for(channel.guild.me).read_message_history
