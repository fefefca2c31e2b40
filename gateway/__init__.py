"""Ties governance and adapters together around the journal."""
