"""Edits to YAML text that leave every other character, and so every comment, where it was."""

import json
import re
from collections.abc import Mapping, Sequence
from typing import TypeAlias

import yaml
from yaml import CollectionNode, MappingNode, Node, SequenceNode

from governance.settings.syntax import LOADER, is_null

Value: TypeAlias = str | bool | Sequence[str] | Mapping[str, "Value"]


def assign(text: str, path: Sequence[str], value: Value) -> str:
    """Set the value at `path`, adding whatever keys are missing."""
    node, depth = _find(text, path)
    if node and depth == len(path):
        return _replace(text, node, _flow(value))
    for key in reversed(path[depth + 1 :]):
        value = {key: value}
    entry = f"{_key(path[depth])}: {_flow(value)}"
    if not isinstance(node, MappingNode):
        return _replace(text, node, f"{{{entry}}}") if node and depth else _add_line(text, len(text), entry)
    if node.flow_style:
        return _add_to_flow(text, node, entry)
    return _add_line(text, _end(node), " " * node.value[0][0].start_mark.column + entry)


def append(text: str, path: Sequence[str], value: Value) -> str:
    """Add to the list at `path`. A lone value there becomes a list."""
    node, depth = _find(text, path)
    item = _flow(value)
    if node is None or depth < len(path) or is_null(node):
        return append(assign(text, path, []), path, value)
    if isinstance(node, SequenceNode) and not node.flow_style:
        return _add_line(text, _end(node), f"{' ' * node.start_mark.column}- {item}")
    if isinstance(node, SequenceNode) and not node.value and len(path) == 1 and _ends_its_line(text, node):
        before = text[: node.start_mark.index].rstrip(" ")
        return _add_line(before + text[_end(node) :], len(before), f"  - {item}")
    if isinstance(node, SequenceNode):
        return _add_to_flow(text, node, item)
    return _replace(text, node, f"[{_flow(_plain(node))}, {item}]")


def remove(text: str, path: Sequence[str], index: int) -> str:
    """Take one item out of the list at `path`."""
    node, _ = _find(text, path)
    assert node is not None
    if not isinstance(node, SequenceNode):
        return _replace(text, node, "[]")
    item = node.value[index]
    start, end = item.start_mark.index, _end(item)
    if not node.flow_style:
        dash = text.rfind("-", 0, start)
        return text[: text.rfind("\n", 0, dash) + 1] + text[_line_end(text, end) + 1 :]
    if comma := re.compile(r"\s*, *").match(text, end):
        return text[:start] + text[comma.end() :]
    return re.sub(r", *\Z", "", text[:start]) + text[end:]


def spell_out(text: str, path: Sequence[str], key: str) -> str:
    """Where a lone value or a list at `path` is short for `{key: …}`, write that."""
    node, depth = _find(text, path)
    if node is None or depth < len(path) or isinstance(node, MappingNode):
        return text
    return _replace(text, node, _flow({key: _plain(node)}))


def _find(text: str, path: Sequence[str]) -> tuple[Node | None, int]:
    """The deepest node on the path, and how many keys led to it."""
    node: Node | None = yaml.compose(text, LOADER)
    for depth, name in enumerate(path):
        children = {key.value: child for key, child in node.value} if isinstance(node, MappingNode) else {}
        if name not in children:
            return node, depth
        node = children[name]
    return node, len(path)


def _plain(node: Node) -> Value:
    if isinstance(node, MappingNode):
        return {key.value: _plain(child) for key, child in node.value}
    return [str(item.value) for item in node.value] if isinstance(node, SequenceNode) else str(node.value)


def _end(node: Node) -> int:
    """A block's own end mark lies beyond the comments that follow it."""
    if isinstance(node, CollectionNode) and not node.flow_style:
        return _end(node.value[-1][1] if isinstance(node, MappingNode) else node.value[-1])
    return int(node.end_mark.index)


def _line_end(text: str, position: int) -> int:
    found = text.find("\n", max(position - 1, 0))
    return len(text) if found < 0 else found


def _ends_its_line(text: str, node: Node) -> bool:
    return text[_end(node) : _line_end(text, _end(node))].strip()[:1] in ("", "#")


def _replace(text: str, node: Node, source: str) -> str:
    before = text[: node.start_mark.index]
    if isinstance(node, SequenceNode) and not node.flow_style:
        # A block list may stand as far left as its key, and nothing else may.
        before += "  "
    return before + (" " if before.endswith(":") else "") + source + text[_end(node) :]


def _add_line(text: str, after: int, line: str) -> str:
    end = _line_end(text, after)
    return (f"{text[:end]}\n" if end else "") + line + (text[end:] or "\n")


def _add_to_flow(text: str, node: CollectionNode, source: str) -> str:
    if not node.value:
        return text[: _end(node) - 1] + source + text[_end(node) - 1 :]
    end = _end(node.value[-1][1] if isinstance(node, MappingNode) else node.value[-1])
    return f"{text[:end]}, {source}{text[end:]}"


def _key(name: str) -> str:
    return name if re.fullmatch(r"[A-Za-z][\w-]*", name) and yaml.safe_load(name) == name else _quoted(name)


def _quoted(text: str) -> str:
    escaped = json.dumps(text, ensure_ascii=False)
    return "".join(char if char.isprintable() else f"\\U{ord(char):08x}" for char in escaped)


def _flow(value: Value) -> str:
    if isinstance(value, bool):
        return str(value).lower()
    if isinstance(value, str):
        return _key(value)
    if isinstance(value, Mapping):
        return "{" + ", ".join(f"{_key(key)}: {_flow(item)}" for key, item in value.items()) + "}"
    return "[" + ", ".join(map(_flow, value)) + "]"
