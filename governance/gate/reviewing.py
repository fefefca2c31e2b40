"""Where the reviewer has a say."""

from typing import Final

from governance.clearance import Clearance
from governance.effects import Effect
from governance.gate import files, wall
from governance.gate.actions import Action
from governance.settings import Level, Mode
from governance.surface import Surface
from governance.verdict import Situation

_UNREVIEWABLE: Final = frozenset(
    # The text may hide a worse finding.
    {"analysis failed", "unreadable syntax", "SQL that cannot be read"}
    # What runs is kept somewhere else.
    | {"SQL procedure", "run a build"}
    # Data may go to a host that nobody has seen.
    | {"computed host", "raw network connection"}
    # Login keys and start-up files decide who and what runs later.
    | {"overwrite system file via tee/redirection"}
)


def reviewers_clearance(action: Action, surface: Surface, situation: Situation) -> Clearance | None:
    """What an APPROVE would let it run with, or None where a person has to decide."""
    analysis = action.analysis
    effects = {finding.effect for finding in analysis.open_findings}
    clearable = {Effect.UNKNOWN, Effect.CHANGE} if surface.level is Level.L4 else {Effect.UNKNOWN}
    if surface.mode is not Mode.SMART or not action.command or not effects <= clearable:
        return None
    if situation.after_denial or situation.reads_only or situation.elsewhere:
        return None
    if analysis.hidden_code or analysis.inputs or not _UNREVIEWABLE.isdisjoint(analysis.categories):
        return None
    if files.names_any(action, situation.written, situation.context):
        return None
    if Effect.UNKNOWN not in effects:
        return None if wall.would_break(action, situation) else Clearance.APPROVED
    # The wall does not stand between a command and a remote system, so every word has to be in plain sight.
    if analysis.computed and any(finding.remote for finding in analysis.open_findings):
        return None
    clearance = Clearance.SEALED if analysis.inline_code else Clearance.UNASKED
    return clearance if wall.holds(clearance, action, situation) else None
