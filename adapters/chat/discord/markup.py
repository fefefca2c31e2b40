"""Documents as Discord's Markdown, with every string in them shown as it is."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import groupby
from urllib.parse import quote

from governance.document import Block, Code, Document, Inline, Mention, Moment, Span

MARKUP = re.compile(
    r"""
      [\\*_~|`<\[\]@]
    | :(?=//|[\w+-]+:)        # a URL, or an emoji's name
    | (?<=discord)\.          # an invite, which gets a preview whatever the message's flags
    """,
    re.VERBOSE | re.IGNORECASE,
)
LINE_OPENER = re.compile(r"^([^\S\n]*)(?:(?=[>#-])|(\d+)(?=\.\s))", re.MULTILINE)
SEPARATOR = "\u200b"
"""Keeps the markers of two neighbouring styles from being read as one."""


def render(document: Document) -> str:
    return "\n\n".join(filter(None, map(_block, document)))


def mentioned_users(document: Document) -> list[str]:
    items = (item for block in document if not isinstance(block, Code) for item in block.content)
    return list(dict.fromkeys(user for item in items if isinstance(item, Mention) and (user := _user(item))))


def user_ids(accounts: Iterable[str]) -> list[str]:
    return [match[1] for account in accounts if (match := re.fullmatch(r"discord:(\d+)", account))]


def escape(text: str) -> str:
    return LINE_OPENER.sub(r"\1\2\\", MARKUP.sub(r"\\\g<0>", text))


def _block(block: Block) -> str:
    if isinstance(block, Code):
        if "```" in block.text:  # Nothing can escape them inside a fence.
            return _inline_code(block.text)
        # An `ansi` block obeys colour codes, which can hide text.
        known = re.fullmatch(r"[a-z0-9+.-]{1,20}", block.language) and block.language != "ansi"
        return f"```{block.language if known else ''}\n{block.text if block.text.strip() else ' '}\n```"
    text = ""
    for piece in map(_inline, _merged(block.content)):
        touching = text.endswith(("*", "~", "`")) and piece.startswith(text[-1])
        text += SEPARATOR + piece if touching else piece
    return "\n".join(f"> {line}" for line in text.split("\n")) if block.quote and text else text


def _merged(content: tuple[Inline, ...]) -> Iterator[Inline]:
    """Markup can straddle two spans, so neighbours of one style are escaped as one."""
    items = (Span(item.name) if isinstance(item, Mention) and not _user(item) else item for item in content)
    for style, run in groupby(items, _style):
        if style is None:
            yield from run
        elif text := "".join(item.text for item in run if isinstance(item, Span)):
            yield replace(style, text=text)


def _style(item: Inline) -> Span | None:
    return replace(item, text="") if isinstance(item, Span) else None


def _inline(item: Inline) -> str:
    match item:
        case Mention():
            return f"<@{_user(item)}>"
        case Moment(at):
            return f"<t:{int(at)}:R>"
        case Span(link=str(link)) if link.startswith(("https://", "http://")):
            target = f"<{quote(link, safe=':/?#@!$&+,;=%', errors='replace')}>"
            if item.text == link:
                return target
            # Discord takes no escapes in a link's label, and none that looks like an address.
            if re.fullmatch(r"[^\W_]+(?:[ ,'-]+[^\W_]+)*", item.text):
                return f"[{item.text}]({target})"
            return f"{_inline(replace(item, link=None))} ({target})"
        case Span(code=True):  # Never inside another style, whose closing marker the code might hold.
            return _inline_code(item.text)
        case Span():
            return "\n".join(_styled(line, item) for line in item.text.split("\n"))


def _styled(line: str, span: Span) -> str:
    words = line.strip()
    strike = span.strike and "~" not in words  # Its closing marker is found even after a backslash.
    marker = "~~" * strike + "**" * span.bold + "*" * span.italic
    if not words or not marker:
        return escape(line)
    return line.replace(words, marker + escape(words) + marker[::-1], 1)


def _inline_code(text: str) -> str:
    """Line by line, with the backticks themselves escaped between the stretches of code."""
    return re.sub(r"`|[^`\n]+", lambda match: r"\`" if match[0] == "`" else f"`{match[0]}`", text)


def _user(mention: Mention) -> str | None:
    return next(iter(user_ids(mention.accounts)), None)
