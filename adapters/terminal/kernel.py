"""The Linux calls that confine one thread, and with it every process that it starts."""

import ctypes
import errno
import functools
import os
import struct
import sys
from typing import Final

from landlock import FSAccess, plumbing  # type: ignore[import-untyped]

# Short calls that keep the interpreter's lock: giving it up and winning it back costs more than they do.
_libc: Final = ctypes.PyDLL(None, use_errno=True)

_SCOPE_SIGNALS: Final = 1 << 1
_RULE_PATH_BENEATH: Final = 1
_PR_SET_SECCOMP, _SECCOMP_MODE_FILTER = 22, 2
_CAPABILITY_VERSION: Final = 0x20080522
# With CAP_SYS_RAWIO, CAP_SYS_ADMIN or CAP_PERFMON, root reads the gateway's memory in spite of Landlock.
_PRYING_CAPABILITIES: Final = 1 << 17 | 1 << 21 | 1 << 38
# The audit number of each architecture, and its socket, connect and io_uring_setup.
_NETWORK_CALLS: Final = {"x86_64": (0xC000003E, (41, 42, 425)), "aarch64": (0xC00000B7, (198, 203, 425))}


@functools.cache
def landlock_abi() -> int:
    """0 without Landlock."""
    if sys.platform != "linux":
        return 0
    try:
        return _syscall(plumbing.SYSCALL_CREATE_RULESET, None, 0, plumbing.CREATE_RULESET_VERSION)
    except OSError:
        return 0


def can_forbid_sockets() -> bool:
    return os.uname().machine in _NETWORK_CALLS and sys.maxsize > 2**32


class Ruleset:
    """Denies whatever `allow` does not name."""

    def __init__(self, *, scope_signals: bool) -> None:
        abi = landlock_abi()
        self._handled = (FSAccess.TRUNCATE << 1 if abi >= 3 else FSAccess.TRUNCATE if abi == 2 else FSAccess.REFER) - 1
        attributes = struct.pack("QQQ", self._handled, 0, _SCOPE_SIGNALS if scope_signals and abi >= 6 else 0)
        self._fd = _syscall(plumbing.SYSCALL_CREATE_RULESET, attributes, len(attributes), 0)

    def allow(self, fd: int, access: int) -> None:
        rule = struct.pack("=Qi", access & self._handled, fd)
        _syscall(plumbing.SYSCALL_ADD_RULE, self._fd, _RULE_PATH_BENEATH, rule, 0)

    def confine_thread(self) -> None:
        _prctl(plumbing.PR_SET_NO_NEW_PRIVS, 1)
        _syscall(plumbing.SYSCALL_RESTRICT_SELF, self._fd, 0)
        _drop_capabilities()

    def close(self) -> None:
        os.close(self._fd)


def forbid_sockets() -> None:
    """By seccomp, since Landlock would leave UDP and local sockets, such as Docker's, open."""
    architecture, calls = _NETWORK_CALLS[os.uname().machine]
    load, if_equal, if_at_least, finish = 0x20, 0x15, 0x35, 0x06
    allow, refuse, first_x32_call = 0x7FFF0000, 0x50000 | errno.EACCES, 0x40000000
    program = [  # A jump counts the instructions to skip, if true and if false.
        (load, 0, 0, 4),
        (if_equal, 0, len(calls) + 3, architecture),
        (load, 0, 0, 0),
        (if_at_least, len(calls) + 1, 0, first_x32_call),
        *((if_equal, len(calls) - index, 0, call) for index, call in enumerate(calls)),
        (finish, 0, 0, allow),
        (finish, 0, 0, refuse),
    ]
    code = ctypes.create_string_buffer(b"".join(struct.pack("HBBI", *instruction) for instruction in program))
    _prctl(_PR_SET_SECCOMP, _SECCOMP_MODE_FILTER, struct.pack("HP", len(program), ctypes.addressof(code)))


def _drop_capabilities() -> None:
    header = (ctypes.c_uint32 * 2)(_CAPABILITY_VERSION, 0)
    sets = (ctypes.c_uint32 * 6)()  # Effective, permitted and inheritable: their low halves, then their high ones.
    _checked(_libc.capget(header, sets))
    for index in range(6):
        sets[index] &= ~(_PRYING_CAPABILITIES >> index // 3 * 32)
    _checked(_libc.capset(header, sets))


def _syscall(*arguments: int | bytes | None) -> int:
    return _checked(_libc.syscall(*map(_word, arguments)))


def _prctl(option: int, first: int, second: bytes | None = None) -> None:
    _checked(_libc.prctl(*map(_word, (option, first, second, 0, 0))))


def _word(value: int | bytes | None) -> ctypes.c_long | bytes | None:
    return ctypes.c_long(value) if isinstance(value, int) else value


def _checked(result: int) -> int:
    if result < 0:
        raise OSError(ctypes.get_errno(), os.strerror(ctypes.get_errno()))
    return result
