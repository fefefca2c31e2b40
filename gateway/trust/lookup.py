"""A channel as it stands now, for commands that must start fast and work where there is no journal."""

from contextlib import closing
from typing import TYPE_CHECKING

from gateway.home import Home
from governance.settings import Level, Settings
from governance.surface import Surface, surface_named

if TYPE_CHECKING:
    from gateway.journal.database import Database


def surface_in_force(home: Home, settings: Settings, channel: str) -> Surface:
    """It creates nothing. A journal that cannot be read is an error, since it may hold a demotion."""
    surface = surface_named(settings, channel)
    database: Database
    if settings.journal.url:
        from gateway.journal.opening import reach

        database = reach(home, settings.journal.url)
    elif home.database.exists():
        from gateway.journal.sqlite import ReadOnlyDatabase

        database = ReadOnlyDatabase(home.database)
    else:
        return surface
    with closing(database):
        if "ceilings" not in database.tables():
            return surface
        row = database.execute("SELECT level FROM ceilings WHERE channel = ?", (surface.name,)).fetchone()
    return surface_named(settings, surface.name, Level(row[0])) if row else surface
