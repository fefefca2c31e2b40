import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from governance.document import Code, Span, paragraph
from governance.markdown import from_markdown
from governance.paging import plain_text


def shown(markdown):
    return plain_text(from_markdown(markdown))


def test_emphasis_and_code_become_styles():
    assert from_markdown("**a *b*** ~~c~~ `d`") == (
        paragraph(
            Span("a ", bold=True),
            Span("b", bold=True, italic=True),
            " ",
            Span("c", strike=True),
            " ",
            Span("d", code=True),
        ),
    )


def test_headings_quotations_and_fences_become_blocks():
    assert from_markdown("## Plan\n> first\n> second\n\n```sql title\nSELECT *\n  FROM t\n```") == (
        paragraph(Span("Plan", bold=True)),
        paragraph("first\nsecond", quote=True),
        Code("SELECT *\n  FROM t", "sql"),
    )


def test_a_list_is_one_paragraph_with_nested_items_indented():
    assert from_markdown("1. a\n   - b\n   - c\n\n1. d\n\n   more") == (
        paragraph("1. a\n    • b\n    • c\n2. d\n    more"),
    )


def test_a_list_keeps_its_numbers_around_code():
    assert from_markdown("3. Run:\n   ```\n   ls\n   ```\n7. Done") == (
        paragraph("3. Run:"),
        Code("ls"),
        paragraph("7. Done"),
    )


def test_a_table_is_aligned_code():
    assert from_markdown("| Pod | Restarts |\n|---|--:|\n| `web-0` | 12 |\n| 日本 | **3** |") == (
        Code("Pod    Restarts\n-----  --------\nweb-0        12\n日本          3"),
    )


def test_a_table_with_a_pipe_in_a_command_loses_nothing():
    table = "| Step | Command |\n|---|---|\n| 1 | `ps aux | grep web` |"
    assert from_markdown(table) == (Code(table),)


@pytest.mark.parametrize(
    ("markdown", "text"),
    [
        ("[https://bank.example](https://evil.example)", "https://bank.example (https://evil.example)"),
        ("[**the** docs](https://a.example/x)", "the docs (https://a.example/x)"),
        ("[https://a.example](https://a.example) and <https://b.example>", "https://a.example and https://b.example"),
        ("![chart](https://a.example/c.png)", "chart (https://a.example/c.png)"),
        ("[](https://a.example)", "https://a.example"),
        ("[go](https://аpple.example)", "go (https://xn--pple-43d.example)"),
    ],
)
def test_a_link_always_shows_where_it_leads(markdown, text):
    (block,) = from_markdown(markdown)
    links = [span for span in block.content if span.link]
    assert plain_text((block,)) == text
    assert links and all(span.text == span.link for span in links)


def test_a_link_that_would_mention_someone_is_only_text():
    assert from_markdown("[ana](tg://user?id=1)") == (paragraph("ana (tg://user?id=1)"),)


@pytest.mark.parametrize(
    "text",
    [
        "<b>bold</b> <!channel> <@U123> <script>alert(1)</script>",
        "<!-- note -->",
        "[INFO]: started",
        "Check /var/*/log/*.gz and src/**/a/**/b",
        "Delete __pycache__ and pkg/__init__.py, 2*3*4 of max_wal_size",
        "#",
        "42.",
        ">" * 200 + " deep",
    ],
)
def test_what_only_looks_like_markup_is_kept(text):
    assert shown(text).strip() == text


def test_deep_emphasis_does_not_overflow_the_stack():
    assert "core" in shown("*" * 3000 + "core" + "*" * 3000)


@settings(derandomize=True, deadline=None, max_examples=200)
@given(st.text("ab1.)-#>!(: \n\n", max_size=20))
def test_plain_text_reads_the_same_with_or_without_the_parser(text):
    assert from_markdown(f"x{text}\n\n`y`")[:-1] == from_markdown(f"x{text}")


fragments = ["\n", "\n\n", " ", "    ", "- ", "1. ", "> ", "# ", "*", "**", "_", "~~", "`", "|", "\n|-|-|\n", "[", "]"]


@settings(derandomize=True, deadline=None, max_examples=300)
@given(st.lists(st.sampled_from([*fragments, "](", ")", "![", "<", ">", "---", "word", "word"]), max_size=25))
def test_no_word_is_lost(parts):
    text = "".join(parts)
    if not re.search(r"```|~~~|\]\(.*\(", text, re.DOTALL):  # A fence's language and a link's title are not shown.
        assert shown(text).count("word") >= text.count("word")
