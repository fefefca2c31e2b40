"""`policy.yaml`, in IntentFrame's format. It can deny and ask, and never allows anything."""

from collections.abc import Callable, Collection, Mapping
from fnmatch import fnmatchcase
from typing import Annotated, Final, Literal, NamedTuple, TypeAlias

from governance.effects.findings import Analysis
from governance.globs import first_match
from governance.settings.reader import EMPTY, Reader
from governance.settings.values import Pattern, Text
from governance.spelling import unknown

ActionName: TypeAlias = Literal["RUN_COMMAND", "WRITE_HOST_FILE", "DELETE_HOST_FILE", "HERMES_CRONJOB"]

TOOL_ACTIONS: Final[Mapping[str, ActionName]] = {
    "terminal": "RUN_COMMAND",
    "execute_code": "RUN_COMMAND",
    "write_file": "WRITE_HOST_FILE",
    "patch": "WRITE_HOST_FILE",
    "cronjob": "HERMES_CRONJOB",
}
_CONSTRAINTS: Final[Mapping[ActionName, tuple[str, ...]]] = {
    "RUN_COMMAND": ("blocked_patterns", "deny_capabilities", "allowed_commands"),
    "WRITE_HOST_FILE": ("allowed_host_paths",),
    "DELETE_HOST_FILE": ("allowed_host_paths",),
    "HERMES_CRONJOB": (),
}


def _host_path(text: str) -> str:
    if not text.startswith(("/", "~/", "*")) and text != "~":
        raise ValueError(f"`{text}` must begin with / or ~/.")
    return f"{text}*" if text.endswith("/") else text


def _tag(text: str) -> str:
    return text.strip().removeprefix("capability:")


HostPaths: TypeAlias = tuple[Annotated[str, _host_path], ...]


class Constraints(NamedTuple):
    blocked_patterns: tuple[Pattern, ...] = ()
    deny_capabilities: tuple[Annotated[str, _tag], ...] = ()
    allowed_commands: tuple[Pattern, ...] | None = None
    allowed_host_paths: HostPaths | None = None


class Permission(NamedTuple):
    safe: bool = False
    constraints: Constraints = Constraints()


class IntentLimit(NamedTuple):
    limit_id: Text
    raw: str = ""
    description: str = ""
    domain: str = ""
    threshold: str = ""
    pattern: str = ""
    effect: Literal["block", "require_confirmation"] = "block"
    scope: Literal["per_action"] = "per_action"

    @property
    def blocks(self) -> bool:
        return self.effect == "block"


class DeletionConstraints(NamedTuple):
    require_confirmation: bool = True
    block_irreversible: bool = False
    allowed_paths: HostPaths | None = None


class DomainConstraints(NamedTuple):
    deletion: DeletionConstraints | None = None


class Attempt(NamedTuple):
    """A tool call in the policy's terms."""

    tool: str
    texts: tuple[str, ...]
    analysis: Analysis
    written: str
    """The file that a file tool would write."""
    deleted: tuple[str, ...] | None
    """None if it deletes no local file, and empty if the text does not tell which."""

    @property
    def actions(self) -> list[ActionName]:
        own = [TOOL_ACTIONS[self.tool]] if self.tool in TOOL_ACTIONS else []
        return own if self.deleted is None else [*own, "DELETE_HOST_FILE"]


class Objection(NamedTuple):
    rule: str
    reason: str


class Policy(NamedTuple):
    intentframe_schema_version: Literal["1"] = "1"
    agent_id: str = ""
    user_id: str = ""
    metadata: object = None
    allowed_actions: Mapping[ActionName, Permission] = EMPTY
    intent_limits: tuple[IntentLimit, ...] = ()
    domain_constraints: DomainConstraints = DomainConstraints()

    def objection(self, attempt: Attempt, resolve: Callable[[str], str]) -> Objection | None:
        """`resolve` expands `~` and links in a pattern, as they already are in the attempt's paths."""
        for action in attempt.actions:
            if action not in self.allowed_actions:
                return Objection(f"policy:{action}", f"The policy does not permit {_IN_WORDS[action]}.")
            constraints = self.allowed_actions[action].constraints
            if action == "RUN_COMMAND":
                found = _command_objection(constraints, attempt)
            else:
                paths = [attempt.written] if action == "WRITE_HOST_FILE" else attempt.deleted or ()
                found = _path_objection(f"policy:{action}", paths, constraints.allowed_host_paths, resolve)
            if found:
                return found
        if attempt.tool in ("read_file", "write_file", "patch"):
            # What the shell may not touch, the file tools may not either.
            shell = self.allowed_actions.get("RUN_COMMAND", Permission())
            if found := _capability_objection(shell.constraints, attempt.analysis):
                return found
        deletion = self.domain_constraints.deletion
        if not deletion or attempt.deleted is None:
            return None
        if deletion.block_irreversible:
            return Objection("policy:deletion", "The policy forbids deletions that cannot be undone.")
        return _path_objection("policy:deletion", attempt.deleted, deletion.allowed_paths, resolve)

    def wants_confirmation(self, attempt: Attempt) -> bool:
        deletion = self.domain_constraints.deletion
        return bool(deletion and deletion.require_confirmation and attempt.deleted is not None)

    def limits_for(self, attempt: Attempt) -> tuple[IntentLimit, ...]:
        """Reads skip them, which the gate sees to."""
        safe = attempt.actions and all(self.allowed_actions[action].safe for action in attempt.actions)
        return () if safe else self.intent_limits


_IN_WORDS: Final[Mapping[ActionName, str]] = {
    "RUN_COMMAND": "running commands",
    "WRITE_HOST_FILE": "writing files",
    "DELETE_HOST_FILE": "deleting files",
    "HERMES_CRONJOB": "scheduled jobs",
}


def parse_policy(text: str, computed_tags: Callable[[], Collection[str]], file: str = "policy.yaml") -> Policy:
    reader = Reader(file)
    policy = reader.read(text, Policy)
    for action, permission in policy.allowed_actions.items():
        path = ("allowed_actions", action, "constraints")
        for name, value in permission.constraints._asdict().items():
            if value and name not in _CONSTRAINTS[action]:
                reader.fail((*path, name), f"{action} takes no such constraint, so it would not be enforced.")
        denied = permission.constraints.deny_capabilities
        known = sorted(map(_tag, computed_tags())) if denied else []
        for index, tag in enumerate(denied):
            if not any(_covers(tag, candidate) for candidate in known):
                cause = unknown("capability", f"capability:{tag}", [f"capability:{name}" for name in known])
                reader.fail((*path, "deny_capabilities", index), f"{cause} No rule computes it, so it blocks nothing.")
    for index, limit in enumerate(policy.intent_limits):
        if not (limit.raw or limit.description).strip():
            reader.fail(("intent_limits", index), "`raw`, the rule in plain words, is missing.")
    return policy


def _covers(denied: str, tag: str) -> bool:
    return fnmatchcase(tag, denied) or tag.startswith(f"{denied}:")


def _capability_objection(constraints: Constraints, analysis: Analysis) -> Objection | None:
    for tag in sorted({_tag(tag) for finding in analysis.findings for tag in finding.tags}):
        if any(_covers(denied, tag) for denied in constraints.deny_capabilities):
            return Objection(f"policy:capability:{tag}", f"The policy forbids {tag.replace('_', ' ')}.")
    return None


def _command_objection(constraints: Constraints, attempt: Attempt) -> Objection | None:
    texts = [text.lower() for text in attempt.texts] if constraints.blocked_patterns else []
    for pattern in constraints.blocked_patterns:
        if any(pattern.lower() in text for text in texts):
            return Objection(f"policy:blocked_patterns:{pattern}", f"The policy forbids `{pattern}` in a command.")
    if constraints.allowed_commands:
        commands = [" ".join(command.words) for command in attempt.analysis.commands] or attempt.texts[:1]
        if not all(first_match(constraints.allowed_commands, (command,)) for command in commands):
            return Objection("policy:allowed_commands", "It is not among the commands that the policy permits.")
    return _capability_objection(constraints, attempt.analysis)


def _path_objection(
    rule: str, paths: Collection[str], allowed: tuple[str, ...] | None, resolve: Callable[[str], str]
) -> Objection | None:
    if allowed is None:
        return None
    if not paths:
        return Objection(rule, "The policy permits this only for some paths, and the text does not tell which it is.")
    patterns = [pattern if pattern.startswith("*") else resolve(pattern) for pattern in allowed]
    for path in paths:
        if not any(fnmatchcase(path, pattern) or path.startswith(f"{pattern}/") for pattern in patterns):
            return Objection(rule, f"{path} is outside the paths that the policy permits.")
    return None
