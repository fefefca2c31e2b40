"""Every chat platform's stand-in, for tests that run on all of them."""

import importlib
import importlib.util

PLATFORMS = [name for name in ("telegram", "slack", "discord") if importlib.util.find_spec(f"tests.standins.{name}")]


def standin_for(platform):
    return getattr(importlib.import_module(f"tests.standins.{platform}"), f"{platform.title()}StandIn")()
