"""Where the second wall holds, which commands it would break, and when it may come down with no card."""

import posixpath
from typing import Final

from governance.clearance import Clearance
from governance.effects import Effect
from governance.gate.actions import Action, resolve
from governance.gate.files import is_within
from governance.verdict import Situation

# Under Landlock a process cannot gain privileges, mount, or trace a process outside its sandbox.
_PRIVILEGED: Final = frozenset(
    {"sudo", "su", "doas", "pkexec", "crontab", "at", "passwd", "chsh", "newgrp", "sg"}
    | {"mount", "umount", "fusermount", "fusermount3", "nsenter", "swapon", "swapoff"}
    | {"strace", "ltrace", "gdb", "py-spy"}
)
_TRANSPARENT: Final = frozenset({"touch", "mkdir", "rmdir", "rm", "echo", "printf"})


def holds(clearance: Clearance, action: Action, situation: Situation) -> bool:
    """It does not reach a command that runs under `ssh`, or in a container or a pod."""
    analysis = action.analysis
    remote = any(finding.remote for finding in analysis.findings)
    return clearance in situation.enforced and not (remote and not all(one.direct for one in analysis.commands))


def would_break(action: Action, situation: Situation) -> bool:
    local = situation.context.resolve is not str and not situation.elsewhere
    if not local or Clearance.APPROVED not in situation.enforced:
        return False
    commands = [command for command in action.analysis.commands if command.direct and command.words]
    if any(posixpath.basename(command.words[0]) in _PRIVILEGED for command in commands):
        return True
    home = resolve(situation.context.sayso_home, situation.context)
    paths = (*action.analysis.writes, *action.analysis.deletes)
    return any(_is_entry_above(home, path, situation) for path in paths)


def is_transparent(action: Action) -> bool:
    """It touches only the paths that the gate has seen, so those are wall enough."""
    analysis = action.analysis
    if analysis.computed or any(finding.effect is Effect.UNKNOWN for finding in analysis.findings):
        return False
    return all(command.words and command.words[0] in _TRANSPARENT for command in analysis.commands)


def _is_entry_above(home: str, path: str, situation: Situation) -> bool:
    """Landlock closes the home by opening each of its neighbours, so none can be added or removed."""
    folder = resolve(posixpath.dirname(path), situation.context)
    workspace = resolve(".", situation.context)
    while not is_within(home, folder) and not is_within(workspace, folder) and not situation.exists(folder):
        folder = posixpath.dirname(folder)
    return is_within(home, folder)
