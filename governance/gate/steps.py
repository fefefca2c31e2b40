"""Allow, ask or deny. The first step that answers wins."""

from collections.abc import Sequence

from governance.clearance import Clearance
from governance.effects.findings import Analysis, Effect, Finding
from governance.gate import files, wall
from governance.gate.actions import Action, BadCall, describe, one_line, resolve
from governance.gate.rules import Rules
from governance.globs import first_match
from governance.grants import Kind, Request
from governance.policy import IntentLimit
from governance.review import MAX_ACTION_CHARACTERS, build_request
from governance.settings import Level, Mode
from governance.surface import Surface
from governance.verdict import Answer, Decision, Scope, Situation, ToolCall, Verdict

SHELL_TOOLS = ("terminal", "execute_code")
CONCERNS = {
    Effect.CHANGE: "It changes something",
    Effect.UNKNOWN: "The gate cannot tell what it does",
    Effect.SECRET: "It reveals credentials",
    Effect.DESTROY: "It loses data or is hard to undo",
}
FAILED = "analysis failed"
# The text may hide a worse finding, or send data to a host that nobody has seen.
UNREVIEWABLE = frozenset({FAILED, "unreadable syntax", "computed host", "raw network connection"})
BLIND_TO_LOCAL_DATA = frozenset({"web_fetch", "web_search", "skill", "cronjob", "write_file"})


def refusal(reason: str) -> str:
    return f"BLOCKED: {reason} Nothing ran. Do not retry it, in these words or others, or with another tool."


def decide(call: ToolCall, rules: Rules, surface: Surface, situation: Situation) -> Verdict:
    try:
        if not _offered(call.name, surface, situation):
            return _unexamined(call, "toolset", f"The tool `{call.name}` is not available here.")
        return _Case(describe(call, rules, situation.context), rules, surface, situation).decide()
    except BadCall as error:
        verdict = _unexamined(call, "arguments", str(error))
        return verdict._replace(refusal=f"BLOCKED: {error} Nothing ran. Do not retry it unchanged.")
    except Exception as error:
        return _unexamined(call, "error", f"The gate could not judge this ({type(error).__name__}).")


def _offered(tool: str, surface: Surface, situation: Situation) -> bool:
    # Another agent brings its own tools, and these two can do no more than its shell.
    lent = situation.elsewhere and tool in ("execute_code", "cronjob") and surface.offers("terminal")
    return lent or surface.offers(tool)


def _unexamined(call: ToolCall, rule: str, reason: str) -> Verdict:
    subject = one_line(call)
    analysis = Analysis((Finding(Effect.UNKNOWN, "not examined", subject, reason),))
    return Verdict(Decision.DENY, rule, reason, subject, analysis, refusal(reason))


class _Case:
    def __init__(self, action: Action, rules: Rules, surface: Surface, situation: Situation) -> None:
        self.action, self.rules, self.surface, self.situation = action, rules, surface, situation
        self.analysis = action.analysis
        self.effects = {finding.effect for finding in self.analysis.findings} - {Effect.READ}
        self.foreign_hosts = self._foreign_hosts()
        self.plain_read = not (self.effects or self.analysis.elevated or self.foreign_hosts)

    def decide(self) -> Verdict:
        if denial := self._forbidden():
            return denial
        settled = self._always_asked() or self._released()
        clearance = None if settled else self._reviewers_clearance()
        policy = self.rules.policy
        limits = (
            policy.limits_for(self.action.attempt) if policy and self.effects and not self.situation.reads_only else ()
        )
        if limits or clearance:
            return self._reviewed(settled, limits, clearance)
        return settled or self._ask("ask", self._concern(), grantable=True)

    def _forbidden(self) -> Verdict | None:
        action, policy = self.action, self.rules.policy
        for finding in self.analysis.findings:
            if finding.hardline:
                reason = f"Never allowed: {finding.category}. {finding.reason}".strip()
                return self._deny(f"hardline:{finding.category}", reason)
        if not self.situation.elsewhere and files.touches(action, self.rules.own_paths, self.situation.context):
            return self._deny(
                "hardline:touch Sayso's home", "Never allowed: Sayso's own files are closed to the agent."
            )
        if self.surface.deny and (pattern := first_match(self.surface.deny, action.texts)):
            reason = f"It matches the deny rule `{pattern}`."
            return self._deny(f"approvals.deny:{pattern}", reason, told="The operator has forbidden this.")
        if policy and (objection := policy.objection(action.attempt, self._resolve)):
            return self._deny(objection.rule, objection.reason)
        if action.subject in self.situation.refused:
            return self._deny("refused", "This was already refused in this turn.")
        return None

    def _always_asked(self) -> Verdict | None:
        policy = self.rules.policy
        if policy and policy.wants_confirmation(self.action.attempt):
            return self._ask("policy:deletion", "The policy has a person confirm every deletion.")
        for rule in self.rules.approval_rules(self.action.tool, self.surface):
            if not rule.match or first_match((rule.match,), self.action.texts):
                return self._ask(f"require_approval:{rule.text}", f"The operator requires approval for: {rule.text}")
        return None

    def _released(self) -> Verdict | None:
        situation, surface = self.situation, self.surface
        unchecked = "approvals.mode:off" if surface.mode is Mode.OFF else ""
        if not unchecked and not surface.demoted and not self.rules.governs(self.action.tool):
            unchecked = "governance.disabled"
        if self.plain_read:
            return self._allow(unchecked or "read", "It only reads.", Clearance.UNASKED)
        if situation.after_denial or situation.reads_only or FAILED in self.analysis.categories:
            return None
        excepted = self.analysis.elevated or self.foreign_hosts
        in_workspace = not excepted and files.only_writes_workspace(self.action, situation)
        if unchecked:
            clearance = self._without_a_card() if self.effects and not in_workspace else Clearance.UNASKED
            return self._allow(unchecked, "The operator has turned approvals off for this.", clearance)
        if in_workspace:
            return self._allow("workspace", "It only writes ordinary files in the workspace.", Clearance.UNASKED)
        return None if surface.demoted else self._granted()

    def _granted(self) -> Verdict | None:
        action, situation = self.action, self.situation
        request = Request(
            action.tool, action.grant, self.analysis, self.foreign_hosts, self.surface.name, situation.now
        )
        for cover in self.rules.allowlist.covers(request, situation.grants):
            if files.may_use_written(action, situation, since=cover.since):
                continue
            # The wall comes down only for words that a person chose: the whole command, or `sudo` and its program.
            chosen = cover.kind is Kind.EXACT or (cover.kind is Kind.GLOB and self.analysis.elevated)
            clearance = self._once_approved() if chosen else self._without_a_card()
            return self._allow(cover.rule, cover.reason, clearance)
        return None

    def _reviewers_clearance(self) -> Clearance | None:
        """What an APPROVE would let it run with, or None where the reviewer has no say."""
        situation, analysis = self.situation, self.analysis
        clearable = {Effect.UNKNOWN, Effect.CHANGE} if self.surface.level is Level.L4 else {Effect.UNKNOWN}
        if self.surface.mode is not Mode.SMART or self.action.tool not in SHELL_TOOLS or not self.effects <= clearable:
            return None
        if situation.after_denial or situation.reads_only or situation.elsewhere:
            return None
        if analysis.elevated or self.foreign_hosts or analysis.hidden_code or analysis.inputs:
            return None
        if not UNREVIEWABLE.isdisjoint(analysis.categories):
            return None
        if files.names_any(self.action, situation.written, situation.context):
            return None
        if Effect.UNKNOWN not in self.effects:
            return Clearance.APPROVED if self._once_approved() is Clearance.APPROVED else None
        clearance = Clearance.SEALED if analysis.inline_code else Clearance.UNASKED
        return clearance if wall.holds(clearance, self.action, situation) else None

    def _reviewed(self, settled: Verdict | None, limits: Sequence[IntentLimit], clearance: Clearance | None) -> Verdict:
        action, review = self.action, self.situation.review
        if settled and settled.decision is Decision.DENY:
            return settled
        reachable = not self.situation.elsewhere and len(action.whole) <= MAX_ACTION_CHARACTERS
        if review and reachable and review.answer is Answer.APPROVE:
            if clearance:
                return self._allow("review", f"The reviewer cleared it. {review.reason}".strip(), clearance)
            return settled or self._ask("ask", self._concern(), grantable=True)
        rule = "policy:intent_limits" if limits and not clearance else "review"
        if review and reachable and review.answer is Answer.DENY and (clearance or any(one.blocks for one in limits)):
            told = "A review found that this is not safe or not permitted."
            return self._deny(rule, f"The reviewer denied it. {review.reason}".strip(), told=told)
        reason = self._concern()
        if review and reachable:
            reason += f" The reviewer left it to a person. {review.reason}".rstrip()
        elif limits:
            reason += " No reviewer has checked it against the policy's limits."
        verdict = self._ask(rule if review or limits else "ask", reason, grantable=not settled)
        if review or not reachable:
            return verdict
        changes = clearance is Clearance.APPROVED
        request = build_request(action.whole, self.analysis.findings, limits, clearing=bool(clearance), changes=changes)
        return verdict._replace(review_request=request)

    def _ask(self, rule: str, reason: str, *, grantable: bool = False) -> Verdict:
        surface = self.surface
        quorum = surface.votes_needed(self.effects)
        if self.situation.reads_only:
            return self._deny("reads_only", "Only reads may run while another action is open in this conversation.")
        if surface.unattended and surface.on_gate != "ask":
            told = "This needs a person's approval, and a scheduled job cannot wait for one."
            return self._deny("unattended", f"{reason} {told}", told=told)
        at_the_shell = surface.platform == "cli" or not self.rules.settings.people
        if len(surface.entitled) < quorum and not (at_the_shell and quorum == 1 and surface.self_approval):
            told = "Too few people may approve this here. It has to be requested in the team's channel."
            return self._deny("approvers", f"{reason} {told}", told=told)
        return self._verdict(Decision.ASK, rule, reason)._replace(
            clearance=self._once_approved(),
            quorum=quorum,
            scopes=self._scopes() if grantable else (Scope.ONCE,),
            grant=self.action.grant,
        )

    def _scopes(self) -> tuple[Scope, ...]:
        if not self.action.grant or self.analysis.computed or self.surface.demoted:
            return (Scope.ONCE,)
        if self.effects - {Effect.CHANGE} or not self.surface.listed:
            return (Scope.ONCE, Scope.SESSION)
        return (Scope.ONCE, Scope.SESSION, Scope.ALWAYS)

    def _concern(self) -> str:
        analysis, parts = self.analysis, []
        if self.effects:
            parts.append(f"{CONCERNS[analysis.effect]}: {', '.join(analysis.categories[:5])}")
            parts += filter(None, [analysis.open_findings[0].reason])
        if self.analysis.elevated:
            parts.append("It runs with another user's privileges")
        if self.foreign_hosts:
            parts.append(f"It could send local data to {', '.join(self.foreign_hosts)}")
        if self.situation.after_denial:
            parts.append("Something was denied earlier in this turn")
        return " ".join(f"{part.rstrip('.')}." for part in parts)

    def _foreign_hosts(self) -> tuple[str, ...]:
        if not self.analysis.hosts or self.surface.tools <= BLIND_TO_LOCAL_DATA:
            return ()
        allowed = self.rules.settings.web.allowed_hosts
        return tuple(host for host in self.analysis.hosts if not first_match(allowed, (host,)))

    def _once_approved(self) -> Clearance:
        return Clearance.UNCONFINED if wall.would_break(self.action, self.situation) else Clearance.APPROVED

    def _without_a_card(self) -> Clearance:
        return self._once_approved() if wall.is_transparent(self.action) else Clearance.APPROVED

    def _resolve(self, pattern: str) -> str:
        return resolve(pattern, self.situation.context)

    def _allow(self, rule: str, reason: str, clearance: Clearance) -> Verdict:
        writes = files.written_by(self.action, self.situation.context)
        return self._verdict(Decision.ALLOW, rule, reason)._replace(clearance=clearance, writes=writes)

    def _deny(self, rule: str, reason: str, *, told: str = "") -> Verdict:
        return self._verdict(Decision.DENY, rule, reason)._replace(refusal=refusal(told or reason))

    def _verdict(self, decision: Decision, rule: str, reason: str) -> Verdict:
        action = self.action
        return Verdict(decision, rule, reason, action.subject, self.analysis, path=action.path, command=action.command)
