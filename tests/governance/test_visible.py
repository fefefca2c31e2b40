import sys
import unicodedata

import pytest

from governance.visible import visible


@pytest.mark.parametrize(
    ("text", "shown"),
    [
        ("ls\rrm -r x", r"ls\rrm -r x"),
        ("\x1b[2Kls\0", r"\x1b[2Kls\x00"),
        ("cut -d'\t'", r"cut -d'\t'"),
        ("rm a\u00a0b", r"rm a\xa0b"),
        ("cat \u202etxt.sh\u2066\u200f", r"cat \u202etxt.sh\u2066\u200f"),
        ("r\u200bm a\u200db\ufe0f", r"r\u200bm a\u200db\ufe0f"),
        ("\u3164\u2800\U000e0041", r"\u3164\u2800\U000e0041"),
        ("caf\udce9", r"caf\udce9"),
        ("✅\ufe0f\ufe0f\u200d;", "✅\ufe0f" + r"\ufe0f\u200d;"),
    ],
)
def test_what_cannot_be_seen_becomes_an_escape(text, shown):
    assert visible(text) == shown


@pytest.mark.parametrize(
    "text",
    ["printf 'a\\n'\nls  -l\n", "café 日本語 שלום नमस्ते", "🚀 ⚠\ufe0f 👩\u200d💻 👍🏽 🇩🇪 1\ufe0f\u20e3"],
)
def test_ordinary_text_and_emoji_are_left_alone(text):
    assert visible(text) == text


def test_no_control_format_or_odd_space_character_survives():
    kinds = {"Cc", "Cf", "Cs", "Zl", "Zp", "Zs"}
    hidden = "".join(each for each in map(chr, range(sys.maxunicode + 1)) if unicodedata.category(each) in kinds)
    assert visible(hidden).replace("\n", "").isprintable()
    assert visible(hidden).isascii()
