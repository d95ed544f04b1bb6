"""The static site: an overview, and a page for each problem."""

import re
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

from golfbench.base.errors import InputError
from golfbench.base.events import progress
from golfbench.base.files import digest, write_atomic
from golfbench.board import grids
from golfbench.board.asked import asked
from golfbench.board.comparison import Comparison
from golfbench.board.pages import SITE, environment, slug
from golfbench.board.plots import Plot, Series
from golfbench.judge.verdict import Counterexample, score
from golfbench.problem.spec import Spec
from golfbench.store import evidence, history
from golfbench.store.history import Version
from golfbench.store.workspace import Workspace
from golfbench.workflow import problems
from golfbench.workflow.ranking import Ranking, totals

_MARKER = ".golfbench-report"
_MOST_COUNTEREXAMPLES = 30
_PAGE_FILE = re.compile(r"index\.html|[0-9]+\.py|[0-9a-f]{10}\.svg")


def check_folder(out: Path) -> None:
    """Refuse a folder in which a report would overwrite anything but an earlier report."""
    ours = ("index.html", "problems", "style.css", "site.js")
    if not (out / _MARKER).exists() and (taken := [name for name in ours if (out / name).exists()]):
        raise InputError(f"{out / taken[0]}: it is not part of a report; choose another folder")


def _put(path: Path, data: str | bytes) -> None:
    encoded = data if isinstance(data, bytes) else data.encode("utf-8", "backslashreplace")
    write_atomic(path, encoded, durable=False)


def _clear(pages: Path) -> None:
    """Remove what an earlier report put there."""
    for folder in filter(Path.is_dir, pages.glob("*")):
        for path in folder.iterdir():
            if _PAGE_FILE.fullmatch(path.name):
                path.unlink()
        if not any(folder.iterdir()):
            folder.rmdir()


def write(
    workspace: Workspace, tables: Sequence[Ranking], out: Path, against: Comparison | None = None
) -> None:
    for name in (_MARKER, ".nojekyll"):
        _put(out / name, "")
    _clear(out / "problems")
    for name in ("style.css", "site.js"):
        _put(out / name, (SITE / name).read_bytes())
    for table in progress(tables, "Writing pages", len(tables)):
        folder = out / "problems" / slug(table.info.name)
        for number, row in enumerate(table.rows, 1):
            _put(folder / f"{number}.py", row.status.result.verdict.source)
        page = environment().get_template("problem.html")
        text = page.render(_page(workspace, table, folder), against=against, root="../../")
        _put(folder / "index.html", text)
    overview = environment().get_template("index.html")
    text = overview.render(tables=tables, totals=totals(tables), against=against, root="")
    _put(out / "index.html", text)


def _page(workspace: Workspace, table: Ranking, folder: Path) -> dict[str, Any]:
    name = table.info.name

    def save(drawing: str) -> str:
        """Write an SVG as its own file: shown through <img>, it cannot run scripts."""
        _put(folder / (file := f"{digest(drawing)[:10]}.svg"), drawing)
        return file

    def drawn(example: Counterexample | None) -> str | None:
        return save(grids.svg(panels)) if example and (panels := grids.panels(example)) else None

    spec = problems.opened(workspace, name)[0]
    stored = {repr(args): args for args in evidence.hard_inputs(workspace, name)}
    cases = [spec.case(args) for args in filter(spec.admits, stored.values())]
    records = list(_records(workspace, table, spec))
    failing = [each.result for each in table.failing]
    return {
        "table": table,
        "it": asked(spec, table.info),
        "url": lambda picture: save(picture.svg),
        "records": records,
        "plots_shown": dict(_plots(table, records)),
        "failing": [(result, drawn(result.verdict.counterexample)) for result in failing],
        "cases": cases[:_MOST_COUNTEREXAMPLES],
        "more_cases": max(0, len(cases) - _MOST_COUNTEREXAMPLES),
    }


def _records(
    workspace: Workspace, table: Ranking, spec: Spec
) -> Iterator[tuple[int, Version, bytes]]:
    """Each version that set a record and is not known to be wrong, with the record before it."""
    histories = history.histories(workspace, table.info.name).values()
    failures = evidence.failures(workspace, table.info.name).values()
    disproved = {each.source for each in failures if spec.admits(each.args)}
    disproved |= {each.result.source_id for each in table.failing}
    best: Version | None = None
    for version in sorted((v for each in histories for v in each), key=lambda v: v.date):
        if evidence.source_id(version.source, version.entry.python) in disproved:
            continue
        length = score(version.source, table.info.unit)
        if best is None or length < score(best.source, table.info.unit):
            yield length, version, (best or version).source
            best = version


def _plots(table: Ranking, records: list[tuple[int, Version, bytes]]) -> Iterator[tuple[str, Plot]]:
    unit, dots, lines = table.info.unit, [], []
    for number, row in enumerate(table.rows):
        if row.timing:
            result = row.status.result
            name = f"{result.entry.name}, Python {result.entry.python}"
            dots.append(Series(name, [(result.score, row.timing.mean)], number, row.unbeaten))
            if curve := [(size, max(seconds, 1e-6)) for size, seconds in row.timing.curve]:
                lines.append(Series(name, curve, number))
    if dots:
        yield "trade", Plot(dots, unit, "time", "dots")
    if lines:
        yield "growth", Plot(lines, "size", "time", "lines")
    if len(records) > 1:
        steps = [(number, record[0]) for number, record in enumerate(records, 1)]
        yield "record", Plot([Series("The record", steps, 0)], "record number", unit, "steps")
