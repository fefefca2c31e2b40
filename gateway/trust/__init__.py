"""Levels that are earned and lost. Each function here is part of one journal transaction."""
