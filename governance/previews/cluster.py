"""The objects that `kubectl delete` selects."""

import re
from functools import partial
from typing import Final

from governance.effects.arguments import parse
from governance.effects.findings import SimpleCommand
from governance.previews.probe import (
    Measurement,
    Steps,
    UnmeasurableError,
    call,
    counted,
    flags,
    found,
    sample,
    understood,
    written,
)

_SELECTING: Final = """-n|--namespace -l|--selector --field-selector -f|--filename --context --cluster --user --as
    --as-group --kubeconfig -s|--server --token --request-timeout"""
_SELECTING_SWITCHES: Final = "-A|--all-namespaces -R|--recursive"
_SYNTAX: Final = flags(
    f"{_SELECTING} --grace-period --timeout -o|--output -v",
    f"{_SELECTING_SWITCHES} --all --force --now --wait --cascade --ignore-not-found --dry-run -i|--interactive",
)
_KEPT: Final = flags(_SELECTING, _SELECTING_SWITCHES).flags
_COUNT: Final = """awk '/^[a-z0-9.-]+\\/[^ ]+$/ && ++n <= 5 { print "object", $0 } END { print "total", n + 0 }'"""
_OWNERS: Final = ("namespace/", "customresourcedefinition.")


def kubectl(command: SimpleCommand) -> list[Measurement]:
    arguments = parse(command.arguments, _SYNTAX)
    if "delete" not in [word.text for word in arguments.operands[: 1 + len(arguments.shaky)]]:
        return []
    dry_runs = [flag.value for flag in arguments.flags if flag.name == "--dry-run"]
    if dry_runs and (dry_runs[-1] is None or dry_runs[-1].text in ("client", "server")):
        return []
    return [Measurement("kubectl delete", partial(_selected, command))]


def _selected(command: SimpleCommand) -> Steps:
    arguments = understood(command.arguments, _SYNTAX)
    parts = [written(word) for word in arguments.operands[1:]]
    for flag in arguments.flags:
        if flag.name == "-f" and flag.value and (flag.value.text == "-" or "://" in flag.value.text):
            raise UnmeasurableError("the manifest is not a local file")
        if flag.name in _KEPT:
            parts.append(f"{flag.name}={written(flag.value)}" if flag.value else flag.name)
    given = {flag.name for flag in arguments.flags}
    names_objects = len(arguments.operands) > 2 or any("/" in word.text for word in arguments.operands)
    if not names_objects and given.isdisjoint({"--all", "-l", "--field-selector", "-f"}):
        raise UnmeasurableError("it names no object")
    output = yield f"set -o pipefail; {call(command, 'get', *parts, '--ignore-not-found -o name')} | {_COUNT}"
    total = int(found(r"^total (\d+)$", output)[1])
    names = re.findall(r"^object (\S+)$", output.text, re.MULTILINE)
    if not total:
        return "selects no objects"
    inside = ", with everything in them" if any(name.startswith(_OWNERS) for name in names) else ""
    return f"selects {counted(total, 'object')}: {sample(names, total)}{inside}"
