from tests.lending import borrower  # noqa: F401
