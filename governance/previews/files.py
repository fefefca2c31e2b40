"""The files and bytes that `rm` or `find -delete` would remove."""

import posixpath
import re
from collections.abc import Iterator, Sequence
from functools import partial
from itertools import takewhile
from shlex import quote
from typing import Final

from governance.effects.findings import SimpleCommand
from governance.effects.languages.vocabulary import vocabulary
from governance.effects.words import Word
from governance.previews.probe import (
    Measurement,
    Output,
    Steps,
    UnmeasurableError,
    complaint,
    counted,
    flags,
    literal,
    understood,
    written,
)

_RM: Final = flags(
    switches="""-r|-R|--recursive -f|--force -v|--verbose -d|--dir -i -I --interactive --preserve-root
    --no-preserve-root -x|--one-file-system"""
)
# GNU and BSD agree on `ls -ln`, but not on `stat`, `du -b` or `find -printf`.
_LIST: Final = "-exec ls -ldinq {} +"
_LIST_TREES: Final = "-prune -exec ls -linqAR {} +"
# rm refuses these, and `.*` matches them in older shells.
_SKIP_DOTS: Final = "'(' -name . -o -name .. ')' -prune -o"
# Paths and globs may overlap.
_ONCE: Final = r"""{ $1 = $1; key = $0; gsub(/\/(\.?\/)+/, "/", key); if (seen[key]++) next } """
_TOTAL: Final = (
    "$1 ~ /^[0-9]+$/ && $2 ~ /^[-lbcps][-r][-w]/ && NF >= 8 { files++; if ($2 ~ /^-/) bytes += $6 }"
    """ END { printf "files %d bytes %.0f\\n", files, bytes }"""
)
_TESTS_WITH_A_VALUE: Final = re.compile(
    r"-(i?(name|path|wholename|regex|lname)|[acmB](time|min|newer)|newer\w{0,2}|x?type|size|user|group|[ug]id|perm"
    r"|links|inum|samefile|fstype|(max|min)depth|regextype)"
)
_PLAIN_TESTS: Final = vocabulary(
    """-a -and -o -or -not -empty -true -false -depth -xdev -mount -daystart -nouser -nogroup -readable -writable
    -executable -follow -prune -E -H -L -P -x"""
)
_PRINTS: Final = frozenset({"-print", "-print0", "-ls"})
_UNITS: Final = ("KiB", "MiB", "GiB", "TiB", "PiB")


def rm(command: SimpleCommand) -> list[Measurement]:
    return [Measurement("rm", partial(_rm, command.arguments))]


def find(command: SimpleCommand) -> list[Measurement]:
    if "-delete" in command.words:
        return [Measurement("find -delete", partial(_find, command.arguments))]
    return [Measurement("find -exec rm", partial(_find, command.arguments))] if runs_rm(command) else []


def runs_rm(command: SimpleCommand) -> bool:
    pairs = zip(command.words, command.words[1:], strict=False)
    return any(action in ("-exec", "-execdir") and posixpath.basename(program) == "rm" for action, program in pairs)


def _rm(words: Sequence[Word]) -> Steps:
    arguments = understood(words, _RM)
    given = {flag.name for flag in arguments.flags}
    operands = [word for word in dict.fromkeys(arguments.operands) if word.text]
    if not operands:
        raise UnmeasurableError("it names no file")
    depth = "-maxdepth 0" if "-r" not in given else "-xdev" if "-x" in given else ""
    paths = " ".join(map(_path, operands))
    return _removed((yield f"find {paths} {depth} {_SKIP_DOTS} {_LIST} | awk {quote(_ONCE + _TOTAL)}"))


def _path(word: Word) -> str:
    """find would take a name that starts with a dash for an action."""
    stands_alone = word.text[0] in "/~$" and not (word.literal and (word.quoted_tilde or word.text[0] == "$"))
    return written(word) if stands_alone else "./" + written(word)


def _find(words: Sequence[Word]) -> Steps:
    parts: list[str] = []
    remaining = iter(words)
    first_test = None
    for word in remaining:
        text = word.text
        if first_test is None and text[:1] in ("-", "(", "!") and text not in ("-E", "-H", "-L", "-P", "-x"):
            first_test = len(parts)
        if text == "-delete":
            parts.append(_LIST)
        elif text in ("-exec", "-execdir"):
            parts.append(_instead_of_rm(remaining))
        elif text in _PRINTS:
            parts.append("-true")
        elif _TESTS_WITH_A_VALUE.fullmatch(text):
            parts.append(f"{text} {written(next(remaining, Word('')))}")
        elif text.startswith("-") and text not in _PLAIN_TESTS:
            raise UnmeasurableError(f"a probe does not run {text}")
        else:
            parts.append(written(word))
    if Word("-delete") in words:
        parts.insert(first_test or 0, "-depth")  # -delete implies it, and it turns -prune off.
    if _LIST_TREES not in parts:
        return _removed((yield f"find {' '.join(parts)} | awk {quote(_ONCE + _TOTAL)}"))
    if "-depth" in parts and ("-prune" in parts or _LIST in parts):
        raise UnmeasurableError("it may reach the same files twice")
    # Without -depth, a tree inside another one is counted only once.
    parts = ["-true" if part == "-depth" else part for part in parts]
    return _removed((yield f"find {' '.join(parts)} | awk {quote(_TOTAL)}"))


def _instead_of_rm(remaining: Iterator[Word]) -> str:
    program, *words = [literal(word) for word in takewhile(lambda word: word.text not in (";", "+"), remaining)] or [""]
    arguments = understood([Word(word) for word in words], _RM) if posixpath.basename(program) == "rm" else None
    if arguments is None or arguments.operands != [Word("{}")]:
        raise UnmeasurableError("a probe does not run what follows -exec")
    return _LIST_TREES if any(flag.name == "-r" for flag in arguments.flags) else _LIST


def _removed(output: Output) -> str:
    total = re.search(r"^files (\d+) bytes (\d+)$", output.text, re.MULTILINE)
    errors = [line for line in output.text.splitlines() if not re.match(r"files \d+ bytes|.*No such file|$", line)]
    if total is None or (errors and total[1] == "0"):
        raise UnmeasurableError(complaint(Output(False, "\n".join(errors))))
    files, size = counted(int(total[1]), "file"), _size(int(total[2]))
    if errors:
        return f"removes at least {files}, {size}; some could not be listed"
    return f"removes {files}, {size}" if int(total[1]) else "removes no files"


def _size(count: int) -> str:
    power = min((count.bit_length() - 1) // 10, len(_UNITS))
    return f"{count / 1024**power:.1f} {_UNITS[power - 1]}" if power > 0 else counted(count, "byte")
