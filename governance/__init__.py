"""Decides. No network, database or subprocess; time is an argument."""
