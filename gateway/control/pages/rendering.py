"""Templates. Every value is escaped, with its invisible characters shown."""

import time
from typing import Any, Final
from urllib.parse import urlencode

from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup, escape

from gateway.journal.reading import iso
from governance.visible import visible
from governance.wording import duration, listing, shorten

_TONES: Final = {
    "good": ("allow", "read", "succeeded", "approved", "met"),
    "warn": ("ask", "change", "pending", "unmet", "interrupted"),
    "bad": ("deny", "destroy", "secret", "denied", "blocked", "failed", "undelivered"),
    "info": ("unknown", "running", "released", "review"),
}


def render(template: str, **values: Any) -> str:
    return _ENVIRONMENT.get_template(f"{template}.html").render(values)


def url(page: str, **query: Any) -> str:
    """Relative, and all pages are in one folder, so they work under whatever path a proxy gives them."""
    given = {name: value for name, value in query.items() if value}
    return f"{page}?{urlencode(given, errors='replace')}" if given else page


def _shown(value: Any) -> Any:
    return value if isinstance(value, Markup) else "" if value is None else visible(str(value))


def _moment(at: float, style: str = "date") -> Markup:
    """The script rewrites it in the viewer's time zone, or as a countdown."""
    text = time.strftime("%b %d, %H:%M:%S UTC", time.gmtime(at))
    return Markup('<time datetime="{}" data-as="{}">{}</time>').format(iso(at), style, text)


def _counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def _tone(word: str) -> str:
    return next((tone for tone, words in _TONES.items() if word in words), "plain")


_ENVIRONMENT: Final = Environment(
    loader=PackageLoader(__package__),
    autoescape=True,
    finalize=_shown,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
    auto_reload=False,
)
_ENVIRONMENT.globals["url"] = url
_ENVIRONMENT.filters |= {
    "counted": _counted,
    "duration": duration,
    "editable": escape,  # what is sent back must be what was loaded
    "listing": listing,
    "moment": _moment,
    "number": "{:,}".format,
    "output": lambda text: text.replace("\r\n", "\n").expandtabs(),
    "shorten": lambda text, limit: shorten(visible(text[: limit * 5]), limit),
    "tone": _tone,
}
