"""Buttons carry all their state in their ids, so they work after a restart."""

import hashlib
from collections.abc import Mapping, Sequence
from typing import Any

from discord import ButtonStyle, ComponentType

from governance.document import Button

PER_ROW = 5
STYLES = {"plain": ButtonStyle.secondary, "yes": ButtonStyle.success, "danger": ButtonStyle.danger}


def rows(buttons: Sequence[Button], key: str = "") -> list[dict[str, Any]]:
    components = [
        {
            "type": ComponentType.button.value,
            "style": STYLES[button.tone].value,
            "label": button.label,
            "custom_id": f"{_tag(key)}:{index}:{button.data}",
        }
        for index, button in enumerate(buttons)
    ]
    return [
        {"type": ComponentType.action_row.value, "components": components[start : start + PER_ROW]}
        for start in range(0, len(components), PER_ROW)
    ]


def data_of(custom_id: str) -> str:
    return custom_id.split(":", 2)[-1]


def was_sent_with(message: Mapping[str, Any], key: str) -> bool:
    buttons = (button for row in message.get("components", ()) for button in row.get("components", ()))
    return any(button.get("custom_id", "").startswith(f"{_tag(key)}:") for button in buttons)


def _tag(key: str) -> str:
    return hashlib.sha256(key.encode()).hexdigest()[:16]
