"""The settings as they apply in one place: a channel, a platform's direct messages, the terminal or a job."""

from collections.abc import Iterable, Mapping
from functools import lru_cache
from typing import NamedTuple

from governance.effects.findings import Effect
from governance.errors import SaysoError
from governance.settings import CronJob, Level, Mode, Settings
from governance.settings.approvers import approver_rules, entitled, strictest_approver_rules
from governance.settings.levels import PLATFORMS, expand, infer_level, names_of
from governance.settings.schema import EVERYONE, Channel, Escalation
from governance.spelling import unknown


class Surface(NamedTuple):
    name: str
    """The channel's; the platform's for direct messages; `cli` for the terminal; an unlisted group's id."""
    platform: str
    listed: bool
    """False only for a group that `channels` does not name."""
    level: Level
    tools: frozenset[str]
    """Tool names, and `SERVER__*` for all of an MCP server's. Ask `offers`."""
    mode: Mode
    timeout: float
    deny: tuple[str, ...]
    approvers: tuple[str, ...]
    self_approval: bool
    quorum: Mapping[Effect, int]
    escalate: Escalation | None
    route: tuple[str, ...]
    """Names of other channels that cards are also posted to."""
    users: frozenset[str]
    """The people who are served here."""
    everyone: bool = False
    """Strangers are served too. They never approve."""
    demoted: bool = False
    """A ceiling is in force, so no grant applies and every tool is governed."""
    unattended: bool = False
    on_gate: str = "ask"

    @property
    def entitled(self) -> set[str]:
        """Everyone who may vote, at once or after an escalation."""
        return entitled(self.approvers, self.escalate)

    def offers(self, tool: str) -> bool:
        return not self.tools.isdisjoint(names_of(tool))

    def serves(self, person: str | None) -> bool:
        return self.everyone or person in self.users

    def votes_needed(self, effects: Iterable[Effect]) -> int:
        return max((self.quorum[effect] for effect in effects), default=self.quorum[Effect.READ])


def surface_names(settings: Settings) -> list[str]:
    """The terminal, the platforms that differ from it, and the channels."""
    return list(dict.fromkeys(("cli", *settings.platform_toolsets, *settings.channels)))


def surface_for(settings: Settings, platform: str, chat: str, direct: bool, ceiling: Level | None = None) -> Surface:
    channel_id = f"{platform}:{chat}"
    name = settings.channel_name(channel_id) or (platform if direct or platform == "cli" else channel_id)
    return surface_named(settings, name, ceiling)


@lru_cache(maxsize=1024)
def surface_named(settings: Settings, name: str, ceiling: Level | None = None) -> Surface:
    """By `Surface.name`."""
    if ceiling:
        return _demoted(surface_named(settings, name), ceiling)
    if name in PLATFORMS:
        return _direct(settings, name)
    if name in settings.channels:
        return _channel(settings, name, settings.channels[name])
    if ":" not in name:
        raise SaysoError(unknown("channel", name, (*settings.channels, *PLATFORMS)))
    if listed_as := settings.channel_name(name):
        return surface_named(settings, listed_as)
    return _channel(settings, name, Channel(id=name, trust=Level.L1))._replace(listed=False)


def surface_for_job(
    settings: Settings, job: CronJob, ceiling: Level | None = None, *, origin: str | None = None
) -> Surface:
    """A job follows the channel that it delivers to, or the terminal.

    `origin` names the surface where the agent created it. Such a job follows that one, and can only narrow its tools.
    """
    base = surface_named(settings, origin or job.deliver or "cli")
    tools = base.tools
    if "cli" in job.platform_toolsets:
        own = expand(job.platform_toolsets["cli"], settings.mcp_servers)
        tools = frozenset(filter(base.offers, own)) if origin else own
    surface = base._replace(tools=tools - {"cronjob"}, unattended=True, on_gate=job.on_gate)
    return _demoted(surface, ceiling) if ceiling else surface


def _direct(settings: Settings, platform: str) -> Surface:
    approvals, preset = settings.approvals, settings.trust or Level.L2
    by_platform: dict[str, tuple[str, ...]] = dict(settings.platform_toolsets.items())
    servers = settings.mcp_servers if preset > Level.L1 else ()
    toolsets = by_platform.get(platform, by_platform.get("cli", (*preset.toolsets, *servers)))
    tools = expand(toolsets, settings.mcp_servers)
    level = settings.trust or infer_level(tools, approvals.mode)
    return Surface(
        name=platform,
        platform=platform,
        listed=True,
        level=level,
        tools=tools,
        mode=approvals.mode or level.mode,
        timeout=approvals.timeout,
        deny=approvals.deny,
        route=approvals.route,
        users=frozenset(settings.people),
        **strictest_approver_rules(settings)._asdict(),
    )


def _channel(settings: Settings, name: str, channel: Channel) -> Surface:
    top, own = settings.approvals, channel.approvals
    tools = expand(channel.platform_toolsets.get("cli", (channel.trust or Level.L2).toolsets), settings.mcp_servers)
    level = channel.trust or infer_level(tools, own.mode)
    everyone = EVERYONE in (channel.users or ())
    return Surface(
        name=name,
        platform=channel.id.partition(":")[0],
        listed=True,
        level=level,
        tools=tools,
        mode=own.mode or level.mode,
        timeout=own.timeout or top.timeout,
        deny=top.deny + own.deny,
        route=tuple(other for other in (top.route if own.route is None else own.route) if other != name),
        users=frozenset(settings.people if everyone or channel.users is None else channel.users),
        everyone=everyone,
        **approver_rules(settings, own)._asdict(),
    )


def _demoted(surface: Surface, ceiling: Level) -> Surface:
    level = min(surface.level, ceiling)
    return surface._replace(
        level=level,
        tools=surface.tools & expand(ceiling.toolsets),
        mode=Mode.MANUAL if surface.mode is Mode.MANUAL else level.mode,
        demoted=True,
    )
