"""YAML text as a tree of nodes, or an error that says what a person mistyped."""

from typing import Final

import yaml
from yaml import Node

from governance.errors import SaysoError

LOADER: Final = getattr(yaml, "CSafeLoader", yaml.SafeLoader)


class ConfigError(SaysoError):
    def __init__(self, file: str, line: int | None, cause: str) -> None:
        super().__init__(f"{file}, line {line}: {cause}" if line else f"{file}: {cause}")
        self.file, self.line, self.cause = file, line, cause


def compose(text: str, file: str) -> Node | None:
    try:
        root: Node | None = yaml.compose(text, LOADER)
    except yaml.MarkedYAMLError as error:
        raise _syntax_error(text, file, error) from error
    except yaml.reader.ReaderError as error:
        line = text.count("\n", 0, text.find(chr(error.character))) + 1
        raise ConfigError(file, line, f"it holds the control character U+{error.character:04X}.") from error
    return root


def is_null(node: Node) -> bool:
    """A lone `~` is null to YAML, and the home folder to whoever typed it as a path."""
    return node.tag.endswith(":null") and node.value != "~"


def _syntax_error(text: str, file: str, error: yaml.MarkedYAMLError) -> ConfigError:
    line = error.problem_mark.line + 1 if error.problem_mark else 1
    source = "".join(text.split("\n")[line - 1 : line])
    cause = f"not valid YAML: {error.problem}"
    if error.context and error.context_mark and error.context_mark.line + 1 != line:
        cause += f", {error.context} that begins on line {error.context_mark.line + 1}"
    if source.lstrip(" ").startswith("\t"):
        cause += ". Indent with spaces, not tabs"
    elif source.startswith("```"):
        cause += ". Remove the ``` lines"
    elif (odd := text.find("\xa0")) >= 0:
        cause += f". Line {text.count(chr(10), 0, odd) + 1} has a no-break space: retype it as a plain one"
    elif "alias" in cause or "alias" in (error.context or ""):
        cause += ". Put quotes around a value that begins with *"
    return ConfigError(file, line, f"{cause}.")
