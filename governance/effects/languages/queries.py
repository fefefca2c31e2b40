"""The filters of jq and yq, which can read the environment and other files."""

import re
from typing import Final

from governance.effects.call import Call
from governance.effects.findings import Effect
from governance.effects.languages.reach import Reach, report
from governance.effects.paths import use_path
from governance.effects.words import Word

CATEGORIES: Final = ("filter text", "edit a file in place")

_CODE: Final = re.compile(r'[^"()#]*+(["()])')
_STRING_TEXT: Final = re.compile(r'(?>(?:[^"\\]|\\[^(])*)("|\\\()')
_OBJECT_KEY: Final = re.compile(r"[{,]\s*+env\s*+(?=[:}])")
_ENVIRONMENT: Final = re.compile(r"(?<![\w.])(?:(?:str)?env|ENV|envsubst)\b(?:\.(\w+)|\((\w+)\))?")
_JQ_LOADERS: Final = re.compile(r"(?<![\w.])(?:import|include|modulemeta)\b")
_YQ_LOADERS: Final = re.compile(r"(?:load|eval|system)\w{0,20}+\s*+\(")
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
            use_path("write", file, call.scope, call.part, said=True)


def _reach(program: Word) -> Reach:
    if not program.literal:
        return Reach(doubt="part of the filter is known only at run time")
    code = _without_strings(program.text)
    reach = Reach(doubt="the filter loads files or code" if _JQ_LOADERS.search(code) else "")
    for found in _ENVIRONMENT.finditer(_OBJECT_KEY.sub(" ", code)):
        if name := found[1] or found[2]:
            reach.variables.append(name)
        else:
            reach.whole_environment = True
    return reach


def _without_strings(program: str) -> str:
    """Interpolated code is kept, and so is all that follows a comment or a quote that never closes."""
    code: list[str] = []
    resumes_a_string: list[bool] = []
    position = 0
    while found := _CODE.match(program, position):
        code.append(found[0])
        position = found.end()
        if found[1] == "(":
            resumes_a_string.append(False)
        elif found[1] == '"' or (resumes_a_string and resumes_a_string.pop()):
            if (text := _STRING_TEXT.match(program, position)) is None:
                break
            position = text.end()
            if text[1] != '"':
                resumes_a_string.append(True)
    return "".join(code) + program[position:]
