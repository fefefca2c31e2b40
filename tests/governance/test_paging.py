from dataclasses import replace

from hypothesis import given, settings
from hypothesis import strategies as st

from governance.document import Code, Mention, Moment, Paragraph, Span, paragraph
from governance.paging import paginate, plain_text


def within(limit):
    return lambda document: len(plain_text(document)) <= limit


def texts(document, limit):
    return [plain_text(page) for page in paginate(document, within(limit))]


def characters(document):
    """Each character with all of its formatting."""
    for block in document:
        if isinstance(block, Code):
            yield from (replace(block, text=character) for character in block.text)
            continue
        for item in block.content:
            parts = [replace(item, text=character) for character in item.text] if isinstance(item, Span) else [item]
            yield from ((part, block.quote) for part in parts)


def test_plain_text_names_people_and_gives_times_in_utc():
    document = paragraph(Mention("ana", ("slack:U1",)), " by ", Moment(86_400)), Code("ls")
    assert plain_text(document) == "ana by 1970-01-02 00:00:00 UTC\n\nls"


def test_what_fits_is_one_page_and_nothing_is_none():
    assert texts((paragraph("hi"), Code("ls")), 6) == ["hi\n\nls"]
    assert texts((), 6) == []


def test_a_block_that_fits_a_page_is_not_broken():
    assert texts((paragraph("Run this:"), Code("one\ntwo\nthree")), 18) == ["Run this:", "one\ntwo\nthree"]


def test_a_longer_block_starts_under_its_heading_and_breaks_between_lines():
    assert texts((paragraph("Run:"), Code("one\ntwo\nthree\nfour\nfive")), 16) == [
        "Run:\n\none\ntwo\n",
        "three\nfour\nfive",
    ]


def test_a_long_sentence_breaks_between_words():
    assert texts((paragraph("alpha beta gamma delta"),), 13) == ["alpha beta ", "gamma delta"]


def test_a_space_in_a_command_is_not_left_where_a_platform_would_trim_it():
    assert texts((Code("rm -r /tmp/a /srv"),), 13) == ["rm -r /tmp/a", " /srv"]


def test_something_too_large_for_any_page_goes_alone():
    assert texts((paragraph("a", Mention("x" * 9, ()), "b"),), 4) == ["a", "x" * 9, "b"]


words = st.text("ab \n😀", max_size=90)
inlines = st.builds(Span, words, bold=st.booleans()) | st.just(Mention("ana", ())) | st.just(Moment(0))
paragraphs = st.builds(Paragraph, st.lists(inlines, max_size=5).map(tuple), st.booleans())
documents = st.lists(paragraphs | st.builds(Code, words, st.sampled_from(["", "sh"])), max_size=6).map(tuple)


@settings(derandomize=True, deadline=None, max_examples=150)
@given(documents, st.integers(23, 80))
def test_pages_fit_and_lose_no_character_or_formatting(document, limit):
    pages = paginate(document, within(limit))
    assert all(page and within(limit)(page) for page in pages)
    assert [each for page in pages for each in characters(page)] == list(characters(document))


def test_the_work_grows_in_step_with_the_document():
    def work(size):
        measured = []

        def fits(page):
            measured.append(len(plain_text(page)))
            return measured[-1] <= 2000

        paginate((Code("x" * size), paragraph("a line\n" * size), *[paragraph("y" * 99)] * (size // 100)), fits)
        return sum(measured)

    assert work(100_000) < 12 * work(10_000)
