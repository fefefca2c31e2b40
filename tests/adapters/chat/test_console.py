import asyncio
import re

import pytest

from adapters.chat.console.chat import ConsoleChat
from adapters.chat.console.drawing import drawn
from adapters.chat.protocol import Place
from governance.document import Code, Span, paragraph


@pytest.fixture
def on_a_terminal(monkeypatch):
    for name, value in {"TTY_COMPATIBLE": "1", "TERM": "xterm", "COLUMNS": "40"}.items():
        monkeypatch.setenv(name, value)


def unstyled(text):
    return re.sub(r"\x1b\[[0-9;]*m", "", text)


@pytest.mark.parametrize("framed", [True, False])
def test_text_is_never_markup_or_an_escape_code(on_a_terminal, framed):
    awkward = "[red]a[/red] :smile: \x1b[2J\r\u202e"
    shown = unstyled(drawn((paragraph(awkward), Code(awkward, "bash")), framed=framed))
    assert shown.count(r"[red]a[/red] :smile: \x1b[2J\r\u202e") == 2
    assert not set(shown) & set("\x1b\r\u202e")


def test_a_link_shows_where_it_leads():
    assert drawn((paragraph(Span("docs", link="https://example.org/x")),)) == "docs (https://example.org/x)\n"


@pytest.mark.parametrize(
    "command",
    [
        "echo " + "0123456789" * 1000 + "\nrm x",
        "echo " + "日本語 " * 30 + "end",
        *(f"rm -r /{'x' * length}/{gap}*" for length in (26, 27, 28, 33, 34) for gap in ("", " ")),
    ],
    ids=len,
)
def test_a_frame_holds_a_long_command_whole_and_marks_the_breaks_that_it_adds(on_a_terminal, command):
    rows = [row[2:-2].rstrip() for row in unstyled(drawn((Code(command, "bash"),), framed=True)).splitlines()[1:-1]]
    assert "\n".join(rows).replace("\n↪", "") == command


def test_nothing_is_wrapped_or_styled_for_a_pipe():
    command = "echo " + "word " * 2000 + "end"
    assert drawn((Code(command, "bash"),), framed=True) == f"{command}\n"


async def test_it_listens_again_after_the_journal_was_lost():
    console, heard = ConsoleChat("console", Place("cli", "ana")), asyncio.Queue()
    for text in ("before", "after"):
        listening = asyncio.create_task(console.listen(heard.put, commands={}, since=None, on_ready=lambda: None))
        await asyncio.sleep(0)
        await console.type(text, began_at=0)
        assert [message.text for message in heard.get_nowait()] == [text]
        assert listening.cancel()
