"""Every key of `config.yaml`. Lengths of time are in seconds, and paths are as typed, `~` included."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import Annotated, Final, Literal, NamedTuple, TypeAlias

from governance.settings.condition import Condition
from governance.settings.levels import TOOLS, expand
from governance.settings.reader import EMPTY, Shorthand
from governance.settings.values import (
    Account,
    BaseUrl,
    ChatId,
    Command,
    Count,
    Duration,
    EffectName,
    FileName,
    Host,
    Instant,
    LevelName,
    ModeName,
    Pattern,
    Port,
    PortOrOff,
    Rate,
    Schedule,
    Text,
    TimeZone,
    Url,
)

EVERYONE: Final = "everyone"

Names: TypeAlias = tuple[Text, ...]
Variables: TypeAlias = Mapping[Text, str]
Quorum: TypeAlias = Annotated[Mapping[EffectName, Count], Shorthand("read", "change", "unknown", "secret", "destroy")]
PlatformToolsets: TypeAlias = Annotated[
    Mapping[Literal["cli", "slack", "telegram", "discord"], Names], Shorthand("cli")
]
OwnToolsets: TypeAlias = Annotated[Mapping[Literal["cli"], Names], Shorthand("cli")]


class ModelSettings(NamedTuple):
    default: Text = "anthropic/claude-haiku-4-5"
    provider: Literal["auto", "anthropic"] = "auto"


class Escalation(NamedTuple):
    after: Duration
    to: Names


class Approvals(NamedTuple):
    mode: ModeName | None = None
    timeout: Duration = 300
    deny: tuple[Pattern, ...] = ()
    approvers: Names | None = None
    self_approval: bool = True
    quorum: Quorum = EMPTY
    route: Names = ()
    escalate: Escalation | None = None
    reviewer_model: Text = "anthropic/claude-haiku-4-5"
    review_timeout: Duration = 15


class ChannelApprovals(NamedTuple):
    """What is left out follows the top level, except `mode`, which follows the channel's own level."""

    mode: ModeName | None = None
    timeout: Duration | None = None
    deny: tuple[Pattern, ...] = ()
    approvers: Names | None = None
    self_approval: bool | None = None
    quorum: Quorum = EMPTY
    route: Names | None = None
    escalate: Escalation | None = None


class Channel(NamedTuple):
    id: ChatId
    trust: LevelName | None = None
    platform_toolsets: OwnToolsets = EMPTY
    users: Names | None = None
    approvals: ChannelApprovals = ChannelApprovals()


class AllowlistEntry(NamedTuple):
    pattern: Pattern = ""
    """A glob, a command or a category name."""
    exact: Command = ""
    """What Always writes. It is never read as a glob or a category."""
    one_name: bool = False
    """A wildcard in `pattern` stands for part of one name, never for a separator or further words."""
    tool: Text = "terminal"
    channel: Text = ""
    owner: str = ""
    reason: str = ""
    added: Instant | None = None
    expires: Instant | None = None

    @property
    def text(self) -> str:
        return self.exact or self.pattern


class ApprovalRule(NamedTuple):
    tool: Pattern = "*"
    match: Pattern = ""
    when: Annotated[Condition, Condition] | None = None

    @property
    def text(self) -> str:
        return " ".join(filter(None, (self.tool, self.match, f"when {self.when.text}" if self.when else "")))


class AgentSettings(NamedTuple):
    name: Text = "Sayso"
    max_turns: Count = 30
    require_approval: tuple[Annotated[ApprovalRule, Shorthand("tool")], ...] = ()


class DockerSettings(NamedTuple):
    image: Text = "python:3.13-slim"
    network: Text = "none"
    mounts: Names = ()
    """As for `docker run --volume`."""
    user: Text | None = None
    capabilities: Names = ()
    memory: Text | None = None


class SshSettings(NamedTuple):
    host: Text = ""
    user: Text | None = None
    port: Port | None = None
    identity_file: Text | None = None
    options: Variables = EMPTY
    """As for `ssh -o`."""
    cwd: Text = "sayso-workspace"


class ModalSettings(NamedTuple):
    image: Text = "python:3.13-slim"
    app: Text = "sayso"
    network: bool = False


class DaytonaSettings(NamedTuple):
    image: Text | None = None
    network: bool = False


class TerminalSettings(NamedTuple):
    backend: Literal["local", "docker", "ssh", "modal", "daytona"] = "local"
    cwd: Text = "~/sayso-workspace"
    timeout: Duration = 180
    env: Variables = EMPTY
    approved_env: Variables = EMPTY
    writable: Names | None = None
    """None stands for the usual caches of command-line tools."""
    docker: DockerSettings = DockerSettings()
    ssh: SshSettings = SshSettings()
    modal: ModalSettings = ModalSettings()
    daytona: DaytonaSettings = DaytonaSettings()


class WebSettings(NamedTuple):
    allowed_hosts: tuple[Host, ...] = ()
    search_url: Url | None = None


class McpServer(NamedTuple):
    command: Text | None = None
    args: tuple[str, ...] = ()
    env: Variables = EMPTY
    url: Url | None = None
    headers: Variables = EMPTY
    timeout: Duration = 120
    reads: Names = ()


class PlatformSettings(NamedTuple):
    base_url: BaseUrl | None = None
    max_per_second: Rate | None = None


class ControlSettings(NamedTuple):
    host: Text = "127.0.0.1"
    port: PortOrOff = 9720
    tls_cert: Text | None = None
    tls_key: Text | None = None
    public_url: BaseUrl | None = None


class CronJob(NamedTuple):
    name: FileName
    schedule: Schedule
    prompt: Text
    deliver: Text | None = None
    """A channel's name."""
    timezone: TimeZone | None = None
    """None stands for the host's."""
    platform_toolsets: OwnToolsets = EMPTY
    on_gate: Literal["deny", "ask"] = "deny"


class JournalSettings(NamedTuple):
    url: Text | None = None


class Limits(NamedTuple):
    messages_per_minute: Count = 600
    """From one person."""
    pending_proposals: Count = 50
    """In one session."""
    waiting_messages: Count = 20
    """Unanswered requests in one session."""
    concurrent_commands: Count = 32
    concurrent_model_calls: Count = 32


class GovernanceSettings(NamedTuple):
    disabled: Names = ()


@dataclass(frozen=True, eq=False)
class Settings:
    """Hashed by identity, so that what is derived from one can be cached."""

    model: Annotated[ModelSettings, Shorthand("default")] = field(default=ModelSettings())
    trust: LevelName | None = None
    platform_toolsets: PlatformToolsets = field(default_factory=dict)
    people: Mapping[Text, tuple[Account, ...]] = field(default_factory=dict)
    channels: Mapping[Text, Annotated[Channel, Shorthand("id")]] = field(default_factory=dict)
    approvals: Approvals = field(default=Approvals())
    command_allowlist: tuple[Annotated[AllowlistEntry, Shorthand("pattern")], ...] = ()
    agent: AgentSettings = field(default=AgentSettings())
    terminal: TerminalSettings = field(default=TerminalSettings())
    web: WebSettings = field(default=WebSettings())
    mcp_servers: Mapping[Text, McpServer] = field(default_factory=dict)
    platforms: Mapping[Literal["slack", "telegram", "discord"], PlatformSettings] = field(default_factory=dict)
    control: ControlSettings = field(default=ControlSettings())
    cron: tuple[CronJob, ...] = ()
    journal: JournalSettings = field(default=JournalSettings())
    limits: Limits = field(default=Limits())
    governance: GovernanceSettings = field(default=GovernanceSettings())

    @property
    def tool_names(self) -> tuple[str, ...]:
        """The built-in tools, and `SERVER__*` for each MCP server."""
        return (*TOOLS, *sorted(expand(self.mcp_servers, self.mcp_servers)))

    def person(self, account: str) -> str | None:
        """Whose account this is, such as `telegram:1001`."""
        return self._person_by_account.get(account)

    def channel_name(self, channel_id: str) -> str | None:
        return self._channel_by_id.get(channel_id)

    def platform(self, name: str) -> PlatformSettings:
        return next((found for key, found in self.platforms.items() if key == name), PlatformSettings())

    @cached_property
    def _person_by_account(self) -> dict[str, str]:
        return {account: name for name, accounts in self.people.items() for account in accounts}

    @cached_property
    def _channel_by_id(self) -> dict[str, str]:
        return {channel.id: name for name, channel in self.channels.items()}
