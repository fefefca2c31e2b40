"""Long lists of names, written as plain text."""


def vocabulary(text: str) -> frozenset[str]:
    return frozenset(text.split())
