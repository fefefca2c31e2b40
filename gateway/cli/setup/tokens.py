"""Asking for tokens, and saving those that were not refused."""

import asyncio
import os
import re
import sys
from collections.abc import Sequence
from typing import Final

import click
from dotenv import set_key

from gateway import platforms
from gateway.cli.setup.services import MODEL, VARIABLES, Finding, try_tokens
from gateway.env_file import variables_in
from gateway.home import Home
from gateway.text_file import writing
from governance.errors import SaysoError
from governance.settings import Settings

_QUESTIONS: Final = {
    "ANTHROPIC_API_KEY": "Anthropic API key, from https://console.anthropic.com/settings/keys",
    "TELEGRAM_BOT_TOKEN": "Telegram bot token: send /newbot to https://t.me/BotFather",
    "SLACK_BOT_TOKEN": "Slack bot token (xoxb-…), from an app made with what `sayso preset slack-manifest` prints",
    "SLACK_APP_TOKEN": "Slack app-level token (xapp-…), with the scope connections:write",
    "DISCORD_BOT_TOKEN": "Discord bot token, from https://discord.com/developers/applications",
}
_SHAPES: Final = {
    "ANTHROPIC_API_KEY": r"sk-ant-.+",
    "TELEGRAM_BOT_TOKEN": r"\d+:[\w-]+",
    "SLACK_BOT_TOKEN": r"xoxb-.+",
    "SLACK_APP_TOKEN": r"xapp-.+",
    "DISCORD_BOT_TOKEN": r"[\w-]{20,}\.[\w-]{5,8}\.[\w-]{20,}",
}
_QUICKEST_FIRST: Final = ("telegram", "slack", "discord")


class TokenInterview:
    def __init__(self, home: Home, settings: Settings) -> None:
        self._home, self._settings = home, settings
        self._tokens = home.tokens()
        self._typed: set[str] = set()
        self.works: dict[str, bool] = {}
        """For each service that has a token: whether it passed every check."""
        self.connected: list[str] = []
        """The services that accepted a token, even if something else is amiss."""
        self.saved: list[str] = []

    def conduct(self, chosen: Sequence[str]) -> None:
        """With no platform chosen or set up, each is offered until one is taken."""
        for service in dict.fromkeys([MODEL, *chosen, *platforms.configured(self._tokens)]):
            self._settle(service)
        for service in () if chosen else _QUICKEST_FIRST:
            if not platforms.configured(self._tokens) and not self.works.keys() - {MODEL}:
                self._settle(service)
        while pasted := [name for name, needed in VARIABLES.items() if self._typed.intersection(needed)]:
            self._settle(pasted[0])

    def try_again(self, services: Sequence[str]) -> None:
        """What failed may have been put right since, as when a Discord bot has been added to a server."""
        for service in (name for name in services if not self.works[name]):
            self.works[service] = all(finding.status != "fail" for finding in self._try(service))

    def _try(self, service: str) -> list[Finding]:
        findings = asyncio.run(try_tokens(service, self._tokens, self._settings))
        for finding in findings:
            finding.print()
        return findings

    def _settle(self, service: str) -> None:
        variables = VARIABLES[service]
        for variable in variables:
            if variable not in self._tokens and not self._ask(variable) and not self._tokens.keys() & variables:
                return
        while True:
            findings = self._try(service)
            failures = " ".join(finding.detail for finding in findings if finding.status == "fail")
            accepted = any(finding.status == "ok" for finding in findings)
            blamed = [variable for variable in variables if variable in failures]
            was_typed = bool(self._typed.intersection(variables))
            if accepted or not blamed:
                self._save(service)
            self._typed.difference_update(variables)
            self.works[service] = not failures
            self.connected += [service] if accepted and service not in self.connected else []
            # A script's next line is meant for the next question.
            if (was_typed and not sys.stdin.isatty()) or not [name for name in blamed if self._ask_again(name)]:
                return

    def _ask_again(self, variable: str) -> bool:
        if os.environ.get(variable):
            click.echo(f"{variable} comes from the environment, which overrides .env. Correct or unset it there.")
            return False
        return self._ask(variable)

    def _ask(self, variable: str) -> bool:
        """A token that is plainly another service's is kept for that one, and never sent to this."""
        while answer := _read_secret(f"{_QUESTIONS[variable]} (Enter skips)"):
            owners = (n for n, shape in _SHAPES.items() if re.fullmatch(shape, answer) or self._tokens.get(n) == answer)
            owner = next(owners, variable)
            self._tokens[owner] = answer
            self._typed.add(owner)
            if owner == variable:
                return True
            click.echo(f"That is taken as {owner}.")
        return False

    def _save(self, service: str) -> None:
        """One from the environment is saved too, for the next shell, but never over one that is saved."""
        path = self._home.env_file.resolve()
        variables = (*VARIABLES[service], *(["ANTHROPIC_BASE_URL"] if service == MODEL else []))
        with writing(self._home.env_file):
            path.touch(mode=0o600)
            saved = variables_in(path)
            for variable in (name for name in variables if self._tokens.get(name, saved.get(name)) != saved.get(name)):
                if variable in self._typed or not saved.get(variable):
                    set_key(path, variable, self._tokens[variable], quote_mode="never")
                    self.saved.append(variable)
            if path.stat().st_mode & 0o077:
                path.chmod(0o600)


def _read_secret(question: str) -> str:
    """Also when it is pasted with its name or its quotes, as from another .env."""
    while True:
        if sys.stdin.isatty():
            line = click.prompt(question, default="", show_default=False, hide_input=True)
        else:
            click.echo(f"{question}:")
            line = sys.stdin.buffer.readline().decode("utf-8-sig", errors="replace")
        answer = re.sub(r"^(export\s+)?[A-Z_]+_(KEY|TOKEN)\s*=\s*", "", line.strip()).strip("\"'")
        if re.fullmatch(r"[!-~]*", answer):
            return answer
        Finding("token", "fail", "That has a space or a character that no token has, and was not saved.").print()
        if not sys.stdin.isatty():
            raise SaysoError("Give one token a line, and an empty line to skip one.")
