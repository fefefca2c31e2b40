from tests.standins.mariadb import mariadb  # noqa: F401
from tests.standins.postgres import postgres, postgres_server  # noqa: F401
