"""Scheduled jobs: turns that nobody watches, under the same gate."""
