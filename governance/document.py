"""Formatted text that belongs to no platform. Adapters show every string in it as text, never as markup."""

from dataclasses import dataclass
from typing import Literal, TypeAlias


@dataclass(frozen=True, slots=True)
class Span:
    text: str
    bold: bool = False
    italic: bool = False
    strike: bool = False
    code: bool = False
    link: str | None = None


@dataclass(frozen=True, slots=True)
class Mention:
    """The only thing that pings. Where the person has no account on the platform, the name is shown."""

    name: str
    accounts: tuple[str, ...]
    """Such as `slack:U024BE7LH`."""


@dataclass(frozen=True, slots=True)
class Moment:
    """A time in Unix seconds, shown as relative or local time where the platform can."""

    at: float


Inline: TypeAlias = Span | Mention | Moment


@dataclass(frozen=True, slots=True)
class Paragraph:
    """May hold line breaks. Blocks are set apart by a blank line or the like."""

    content: tuple[Inline, ...]
    quote: bool = False


@dataclass(frozen=True, slots=True)
class Code:
    text: str
    language: str = ""


Block: TypeAlias = Paragraph | Code
Document: TypeAlias = tuple[Block, ...]


@dataclass(frozen=True, slots=True)
class Button:
    label: str
    data: str
    """Comes back in the click. At most 64 ASCII characters."""
    tone: Literal["plain", "yes", "danger"] = "plain"


def paragraph(*content: Inline | str, quote: bool = False) -> Paragraph:
    return Paragraph(tuple(Span(item) if isinstance(item, str) else item for item in content), quote)
