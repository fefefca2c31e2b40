"""Follows shell syntax to every program that it may run."""
