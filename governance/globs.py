"""Shell-style patterns, compiled once for each set."""

import re
from fnmatch import translate
from functools import lru_cache


@lru_cache(maxsize=512)
def compile_globs(patterns: tuple[str, ...]) -> re.Pattern[str]:
    """Its `match` accepts a text that any of them covers whole, in any case."""
    return re.compile("|".join(map(translate, patterns)) or "(?!)", re.IGNORECASE)


def first_match(patterns: tuple[str, ...], texts: tuple[str, ...]) -> str | None:
    if not patterns or not any(map(compile_globs(patterns).match, texts)):
        return None
    return next(pattern for pattern in patterns if any(map(compile_globs((pattern,)).match, texts)))
