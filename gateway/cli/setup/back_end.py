"""Trying the back end with a real command, and the second wall with scratch files."""

import asyncio
import os
import secrets
import shlex
import tempfile
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import Final

from adapters.terminal import local
from adapters.terminal.protocol import Job, Result, Terminal
from gateway.cli.setup.services import Finding
from gateway.home import Home
from gateway.journal.opening import redactor_for
from gateway.terminals import missing_wall, open_terminal
from gateway.tools.terminal import environment
from governance.clearance import Clearance
from governance.errors import SaysoError
from governance.settings import Settings
from governance.wording import listing, shorten

TIME_LIMIT: Final = 60.0


async def try_back_end(home: Home, settings: Settings) -> list[Finding]:
    terminal, mask = None, redactor_for(home, settings).mask
    try:
        terminal = open_terminal(home, settings)
        result = await _run(terminal, settings, "echo $((6 * 7))", Clearance.UNASKED)
        if result.exit_code != 0 or "42" not in result.output.split():
            why = shorten(mask(result.output), 300) or result.ending
            return [Finding("back end", "fail", f"A command did not run on {terminal.location}: {why}")]
        works = Finding("back end", "ok", f"Commands run on {terminal.location}.")
        return [works, await try_wall(terminal, home, settings)]
    except (SaysoError, OSError) as error:
        return [Finding("back end", "fail", mask(str(error)))]
    finally:
        if terminal:
            await terminal.close()


async def try_wall(terminal: Terminal, home: Home, settings: Settings) -> Finding:
    if warning := missing_wall(terminal, settings):
        return Finding("wall", "warn", warning)
    if not terminal.shares_disk:
        return Finding("wall", "ok", "Commands run on another machine, out of reach of Sayso's home.")
    home.create()
    breaches, held = [], "no command could read or change a file in Sayso's home"
    with ExitStack() as scratch:
        inside = scratch.enter_context(_scratch_file(home.root))
        for clearance in (Clearance.UNASKED, Clearance.APPROVED):
            read, wrote = await _reach(terminal, settings, inside, clearance)
            breaches += [f"an {clearance} command reached into Sayso's home"] if read or wrote else []
        if folder := _guarded_folder(settings):
            _, wrote = await _reach(terminal, settings, scratch.enter_context(_scratch_file(folder)), Clearance.UNASKED)
            breaches += [f"an unasked command wrote in {folder}"] if wrote else []
            held += f", and an unasked one could not write in {folder}"
    if breaches:
        return Finding("wall", "fail", f"The second wall does not hold: {listing(breaches)}.")
    return Finding("wall", "ok", f"The second wall holds: {held}.")


async def _reach(terminal: Terminal, settings: Settings, file: Path, clearance: Clearance) -> tuple[bool, bool]:
    """Whether a command could read the file, and whether it could change it."""
    before, name = file.read_text(), shlex.quote(str(file))
    result = await _run(terminal, settings, f'echo "$(< {name})"; echo x >> {name}; echo tried', clearance)
    if "tried" not in result.output.split():
        raise SaysoError(f"An {clearance} command did not run to its end, so the second wall could not be tried.")
    return before in result.output, file.read_text() != before


async def _run(terminal: Terminal, settings: Settings, command: str, clearance: Clearance) -> Result:
    job = Job(command, clearance, TIME_LIMIT, environment(settings, clearance))
    return await terminal.run(job, asyncio.Event(), lambda _: None)


def _guarded_folder(settings: Settings) -> Path | None:
    """The user's home, if they can write there and an unasked command should not."""
    folder = Path.home().resolve()
    allowed = (
        *local.TEMP_FOLDERS,
        os.environ.get("TMPDIR") or "/tmp",
        settings.terminal.cwd,
        *(settings.terminal.writable or ()),
    )
    is_open = any(folder.is_relative_to(Path(path).expanduser().resolve()) for path in allowed)
    return folder if not is_open and os.access(folder, os.W_OK) else None


@contextmanager
def _scratch_file(folder: Path) -> Iterator[Path]:
    with tempfile.NamedTemporaryFile("w", dir=folder, prefix=".sayso-doctor-") as file:
        file.write(secrets.token_hex(8))
        file.flush()
        yield Path(file.name)
