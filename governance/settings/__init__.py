"""What `config.yaml` says."""

from governance.settings.consistency import Consistency
from governance.settings.levels import Level, Mode
from governance.settings.reader import ConfigError, Reader
from governance.settings.schema import AllowlistEntry, CronJob, Settings

__all__ = ["AllowlistEntry", "ConfigError", "CronJob", "Level", "Mode", "Settings", "parse_settings"]


def parse_settings(text: str, file: str = "config.yaml") -> Settings:
    reader = Reader(file)
    settings = reader.read(text, Settings)
    Consistency(settings, reader).check()
    return settings
