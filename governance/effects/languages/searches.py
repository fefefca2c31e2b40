"""Recursive searches that name no folder."""

from governance.effects.call import Call


def current_folder(call: Call) -> None:
    call.use("search", ".")


def input_or_current_folder(call: Call) -> None:
    if call.stdin is None or call.stdin_file is not None:
        current_folder(call)
