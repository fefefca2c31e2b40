"""The application as Discord has it: its intents, its permissions and its command menu."""

from collections.abc import Mapping
from typing import Any

import discord

from adapters.chat.discord.api import INTENT_MISSING, Api
from adapters.chat.protocol import Check, RetryLater

PERMISSIONS = discord.Permissions(
    view_channel=True,
    send_messages=True,
    send_messages_in_threads=True,
    create_public_threads=True,
    embed_links=True,
    attach_files=True,
    read_message_history=True,
)
PORTAL_NAMES = {"read_messages": "View Channels"}
TEXT_OPTION = {"type": discord.AppCommandOptionType.string.value, "name": "text", "description": "Arguments, if any"}
SPARE_SESSIONS = 20


async def fetch(api: Api) -> Mapping[str, Any]:
    found: Mapping[str, Any] = await api.call("GET", "/oauth2/applications/@me")
    return found


def may_read_content(app: Mapping[str, Any]) -> bool:
    flags = discord.ApplicationFlags
    return bool(app.get("flags", 0) & (flags.gateway_message_content.flag | flags.gateway_message_content_limited.flag))


async def require_spare_sessions(api: Api) -> None:
    """Discord resets the token of a bot that starts 1,000 sessions in a day, as one in a crash loop would."""
    limit = (await api.call("GET", "/gateway/bot"))["session_start_limit"]
    if limit["remaining"] < SPARE_SESSIONS:
        raise RetryLater("the bot has nearly used up today's Discord sessions", limit["reset_after"] / 1000)


async def sync_commands(api: Api, app: Mapping[str, Any], commands: Mapping[str, str]) -> None:
    """Only on a change: Discord rations the creation of commands."""
    path, ids = "/applications/{application_id}/commands", {"application_id": app["id"]}
    wanted = [{"name": name, "description": text[:100], "options": [TEXT_OPTION]} for name, text in commands.items()]
    if _menu(await api.call("GET", path, ids)) != _menu(wanted):
        await api.call("PUT", path, ids, json=wanted)


def _menu(commands: list[dict[str, Any]]) -> dict[str, object]:
    return {
        each["name"]: (each["description"], [(o["name"], o["type"], bool(o.get("required"))) for o in options])
        for each in commands
        for options in [each.get("options") or ()]
    }


async def diagnose(api: Api) -> list[Check]:
    user, app = await api.user(), await fetch(api)
    checks = [Check(True, f"DISCORD_BOT_TOKEN is {user['username']}")]
    if not may_read_content(app):
        checks.append(Check(False, INTENT_MISSING))
    if app.get("interactions_endpoint_url"):
        checks.append(Check(False, "clicks and commands go to the application's Interactions Endpoint URL: clear it"))
    invite = discord.utils.oauth_url(app["id"], permissions=PERMISSIONS)
    guilds = await api.call("GET", "/users/@me/guilds")
    if not guilds:
        checks.append(Check(False, f"the bot is in no Discord server: add it at {invite}"))
    for guild in guilds:
        held = discord.Permissions(int(guild["permissions"]))
        missing = [PORTAL_NAMES.get(name, name.replace("_", " ").title()) for name, on in PERMISSIONS & ~held if on]
        if missing and not held.administrator:
            checks.append(
                Check(False, f"in {guild['name']} the bot lacks {', '.join(missing)}: grant them at {invite}")
            )
    return checks
