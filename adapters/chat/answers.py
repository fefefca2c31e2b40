"""Answers that are JSON, but not the platform's."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Final

from adapters.chat.protocol import RetryLater

WRONG_SHAPE: Final = (AttributeError, KeyError, TypeError, ValueError)
"""What the SDKs raise, since they check no answer before they take it apart."""


@contextmanager
def expecting_answer_from(platform: str) -> Iterator[None]:
    try:
        yield
    except WRONG_SHAPE as error:
        raise unreadable_answer(platform) from error


def unreadable_answer(platform: str) -> RetryLater:
    """Worth another try, since a proxy may have answered in the platform's place."""
    return RetryLater(
        f"{platform.title()}'s answer could not be read. If platforms.{platform}.base_url is set, check it."
    )
