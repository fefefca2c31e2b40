"""Telegram, on python-telegram-bot."""

from adapters.chat.telegram.chat import TelegramChat

__all__ = ["TelegramChat"]
