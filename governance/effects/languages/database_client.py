"""What database clients share: how they are told which server to reach."""

import re
from urllib.parse import unquote

from governance.effects.call import Call
from governance.effects.findings import Effect
from governance.effects.words import VARIABLE, Word


def check_computed_words(call: Call) -> None:
    """For rules with `computed: any`. `psql "$DATABASE_URL"` is fine, and any other word that may be a flag is not."""
    if call.arguments.loose is None:
        return
    values = {flag.value for flag in call.flags if flag.value and flag.value.inherited}
    for word in call.words:
        whole_variable = word.inherited and VARIABLE.fullmatch(word.text)
        is_value = word in values or (word.inherited and re.match(r"--[\w-]+=|\w", word.start))
        if not (word.literal or whole_variable or is_value):
            reason = f"`{word.text}` is known only at run time, and may be a flag."
            call.add(Effect.UNKNOWN, "unchecked arguments", reason)


def hosts_in(address: str) -> list[str]:
    """Of a URL, or of a connection string with `host=`."""
    authority = re.match(r"[\w+]+://(?:[^/@]*@)?([^/?]*)", address)
    lists = re.findall(r"\bhost(?:addr)?\s*=\s*'?([^\s&']*)", unquote(address))
    if authority:
        lists.append(unquote(authority[1]))
    return [re.sub(r":\d+$", "", host) for hosts in lists for host in hosts.split(",")]


def run_as_subcommand(call: Call) -> None:
    """`clickhouse client …` is `clickhouse-client …`."""
    call.run([Word(f"{call.program}-{call.words[0].text}"), *call.operands])
