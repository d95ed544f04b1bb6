"""Our own generators and oracles for the holes of code.golf that make new cases at each submission.

A hole's module is named after its id, and has a `GENERATOR`. If it needs a word list or the like
from the site's source, it also has `read(site)`. `golf new --holes` stores the result beside the
hole's problem.py, as the `data` of `site.json`. That also has `"format": 1`, and `changed`: whether
a later checkout was seen to have another generator for the hole.
"""

import dataclasses
import importlib
import json
import os
from pathlib import Path
from types import ModuleType
from typing import Any

from golfbench.base.errors import JudgeError
from golfbench.generators.followed import COMMIT, FINGERPRINTS
from golfbench.problem.generator import Generator

DATA_FILE = "site.json"
FORMAT = 1


@dataclasses.dataclass(frozen=True)
class Site:
    """What the user's checkout has for one hole."""

    source: str  # its Go file, as text
    words: list[str]  # the site's shared word list
    tests: list[tuple[str, str]]  # its fixed tests: arguments, with their answers
    # Those of any other hole that its Go file names.
    borrowed: list[tuple[str, str]] = dataclasses.field(default_factory=list)


def generator(hole: str, problem_file: str | os.PathLike[str]) -> Generator:
    """The value of `generator` in the problem.py of a hole."""
    path = Path(problem_file).with_name(DATA_FILE)
    if hole not in FINGERPRINTS:
        raise JudgeError(f"{problem_file}: this golfbench has no generator for {hole!r}; upgrade")
    try:
        stored = json.loads(path.read_bytes())
        version, data, changed = stored["format"], stored["data"], stored["changed"]
    except (OSError, ValueError, LookupError, TypeError):
        remedy = "`golf new --holes CHECKOUT` writes it again"
        raise JudgeError(f"{path}: it is missing or damaged; {remedy}") from None
    if version != FORMAT:
        raise JudgeError(f"{path}: format {version!r} needs a newer golfbench")
    caveat = f"the site has changed this hole; this verdict is for its cases as of {COMMIT}"
    own: Generator = _module(hole).GENERATOR
    return dataclasses.replace(own, data=data, caveat=caveat if changed else "")


def data_from(hole: str, site: Site) -> dict[str, Any]:
    read = getattr(_module(hole), "read", None)
    return dict(read(site)) if read else {}


def data_file(data: dict[str, Any], changed: bool = False) -> bytes:
    """The content of `site.json`. `changed` says that a later checkout has another hole."""
    return (
        json.dumps({"format": FORMAT, "changed": changed, "data": data}, indent=1).encode() + b"\n"
    )


def _module(hole: str) -> ModuleType:
    return importlib.import_module(f"{__name__}.{hole.replace('-', '_')}")
