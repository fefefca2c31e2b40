"""The variables that commands get, and the secrets that their output may hold."""

import os
from collections.abc import Mapping
from functools import cached_property
from typing import Final

from adapters.terminal.protocol import Job, TerminalError
from governance.clearance import Clearance
from governance.redaction import Redactor, secrets_in

UNAPPROVED: Final = frozenset({Clearance.SEALED, Clearance.UNASKED})

# With these, bash would run code that nobody saw, or read a command differently than the gate did.
SHELL_SETTINGS: Final = (
    "BASH_ENV",
    "ENV",
    "SHELLOPTS",
    "BASHOPTS",
    "BASH_COMPAT",
    "POSIXLY_CORRECT",
    "CDPATH",
    "GLOBIGNORE",
    "PS4",
    "TMOUT",
)

# Shell text, so that it adds to what the variables hold wherever the command runs. PostgreSQL sessions are read-only,
# and git does not obey the config of a bare repository that the agent could have built from ordinary files.
_PRECAUTIONS: Final = (
    'export PGOPTIONS="${PGOPTIONS:+$PGOPTIONS }-c default_transaction_read_only=on" '
    '"GIT_CONFIG_KEY_${GIT_CONFIG_COUNT:-0}=safe.bareRepository" "GIT_CONFIG_VALUE_${GIT_CONFIG_COUNT:-0}=explicit" '
    "GIT_CONFIG_COUNT=$((${GIT_CONFIG_COUNT:-0} + 1))"
)


class Environment:
    def __init__(self, inherited: Mapping[str, str], tokens: Mapping[str, str]) -> None:
        """`tokens` are withheld, under their own names and under any other."""
        self._inherited = dict(inherited)
        self._tokens = tokens
        withheld = secrets_in(tokens)
        self.variables = {
            name: value
            for name, value in inherited.items()
            if name not in tokens and name not in SHELL_SETTINGS and not name.startswith("BASH_FUNC_")
            if not any(token == value or (len(token) >= 16 and token in value) for token in withheld)
        }
        # A relative entry would let a file in the workspace stand in for `ls`.
        folders = inherited.get("PATH", os.defpath).split(os.pathsep)
        self.variables["PATH"] = os.pathsep.join(filter(os.path.isabs, folders)) or os.defpath

    def for_local(self, job: Job) -> dict[str, str]:
        return cleared({**self.variables, **job.env}, job.clearance)

    def redactor(self, job: Job) -> Redactor:
        return Redactor(self._secrets | secrets_in(job.env))

    @cached_property
    def _secrets(self) -> set[str]:
        return secrets_in(self._inherited) | secrets_in(self._tokens)


def cleared(variables: Mapping[str, str], clearance: Clearance) -> dict[str, str]:
    sealed = clearance is Clearance.SEALED
    return {name: value for name, value in variables.items() if not (sealed and secrets_in({name: value}))}


def precautions(clearance: Clearance) -> str:
    return _PRECAUTIONS if clearance in UNAPPROVED else ":"


def encode_script(script: str) -> bytes:
    """Ends in a NUL, without which the shell runs nothing: half of `rm -r /srv/tmp` is another command."""
    if "\0" in script:
        raise TerminalError("The command or its environment holds a NUL character, which no shell can take.")
    try:
        return script.encode() + b"\0"
    except UnicodeEncodeError as error:
        raise TerminalError("The command or its environment is not valid Unicode.") from error
