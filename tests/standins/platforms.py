"""Every chat platform's stand-in, for tests that run on all of them."""

import importlib

PLATFORMS = ["telegram", "slack", "discord"]


def standin_for(platform):
    return getattr(importlib.import_module(f"tests.standins.{platform}"), f"{platform.title()}StandIn")()
