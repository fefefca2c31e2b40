"""The journal's key, kept outside the database, and the two things done with it: chaining and sealing."""

import json
import os
from base64 import b64decode, b64encode
from collections.abc import Sequence
from hashlib import blake2b
from pathlib import Path
from typing import Any, Final

from gateway.journal.database import JournalError
from governance.errors import SaysoError

SEALED: Final = "sealed:"
_KEY_BYTES: Final = 32
_NONCE_BYTES: Final = 12
_canonical = json.JSONEncoder(separators=(",", ":")).encode


class Key:
    def __init__(self, secret: bytes) -> None:
        if len(secret) != _KEY_BYTES:
            raise ValueError("it is not 64 hex digits")
        self._digest = blake2b(key=secret, person=b"digest", digest_size=16)
        self._link = blake2b(key=secret, person=b"link", digest_size=16)
        self._cipher_key = blake2b(key=secret, person=b"seal", digest_size=32).digest()

    @classmethod
    def read(cls, path: Path, *, create: bool) -> "Key":
        if create and not path.exists():
            with open(path, "x", opener=lambda name, flags: os.open(name, flags, 0o600)) as file:
                file.write(os.urandom(_KEY_BYTES).hex() + "\n")
                file.flush()
                os.fsync(file.fileno())
        try:
            return cls(bytes.fromhex(path.read_text()))
        except (OSError, ValueError) as error:
            raise JournalError(
                f"the journal's key {path} cannot be read ({error}); restore it from a backup"
            ) from error

    def digest(self, row: Sequence[Any]) -> str:
        """Of every column of an event or a message, in table order."""
        mac = self._digest.copy()
        mac.update(_canonical(row).encode())
        return mac.hexdigest()

    def link(self, previous: str, seq: int, source: str, at: float, level: str, digest: str) -> str:
        mac = self._link.copy()
        mac.update(f"{previous} {seq} {source} {at!r} {level} {digest}".encode())
        return mac.hexdigest()

    def seal(self, text: str) -> str:
        nonce = os.urandom(_NONCE_BYTES)
        return SEALED + b64encode(nonce + self._cipher().encrypt(nonce, text.encode(), None)).decode()

    def unseal(self, sealed: str) -> str:
        from cryptography.exceptions import InvalidTag

        data = b64decode(sealed.removeprefix(SEALED))
        try:
            return str(self._cipher().decrypt(data[:_NONCE_BYTES], data[_NONCE_BYTES:], None), "utf-8")
        except InvalidTag:
            raise SaysoError("The journal's key does not open this record. Restore the original key.") from None

    def _cipher(self) -> Any:
        from cryptography.hazmat.primitives.ciphers.aead import AESGCM  # few journals ever hold a secret

        return AESGCM(self._cipher_key)
