"""What a few programs print and take in, so that `echo … | psql` and `$(date +%F)` are not wholly unknown."""

import re
from collections.abc import Sequence
from typing import Final

from governance.effects.scope import Scope
from governance.effects.shell.scanner import decode_escapes
from governance.effects.words import NUMBER, Word, joined

_MAX_ARGUMENTS: Final = 20
_NAME: Final = Word("…", False, pattern="[0-9A-Za-z]*", dashless=True, solid=True)
_NAMES: Final = _NAME._replace(pattern=None, many=True)
_NUMBERS: Final = NUMBER._replace(many=True)
# Each form is matched against the program and its literal arguments.
_FORMS: Final = (
    (r"nproc|id -[ug]|wc -[lcwm]|date( -u)? \+%s|grep -[iEFv]*c[iEFv]* [^- ]\S*", NUMBER),
    (r"pidof( [^- ]\S*)+|pgrep( -[fnoxciu]+| [^- ]\S*)+|seq( [0-9]+)+", _NUMBERS),
    (r"hostname( -[sf])?|whoami|uname( -[rsmn])?|id -[ug]n", _NAME),
    (r"docker (ps|images)( -[aq]*q[aq]*)( (-a|(-f|--filter) [^- ]\S*))*", _NAMES),
    (
        r"kubectl( (-n|--context) \S+)* get (pods?|po|nodes?|ns|namespaces?|deploy(ments?)?|svc|services?|jobs?)"
        r"( (-n|-l|--context|--field-selector) \S+| --field-selector=\S+)*"
        r" -o ?(name|jsonpath=\{\.items\[(\*|0)\]\.metadata\.name\})( (-n|-l) \S+)*",
        _NAMES,
    ),
    (r"aws ec2 describe-[a-z-]+ --query (\w+\[\*?\]\.)+(RegionName|InstanceId|VolumeId|VpcId) --output text", _NAMES),
)
_DATE_FORMAT: Final = r"\+(?!-)(?:[\w:.-]|%[YmdHMSFTsNZjyGVuab]|%3N)+|-I\w*|--iso-8601(=\w+)?"
_FILTERS: Final = r"(head|tail)( -n)?( -?[0-9]+)?|sort( -[urnz]+)*|uniq|grep( -[viEF]+)* [^- ]\S*"
PRINTERS: Final = frozenset(
    {"echo", "printf", "cat", "date", "pwd", "head", "tail", "sort", "uniq", "grep", "nproc", "id", "wc", "pidof"}
    | {"pgrep", "seq", "hostname", "whoami", "uname", "docker", "kubectl", "aws"}
)
# In a script that comes on standard input, these can take a part of it, and the shell then reads on from mid-line.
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


def output_of(words: Sequence[Word], scope: Scope) -> Word | None:
    program, arguments = words[0].text, words[1:]
    piped = scope.stdin.content if scope.stdin else None
    if program == "echo":
        return _echo(arguments, scope)
    if program == "printf":
        return _printf(arguments)
    if program == "cat":
        return None if arguments else piped
    if program == "date":
        return _date(arguments)
    if program == "pwd" and not (arguments or scope.other_cwds or scope.remote) and scope.cwd:
        return Word(scope.cwd)
    if not all(word.literal for word in arguments) or len(arguments) > _MAX_ARGUMENTS:
        return None
    text = " ".join(word.text.replace(" ", "_") for word in words)
    if piped and (piped.within or piped.numeric or piped.solid) and re.fullmatch(_FILTERS, text):
        return piped
    output = next((output for form, output in _FORMS if re.fullmatch(form, text)), None)
    return output._replace(many=False) if output and ".items[0]" in text else output


def _echo(arguments: Sequence[Word], scope: Scope) -> Word:
    flags = ""
    while arguments and re.fullmatch(r"-[neE]+", arguments[0].text):
        flags, arguments = flags + arguments[0].text, arguments[1:]
    line = joined(arguments)
    text = line.text
    if "\\" in text and ("e" in flags or not scope.bash):
        if not scope.bash or "E" in flags or re.search(r"\\[^nt]", text):
            return line._replace(literal=False)
        text = decode_escapes(text)
    return line._replace(text=text + ("" if "n" in flags else "\n"), literal=line.literal and (scope.bash or not flags))


def _printf(arguments: Sequence[Word]) -> Word | None:
    if not arguments or not all(word.literal for word in arguments):
        return joined(arguments)._replace(literal=False)
    form, values = arguments[0].text, [word.text for word in arguments[1:]]
    if re.search(r"^-|\\[^nt]|%(?!s)", form) or len(form) * len(values) > 100_000:
        return None
    first, *rest = decode_escapes(form).split("%s")
    values += [""] * (-len(values) % len(rest) if values and rest else len(rest))
    rounds = range(0, len(values), len(rest)) if rest else range(1)
    return Word("".join(first + "".join(map(str.__add__, values[at : at + len(rest)], rest)) for at in rounds))


def _date(arguments: Sequence[Word]) -> Word | None:
    """One word, if the format has no blank in it."""
    formats = [word for word in arguments if word.text.startswith(("+", "-I", "--iso"))]
    others = " ".join(word.text if word.text.startswith("-") else "x" for word in arguments if word not in formats)
    if len(formats) != 1 or not formats[0].literal or not re.fullmatch(_DATE_FORMAT, formats[0].text):
        return None
    if any(word.splits for word in arguments) or not re.fullmatch(
        r"( ?(-u|--utc|(-u?d|--date) x|-v\S+|--date=[^%]*))*", others
    ):
        return None
    form = formats[0].text
    if form == "+%s":
        return NUMBER
    pattern = re.sub(r"%3N|%.", "*", form[1:]) if form.startswith("+") else "*"
    return _NAME._replace(pattern="[0-9A-Z]" + pattern if pattern.startswith("*") else pattern)
