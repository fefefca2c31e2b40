"""In a script that comes on standard input, a program can take a part of it. The shell then reads on from mid-line."""

import re
from collections.abc import Sequence
from typing import Final

_NIBBLERS: Final = frozenset(
    {"read", "mapfile", "readarray", "dd", "head", "od", "xxd", "hexdump", "sed", "awk", "grep", "cmp", "xargs", "jq"}
)


def may_take_part_of_input(texts: Sequence[str]) -> bool:
    return texts[0].rpartition("/")[2] in _NIBBLERS and not _reads_a_file(texts)


def _reads_a_file(texts: Sequence[str]) -> bool:
    """Its last word is plainly a file, and it takes nothing from standard input."""
    if texts[0] not in ("head", "grep", "sed", "awk", "jq") or "-" in texts:
        return False
    operands = [text for text in texts[1:] if not re.fullmatch(r"-.*|[0-9]+", text)]
    named = re.fullmatch(r"/(?!dev/|proc/.*fd)[\w./*-]+", texts[-1]) is not None
    return named and len(operands) > (texts[0] != "head") and not any("/dev/" in text for text in texts)
