"""Trying tokens on the services that they are for, and printing what was found."""

import asyncio
from collections.abc import Mapping
from typing import Final, Literal, NamedTuple

import click

from adapters.chat.protocol import Check
from adapters.model import AnthropicModel
from gateway import platforms
from governance.errors import SaysoError
from governance.redaction import Redactor, secrets_in
from governance.settings import Mode, Settings
from governance.surface import surface_named, surface_names
from governance.visible import visible

MODEL: Final = "model"
VARIABLES: Final = {MODEL: ("ANTHROPIC_API_KEY",), **platforms.TOKENS}
PATIENCE: Final = 30.0
_COLOURS: Final = {"ok": "green", "warn": "yellow", "fail": "red"}


class Finding(NamedTuple):
    area: str
    status: Literal["ok", "warn", "fail"]
    detail: str

    def print(self) -> None:
        detail = visible(self.detail).replace("\n", "\n" + " " * 16)
        click.echo(f"{click.style(f'{self.status:4}', _COLOURS[self.status])}  {self.area:8}  {detail}")


async def try_tokens(service: str, tokens: Mapping[str, str], settings: Settings) -> list[Finding]:
    try:
        async with asyncio.timeout(PATIENCE):
            checks = await _diagnose(service, tokens, settings)
    except SaysoError as error:
        checks = [Check(False, str(error))]
    except TimeoutError:
        checks = [Check(False, f"There was no answer in {PATIENCE:.0f} s.")]
    redactor = Redactor(secrets_in(tokens))
    return [Finding(service, "ok" if check.ok else "fail", redactor.mask(check.detail)) for check in checks]


async def _diagnose(service: str, tokens: Mapping[str, str], settings: Settings) -> list[Check]:
    if service == MODEL:
        model = AnthropicModel(tokens.get("ANTHROPIC_API_KEY"), tokens.get("ANTHROPIC_BASE_URL"))
        names = [settings.model.default, *([settings.approvals.reviewer_model] if _reviews(settings) else [])]
        try:
            return list(dict.fromkeys([check for name in dict.fromkeys(names) for check in await model.diagnose(name)]))
        finally:
            await model.close()
    chat = platforms.open_chat(service, tokens, settings)
    try:
        return await chat.diagnose()
    finally:
        await chat.close()


def _reviews(settings: Settings) -> bool:
    return any(surface_named(settings, name).mode is Mode.SMART for name in surface_names(settings))
