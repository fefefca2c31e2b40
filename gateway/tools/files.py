"""The file tools. They work through the terminal back end, so the shell's wall is theirs too."""

import asyncio
import difflib
import os
import posixpath
from shlex import quote
from typing import Final

from gateway.tools.inputs import read_inputs
from gateway.tools.terminal import is_on_this_disk, run_script
from gateway.tools.tool import Controls, Outcome, Particulars, Tool, Use, text_parameter
from governance.secret_patterns import MASK

DEFAULT_LINES: Final = 500
_PATH: Final = text_parameter("Absolute, or relative to the workspace.")
_WOULD_LOSE_SECRETS: Final = f"Not written: {MASK} would replace real values. Use patch on the other lines."
_PATCH: Final = """\
fail() { echo "$1"; exit 1; }
LC_ALL=C
[ -f "$path" ] && [ -r "$path" ] || fail "There is no such file, or it cannot be read."
IFS= read -r -d '' text < "$path" && fail "It is not a text file."
[[ -n $old && $text == *"$old"* ]] || fail "The text to replace is not in the file."
before=${text%%"$old"*}
[[ ${text:${#before}+1} == *"$old"* ]] && fail "The text to replace occurs more than once. Give more of it."
printf %s "$before$new${text:${#before}+${#old}}" > "$path"
"""


class ReadFile(Tool):
    name = "read_file"
    description = "Read a text file."
    parameters = {
        "path": _PATH,
        "offset": {"type": "integer", "description": "The first line, from 1."},
        "limit": {"type": "integer", "description": f"How many lines. {DEFAULT_LINES} if left out."},
    }
    required = ("path",)

    async def particulars(self, use: Use) -> Particulars:
        return Particulars(use.runtime.terminal.location)

    async def run(self, use: Use, controls: Controls) -> Outcome:
        first, count = (_number(use, name, default) for name, default in (("offset", 1), ("limit", DEFAULT_LINES)))
        last = first + count - 1
        program = f'NR > {last} {{ print "[More follows, from line " NR ".]"; exit }} NR >= {first}'
        return await run_script(use, controls, f"awk {quote(program)} < {quote(use.verdict.path)}")


class WriteFile(Tool):
    name = "write_file"
    description = "Create or replace a file. Ordinary files in the workspace need no approval."
    parameters = {"path": _PATH, "content": text_parameter("The whole text.")}
    required = ("path", "content")

    async def particulars(self, use: Use) -> Particulars:
        present, content = await _as_it_stands(use), use.call.arguments["content"]
        if not present.exhibits:
            is_new = is_on_this_disk(use, use.verdict.path) and not os.path.lexists(use.verdict.path)
            remarks = [] if is_new else ["It replaces what is there now, which is not shown."]
            return present._replace(exhibits=[("The new content", content, "")], remarks=remarks)
        return present._replace(exhibits=[_diff(present.exhibits[0][1], content.removesuffix("\n"))])

    async def run(self, use: Use, controls: Controls) -> Outcome:
        path, content = use.verdict.path, use.call.arguments["content"]
        script = f"mkdir -p {quote(posixpath.dirname(path))} && printf %s {quote(content)} > {quote(path)}"
        if MASK in content:  # the agent reads files masked, and would write the mask over the secret
            script = f"if [ -e {quote(path)} ]; then echo {quote(_WOULD_LOSE_SECRETS)}; exit 1; fi; {script}"
        return await run_script(use, controls, script)


class Patch(Tool):
    name = "patch"
    description = "Replace one piece of text in a file."
    parameters = {
        "path": _PATH,
        "old": text_parameter("Exactly as it stands. It must occur once."),
        "new": text_parameter("What takes its place."),
    }
    required = ("path", "old", "new")

    async def particulars(self, use: Use) -> Particulars:
        present, old, new = await _as_it_stands(use), use.call.arguments["old"], use.call.arguments["new"]
        whole = present.exhibits[0][1] + "\n" if present.exhibits else ""
        before, after = (whole, whole.replace(old, new)) if old and whole.count(old) == 1 else (old, new)
        return present._replace(exhibits=[_diff(before, after)], remarks=())

    async def run(self, use: Use, controls: Controls) -> Outcome:
        values = {"path": use.verdict.path, "old": use.call.arguments["old"], "new": use.call.arguments["new"]}
        assignments = " ".join(f"{name}={quote(value)}" for name, value in values.items())
        return await run_script(use, controls, f"{assignments}\n{_PATCH}")


async def _as_it_stands(use: Use) -> Particulars:
    """An edit is bound to the file that its diff was made from."""
    terminal = use.runtime.terminal
    particulars = Particulars(terminal.location)
    if not is_on_this_disk(use, use.verdict.path):
        return particulars
    return await asyncio.to_thread(read_inputs, [use.verdict.path], use.runtime.context, particulars)


def _diff(before: str, after: str) -> tuple[str, str, str]:
    lines = list(difflib.unified_diff(before.split("\n"), after.split("\n"), lineterm=""))[2:]
    return "The change", "\n".join(lines) or "(none)", "diff"


def _number(use: Use, name: str, default: int) -> int:
    value = use.call.arguments.get(name)
    return value if isinstance(value, int) and value > 0 else default
