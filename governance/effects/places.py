"""Tells whether a path, or any path that a glob may match, is in or above a known place."""

import posixpath
import re
from collections.abc import Mapping, Sequence
from fnmatch import fnmatchcase
from typing import NamedTuple

from governance.effects.locations import PLAIN_FILES, places
from governance.effects.words import is_glob


def normal(path: str) -> str:
    path = "/" + posixpath.normpath(path).lstrip("/")
    if path.startswith(("/proc/", "/private/")):
        path = re.sub(r"^(/proc/[^/]+(/task/[^/]+)?/root|/private(?=/(etc|var|tmp)\b))+(?=/|$)", "", path) or "/"
    return path


class Path(NamedTuple):
    """Absolute and normal."""

    text: str
    glob: bool = False

    @property
    def names(self) -> list[str]:
        return self.text.split("/")[1:] if self.text != "/" else []

    def may_be(self, name: str, known: str) -> bool:
        """Whether one of its names may be `known`. Case is ignored, as it is on macOS."""
        if known == "*" or name.lower() == known.lower():
            return True
        if not self.glob or not is_glob(name) or (known.startswith(".") and not name.startswith(".")):
            return False
        # Python has no character classes or `[^…]`, so such a bracket is taken to match anything.
        return fnmatchcase(known.lower(), re.sub(r"\[(?=\^|.*\[[:=.]).*\]", "*", name.lower()))

    def compare(self, place: str) -> int | None:
        """How many levels it lies below `place`: negative if above, and None if off to one side."""
        names, known = self.names, Path(place).names
        return len(names) - len(known) if all(map(self.may_be, names, known)) else None


class _Branch:
    __slots__ = ("children", "tag")

    def __init__(self) -> None:
        self.children: dict[str, _Branch] = {}
        self.tag: str | None = None

    def any_tag(self) -> str:
        return self.tag or next(iter(self.children.values())).any_tag()


class Places:
    def __init__(self, listings: Mapping[str, str]) -> None:
        self._root, self._home = _Branch(), _Branch()
        for tag, listing in listings.items():
            for place in places(listing):
                branch = self._home if place.startswith("~") else self._root
                for name in place.lower().split("/")[1:]:
                    branch = branch.children.get(name) or branch.children.setdefault(name, _Branch())
                branch.tag = tag

    def tag(self, path: Path, *, or_above: bool = False) -> str | None:
        """A home may be anywhere, so its places are looked for at every level."""
        names = path.text.lower().split("/")[1:]
        if tag := self._follow(self._root, path, names, or_above):
            return tag
        for index, name in enumerate(names):
            starts_here = name in self._home.children or (path.glob and name.startswith("."))
            if starts_here and (tag := self._follow(self._home, path, names[index:], or_above and name != "library")):
                return tag
        return None

    def _follow(self, branch: _Branch, path: Path, names: Sequence[str], or_above: bool) -> str | None:
        if branch.tag:
            return None if names and branch.tag in PLAIN_FILES else branch.tag
        if not names or not names[0]:
            return branch.any_tag() if or_above else None
        if path.glob and is_glob(names[0]):
            children = [child for known, child in branch.children.items() if path.may_be(names[0], known)]
        else:
            children = [branch.children[known] for known in (names[0], "*") if known in branch.children]
        for child in children:
            if tag := self._follow(child, path, names[1:], or_above):
                return tag
        return None
