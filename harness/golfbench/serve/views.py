"""Draw the live judge's data with the templates in pages/, which build on the static report's."""

import base64
import functools
import itertools
from pathlib import Path
from typing import Any
from urllib.parse import quote

import jinja2
from markupsafe import Markup

from golfbench.base import difference
from golfbench.base.text import duration
from golfbench.board import pages
from golfbench.board.listing import Span
from golfbench.live.faults import explained
from golfbench.live.languages import PYTHON_ONLY
from golfbench.live.messages import Judged, Picture
from golfbench.serve.wording import LABELS, for_page

_LABELS = "expected ", "got      "  # of the two answers, among a verdict's details
_SHORT = 90  # characters of a line in which each difference is marked
_PARTS = "verdicts", "problem", "entries"
_QUOTING = ("call ", "after ", "at  ", " ", *_LABELS)  # lines with the inputs and answers


def _data_url(picture: Picture) -> str:
    data = base64.b64encode(picture["svg"].encode(errors="backslashreplace"))
    return f"data:image/svg+xml;base64,{data.decode()}"


def in_path(name: str) -> str:
    return quote(name, safe="", errors="surrogateescape")


def fault(error: Exception) -> Markup:
    return part("fault", explained(error))


def _is_advice(line: str) -> bool:
    return "`" in line and not line.startswith(_QUOTING) and "\n" not in line


def _marked(judged: Judged) -> list[Span]:
    """A verdict's details. In two short answers, the characters that the other lacks are marked."""
    lines = [for_page(line) if _is_advice(line) else line for line in judged["details"]]
    short = (line for line in lines if len(line) < _SHORT and judged["verdict"] == "wrong")
    answers = [line for line in short if line.startswith(_LABELS)]
    marked: dict[str, list[Span]] = {}
    if len(answers) == 2 and not any(line.startswith("at  ") for line in lines):
        expected, got = map(str.removeprefix, answers, _LABELS)
        pieces = list(difference.pieces(expected, got, words=False))
        for line, label, own in zip(answers, _LABELS, ("cut", "added"), strict=True):
            kinds = {"same": "", own: "differs"}
            marked[line] = [("", label), *((kinds[k], text) for k, text in pieces if k in kinds)]
    return [span for line in lines for span in (*marked.get(line, [("", line)]), ("", "\n"))][:-1]


def _markdown(text: str) -> Markup:
    from golfbench.board.asked import rendered  # slow to import, and the list needs none

    return rendered(text)


@functools.cache
def templates() -> jinja2.Environment:
    made = pages.environment(Path(__file__).with_name("pages"))
    made.globals.update(data_url=_data_url, in_path=in_path, marked=_marked, choices=_choices)
    made.globals.update(LABELS=LABELS, PYTHON_ONLY=PYTHON_ONLY)
    made.filters.update(for_page=for_page, markdown=_markdown, duration=duration)
    made.auto_reload = False
    return made


def page(template: str, **values: Any) -> str:
    return templates().get_template(template).render(values)


def part(macro: str, *args: Any) -> Markup:
    """A macro from one of the files in pages/parts/."""
    modules = (templates().get_template(f"parts/{name}.html").module for name in _PARTS)
    return Markup(next(getattr(each, macro) for each in modules if hasattr(each, macro))(*args))


def _choices(name: str) -> tuple[str, ...]:
    """What a form's field offers."""
    from golfbench.api.searching import MATCHES
    from golfbench.api.workspaces import CHOICES, READ_AS

    ways = CHOICES["io"]
    some = (each for size in range(len(ways)) for each in itertools.combinations(ways, size + 1))
    io = tuple(map(", ".join, some))
    return {**CHOICES, "io": io, "read_as": READ_AS, "match": tuple(MATCHES)}[name]
