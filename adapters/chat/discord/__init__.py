"""Discord, over its gateway socket."""

from adapters.chat.discord.chat import DiscordChat

__all__ = ["DiscordChat"]
