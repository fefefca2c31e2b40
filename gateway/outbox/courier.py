"""Emptying one platform's outbox: in order within a chat, cards first, at the platform's pace, until it works."""

import asyncio
import json
import logging
import time
from collections.abc import Callable, Collection
from contextlib import suppress
from typing import Final

from adapters.chat.protocol import Chat, ChatMoved, Misconfigured, Numbered, Pace, RetryLater, Undeliverable
from gateway.journal.database import JournalError
from gateway.journal.letters import OUT_OF_LANE, Kind, searched
from gateway.journal.transaction import Transaction
from gateway.journal.writer import RETRY_INTERVAL
from gateway.outbox import parcels, strays
from gateway.outbox.parcels import Parcel
from gateway.pacing import Bucket
from gateway.runtime import Runtime
from gateway.surfaces import move_chat

AT_ONCE: Final = 8
SEND_TIMEOUT: Final = 120.0
FIRST_BACKOFF: Final = 0.25
LONGEST_BACKOFF: Final = 30.0
ANSWER_LIFE: Final = 30.0
LETTER_LIFE: Final = 7 * 86_400.0
STEP_ASIDE_AFTER: Final = 3.0
"""Seconds with nothing but failures, after which another replica may have better luck."""

log = logging.getLogger(__name__)


class Courier:
    def __init__(self, runtime: Runtime, chat: Chat) -> None:
        self._runtime, self._chat = runtime, chat
        self._sending: dict[str, asyncio.Task[None]] = {}
        self._buckets: dict[str, Bucket] = {}
        self._held_until: dict[str, float] = {}
        self._overall = Bucket(self._paced(chat.overall_pace, at_least=True))
        self._failures_in_a_row = 0
        self._failing_since = float("inf")
        self._paused_until = 0.0
        self._look_again = asyncio.Event()
        self._cards_in_doubt: set[str] = set()
        self.steps_aside = False

    async def run(self) -> None:
        """Returns only to step aside, with nothing under way. It may then be run again, and keeps its back-off."""
        self.steps_aside = False
        self._runtime.journal.listen("outbox", self._hear)
        try:
            while self._sending or not self.steps_aside:
                self._look_again.clear()
                try:
                    nap = None if self.steps_aside else await self._dispatch()
                except JournalError as error:
                    log.error("%s", error)
                    nap = RETRY_INTERVAL
                with suppress(TimeoutError):
                    async with asyncio.timeout(nap):
                        await self._look_again.wait()
        finally:
            self._runtime.journal.unlisten("outbox", self._hear)
            self.steps_aside &= not self._sending
            for task in self._sending.values():
                task.cancel()

    async def make_good(self) -> None:
        """After another replica has taken over: an edit that was under way here may have landed on top of its own."""
        for card_id in self._cards_in_doubt:
            await self._runtime.journal.insist(parcels.draw_again, card_id)

    def _hear(self, sender: str | None) -> None:
        if sender in (None, self._chat.name):
            self._look_again.set()

    async def _dispatch(self) -> float | None:
        """Start what may go now, and return how long to wait if nothing else happens."""
        now = time.monotonic()
        if (ready_at := max(self._paused_until, self._overall.ready_at)) > now:
            return ready_at - now
        if len(self._sending) >= AT_ONCE:
            return None
        self._buckets = {lane: bucket for lane, bucket in self._buckets.items() if bucket.full_at > now}
        self._held_until = {lane: until for lane, until in self._held_until.items() if until > now}
        paced = {lane: bucket.ready_at for lane, bucket in self._buckets.items() if bucket.ready_at > now}
        waits = paced | self._held_until
        found, taken, due = await self._runtime.journal.write(self._take, {*waits, *self._sending})
        for parcel in taken:
            lane = parcel.letter.lane
            if parcel.letter.kind != Kind.ANSWER:
                self._overall.take(now)
            if parcel.letter.kind not in OUT_OF_LANE:
                self._buckets.setdefault(lane, Bucket(self._paced(self._chat.pace(parcel.letter.place)))).take(now)
            self._sending[lane] = asyncio.create_task(self._deliver(parcel))
        if found:
            return 0
        naps = [until - now for until in waits.values()] + ([due - time.time()] if due else [])
        return min(naps, default=None)

    def _take(self, tx: Transaction, blocked: Collection[str]) -> tuple[bool, list[Parcel], float | None]:
        found = parcels.next_letters(tx, self._chat.name, blocked, AT_ONCE - len(self._sending))
        wrapped = []
        for letter in found:
            tx.execute("SAVEPOINT letter")
            try:
                wrapped.append(parcels.wrap(tx, self._runtime.settings, self._chat, letter))
            except JournalError:
                raise
            except Exception as error:  # one bad letter must not hold up a whole platform
                log.exception("A message to %s could not be drawn", letter.place.channel_id)
                tx.execute("ROLLBACK TO letter")
                parcels.give_up(tx, letter, f"it could not be drawn ({type(error).__name__})")
            tx.execute("RELEASE letter")
        due = None if found else parcels.next_due(tx, self._chat.name)
        return bool(found), [parcel for parcel in wrapped if parcel], due

    async def _deliver(self, parcel: Parcel) -> None:
        letter, journal = parcel.letter, self._runtime.journal
        card = {letter.card_id} if letter.card_id and parcel.message_id else set()
        self._cards_in_doubt |= card
        began = time.monotonic()
        try:
            async with asyncio.timeout(SEND_TIMEOUT):
                record = await self._send(parcel)
        except ChatMoved as moved:
            await journal.insist(move_chat, letter.platform, letter.chat, moved.new_chat)
        except Exception as error:
            why = str(error) or type(error).__name__
            expected = isinstance(error, RetryLater | Undeliverable | Misconfigured | TimeoutError)
            log.warning("Sending to %s failed: %s", letter.place.channel_id, why, exc_info=not expected)
            life = ANSWER_LIFE if letter.kind == Kind.ANSWER else LETTER_LIFE
            if isinstance(error, Undeliverable) or not expected or time.time() - letter.created_at > life:
                await journal.insist(parcels.give_up, letter, why)
            else:
                self._back_off(parcel, began, error.after if isinstance(error, RetryLater) else None)
        else:
            self._failures_in_a_row, self._failing_since = 0, float("inf")
            await journal.insist(record)
        finally:
            del self._sending[letter.lane]
            self._look_again.set()
        self._cards_in_doubt -= card

    async def _send(self, parcel: Parcel) -> Callable[[Transaction], None]:
        """Returns the work that records how it went."""
        letter, post, message_id = parcel
        retry = letter.attempts > 1
        if letter.kind == Kind.SEARCH and isinstance(self._chat, Numbered):
            text = await self._chat.examine(letter.place, searched(letter)[0], retry=retry)
            return lambda tx: strays.examined(tx, letter, text)
        if post is None and letter.kind == Kind.ANSWER:
            await self._chat.answer(*json.loads(letter.body))
        elif post is None:
            await self._chat.attach(letter.place, *json.loads(letter.body))
        elif message_id:
            await self._chat.edit(letter.place, message_id, post)
        else:
            message_id = await self._chat.send(letter.place, post, key=letter.id, retry=retry)
        return lambda tx: parcels.sent(tx, self._chat, letter, message_id)

    def _back_off(self, parcel: Parcel, began: float, after: float | None) -> None:
        now = time.monotonic()
        wait = after or min(FIRST_BACKOFF * 2 ** min(parcel.letter.attempts - 1, 10), LONGEST_BACKOFF)
        self._held_until[parcel.letter.lane] = now + wait
        self._failures_in_a_row += 1
        if after is None and self._runtime.journal.store.database.shared:  # a rate limit would hold for any replica
            self._failing_since = min(self._failing_since, began)
            self.steps_aside |= now - self._failing_since > STEP_ASIDE_AFTER
        # Many chats failing at once is the platform's fault, and trying each in turn would hammer it.
        if min(self._failures_in_a_row, len(self._held_until)) >= AT_ONCE:
            self._paused_until = now + min(max(wait, RETRY_INTERVAL), LONGEST_BACKOFF)

    def _paced(self, pace: Pace, *, at_least: bool = False) -> Pace:
        """`max_per_second` sets the rate in each chat, and raises the platform's overall rate to match."""
        rate = self._runtime.settings.platform(self._chat.name).max_per_second
        if rate is None or (at_least and rate < pace.per_second):
            return pace
        return Pace(rate, max(1, int(rate)))
