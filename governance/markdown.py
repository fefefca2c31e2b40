"""The agent's Markdown as a document. Whatever is not clearly formatting stays as text."""

import functools
import itertools
import re
import unicodedata
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import TYPE_CHECKING

from governance.document import Block, Code, Document, Paragraph, Span, paragraph

if TYPE_CHECKING:
    from markdown_it import MarkdownIt
    from markdown_it.token import Token
    from markdown_it.tree import SyntaxTreeNode

_MAY_BE_MARKUP = re.compile(r"[`*_~\[<&|\\\0]|[^\S \n]|^(?:[ #>+=-]|\d+[.)])| $", re.MULTILINE)
_MAX_NESTING = 30
_LINKABLE = re.compile(r"(?:https?://|mailto:).{1,1000}", re.IGNORECASE)
_LANGUAGE = re.compile(r"[\w+#-]{1,32}", re.ASCII)
_CELL_BORDER = re.compile(r"(?<!\\)\|")
_INSIDE_PATH = re.compile(r"[/.=]")
_INSIDE_WORD = re.compile(r"[\w/.=-]", re.ASCII)
_DUNDER_NAME = re.compile(r"[a-z_]+")
_INDENT = "    "
_PLAIN = Span("")


def from_markdown(text: str) -> Document:
    if not _MAY_BE_MARKUP.search(text):
        return tuple(paragraph(part) for part in re.split(r"\n{2,}", text.strip()) if part)
    from markdown_it.tree import SyntaxTreeNode

    tokens = _parser().parse(text)
    # The parser drops whatever is nested deeper than its limit.
    if any(token.level >= _MAX_NESTING - 1 for token in tokens):
        return (paragraph(text),)
    for token in tokens:
        # Inline tokens stay out of the tree: emphasis nests without limit, and the tree is built by recursion.
        token.meta["inline"], token.children = token.children or [], None
    writer = _Writer(re.split(r"\r\n?|\n", text))
    writer.write_all(SyntaxTreeNode(tokens).children, quote=False, depth=0)
    # Bare markup, such as a lone `#`, is still an answer.
    return writer.finish() or ((paragraph(text.strip()),) if text.strip() else ())


@functools.cache
def _parser() -> "MarkdownIt":
    from markdown_it import MarkdownIt

    parser = MarkdownIt("commonmark", {"html": False, "maxNesting": _MAX_NESTING})
    # A log line such as `[INFO]: started` would be taken for a link definition, and vanish.
    return parser.enable(["table", "strikethrough"]).disable("reference")


class _Writer:
    """Flattens the tree. A list becomes the lines of one paragraph, broken only by code or a quotation."""

    def __init__(self, source_lines: list[str]) -> None:
        self._source_lines = source_lines
        self._blocks: list[Block] = []
        self._spans: list[Span] = []
        self._quote = False
        self._marker = ""

    def finish(self) -> Document:
        self._end_paragraph()
        return tuple(self._blocks)

    def write_all(self, nodes: "Sequence[SyntaxTreeNode]", *, quote: bool, depth: int) -> None:
        for node in nodes:
            self._write(node, quote, depth)
            if depth == 0:
                self._end_paragraph()

    def _write(self, node: "SyntaxTreeNode", quote: bool, depth: int) -> None:
        match node.type:
            case "paragraph" | "heading":
                style = Span("", bold=node.type == "heading")
                self._add_line(list(_spans(node.children[0].meta["inline"], style)), quote, depth)
            case "bullet_list" | "ordered_list":
                for marker, item in zip(_markers(node), node.children, strict=True):
                    self._flush_marker(quote)
                    self._marker = _INDENT * depth + marker
                    self.write_all(item.children, quote=quote, depth=depth + 1)
                self._flush_marker(quote)
            case "blockquote":
                self.write_all(node.children, quote=True, depth=depth)
            case "hr":
                self._add_line([Span("———")], quote, depth)
            case "table":
                self._add_code(Code(self._table(node)), quote)
            case _:
                language = _LANGUAGE.match(node.info.strip())
                self._add_code(Code(node.content.removesuffix("\n"), language[0] if language else ""), quote)

    def _add_line(self, spans: list[Span], quote: bool, depth: int) -> None:
        if quote != self._quote:
            self._end_paragraph()
        lead = ("\n" if self._spans else "") + (self._marker or _INDENT * depth)
        self._spans += [Span(lead), *spans]
        self._quote, self._marker = quote, ""

    def _add_code(self, code: Code, quote: bool) -> None:
        self._flush_marker(quote)
        self._end_paragraph()
        if code.text.strip():
            self._blocks.append(code)

    def _flush_marker(self, quote: bool) -> None:
        if self._marker:
            self._add_line([], quote, 0)

    def _end_paragraph(self) -> None:
        if content := _merged(self._spans):
            self._blocks.append(Paragraph(content, self._quote))
        self._spans = []

    def _table(self, table: "SyntaxTreeNode") -> str:
        rows = [row.children for section in table.children for row in section.children]
        source = self._source_lines[slice(*table.map or (0, 0))]
        # The parser drops surplus cells, which a pipe inside a command creates.
        if any(len(_CELL_BORDER.findall(line.strip(" \t>").strip("|"))) >= len(rows[0]) for line in source):
            return "\n".join(source)
        cells = [[_flat(cell.children[0].meta["inline"]) for cell in row] for row in rows]
        return _aligned(cells, [str(cell.attrs.get("style", "")).endswith("right") for cell in rows[0]])


def _markers(items: "SyntaxTreeNode") -> Iterator[str]:
    """Numbers stay as written, since the text may refer to them, unless one is simply repeated."""
    written, number = "", 0
    for item in items.children:
        if item.info:
            written, number = item.info, number + 1 if item.info == written else int(item.info)
        yield f"{number}{item.markup} " if item.info else "• "


def _spans(tokens: "Sequence[Token]", base: Span) -> Iterator[Span]:
    opened = [(base, "")]  # Each style in force, with the text that will close it.
    label_start, href = 0, ""
    for index, token in enumerate(tokens):
        style = opened[-1][0]
        match token.type:
            case "em_open" | "strong_open" | "s_open" if _is_literal(tokens, index):
                opened.append((style, token.markup))
                yield replace(style, text=token.markup)
            case "em_open":
                opened.append((replace(style, italic=True), ""))
            case "strong_open":
                opened.append((replace(style, bold=True), ""))
            case "s_open":
                opened.append((replace(style, strike=True), ""))
            case "em_close" | "strong_close" | "s_close":
                yield replace(style, text=opened.pop()[1])
            case "softbreak" | "hardbreak":
                yield replace(style, text="\n")
            case "link_open":
                label_start, href = index + 1, str(token.attrs["href"])
            case "text" if href and index == label_start and _is_bare_link(tokens, index, href):
                label_start = 0
            case "link_close":
                yield from _address(href, style, labelled=0 < label_start < index)
            case "image":
                yield from _spans(token.children or [], style)
                yield from _address(str(token.attrs["src"]), style, labelled=bool(token.content))
            case _:
                yield replace(style, text=token.content, code=token.type == "code_inline")


def _is_literal(tokens: "Sequence[Token]", index: int) -> bool:
    """Whether the emphasis that opens here is really part of `/var/*/log/*`, `2*3*4` or `__init__`."""
    markup = tokens[index].markup
    if markup == "__" and _DUNDER_NAME.fullmatch(tokens[index + 1].content):
        return True
    previous = tokens[index - 1].content[-1:] if index else ""
    return bool((_INSIDE_WORD if markup == "*" else _INSIDE_PATH).match(previous))


def _is_bare_link(tokens: "Sequence[Token]", index: int, href: str) -> bool:
    return tokens[index].content == href and tokens[index + 1].type == "link_close"


def _address(url: str, style: Span, *, labelled: bool) -> list[Span]:
    """A link's text is always its address, so it cannot pass for another."""
    link = replace(style, text=url, link=url if _LINKABLE.fullmatch(url) else None)
    return [replace(style, text=" ("), link, replace(style, text=")")] if labelled and url else [link]


def _flat(tokens: "Sequence[Token]") -> str:
    return "".join(span.text for span in _spans(tokens, _PLAIN))


def _merged(spans: list[Span]) -> tuple[Span, ...]:
    runs = itertools.groupby((span for span in spans if span.text), key=_style)
    return tuple(replace(style, text="".join(span.text for span in run)) for style, run in runs)


def _style(span: Span) -> Span:
    return replace(span, text="")


def _aligned(rows: list[list[str]], flush_right: list[bool]) -> str:
    widths = [max(map(_width, column)) for column in zip(*rows, strict=True)]

    def line(row: list[str]) -> str:
        gaps = (" " * (width - _width(cell)) for cell, width in zip(row, widths, strict=True))
        cells = (gap + cell if right else cell + gap for cell, gap, right in zip(row, gaps, flush_right, strict=True))
        return "  ".join(cells).rstrip()

    return "\n".join(map(line, [rows[0], ["-" * width for width in widths], *rows[1:]]))


def _width(text: str) -> int:
    """Columns in a fixed-width font."""
    spacing = (character for character in text if unicodedata.category(character) not in ("Mn", "Cf"))
    return sum(2 if unicodedata.east_asian_width(character) in "WF" else 1 for character in spacing)
