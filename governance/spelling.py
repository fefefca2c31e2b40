"""Telling someone which name they may have meant."""

from collections.abc import Iterable


def nearest(name: str, valid: Iterable[str], cutoff: float = 0.6) -> str | None:
    from difflib import get_close_matches

    by_lower_case = {choice.lower(): choice for choice in valid}
    matches = get_close_matches(name.lower(), by_lower_case, n=1, cutoff=cutoff)
    return by_lower_case[matches[0]] if matches else None


def unknown(kind: str, name: str, valid: Iterable[str]) -> str:
    choices = list(valid)
    if match := nearest(name, choices):
        return f"unknown {kind} `{name}`. Did you mean `{match}`?"
    hint = f"Choose from: {', '.join(choices[:30])}." if choices else "None is defined."
    return f"unknown {kind} `{name}`. {hint}"
