import pytest

on_both_databases = pytest.mark.parametrize("journal_database", ["sqlite", "postgres"], indirect=True)
