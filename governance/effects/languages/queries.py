"""The filters of jq and yq, which can read the environment and other files."""

import re
from typing import Final

from governance.effects.call import Call
from governance.effects.findings import Effect
from governance.effects.languages.reach import Reach, report
from governance.effects.words import Word

CATEGORIES: Final = ("filter text", "edit a file in place")
TAGS: Final = ("read_only:text_transform", "filesystem_write")

_STRING: Final = re.compile(r'"(?:[^"\\]|\\.)*+"?', re.DOTALL)
_OBJECT_KEY: Final = re.compile(r"[{,]\s*+env\s*+(?=[:}])")
_ENVIRONMENT: Final = re.compile(r"(?<![\w.])(?:(?:str)?env|ENV|envsubst)\b(?:\.(\w+)|\((\w+)\))?")
_JQ_LOADERS: Final = re.compile(r"(?<![\w.])(?:import|include|modulemeta)\b")
_YQ_LOADERS: Final = re.compile(r"(?:load|eval|system)\w*+\s*+\(")
_YQ_CALL: Final = re.compile(r"(?<=\w)(?=(?:str)?env(?:\(|subst))(?<!str)")
_YQ_SUBCOMMANDS: Final = frozenset({"e", "eval", "ea", "eval-all"})


def jq(call: Call) -> None:
    call.add(Effect.READ, "filter text", tags=["read_only:text_transform"])
    for word in call.operands[:1]:
        if call.has("-f"):
            call.use("code", word)
        else:
            report(_reach(word), call)
    for file in call.operands[1:]:
        call.use("print", file)


def yq(call: Call) -> None:
    operands = call.operands
    if operands and operands[0].text in _YQ_SUBCOMMANDS:
        operands = operands[1:]
    in_place = call.has("-i")
    if in_place:
        call.add(Effect.CHANGE, "edit a file in place", tags=["filesystem_write"])
    else:
        call.add(Effect.READ, "filter text", tags=["read_only:text_transform"])
    for word in operands[:1]:
        # yq needs no space before the name of an operator.
        report(_reach(word._replace(text=_YQ_CALL.sub(" ", word.text))), call)
        if _YQ_LOADERS.search(word.text):
            report(Reach(doubt="the filter loads files or code"), call)
        # The first operand is a file, and no filter, if one of that name exists.
        if "/" in word.text or (len(operands) == 1 and call.stdin is None):
            call.use("print", word)
    for file in operands[1:]:
        call.use("print", file)
        if in_place:
            call.use("write", file)


def _reach(program: Word) -> Reach:
    if not program.literal:
        return Reach(doubt="part of the filter is known only at run time")
    code = program.text
    # With interpolation or a comment, quotes no longer pair up simply, so then strings count as code.
    if "\\(" not in code and "#" not in code:
        code = _STRING.sub('""', code)
    reach = Reach(doubt="the filter loads files or code" if _JQ_LOADERS.search(code) else "")
    for found in _ENVIRONMENT.finditer(_OBJECT_KEY.sub(" ", code)):
        if name := found[1] or found[2]:
            reach.variables.append(name)
        else:
            reach.whole_environment = True
    return reach
