"""Documents on a terminal. No string reaches rich as markup, and none reaches the terminal as an escape code."""

import time
from collections.abc import Iterator
from typing import Final

from rich.console import Console
from rich.panel import Panel
from rich.style import Style
from rich.text import Text

from governance.document import Block, Code, Document, Inline, Mention, Moment
from governance.visible import visible
from governance.wording import duration

WIDEST_CARD: Final = 110
_DIFF_STYLES: Final = {"+": "green", "-": "red", "@": "cyan"}


def drawn(document: Document, *, framed: bool = False, style: str = "") -> str:
    """As standard output should get it. Code is broken only inside a frame, so that the rest can be copied whole."""
    console = Console(markup=False, emoji=False, highlight=False)
    with console.capture() as capture:
        if framed and console.is_terminal:
            room = min(console.width, WIDEST_CARD)
            console.print(Panel(_body(document, console, room - 4, room - 4), border_style="yellow", width=room))
        else:
            prose = console.width if console.is_terminal else None
            console.print(_body(document, console, prose, None), style=style, soft_wrap=True)
    return capture.get()


def _body(document: Document, console: Console, prose_room: int | None, code_room: int | None) -> Text:
    blocks = (_lines(block, console, code_room if isinstance(block, Code) else prose_room) for block in document)
    return Text("\n\n").join(map(Text("\n").join, blocks))


def _lines(block: Block, console: Console, room: int | None) -> Iterator[Text]:
    if isinstance(block, Code):
        for line in _shown(block.text).split("\n"):
            if block.language == "diff":
                yield from _folded(Text(line, _DIFF_STYLES.get(line[:1], "")), console, room)
            else:
                yield from _folded(Text(line, "bold cyan" if block.language == "bash" else ""), console, room)
        return
    margin = Text("│ " if block.quote else "", "dim")
    text = Text().join(map(_inline, block.content))
    lines = text.wrap(console, room - len(margin), overflow="fold") if room else text.split(allow_blank=True)
    yield from (Text.assemble(margin, line) for line in lines)


def _folded(line: Text, console: Console, room: int | None) -> Iterator[Text]:
    """A line break means something in a command, so one that the frame adds is marked."""
    if room is None or line.cell_len <= room:
        yield line
        return
    first, *rest = line.wrap(console, max(room - 2, 1), overflow="fold")
    yield first
    yield from (Text.assemble(("↪ ", "dim"), part) for part in rest)


def _inline(item: Inline) -> Text:
    if isinstance(item, Mention):
        return Text(_shown(item.name), "bold")
    if isinstance(item, Moment):
        left = item.at - time.time()
        clock = time.strftime("%H:%M:%S" if abs(left) < 43_200 else "%Y-%m-%d %H:%M", time.localtime(item.at))
        return Text(f"{clock}, in {duration(left)}" if left > 0 else clock)
    style = Style(bold=item.bold, italic=item.italic, strike=item.strike, color="cyan" if item.code else None)
    address = f" ({item.link})" if item.link and item.link != item.text else ""
    return Text(_shown(item.text + address), style)


def _shown(text: str) -> str:
    return visible(text.expandtabs())
