"""Find and read links to Try It Online (TIO) and Attempt This Online (ATO)."""

import re

from golfbench.base.errors import InputError
from golfbench.exchange import ato, tio
from golfbench.exchange.permalink import Permalink
from golfbench.run.languages import Language, Languages, default

_LINK = re.compile(
    r"https?://(?:(?:www\.)?tio\.run/?(?:nexus/?[\w-]*|#[\w-]*)(?:#|%23)"
    r"|[\w-]+\.tryitonline\.net/?#|ato\.pxeger\.com/run/?\?(?=[^\s\"<>]{0,200}?\b\d+=))"
    r"[\w@/+=&%-]*",
    re.IGNORECASE | re.ASCII,
)
_ATO = re.compile(r"https?://ato\.pxeger\.com/", re.IGNORECASE)
_TIO = re.compile(r"https?://(?:(?:www\.)?tio\.run|[\w-]+\.tryitonline\.net)[/#]", re.IGNORECASE)
_PYTHON = re.compile(r"python(?:(2)|3|38pr)?(?:-(?:pypy|cython|iron|jython|stackless))?")


def find(text: str) -> list[str]:
    """The links in a text that hold a program. Links to a language's page are left out."""
    return _LINK.findall(text)


def read(url: str) -> Permalink:
    if _ATO.match(url):
        return ato.read(url)
    if _TIO.match(url):
        return tio.read(url)
    raise InputError(
        "that is not a TIO or ATO link, and nothing is fetched: save the post in a file, "
        "and give its address with --source"
    )


def language_of(link: Permalink, languages: Languages) -> tuple[Language | None, str | None]:
    """Its language if that is a known one, and for Python the major version."""
    if match := _PYTHON.fullmatch(link.language):
        return default(), match[1] or "3"
    known = languages.by_name.values()
    return next((e for e in known if link.language in (*e.tio, *e.ato, e.name)), None), None
