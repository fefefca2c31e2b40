"""A web page as the text that a reader would see."""

import re
from html.parser import HTMLParser
from typing import Final
from urllib.parse import urljoin

_UNSEEN: Final = frozenset({"script", "style", "template", "svg", "noscript"})
_BLOCKS: Final = re.compile(
    "p|div|br|hr|tr|li|d[dlt]|[ou]l|h[1-6]|pre|table|title|main|nav|aside|article|section|header|footer|blockquote"
)
_MARKS: Final = {"li": "- ", **{f"h{level}": "#" * level + " " for level in range(1, 7)}}


def html_to_text(html: str, url: str) -> str:
    reader = _Reader(url)
    reader.feed(html)
    reader.close()
    reader.end_line()
    return "\n".join(reader.lines)


class _Reader(HTMLParser):
    def __init__(self, url: str) -> None:
        super().__init__()
        self.lines: list[str] = []
        self._url = url
        self._line: list[str] = []
        self._mark = ""
        self._link = ""
        self._unseen = 0
        self._preformatted = False

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        if tag in _UNSEEN:
            self._unseen += 1
        elif tag == "br" and self._preformatted:
            self._line.append("\n")
        elif _BLOCKS.fullmatch(tag):
            self.end_line()
            self._mark = _MARKS.get(tag, self._mark)
            self._preformatted |= tag == "pre"
        elif tag in ("td", "th") and "".join(self._line[-3:]).strip():
            self._line.append(" | ")
        elif tag == "a":
            self._link = self._absolute(dict(attrs).get("href") or "#")

    def handle_endtag(self, tag: str) -> None:
        if tag in _UNSEEN:
            self._unseen = max(0, self._unseen - 1)
        elif tag != "br" and _BLOCKS.fullmatch(tag):
            self.end_line()
            self._mark = ""
            self._preformatted &= tag != "pre"
        elif tag == "a" and self._link and not self._preformatted:
            self.handle_data(f" ({self._link})")
            self._link = ""

    def handle_data(self, data: str) -> None:
        if not self._unseen:
            self._line.append(data)

    def end_line(self) -> None:
        text = "".join(self._line)
        self._line.clear()
        if text.strip():
            self.lines.append(self._mark + (text.strip("\r\n") if self._preformatted else " ".join(text.split())))
            self._mark = ""

    def _absolute(self, href: str) -> str:
        try:
            link = "" if href.startswith("#") else urljoin(self._url, href)
        except ValueError:
            return ""
        return link if link.startswith(("http://", "https://")) else ""
