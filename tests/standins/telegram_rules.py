"""What Telegram's server refuses, and what it makes of a message that it accepts."""

import functools
import json
import re

from tests.standins.chat import SPECS, View

_DROPPED = re.compile("[\r\u2028-\u202e\u030a\u0333\u033f]")
_SPACED = re.compile("[\0-\t\x0b\x0c\x0e-\x1f]")
_DETECTED = {
    "mention": re.compile(r"(?<!\w)@[A-Za-z0-9_]{2,32}(?!\w)"),
    "bot_command": re.compile(r"(?<![\w/<>])/[A-Za-z0-9_]{1,64}(@[A-Za-z0-9_]{3,32})?(?![\w/<>])"),
    "url": re.compile(r"https?://\S+"),
}
_COVERING = {"code", "pre", "text_link", "text_mention", "date_time"}
_SCALARS = {"String": str, "Integer": int, "Float": int | float, "Boolean": bool, "InputFile": tuple}


class Refusal(Exception):
    def __init__(self, description, status=400, *, fault=True, **parameters):
        super().__init__(description)
        self.status = status
        self.fault = fault
        """Whether only a faulty bot could earn it."""
        self.parameters = parameters


def units(text):
    return len(text.encode("utf-16-le")) // 2


def detect(text):
    """The entities that Telegram finds by itself."""
    return [
        {"type": kind, "offset": units(text[: match.start()]), "length": units(match[0])}
        for kind, pattern in _DETECTED.items()
        for match in pattern.finditer(text)
    ]


def view_of(parameters):
    """With `parse_mode`, which Sayso never sends, the markup is left in the text."""
    sent, entities = parameters.get("text", ""), parameters.get("entities", [])
    if not _as_delivered(sent).strip():
        raise Refusal("Bad Request: message text is empty")
    if len(sent) > 4096:
        raise Refusal("Bad Request: message is too long")
    if len(entities) > 100:
        raise Refusal("Bad Request: entities past the first 100 would be ignored")
    _check_entities(sent, entities)
    covering = [entity for entity in entities if entity["type"] in _COVERING]
    found = [entity for entity in detect(sent) if not any(_overlap(entity, other) for other in covering)]
    pinged = {f"telegram:{entity['user']['id']}" for entity in entities if entity["type"] == "text_mention"}
    urls = [entity.get("url") or _covered(sent, entity) for entity in found + entities if _is_link(entity)]
    return View(
        text=_as_delivered(sent).rstrip(" \n"),
        code=tuple(_as_delivered(_covered(sent, entity)) for entity in entities if entity["type"] == "pre"),
        buttons=buttons_of(parameters.get("reply_markup", {})),
        pinged=frozenset(pinged | {_covered(sent, entity) for entity in found if entity["type"] == "mention"}),
        unfurled=() if parameters.get("link_preview_options", {}).get("is_disabled") else tuple(urls[:1]),
        raw={**parameters, "tappable": [_covered(sent, each) for each in found if each["type"] == "bot_command"]},
    )


def _as_delivered(text):
    return _SPACED.sub(" ", _DROPPED.sub("", text))


def _is_link(entity):
    return entity["type"] in ("url", "text_link")


def _end(entity):
    return entity["offset"] + entity["length"]


def _overlap(one, other):
    return one["offset"] < _end(other) and other["offset"] < _end(one)


def _covered(text, entity):
    return text.encode("utf-16-le")[2 * entity["offset"] : 2 * _end(entity)].decode("utf-16-le")


def _check_entities(text, entities):
    for entity in entities:
        if entity["offset"] < 0 or entity["length"] <= 0 or _end(entity) > units(text):
            raise Refusal(f"Bad Request: entity {entity} is outside the text")
        try:
            _covered(text, entity)
        except UnicodeDecodeError:
            raise Refusal(f"Bad Request: entity {entity} splits a UTF-16 symbol") from None
        others = (other for other in entities if other is not entity and other["type"] != "blockquote")
        if entity["type"] in ("code", "pre") and any(_overlap(entity, other) for other in others):
            raise Refusal(f"Bad Request: entity {entity} cannot overlap another")


def buttons_of(markup):
    buttons = {key["text"]: key.get("callback_data", "") for row in markup.get("inline_keyboard", []) for key in row}
    if not all(label and 1 <= len(data.encode()) <= 64 for label, data in buttons.items()):
        raise Refusal("Bad Request: BUTTON_DATA_INVALID")
    return buttons


@functools.cache
def _specification():
    path = SPECS / "telegram" / "api.json"
    return json.loads(path.read_bytes()) if path.exists() else None


def check_against_specification(method, parameters):
    if specification := _specification():
        if method not in specification["methods"]:
            raise Refusal(f"Not Found: {method}", 404)
        if problem := _fields_problem(specification["methods"][method], parameters):
            raise Refusal(f"Bad Request: {method}: {problem}")


def _fields_problem(definition, values):
    fields = {field["name"]: field for field in definition.get("fields", [])}
    if unknown := values.keys() - fields.keys():
        return f"unknown field {min(unknown)}"
    for name, field in fields.items():
        if name not in values and field["required"]:
            return f"{name} is required"
        if name in values and not any(_conforms(values[name], kind) for kind in field["types"]):
            return f"{name} is not {' or '.join(field['types'])}: {values[name]!r}"
    return None


def _conforms(value, kind):
    if kind.startswith("Array of "):
        return isinstance(value, list) and all(_conforms(item, kind.removeprefix("Array of ")) for item in value)
    if kind in _SCALARS:
        return isinstance(value, _SCALARS[kind])
    definition = _specification()["types"][kind]
    if "subtypes" in definition:
        return any(_conforms(value, subtype) for subtype in definition["subtypes"])
    return isinstance(value, dict) and not _fields_problem(definition, value)
