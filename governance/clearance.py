"""How much of the second wall stands around a command that the gate lets run."""

from enum import StrEnum


class Clearance(StrEnum):
    SEALED = "sealed"
    """As UNASKED, and also without network or credential files: inline code that the reviewer cleared."""
    UNASKED = "unasked"
    """Writes only to the workspace, temp and `terminal.writable`. PostgreSQL sessions are read-only."""
    APPROVED = "approved"
    """Writes anywhere but Sayso's home, and gets `terminal.approved_env`."""
    UNCONFINED = "unconfined"
    """As APPROVED, without Landlock, which would break it. A card says so, and a grant must name the command."""
