"""The templates, style and script from which pages are made."""

import functools
import json
import re
from pathlib import Path

import jinja2

from golfbench.base import values
from golfbench.base.files import digest
from golfbench.base.text import amounts, count, visible
from golfbench.board import listing, plots
from golfbench.workflow.ranking import STAR, improved

SITE = Path(__file__).with_name("site")


def slug(name: str) -> str:
    """A name that is safe in a URL and on any file system, and differs for each problem."""
    plain = re.sub(r"[^a-z0-9_-]+", "-", name.lower())
    return plain if plain == name else f"{plain}-{digest(name)[:6]}"


@functools.cache
def environment(*more_folders: Path) -> jinja2.Environment:
    """It escapes all text. A template in `more_folders` hides one of the same name in `SITE`."""
    made = jinja2.Environment(
        loader=jinja2.FileSystemLoader([*more_folders, SITE]),
        autoescape=True,
        trim_blocks=True,
        lstrip_blocks=True,
        undefined=jinja2.StrictUndefined,
    )
    made.filters.update(slug=slug, visible=visible, json=json.dumps, show=values.show)
    made.globals.update(listing=listing, plots=plots, show_call=values.show_call, count=count)
    made.globals.update(amounts=amounts, improved=improved, STAR=STAR)
    return made
