"""Documents as Block Kit. Rich text has no markup, so nothing in it needs an escape."""

import html
import json
import secrets
from typing import Any, TypeAlias

from adapters.chat.protocol import Post
from governance.document import Block, Button, Code, Document, Inline, Mention, Moment, Span
from governance.paging import plain_text, utc_text

Json: TypeAlias = dict[str, Any]

MAX_TEXT = 4000
MAX_BLOCKS = 49
"""One of Slack's 50 is left for the buttons."""
MAX_JSON = 12_000
"""Slack states no limit for rich text, so keep within the one that it states for Markdown."""
BUTTON_STYLES = {"plain": {}, "yes": {"style": "primary"}, "danger": {"style": "danger"}}


def fits(document: Document) -> bool:
    return (
        len(document) <= MAX_BLOCKS
        and _units(_notification(plain_text(document))) <= MAX_TEXT
        and _units(json.dumps(_rich_text(document), ensure_ascii=False, separators=(",", ":"))) <= MAX_JSON
    )


def message(post: Post) -> Json:
    # An edit may not drop the last rich text block.
    blocks = _rich_text(post.document) or _rich_text((Code(" "),))
    if post.buttons:
        blocks.append({"type": "actions", "elements": [_button(*each) for each in enumerate(post.buttons)]})
    version = secrets.token_hex(4)
    return {
        "text": _notification(plain_text(post.document)) or " ",
        "blocks": [block | {"block_id": f"{version}-{index}"} for index, block in enumerate(blocks)],
        "parse": "none",
    }


def edited_message(post: Post) -> Json:
    """An edit has no switch against fetching a link, so its links are spelled out as text."""
    arguments = message(post)
    for part in (part for block in arguments["blocks"] for part in block["elements"]):
        for element in part.get("elements", ()):
            if url := element.pop("url", None):
                element.update(type="text", text=url if element["text"] == url else f"{element['text']} ({url})")
    return arguments


def private_message(text: str) -> Json:
    return {"text": _notification(text), "blocks": [{"type": "section", "text": _label(_without_links(text))}]}


def _notification(text: str) -> str:
    return html.escape(_without_links(text), quote=False)


def _without_links(text: str) -> str:
    """For where Slack has no switch against fetching a URL."""
    return text.replace("://", "[:]//")


def _units(text: str) -> int:
    return len(text.encode("utf-16-le", "surrogatepass")) // 2


def _rich_text(document: Document) -> list[Json]:
    parts = (_part(block) for block in document)
    return [{"type": "rich_text", "elements": [part]} for part in parts if part["elements"]]


def _part(block: Block) -> Json:
    if isinstance(block, Code):
        return {"type": "rich_text_preformatted", "elements": [{"type": "text", "text": block.text or " "}]}
    elements = [_element(item) for item in block.content if not isinstance(item, Span) or item.text]
    return {"type": "rich_text_quote" if block.quote else "rich_text_section", "elements": elements}


def _element(item: Inline) -> Json:
    match item:
        case Mention(name, accounts):
            user = next((each.removeprefix("slack:") for each in accounts if each.startswith("slack:")), None)
            return {"type": "user", "user_id": user} if user else {"type": "text", "text": name}
        case Moment(at):
            local_time = "{date_short_pretty} {time_secs}"
            return {"type": "date", "timestamp": int(at), "format": local_time, "fallback": utc_text(item)}
        case Span():
            element: Json = {"type": "text", "text": item.text}
            if item.link and item.link.startswith(("https://", "http://", "mailto:")):
                element |= {"type": "link", "url": item.link}
            if style := {name: True for name in ("bold", "italic", "strike", "code") if getattr(item, name)}:
                element["style"] = style
            return element


def _button(index: int, button: Button) -> Json:
    element = {"type": "button", "action_id": f"sayso-{index}", "text": _label(button.label), "value": button.data}
    return element | BUTTON_STYLES[button.tone]


def _label(text: str) -> Json:
    return {"type": "plain_text", "text": html.escape(text, quote=False), "emoji": False}
