from tests.scenarios.conftest import pass_time  # noqa: F401
