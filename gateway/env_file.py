"""Reading `.env`. No error quotes a line, since it may hold a token."""

import io
from pathlib import Path
from typing import Final

from dotenv.parser import parse_stream

from gateway.text_file import read_text
from governance.settings import ConfigError

_SENT_IN_HEADERS: Final = ("_API_KEY", "_TOKEN")


def variables_in(path: Path) -> dict[str, str]:
    """A line that cannot be read is an error, or its platform would be off with no word of why."""
    found = {}
    for name, value, (source, first_line), failed in parse_stream(io.StringIO(read_text(path) or "")):
        line = first_line + source[: len(source) - len(source.lstrip())].count("\n")
        if failed or (name and value is None and not name.isidentifier()):
            raise ConfigError(str(path), line, "expected NAME=value, with any quotes around the value closed.")
        if name and value is not None:
            if name.endswith(_SENT_IN_HEADERS) and not value.strip().isascii():
                raise ConfigError(str(path), line, f"{name} holds a character that no token has, such as a ”.")
            found[name] = value.strip()
    return found
