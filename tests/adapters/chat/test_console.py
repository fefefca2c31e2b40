import re

import pytest

from adapters.chat.console.drawing import drawn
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


def test_a_frame_holds_a_long_command_whole_and_marks_the_breaks_that_it_adds(on_a_terminal):
    command = "echo " + "0123456789" * 1000 + "\nrm x"
    rows = [row[2:-2].rstrip() for row in unstyled(drawn((Code(command, "bash"),), framed=True)).splitlines()[1:-1]]
    assert "\n".join(rows).replace("\n↪ ", "") == command.replace("echo ", "echo")


def test_nothing_is_wrapped_or_styled_for_a_pipe():
    command = "echo " + "word " * 2000 + "end"
    assert drawn((Code(command, "bash"),), framed=True) == f"{command}\n"
