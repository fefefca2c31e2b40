"""What a sed or awk program touches besides its input and output."""

from dataclasses import dataclass, field


@dataclass(slots=True)
class Reach:
    reads: list[str] = field(default_factory=list)
    writes: list[str] = field(default_factory=list)
    commands: list[str] = field(default_factory=list)
    """Text that it hands to a shell."""
    variables: list[str] = field(default_factory=list)
    """Environment variables that it reads by name."""
    whole_environment: bool = False
    doubt: str = ""
    """Why the lists above may be incomplete."""
