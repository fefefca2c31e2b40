"""The presets, identities and Slack manifest of `deploy/`."""

from pathlib import Path
from typing import Final

from governance.errors import SaysoError
from governance.wording import listing

_PACKAGE: Final = Path(__file__).parent


def shipped() -> dict[str, Path]:
    """By name, such as `L2`, `SOUL-dba` or `slack-manifest`."""
    # A wheel has its copy inside the package. A checkout has only the originals.
    folder = _PACKAGE / "deploy" if (_PACKAGE / "deploy").is_dir() else _PACKAGE.parent / "deploy"
    files = [*(folder / "governance").iterdir(), folder / "slack-manifest.yaml"]
    return dict(sorted((file.stem.removeprefix("governance-"), file) for file in files))


def levels() -> list[str]:
    return [name for name, file in shipped().items() if file.name.startswith("governance-")]


def identity_for(level: str) -> str | None:
    """That of the job which a preset such as `L4-dba` is for."""
    job = level.partition("-")[2]
    return read(f"SOUL-{job}") if job else None


def read(name: str) -> str:
    files = shipped()
    for known, file in files.items():
        if name.lower() in (known.lower(), file.name.lower()):
            return file.read_text(encoding="utf-8")
    raise SaysoError(f"There is no preset {name}. Try {listing(files, 'or')}.")
