"""The live judge's tasks that show a problem, or make one."""

import dataclasses
import tempfile
from pathlib import Path
from typing import Any

from golfbench import api
from golfbench.api.calls import verb
from golfbench.api.live import encoding
from golfbench.api.live.session import Reply, Session, as_file
from golfbench.api.spans import span
from golfbench.api.workspaces import NewProblem
from golfbench.board import asked, comparison
from golfbench.judge import tidy
from golfbench.problem.spec import Spec
from golfbench.store.workspace import Workspace
from golfbench.workflow import grounds as inferred
from golfbench.workflow import problems
from golfbench.workflow.judging import Judge
from golfbench.workflow.ranking import Ranking, improved, rank
from golfbench.workflow.status import Histories

_PREVIEWED = 100  # cases
_TABLE_ROWS = 200
# The only keywords of `Problem` and `api.new` that a form may set.
_CHOICES = "statement", "rules", "compare", "sequence", "score", "separator", "complete"


@verb
def question(live: Session) -> Reply:
    spec, info = problems.opened(live.home, live.problem)
    return {
        "shown": (asked.asked(spec, info),),
        "table": _search_table(spec),
        "title": info.title,
        "unit": info.unit,
        "python": (info.python or "3")[0],
        "digest": info.digest,
    }


def _search_table(spec: Spec) -> str:
    """The problem as a table for `search`, if it is a few integers to integers. Else empty."""
    if not spec.domain or len(spec.domain) > _TABLE_ROWS or not 0 < len(spec.domain[0]) <= 6:
        return ""
    rows = [(*args, expected) for args, expected in spec.cases(list(spec.domain))]
    if len(set(map(len, rows))) > 1 or not all(isinstance(n, int) for row in rows for n in row):
        return ""
    names = "n" if len(rows[0]) == 2 else "abcdef"[: len(rows[0]) - 1]
    return "\n".join([",".join([*names, "goal"]), *(",".join(f"{n:d}" for n in r) for r in rows)])


@verb
def grounds(live: Session) -> Reply:
    try:
        return {"shown": (inferred.of(live.home, live.problem),)}
    except api.JudgeError:  # the question's panel says what is wrong
        return {"shown": (inferred.Grounds(),)}


def digests(live: Session) -> Reply:
    """Digests of the problem's own files, and of all that it reads ("" if that has changed)."""
    info = problems.known_info(live.home, live.problem)
    return {
        "own": problems.own_digest(live.home, live.problem),
        "whole": info.digest if info else "",
    }


def history(live: Session) -> Reply:
    """The versions, and each entry's file less what an editor added. problem.py may be broken."""
    histories = Histories(live.home)
    versions = [each for entry in histories.entries(live.problem) for each in histories.of(entry)]
    files = {
        str(each.entry): encoding.to_text(each.data if each.exact else tidy.forms(each.data)[0][0])
        for each in histories.candidates([live.problem])
    }
    return {"shown": (sorted(versions, key=lambda each: each.date, reverse=True),), "files": files}


@verb
def ranking(live: Session) -> Reply:
    (table,) = rank(Judge(live.home, recording=False), [live.problem])
    units = ("bytes", "chars") if table.rows else ()
    best = {unit: min(row.length(unit) for row in table.rows) for unit in units}
    return {"shown": (table, _target(live, table)), "best": best}


@verb
def row(live: Session, judge: bool) -> Reply:
    """A row of the list of problems. Without `judge`, it is empty unless the cache can answer."""
    home, name = live.home, live.problem
    if not judge and not Judge(home).knows(name, Histories(home).candidates([name])):
        return {}
    (table,) = rank(Judge(home, recording=False), [name])
    return {
        "title": table.info.title,
        "best": {unit: table.shortest(unit) for unit in table.best},
        "holders": [*dict.fromkeys(each.status.result.entry.name for each in table.best.values())],
        "target": _target(live, table),
        "saved": improved([table]),
        "passing": len(table.rows),
        "failing": len(table.failing),
    }


def _target(live: Session, table: Ranking) -> Reply | None:
    """The rival's length, or else the shortest published one."""
    if live.rival and (gaps := comparison.compare([table], live.rival).gaps):
        return vars(gaps[0]) | {"whose": live.rival.name}
    if not table.info.published:
        return None
    ours = min((row.length("bytes") for row in table.rows), default=None)
    theirs = min(each.bytes for each in table.info.published)
    return {"theirs": theirs, "unit": "bytes", "ours": ours, "whose": "The published record"}


def new(live: Session, name: str, **form: Any) -> Reply:
    return {"problem": _make(live.home, name.strip(), **form).problem}


def preview(_: Session, **form: Any) -> Reply:
    """What `new` would make of the form, with its first cases. Nothing is kept."""
    with tempfile.TemporaryDirectory() as folder:
        (home := Workspace(Path(folder).resolve())).solutions.mkdir()
        form.update(name="preview", reference="")
        try:
            made = _make(home, **form)
        except api.Ambiguous as question:
            return {"shown": (None, question)}
        spec, info = problems.opened(home, made.problem)
        shown = asked.asked(spec, info)
        cases = [asked.example(spec, case) for case in spec.table[:_PREVIEWED]]
        return {
            "shown": (made, shown if shown.grids else dataclasses.replace(shown, examples=cases))
        }


def _make(home: Workspace, name: str, cases: str, whole: bool, **form: Any) -> NewProblem:
    """With `whole`, the text is the output of a problem that has no input."""
    chosen = {key: form[key] for key in _CHOICES if form[key]}
    chosen["read_as"] = form["read_as"].replace(",", " ").lower().split()
    if form["reference"].strip():
        chosen["reference"] = encoding.to_bytes(form["reference"])
    if form["first_index"].strip():
        chosen["first_index"] = span(form["first_index"], "--first-index").start
    with as_file(cases.encode(errors="replace") * whole, "output.txt", "the pasted text") as file:
        chosen |= {"output": file} if whole else {"pasted": cases}
        return api.new(name, workspace=home.root, **chosen)[0]


TASKS = question, grounds, digests, history, ranking, row, new, preview
