"""What a person typed, recovered from the form that Slack sends it in."""

import re
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

WRAPPED = re.compile(r"<((?:[@#!]|[A-Za-z][\w+.-]*:)[^<>|\s]+)(?:\|([^<>]*))?>")


def as_typed(text: str, blocks: Sequence[Mapping[str, Any]] = ()) -> str:
    text = _restore_emoji(WRAPPED.sub(_unwrap, text), list(_leaves(blocks)))
    return text.replace("&lt;", "<").replace("&gt;", ">").replace("&amp;", "&")


def _unwrap(match: re.Match[str]) -> str:
    target, label = match[1], match[2] or ""
    if target.startswith(("@", "#")):
        return target[0] + (label or target[1:])
    if target.startswith("!"):
        return label or "@" + target[1:]
    if not label or "…" in label:  # Slack shortens the label of a long pasted URL.
        return target
    linked_by_slack = target in (label, f"http://{label}", f"https://{label}", f"mailto:{label}", f"tel:{label}")
    return label if linked_by_slack else f"{label} ({target})"


def _leaves(elements: Sequence[Mapping[str, Any]]) -> Iterator[Mapping[str, Any]]:
    for element in elements:
        if "elements" in element:
            yield from _leaves(element["elements"])
        else:
            yield element


def _restore_emoji(text: str, leaves: Sequence[Mapping[str, Any]]) -> str:
    """Only the blocks tell an emoji from the same `:name:` typed as text, as in an ARN."""
    for name in {_emoji_name(leaf) for leaf in leaves if leaf.get("unicode")}:
        meanings: list[str] = []
        for leaf in leaves:
            if leaf.get("unicode") and _emoji_name(leaf) == name:
                meanings.append("".join(chr(int(point, 16)) for point in leaf["unicode"].split("-")))
            else:
                meanings += [name] * str(leaf.get("text", "")).count(name)
        first, *rest = re.split(re.escape(name) + "(?!:skin-tone-)", text)
        if len(rest) == len(meanings):
            text = first + "".join(meaning + after for meaning, after in zip(meanings, rest, strict=True))
    return text


def _emoji_name(leaf: Mapping[str, Any]) -> str:
    return f":{leaf['name']}:" + (f":skin-tone-{leaf['skin_tone']}:" if leaf.get("skin_tone") else "")
