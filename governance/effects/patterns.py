"""The patterns that rules test words with."""

import re
from collections.abc import Iterable
from fnmatch import translate
from functools import cached_property
from typing import TypeAlias

from governance.effects.words import VARIABLE, Word, escape_glob, is_glob

Answer: TypeAlias = bool | None
"""None means that it depends on something known only at run time."""


def any_of(answers: Iterable[Answer]) -> Answer:
    result: Answer = False
    for answer in answers:
        if answer:
            return True
        if answer is None:
            result = None
    return result


def negate(answer: Answer) -> Answer:
    return None if answer is None else not answer


class Pattern:
    """Any of several globs or regular expressions. Most need no regular expression, which is slow to compile."""

    def __init__(self, sources: Iterable[str], ignore_case: bool = False) -> None:
        self.sources = tuple(sources)
        self._ignore_case = ignore_case
        self.names: set[str] = set()
        self._globs: list[str] = []
        self._expressions: list[str] = []
        prefixes = []
        for source in self.sources:
            if source.startswith("re:"):
                self._expressions.append(source[3:])
                continue
            for glob in (source.lower() if ignore_case else source).split("|"):
                if not is_glob(glob):
                    self.names.add(glob)
                elif glob.endswith("*") and not is_glob(glob[:-1]):
                    prefixes.append(glob[:-1])
                else:
                    self._globs.append(glob)
        self._prefixes = tuple(prefixes)
        self._complex = bool(self._globs or self._expressions)
        self.only_names = not (self._complex or prefixes or ignore_case)

    @cached_property
    def expressions(self) -> list[re.Pattern[str]]:
        sources = self._expressions + (["|".join(map(translate, self._globs))] if self._globs else [])
        return [re.compile(source, re.DOTALL | (re.IGNORECASE if self._ignore_case else 0)) for source in sources]

    def matches(self, text: str) -> bool:
        if self._ignore_case:
            text = text.lower()
        if text in self.names or text.startswith(self._prefixes):
            return True
        if self._complex:
            for expression in self.expressions:
                if expression.fullmatch(text):
                    return True
        return False

    def test(self, word: Word) -> Answer:
        if word.literal:
            return self.matches(word.text)
        start = word.start.lower() if self._ignore_case else word.start
        if word.splits and not word.inherited:
            return None
        if word.inherited and not word.splits and word.pattern == escape_glob(word.start):
            return self.matches(word.start)
        if word.inherited and self._expressions and word.text != word.start and not word.text.startswith("$"):
            # The operator's own values are trusted to be ordinary, so the text around them decides.
            if self.matches(VARIABLE.sub("", word.text)):
                return True
            return None if self.matches(word.text) or self.matches(word.start) else False
        if start.startswith(self._prefixes):
            return True
        heads = [*self._prefixes, *(re.split(r"[*?\[]", glob)[0] for glob in self._globs)]
        if self._expressions or start.startswith(tuple(heads)):
            return None
        return None if any(text.startswith(start) for text in (*self.names, *heads)) else False
