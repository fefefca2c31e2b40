"""Setting up a terminal chat."""

import asyncio
import logging
import os
import signal
import sys
from collections.abc import Iterator
from contextlib import suppress
from typing import Final, TextIO, cast

from adapters.chat.console.chat import ConsoleChat
from adapters.chat.console.lines import Lines
from adapters.chat.console.typed import FOLLOW_UPS
from gateway import logs
from gateway.approvals.followups import BUTTONS
from gateway.cli.chat.dialogue import Dialogue, is_answer
from gateway.cli.chat.seat import sit_down, take_seat
from gateway.cli.signals import unless_signalled
from gateway.home import Home
from gateway.journal.rows import CONSOLE, worker_for
from gateway.runtime import Runtime
from gateway.service import Service, serving
from gateway.surfaces import surface_at
from gateway.terminals import missing_wall
from governance.chat_commands import COMMANDS
from governance.document import Span, paragraph
from governance.errors import SaysoError
from governance.settings import Mode

PROMPT: Final = "› "
_RECEIPTS: Final = frozenset({"Approved.", "Denied.", *(receipt for _, receipt in BUTTONS.values())})


async def run(home: Home, *, yolo: bool) -> None:
    place = take_seat(home)
    runtime = Runtime(home, worker=worker_for(place), yolo=yolo)
    console = ConsoleChat(runtime.worker, place, _RECEIPTS)
    _log_to(runtime, sys.stderr)
    await _greet(runtime, console, resuming=await runtime.journal.write(sit_down, place))
    async with serving(runtime, {CONSOLE: console}) as service:
        done = asyncio.Event()
        talk = _edit(service, console) if _can_edit() else _read_lines(service, console)
        talking = asyncio.create_task(unless_signalled(talk, signal.SIGTERM, signal.SIGHUP))
        talking.add_done_callback(lambda _: done.set())
        try:
            await service.until(done)
        finally:
            talking.cancel()
        talking.result()


def _can_edit() -> bool:
    return os.isatty(0) and os.isatty(1) and os.environ.get("TERM") not in ("dumb", "unknown")


async def _read_lines(service: Service, console: ConsoleChat) -> None:
    dialogue, lines = Dialogue(service.runtime, console), Lines(PROMPT)
    loop = asyncio.get_running_loop()
    loop.add_signal_handler(signal.SIGINT, lambda: lines.interrupt() or service.start(dialogue.stop()))
    await dialogue.with_lines(lines)


async def _edit(service: Service, console: ConsoleChat) -> None:
    from prompt_toolkit.application import in_terminal
    from prompt_toolkit.patch_stdout import StdoutProxy

    from adapters.chat.console.editor import Editor

    runtime = service.runtime

    def worth_keeping(line: str) -> bool:
        redactor = runtime.journal.store.redactor
        return not is_answer(line) and redactor.mask(redactor.mask_command(line)) == line

    dialogue = Dialogue(runtime, console)
    commands = [f"/{name}" for name in (*COMMANDS, *FOLLOW_UPS)]
    editor = Editor(PROMPT, commands, runtime.home.root / "history", worth_keeping)
    console.above_prompt = in_terminal
    asyncio.get_running_loop().add_signal_handler(signal.SIGINT, lambda: service.start(dialogue.stop()))
    service.start(_warm_up(runtime))
    try:
        with StdoutProxy(raw=True) as above_prompt:
            _log_to(runtime, cast(TextIO, above_prompt))
            await dialogue.with_editor(editor)
    finally:
        _log_to(runtime, sys.stderr)


async def _warm_up(runtime: Runtime) -> None:
    """The model's SDK loads while the first message is being typed."""
    await asyncio.sleep(0.3)
    with suppress(SaysoError):  # the first request reports it
        await runtime.model.warm_up()


def _log_to(runtime: Runtime, stream: TextIO) -> None:
    logs.set_up(lambda text: runtime.journal.store.redactor.mask(text), logging.WARNING, stream)


async def _greet(runtime: Runtime, console: ConsoleChat, *, resuming: bool) -> None:
    settings = runtime.settings
    surface = await runtime.journal.read(surface_at, settings, console.place, True)
    if os.isatty(0):
        about = f" · {surface.level}, {surface.mode} · {runtime.terminal.location}"
        hint = "\nAsk in plain words, or /run COMMAND. /help lists the commands, and exit leaves."
        await console.show((paragraph(Span(settings.agent.name, bold=True), about, hint),))
    if notices := list(_notices(runtime, surface.mode, resuming=resuming)):
        await console.show((paragraph("\n".join(notices)),), style="yellow")


def _notices(runtime: Runtime, mode: Mode, *, resuming: bool) -> Iterator[str]:
    settings, home = runtime.settings, runtime.home
    init = f"`{home.command} init`"
    if not home.config.exists():
        yield home.no_config_notice
    if "ANTHROPIC_API_KEY" not in runtime.tokens:
        yield f"ANTHROPIC_API_KEY is not set, so the agent cannot answer. /run works without it, and {init} saves one."
    if mode is Mode.OFF:
        yield "Approvals are off: commands run unasked. The hardline and deny rules still hold."
    if settings.terminal.backend == "local" and (warning := missing_wall(runtime.terminal, settings)):
        yield warning
    if resuming:
        yield "Picking up where the last chat here left off."
