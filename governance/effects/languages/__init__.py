"""The little languages that commands carry inside their arguments."""
