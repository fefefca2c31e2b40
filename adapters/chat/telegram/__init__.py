"""Telegram, on python-telegram-bot."""

import sys

# Optional parts that the library would load: Telegram Passport's ciphers, and httpx's command line. Neither is used
# here, and together they cost 11 MiB and a tenth of the start.
_UNUSED = {"cryptography.hazmat.backends", "httpx._main"} - sys.modules.keys()
sys.modules.update(dict.fromkeys(_UNUSED))  # type: ignore[arg-type]
try:
    from adapters.chat.telegram.chat import TelegramChat
finally:
    for _name in _UNUSED:
        del sys.modules[_name]

__all__ = ["TelegramChat"]
