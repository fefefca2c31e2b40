"""How Slack checks and shows a bot's message, and how it encodes a person's."""

import html
import json
import re
import unicodedata

from tests.standins.conversation import View

URL = re.compile(r"https?://[^\s<>|]+")
EMOJI = re.compile("([\U0001f300-\U0001faff])")
PARTS = ("rich_text_section", "rich_text_quote", "rich_text_preformatted")


class SlackError(Exception):
    """Its first argument is Slack's error code."""


def require(condition, code, why=""):
    if not condition:
        raise SlackError(code, why)


def units(text):
    return len(text.encode("utf-16-le", "surrogatepass")) // 2


def view_of(arguments, names):
    """Where the documentation is silent, this assumes the worse: a URL is fetched unless both switches are off."""
    text, blocks = arguments.get("text", ""), arguments.get("blocks") or []
    require(text or blocks, "no_text")
    require(units(text) <= 4000, "msg_too_long")
    require(len(blocks) <= 50, "invalid_blocks", "more than 50 blocks")
    require(units(json.dumps(blocks, ensure_ascii=False, separators=(",", ":"))) <= 16_000, "msg_blocks_too_long")
    _require_distinct([block["block_id"] for block in blocks if "block_id" in block])

    shown, code, buttons, urls = [], [], {}, URL.findall(text)
    pinged = {f"slack:{user}" for user in re.findall(r"<@(\w+)", text)}
    pinged |= {f"@{word}" for word in re.findall(r"<!(channel|here|everyone)", text)}
    if arguments.get("link_names") or arguments.get("parse") == "full":
        pinged |= set(re.findall(r"@(?:channel|here|everyone)", text))
    for block in blocks:
        if block["type"] == "actions":
            require(1 <= len(block["elements"]) <= 25, "invalid_blocks", "1 to 25 buttons")
            _require_distinct([button["action_id"] for button in block["elements"]])
            for button in block["elements"]:
                require(1 <= len(button["value"]) <= 2000, "invalid_blocks", "a button's value")
                require(button.get("style") in (None, "primary", "danger"), "invalid_blocks", "a button's style")
                buttons[_plain(button["text"], 75)] = button["value"]
        elif block["type"] == "section":
            shown.append(_plain(block["text"], 3000))
            urls += URL.findall(shown[-1])
        else:
            require(block["type"] == "rich_text" and block["elements"], "invalid_blocks", block["type"])
            for part in block["elements"]:
                require(part["type"] in PARTS and part["elements"], "invalid_blocks", "an empty or unknown part")
                shown.append("".join(_element(element, names, pinged, urls) for element in part["elements"]))
                if part["type"] == "rich_text_preformatted":
                    code.append(shown[-1])
    quiet = arguments.get("unfurl_links") is False and arguments.get("unfurl_media") is False
    return View(
        text="\n\n".join(shown) if blocks else html.unescape(text),
        code=tuple(code),
        buttons=buttons,
        pinged=frozenset(pinged),
        unfurled=() if quiet else tuple(urls),
        raw=arguments,
    )


def encode(text, emoji=True):
    """The `text` and `blocks` of what a person typed."""
    encoded, elements = "", []
    for index, piece in enumerate(EMOJI.split(text) if emoji else [text]):
        if index % 2:
            name = unicodedata.name(piece, "emoji").lower().replace(" ", "_")
            encoded += f":{name}:"
            elements.append({"type": "emoji", "name": name, "unicode": f"{ord(piece):x}"})
        elif piece:
            stretches = re.split(f"({URL.pattern})", piece)
            escaped = (html.escape(stretch, quote=False) for stretch in stretches)
            encoded += "".join(f"<{each}>" if at % 2 else each for at, each in enumerate(escaped))
            elements.append({"type": "text", "text": piece})
    return encoded, [{"type": "rich_text", "elements": [{"type": "rich_text_section", "elements": elements}]}]


def _require_distinct(ids):
    require(len(set(ids)) == len(ids) and all(len(each) <= 255 for each in ids), "invalid_blocks", f"ids: {ids}")


def _plain(label, limit):
    require(label["type"] == "plain_text" and 1 <= units(label["text"]) <= limit, "invalid_blocks", f"{label}")
    text = html.unescape(label["text"])
    return text if label.get("emoji") is False else re.sub(r":[\w+-]+:", "\N{SLIGHTLY SMILING FACE}", text)


def _element(element, names, pinged, urls):
    match element["type"]:
        case "user":
            pinged.add(f"slack:{element['user_id']}")
            return f"@{names.get(element['user_id'], element['user_id'])}"
        case "date":
            require(isinstance(element["timestamp"], int) and element["format"], "invalid_blocks", "a date")
            return element["fallback"]
        case "link":
            require(re.match(r"\w+:\S+$", element["url"]), "invalid_blocks", "a link's URL")
            urls.append(element["url"])
            return element.get("text") or element["url"]
        case kind:
            require(kind == "text" and element["text"], "invalid_blocks", f"an empty or unknown element: {element}")
            return element["text"]
