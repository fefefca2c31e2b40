import pytest

any_platform = pytest.mark.parametrize("platform", ["telegram"])
"""For a scenario in which the platform only carries plain text."""

sqlite_only = pytest.mark.parametrize("journal_database", [None], ids=["sqlite"])
"""For a scenario about the file itself."""
