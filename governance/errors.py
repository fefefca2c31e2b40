"""The base of every error that a user can act on."""


class SaysoError(Exception):
    """Its message names the cause, and is shown as it is."""
