import pytest

from tests.standins.platforms import PLATFORMS


@pytest.fixture(params=PLATFORMS)
def platform(request):
    """Every scenario runs on every platform."""
    return request.param
