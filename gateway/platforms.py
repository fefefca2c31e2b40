"""The chat platforms that have tokens, and opening each one."""

from collections.abc import Mapping
from typing import Final

from adapters.chat.protocol import Chat, Misconfigured
from governance.settings import Settings

TOKENS: Final = {
    "slack": ("SLACK_BOT_TOKEN", "SLACK_APP_TOKEN"),
    "telegram": ("TELEGRAM_BOT_TOKEN",),
    "discord": ("DISCORD_BOT_TOKEN",),
}


def configured(tokens: Mapping[str, str]) -> list[str]:
    return [name for name, needed in TOKENS.items() if any(variable in tokens for variable in needed)]


def open_chat(name: str, tokens: Mapping[str, str], settings: Settings) -> Chat:
    if missing := [variable for variable in TOKENS[name] if variable not in tokens]:
        raise Misconfigured(f"{name.title()} also needs {missing[0]}.")
    own, base_url = [tokens[variable] for variable in TOKENS[name]], settings.platform(name).base_url
    if name == "slack":
        from adapters.chat.slack import SlackChat

        return SlackChat(own[0], own[1], base_url)
    if name == "discord":
        from adapters.chat.discord import DiscordChat

        return DiscordChat(own[0], base_url, accounts=[account for ids in settings.people.values() for account in ids])
    from adapters.chat.telegram import TelegramChat

    return TelegramChat(own[0], base_url)
