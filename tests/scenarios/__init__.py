import pytest

any_platform = pytest.mark.parametrize("platform", ["telegram"])
"""For a scenario in which the platform only carries plain text."""
