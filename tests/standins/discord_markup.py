"""How Discord shows a bot's message: at each position, the first rule of its Markdown that matches wins."""

import re
from datetime import UTC, datetime

from tests.standins.conversation import View

SUPPRESS_EMBEDS = 4
RULES = {
    "fence": r"```(?:[\w+.-]*\n)?\n*(.+?)\n*```",
    "escape": r"\\([^0-9A-Za-z\s])",
    "code": r"(`+)(.*?[^`])\1(?!`)",
    "quote": r"(?<![^\n])> ",
    "opener": r"(?<![^\n]) *(?:>>>|#{1,3}|-#|[-*]|\d+\.) +",
    "masked": r"\[([^\[\]]+)\]\(<?[^\s()]+?>?\)",
    "bracketed": r"<(\w+:/[^ >]+)>",
    "url": r"https?://[^\s<]+",
    "user": r"<@!?(\d+)>",
    "moment": r"<t:(\d+)(?::\w)?>",
    "pill": r"<(?:#|@&|a?:\w+:)\d+>|:[\w+-]+:|@everyone|@here",
    "double": r"(\*\*|__)((?:\\.|[^\\])+?)\1(?![*_])",
    "single": r"([*_])(?=\S)((?:\\.|\*\*|[^\\*])+?)\1(?!\*)",
    "unescapable": r"(~~|\|\|)(.+?)\1",
}
COMPILED = {name: re.compile(pattern, re.DOTALL) for name, pattern in RULES.items()}
PLAIN = re.compile(r"[A-Za-gi-z]+|.", re.DOTALL)


def view_of(body, names):
    """Pings and previews go by the raw content, fenced or not, which is the worse reading of the documentation."""
    content, code = body.get("content") or "", []
    allowed = body.get("allowed_mentions") or {"parse": ["users", "roles", "everyone"]}
    parse = allowed.get("parse", ())
    users = re.findall(r"<@!?(\d+)>", content)
    pinged = {f"discord:{user}" for user in users if "users" in parse or user in allowed.get("users", ())}
    pinged |= set(re.findall(r"@everyone|@here", content) if "everyone" in parse else ())
    pinged |= set(re.findall(r"<@&\d+>", content) if "roles" in parse else ())
    quiet = body.get("flags", 0) & SUPPRESS_EMBEDS
    return View(
        text=_shown(content.strip(), names, code),
        code=tuple(code),
        buttons={
            each["label"]: each["custom_id"] for row in body.get("components") or () for each in row["components"]
        },
        pinged=frozenset(pinged),
        unfurled=() if quiet else tuple(re.findall(RULES["url"], content)),
        raw=body,
    )


def _shown(source, names, code):
    shown, position = [], 0
    while position < len(source):
        matches = ((name, match) for name, rule in COMPILED.items() if (match := rule.match(source, position)))
        name, match = next(matches, None) or ("plain", PLAIN.match(source, position))
        position = match.end()
        match name:
            case "fence":
                code.append(match[1])
                shown.append(match[1])
            case "escape" | "masked" | "bracketed":
                shown.append(match[1])
            case "code":
                shown.append(match[2])
            case "user":
                shown.append(f"@{names.get(match[1], match[1])}")
            case "moment":
                shown.append(f"{datetime.fromtimestamp(int(match[1]), UTC):%Y-%m-%d %H:%M:%S} UTC")
            case "pill" | "opener":
                shown.append("\N{OBJECT REPLACEMENT CHARACTER}")
            case "double" | "single" | "unescapable":
                shown.append(_shown(match[2], names, code))
            case "url" | "plain":
                shown.append(match[0].replace("\u200b", ""))
    return "".join(shown)
