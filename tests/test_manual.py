import re
from itertools import pairwise
from pathlib import Path

import pytest
from markdown_it import MarkdownIt

ROOT = Path(__file__).resolve().parents[1]
PAGES = sorted([*ROOT.glob("*.md"), *ROOT.glob("docs/*.md")])


def blocks(page):
    return MarkdownIt().enable("table").parse(page.read_text(encoding="utf-8"))


def links(page):
    """Each link or image that stays in the repository, as a path and an anchor."""
    for token in (child for block in blocks(page) for child in block.children or ()):
        target = token.attrs.get("href") or token.attrs.get("src")
        if target and "://" not in target:
            path, _, anchor = target.partition("#")
            yield (page.parent / path).resolve() if path else page, anchor


def anchors(page):
    """As GitHub makes them from headings."""
    headings = (text.content for block, text in pairwise(blocks(page)) if block.type == "heading_open")
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_every_link_and_anchor_resolves(page):
    broken = [
        (path, anchor) for path, anchor in links(page) if not path.exists() or (anchor and anchor not in anchors(path))
    ]
    assert broken == []


def test_the_readme_leads_to_every_page():
    readme = ROOT / "README.md"
    assert set(ROOT.glob("docs/*.md")) - {path for path, _ in links(readme)} == set()
