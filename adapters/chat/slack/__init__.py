"""Slack, over Socket Mode."""

from adapters.chat.slack.chat import SlackChat

__all__ = ["SlackChat"]
