"""Documents on a terminal. No string reaches rich as markup, and none reaches the terminal as an escape code."""

import re
import time
from collections.abc import Iterator
from typing import Final

from rich.cells import cell_len, chop_cells
from rich.console import Console
from rich.panel import Panel
from rich.style import Style
from rich.text import Text

from governance.document import Block, Code, Document, Inline, Mention, Moment
from governance.visible import visible
from governance.wording import duration

WIDEST_CARD: Final = 110
_STYLES: Final = {"bash": "bold cyan"}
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
            style = _DIFF_STYLES.get(line[:1], "") if block.language == "diff" else _STYLES.get(block.language, "")
            first, *rest = _folded(line, room)
            yield Text(first, style)
            yield from (Text.assemble(("↪", "dim"), (part, style)) for part in rest)
        return
    margin = Text("│ " if block.quote else "", "dim")
    text = Text().join(map(_inline, block.content))
    lines = text.wrap(console, room - len(margin), overflow="fold") if room else text.split(allow_blank=True)
    yield from (Text.assemble(margin, line) for line in lines)


def _folded(line: str, room: int | None) -> list[str]:
    """A space at a fold starts the next row, where it can be seen: `rm -r /srv/old/ *` is not `rm -r /srv/old/*`."""
    if room is None or cell_len(line) <= room:
        return [line]
    rows, beside_mark = [""], max(room - 1, 2)
    for word in re.findall(r" *[^ ]+| +", line):
        if cell_len(rows[-1] + word) <= beside_mark:
            rows[-1] += word
        else:
            rows += chop_cells(word, beside_mark)
    return list(filter(None, rows))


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
