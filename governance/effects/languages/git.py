"""What git's arguments mean where that depends on the files at hand."""

from typing import Final

from governance.effects import disk
from governance.effects.call import Call
from governance.effects.findings import Effect

CATEGORIES: Final = ("discard uncommitted changes",)


def checkout(call: Call) -> None:
    """`git checkout docs` switches to a branch, or else restores a file or folder."""
    if call.has("-b"):
        return
    for word in call.operands:
        if word.literal and disk.exists(word.text, call.scope):
            call.add(Effect.DESTROY, CATEGORIES[0], f"`{word.text}` is a file or folder here, which git may restore.")
