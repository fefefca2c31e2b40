"""Checks that span several keys: names refer to something, and approver rules can be met."""

import re
from collections.abc import Collection, Iterable

from governance.settings.approvers import approver_rules
from governance.settings.levels import MCP_SEPARATOR, OTHER_NAMES, PLATFORMS, TOOLS, TOOLSETS
from governance.settings.reader import KeyPath, Reader
from governance.settings.schema import EVERYONE, Approvals, ChannelApprovals, Settings
from governance.spelling import nearest, unknown

BUILT_IN = tuple(dict.fromkeys((*TOOLSETS, *TOOLS, *OTHER_NAMES)))
RESERVED_PLACES = (*PLATFORMS, "cron")


class Consistency:
    def __init__(self, settings: Settings, reader: Reader) -> None:
        self.settings = settings
        self.fail = reader.fail

    def check(self) -> None:
        self._people()
        self._servers()
        self._approvals(("approvals",), self.settings.approvals)
        self._satisfiable(("approvals",), ChannelApprovals(), self.settings.people)
        self._channels()
        self._allowlist()
        self._approval_rules()
        self._jobs()
        self._connections()
        for platform, names in self.settings.platform_toolsets.items():
            self._toolsets(("platform_toolsets", platform), names)
        self._toolsets(("governance", "disabled"), self.settings.governance.disabled)

    def _known(self, path: KeyPath, kind: str, names: Iterable[str] | None, valid: Collection[str]) -> None:
        for index, name in enumerate(names or ()):
            if name not in valid:
                self.fail((*path, index), unknown(kind, name, valid))

    def _people(self) -> None:
        for name, accounts in self.settings.people.items():
            if name == EVERYONE:
                self.fail(("people", name), f"`{EVERYONE}` cannot be a person's name.")
            for index, account in enumerate(accounts):
                if (other := self.settings.person(account)) != name:
                    self.fail(("people", name, index), f"`{account}` also belongs to {other}.")

    def _servers(self) -> None:
        for name, server in self.settings.mcp_servers.items():
            path = ("mcp_servers", name)
            if name in BUILT_IN:
                self.fail(path, f"`{name}` is a built-in tool or toolset. Give the server another name.")
            if not re.fullmatch(r"[A-Za-z0-9]+(?:[_-][A-Za-z0-9]+)*", name):
                self.fail(path, "a server's name is letters and digits, with single - or _ between them.")
            if bool(server.command) == bool(server.url):
                self.fail(path, "give either `command` or `url`.")

    def _toolsets(self, path: KeyPath, names: Iterable[str]) -> None:
        servers = self.settings.mcp_servers
        valid = (*BUILT_IN, *servers)
        for index, name in enumerate(names):
            if name.partition(MCP_SEPARATOR)[0] in servers or name in valid:
                continue
            # A server's tools are not known until it runs, so any plain name that is not a near miss may be one.
            if not servers or not re.fullmatch(r"[\w.-]+", name) or nearest(name, valid, cutoff=0.85):
                self.fail((*path, index), unknown("toolset or tool", name, valid))

    def _approvals(self, path: KeyPath, approvals: Approvals | ChannelApprovals) -> None:
        people = self.settings.people
        self._known((*path, "approvers"), "person", approvals.approvers, people)
        self._known((*path, "route"), "channel", approvals.route, self.settings.channels)
        if approvals.approvers == ():
            self.fail((*path, "approvers"), "the list is empty, so nobody could approve anything.")
        if approvals.escalate:
            self._known((*path, "escalate", "to"), "person", approvals.escalate.to, people)

    def _satisfiable(self, path: KeyPath, own: ChannelApprovals, requesters: Iterable[str]) -> None:
        rules = approver_rules(self.settings, own)
        entitled, needed = rules.everyone_entitled, max(rules.quorum.values())
        # With no people at all, whoever is at the shell has one vote.
        if needed > max(len(entitled), 1):
            self.fail((*path, "quorum"), f"it takes {needed} approvers, but there are only {len(entitled)}.")
        if not rules.self_approval and needed >= len(entitled) and entitled.issuperset(requesters):
            others = max(len(entitled) - 1, 0)
            cause = f"it takes {needed} besides whoever asks, and that leaves {others}. Add an approver."
            self.fail((*path, "self_approval"), cause)
        timeout = own.timeout or self.settings.approvals.timeout
        if rules.escalate and rules.escalate.after >= timeout:
            cause = f"a card expires after {timeout:g} seconds, before it would escalate at {rules.escalate.after:g}."
            self.fail((*path, "escalate"), cause)

    def _channels(self) -> None:
        people = self.settings.people
        for name, channel in self.settings.channels.items():
            path = ("channels", name)
            if name in RESERVED_PLACES or ":" in name:
                self.fail(path, f"a channel's name cannot hold a colon or be one of {', '.join(RESERVED_PLACES)}.")
            if (other := self.settings.channel_name(channel.id)) != name:
                self.fail((*path, "id"), f"`{channel.id}` is also the id of {other}.")
            self._known((*path, "users"), "person", channel.users, (*people, EVERYONE))
            self._toolsets((*path, "platform_toolsets", "cli"), channel.platform_toolsets.get("cli", ()))
            self._approvals((*path, "approvals"), channel.approvals)
            self._satisfiable((*path, "approvals"), channel.approvals, channel.users or people)

    def _allowlist(self) -> None:
        places = (*self.settings.channels, *PLATFORMS)
        for index, entry in enumerate(self.settings.command_allowlist):
            path = ("command_allowlist", index)
            if bool(entry.pattern) == bool(entry.exact):
                self.fail(path, "give either `pattern` or `exact`.")
            if entry.pattern and entry.tool != "terminal":
                self.fail((*path, "tool"), "a pattern is for shell commands. For another tool, use `exact`.")
            if entry.channel and entry.channel not in places:
                self.fail((*path, "channel"), unknown("channel", entry.channel, places))

    def _approval_rules(self) -> None:
        places = (*self.settings.channels, *RESERVED_PLACES)
        for index, rule in enumerate(self.settings.agent.require_approval):
            path = ("agent", "require_approval", index)
            if rule.tool not in BUILT_IN and "*" not in rule.tool and nearest(rule.tool, BUILT_IN, cutoff=0.85):
                self.fail((*path, "tool"), unknown("tool", rule.tool, BUILT_IN))
            if rule.when:
                self._known((*path, "when"), "platform or channel", rule.when.names, places)

    def _jobs(self) -> None:
        seen = set()
        for index, job in enumerate(self.settings.cron):
            path = ("cron", index)
            if job.name in seen:
                self.fail((*path, "name"), f"there is already a job named `{job.name}`.")
            seen.add(job.name)
            self._toolsets((*path, "platform_toolsets", "cli"), job.platform_toolsets.get("cli", ()))
            if job.deliver:
                self._known((*path, "deliver"), "channel", [job.deliver], self.settings.channels)
            elif job.on_gate == "ask" and not self.settings.approvals.route:
                self.fail((*path, "on_gate"), "there is nowhere to ask. Give the job a `deliver` channel.")

    def _connections(self) -> None:
        terminal, control, url = self.settings.terminal, self.settings.control, self.settings.journal.url
        if terminal.backend == "ssh" and not terminal.ssh.host:
            self.fail(("terminal", "backend"), "the ssh back end needs `ssh: {host: …}` beside it.")
        if bool(control.tls_cert) != bool(control.tls_key):
            self.fail(("control",), "`tls_cert` and `tls_key` go together.")
        if url and not url.startswith(("postgresql://", "postgres://")):
            self.fail(("journal", "url"), "expected a postgresql:// address. Leave it out for SQLite.")
