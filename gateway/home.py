"""Where Sayso keeps its files, and the tokens that it holds."""

import os
from pathlib import Path
from typing import Final, NamedTuple
from zlib import crc32

from governance.errors import SaysoError

TOKEN_VARIABLES: Final = (
    "ANTHROPIC_API_KEY",
    "ANTHROPIC_AUTH_TOKEN",
    "ANTHROPIC_BASE_URL",
    "SLACK_BOT_TOKEN",
    "SLACK_APP_TOKEN",
    "TELEGRAM_BOT_TOKEN",
    "DISCORD_BOT_TOKEN",
    "SAYSO_TOKEN",
    "SAYSO_JOURNAL_PASSWORD",
)
"""No command that the agent runs may see these."""


def command_for(profile: str | None) -> str:
    """How `sayso` is typed for it."""
    return f"sayso -p {profile}" if profile else "sayso"


class Home(NamedTuple):
    root: Path
    profile: str | None = None

    @classmethod
    def locate(cls, profile: str | None = None) -> "Home":
        if profile is not None and not profile.replace("-", "").replace("_", "").isalnum():
            raise SaysoError(f"{profile!r} is not a profile name: use letters, digits, - and _.")
        return cls(Path(os.environ.get("SAYSO_HOME") or "~/.sayso").expanduser().absolute(), profile)

    @property
    def folder(self) -> Path:
        """The profile's folder, or the root. The journal and the output of jobs are always in the root."""
        return self.root / "profiles" / self.profile if self.profile else self.root

    @property
    def config(self) -> Path:
        return self.folder / "config.yaml"

    @property
    def soul(self) -> Path:
        return self.folder / "SOUL.md"

    @property
    def policy(self) -> Path:
        return self.folder / "policy.yaml"

    @property
    def skills(self) -> Path:
        return self.folder / "skills"

    @property
    def rules(self) -> Path:
        return self.folder / "rules"

    @property
    def env_file(self) -> Path:
        return self.folder / ".env"

    @property
    def database(self) -> Path:
        return self.root / "state.db"

    @property
    def chain_key(self) -> Path:
        return self.root / "chain.key"

    @property
    def cron_output(self) -> Path:
        return self.root / "cron" / "output"

    @property
    def id(self) -> str:
        """Tells it from the other homes, here or on other hosts, that share its journal."""
        return f"{os.uname().nodename[:32]}-{crc32(bytes(self.root)):08x}"

    @property
    def command(self) -> str:
        return command_for(self.profile)

    @property
    def no_config_notice(self) -> str:
        return f"There is no {self.config}, so the defaults apply. `{self.command} init` writes one."

    def create(self) -> None:
        try:
            for folder in (self.root, self.folder):
                folder.mkdir(mode=0o700, parents=True, exist_ok=True)
                if folder.stat().st_mode & 0o077 and os.access(folder, os.W_OK):
                    folder.chmod(0o700)
        except OSError as error:
            raise SaysoError(f"Cannot set up {error.filename}: {error.strerror}.") from error

    def tokens(self) -> dict[str, str]:
        """All of `.env`, under the environment's values. They stay out of `os.environ`, which commands inherit."""
        from gateway.env_file import variables_in

        saved = variables_in(self.env_file)
        found = {name: os.environ.get(name) or saved.get(name) for name in (*TOKEN_VARIABLES, *saved)}
        return {name: value.strip() for name, value in found.items() if value}
