"""What `config.yaml` says."""

from functools import lru_cache

from governance.settings.consistency import Consistency
from governance.settings.levels import Level, Mode
from governance.settings.reader import Reader
from governance.settings.schema import AllowlistEntry, CronJob, Settings
from governance.settings.syntax import ConfigError

__all__ = ["AllowlistEntry", "ConfigError", "CronJob", "Level", "Mode", "Settings", "parse_settings"]


@lru_cache(maxsize=2)  # an edit reads the file several times, and a reload for another file's sake reads it again
def parse_settings(text: str, file: str = "config.yaml") -> Settings:
    reader = Reader(file)
    settings = reader.read(text, Settings)
    Consistency(settings, reader).check()
    return settings
