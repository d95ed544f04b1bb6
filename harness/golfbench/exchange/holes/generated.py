"""Give a hole our generator, if the checkout has the hole as the generator was written for it."""

import contextlib
import dataclasses
import json
from collections.abc import Mapping
from typing import Any

from golfbench import generators
from golfbench.base.files import digest, write_atomic
from golfbench.base.text import source_encoding
from golfbench.exchange.holes.checkout import Hole, UnsupportedError
from golfbench.generators.followed import COMMIT, FINGERPRINTS
from golfbench.problem.load import source_of
from golfbench.store import newproblem, problemfile
from golfbench.store.workspace import Workspace

_IMPORT = "from golfbench.generators import generator"
# With any of these keywords, the user has chosen the hole's inputs.
_OWN_INPUTS = {"oracle", "reference", "inputs", "domain", "complete", "io"}


def fingerprint(site: generators.Site) -> str:
    return digest(site.source, json.dumps(site.tests + site.borrowed))[:12]


def unfollowed(hole: Hole) -> str:
    """Why a generated hole gets no generator. Empty if it gets one, or needs none."""
    if not hole.site:
        return ""
    is_known = FINGERPRINTS.get(hole.id) == fingerprint(hole.site)
    if is_known and all(generators.data_from(hole.id, hole.site).values()):
        return ""
    what = "has changed" if hole.id in FINGERPRINTS else "is new"
    return f"the site's generator for it {what} since commit {COMMIT}, which golfbench follows"


def _keyword(hole: Hole) -> dict[str, Any]:
    return {"generator": problemfile.Code(f"generator({problemfile.literal(hole.id)}, __file__)")}


def files(hole: Hole, keywords: Mapping[str, Any]) -> newproblem.Files:
    """Those of a new problem, for any kind of hole."""
    keywords, cases = {**hole.keywords, **keywords}, hole.cases
    if cases and (cause := unfollowed(hole)):
        cases = dataclasses.replace(cases, unfollowed=cause)
    elif hole.site:
        made = newproblem.from_hole(
            hole.title, hole.statement, cases, _keyword(hole) | keywords, _IMPORT
        )
        data = generators.data_from(hole.id, hole.site)
        return made | {generators.DATA_FILE: generators.data_file(data)}
    return newproblem.from_hole(hole.title, hole.statement, cases, keywords)


def was_made(workspace: Workspace, name: str) -> bool:
    """Is this a problem that `golf new --holes` made of a generated hole?"""
    with contextlib.suppress(OSError, ValueError, LookupError, TypeError):
        cases = json.loads((workspace.solutions / name / "cases/hole.json").read_bytes())
        return bool(cases["generated"]) and workspace.has_problem(name)
    return False


def update(workspace: Workspace, hole: Hole) -> None:
    """Add the generator to a hole that `was_made`, or note that the site has left it behind.

    Raises UnsupportedError if there is nothing to do. Call it within `history.writing`.
    """
    path = workspace.problem_file(hole.id)
    source, data_path = source_of(path), path.with_name(generators.DATA_FILE)
    keywords = problemfile.keywords_in(path, source)
    if keywords & _OWN_INPUTS:
        raise UnsupportedError(f"its problem.py gives its own `{min(keywords & _OWN_INPUTS)}`")
    if not hole.site or unfollowed(hole):
        if "generator" in keywords:
            kept = generators.generator(hole.id, path).data
            write_atomic(data_path, generators.data_file(dict(kept), changed=True))
        raise UnsupportedError("it is a problem already")
    data = generators.data_file(generators.data_from(hole.id, hole.site))
    if "generator" in keywords and data_path.exists() and data_path.read_bytes() == data:
        raise UnsupportedError("it is a problem already")
    write_atomic(data_path, data)  # first, since the problem will not load without it
    if "generator" not in keywords:
        source = problemfile.with_keywords(path, source, _keyword(hole))
        source = problemfile.with_import(path, newproblem.without_advice(source), _IMPORT)
        write_atomic(path.resolve(), source.encode(source_encoding(source.encode())))
