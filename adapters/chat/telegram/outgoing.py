"""A document as Telegram text with explicit entities. No markup is ever parsed, so none needs escaping."""

import re
from collections.abc import Sequence
from datetime import UTC, datetime
from typing import Any

from telegram import InlineKeyboardButton, InlineKeyboardMarkup, MessageEntity, User
from telegram.constants import MessageLimit

from governance.document import Block, Button, Code, Document, Inline, Mention, Moment, Span
from governance.paging import utc_text
from governance.visible import escape

# The server would drop these, turn them into spaces or refuse them.
_ALTERED_IN_TRANSIT = re.compile("[\0-\x08\x0b-\x1f\u030a\u0333\u033f\u2028-\u202e\ud800-\udfff]")
# Telegram finds `@name` and `/command` in plain text, and only a code entity stops the ping or the tap.
# A sign that ends a span counts too, since the next span may complete it.
_ACTIVE = re.compile(r"(?<!\w)@(?:\w+|\Z)|(?<![\w/<>])/(?:\w++(?![/<>])(?:[.@-]\w+)*|\Z)", re.ASCII)
_URL_OR_ACTIVE = re.compile(rf"(?P<url>https?://\S+)|{_ACTIVE.pattern}", re.ASCII)
_ACCOUNT = re.compile(r"telegram:(\d+)", re.ASCII)
_BLANK = re.compile("[\\s\u180e\u200b-\u200f\u2800\ufeff\ufffc\U000e0000-\U000e007f]*")
_BUTTON_STYLES = {"plain": None, "yes": "success", "danger": "danger"}


class Formatted:
    def __init__(self, document: Document, *, mentions: bool = True) -> None:
        self._mentions = mentions
        self._parts: list[str] = []
        self._length = 0
        self._marks: list[tuple[str, int, int, dict[str, Any]]] = []
        for index, block in enumerate(document):
            self._write("\n\n" if index else "")
            self._block(block)

    @property
    def fits(self) -> bool:
        """Telegram ignores entities past its limit, which would let a defused `@name` ping."""
        return self._length <= MessageLimit.MAX_TEXT_LENGTH and len(self._marks) <= MessageLimit.MESSAGE_ENTITIES

    def content(self) -> tuple[str, list[MessageEntity]]:
        text = "".join(self._parts)
        if _BLANK.fullmatch(text):
            return "(blank)", []
        marks = sorted(self._marks, key=lambda mark: (mark[1], mark[0] != MessageEntity.BLOCKQUOTE))
        return text, [MessageEntity(kind, offset, length, **details) for kind, offset, length, details in marks]

    def _block(self, block: Block) -> None:
        if isinstance(block, Code):
            self._write(block.text.expandtabs(4), MessageEntity.PRE, language=block.language or None)
            return
        start = self._length
        for item in block.content:
            self._inline(item)
        if block.quote:
            self._mark(MessageEntity.BLOCKQUOTE, start, {})

    def _inline(self, item: Inline) -> None:
        match item:
            case Moment():
                when = datetime.fromtimestamp(item.at, UTC)
                self._write(utc_text(item), MessageEntity.DATE_TIME, unix_time=when, date_time_format="r")
            case Mention():
                account = next(filter(None, map(_ACCOUNT.fullmatch, item.accounts)), None)
                if account and self._mentions:
                    self._write(item.name, MessageEntity.TEXT_MENTION, user=User(int(account[1]), "-", is_bot=False))
                else:
                    self._prose(item.name, [])
            case Span():
                styles = {"bold": item.bold, "italic": item.italic, "strikethrough": item.strike}
                if item.code:
                    self._write(item.text, MessageEntity.CODE)
                else:
                    self._prose(item.text, [kind for kind, wanted in styles.items() if wanted])
                # Telegram links an address by itself, but refuses a whole message for a `text_link` that it dislikes.
                if item.link and item.link != item.text:
                    self._prose(f" ({item.link})", [])

    def _prose(self, text: str, styles: list[str]) -> None:
        text, written = _surviving(text), 0
        for match in _URL_OR_ACTIVE.finditer(text):
            if not match["url"] or _ACTIVE.search(match["url"]):
                self._write(text[written : match.start()], *styles)
                self._write(match[0], MessageEntity.CODE)
                written = match.end()
        self._write(text[written:], *styles)

    def _write(self, text: str, *kinds: str, **details: Any) -> None:
        start, text = self._length, _surviving(text)
        self._parts.append(text)
        self._length += len(text.encode("utf-16-le")) // 2
        for kind in kinds:
            self._mark(kind, start, details)

    def _mark(self, kind: str, start: int, details: dict[str, Any]) -> None:
        if self._length > start:
            self._marks.append((kind, start, self._length - start, details))


def keyboard(buttons: Sequence[Button]) -> InlineKeyboardMarkup:
    """Always explicit: an empty one is what removes a settled card's buttons."""
    keys = [
        InlineKeyboardButton(each.label, callback_data=each.data, style=_BUTTON_STYLES[each.tone]) for each in buttons
    ]
    width = 3 if len(keys) <= 3 else 2
    rows = [keys[start : start + width] for start in range(0, len(keys), width)]
    # The library would leave an empty list out, though the field is required.
    return InlineKeyboardMarkup(rows, api_kwargs=None if rows else {"inline_keyboard": []})


def _surviving(text: str) -> str:
    return _ALTERED_IN_TRANSIT.sub(lambda match: escape(match[0]), text)
