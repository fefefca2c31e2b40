"""What people type in chat, and what buttons send back."""

import re
from typing import Final, NamedTuple

from governance.proposal import looks_like_id

COMMANDS: Final = {
    "approve": ("[id] [once|session|always]", "Approve a proposal"),
    "deny": ("[id] [reason]", "Deny a proposal"),
    "edit": ("ID COMMAND", "Replace a proposal's command"),
    "pending": ("", "List what is waiting here"),
    "run": ("COMMAND", "Send your own command through the gate"),
    "stop": ("", "Stop the agent and whatever it is running"),
    "new": ("", "Start a fresh session"),
    "status": ("", "Show this channel's level and what is under way"),
    "grants": ("", "List what runs here without asking"),
    "revoke": ("GRANT", "End a grant"),
    "feedback": ("correct|wrong|unneeded|false-alarm", "Rate the agent's last answer"),
    "incident": ("[security] TEXT", "Report harm that the agent did"),
    "help": ("", "List the commands"),
}
SCOPES: Final = ("once", "session", "always")
_ALIASES: Final = {"reject": "deny"}
_WORD: Final = re.compile(r"\s*(/?)([A-Za-z]+)(?:[.!]*\s*\Z|[:,]?\s+)")


class Command(NamedTuple):
    name: str
    text: str = ""


class Ballot(NamedTuple):
    proposal_id: str
    """Empty when it names none."""
    approve: bool
    scope: str = "once"
    reason: str = ""


def parse_command(text: str, *, slashless: bool = False, answers_card: bool = False) -> Command | None:
    """None for ordinary talk.

    `slashless`: the message is addressed to the bot in a place where a slash cannot be typed. A bare word is then a
    command only if the rest fits it, so that "run the tests" and "stop nginx" stay talk.
    """
    match = _WORD.match(text)
    if match is None:
        return None
    word, rest = match[2].lower(), text[match.end() :].strip()
    command = Command(_ALIASES.get(word, word), rest)
    if match[1]:
        return command
    if command.name in ("approve", "deny"):
        return command if (answers_card or slashless) and parse_ballot(command) else None
    usage = COMMANDS[command.name][0] if command.name in COMMANDS else None
    names_an_id = command.name in ("edit", "revoke") and looks_like_id(bare_id(split_word(rest)[0]).partition(".")[0])
    return command if slashless and (names_an_id or usage == rest == "") else None


def parse_ballot(command: Command) -> Ballot | None:
    """None for an approval with anything else in it: "approve if it is safe" is not a yes."""
    first, rest = split_word(command.text)
    proposal_id = bare_id(first) if looks_like_id(bare_id(first)) else ""
    rest = rest if proposal_id else command.text
    if command.name == "deny":
        return Ballot(proposal_id, approve=False, reason=rest)
    scope = rest.lower() or "once"
    return Ballot(proposal_id, approve=True, scope=scope) if scope in SCOPES else None


def split_word(text: str) -> tuple[str, str]:
    first, *rest = text.split(maxsplit=1) or [""]
    return first, "".join(rest)


def bare_id(word: str) -> str:
    return word.strip("`#:,.").lower()


def unfenced(text: str) -> str:
    """People paste a command as code. Left on, the backticks would be a command substitution."""
    if fenced := re.fullmatch(r"```(?:(?:bash|sh|shell)?\n)?(.*?)\n?```", text, re.DOTALL):
        return fenced[1]
    return inline[1] if (inline := re.fullmatch(r"`([^`]+)`", text)) else text


def button_data(action: str, proposal_id: str) -> str:
    return f"{action}:{proposal_id}"


def parse_button(data: str) -> tuple[str, str]:
    action, _, proposal_id = data.partition(":")
    return action, proposal_id
