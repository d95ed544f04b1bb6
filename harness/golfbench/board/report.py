"""The static site: an overview, and a page for each problem."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

from golfbench.base.errors import InputError
from golfbench.base.events import progress
from golfbench.base.files import digest, write_atomic
from golfbench.base.text import duration
from golfbench.board import appendix, grids, plots, records
from golfbench.board.asked import Picture, asked, example, grid_picture
from golfbench.board.comparison import Comparison
from golfbench.board.packed import inside
from golfbench.board.pages import SITE, environment, slug
from golfbench.board.plots import Plot, Series
from golfbench.board.records import RecordStep
from golfbench.judge.verdict import Counterexample
from golfbench.store import evidence
from golfbench.store.workspace import Entry, Workspace
from golfbench.workflow import problems
from golfbench.workflow.ranking import Ranking, by_language, totals

_MARKER = ".golfbench-report"
_MOST_COUNTEREXAMPLES = 30
_COLOURS = 6  # .c1 and on, in style.css
_PAGE_FILE = re.compile(r"index\.html|[0-9a-f]{10}\.svg")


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
    workspace: Workspace,
    tables: Sequence[Ranking],
    out: Path,
    against: Comparison | None = None,
) -> None:
    for name in (_MARKER, ".nojekyll"):
        _put(out / name, "")
    _clear(out / "problems")
    for name in ("style.css", "site.js"):
        _put(out / name, (SITE / name).read_bytes())
    for table in progress(tables, "Writing pages", len(tables)):
        folder = out / "problems" / slug(table.info.name)
        page = environment().get_template("problem.html")
        shown = _page(workspace, table, folder)
        _put(
            folder / "index.html", page.render(shown, inside=inside, against=against, root="../../")
        )
    overview = environment().get_template("index.html")
    text = overview.render(
        tables=tables,
        totals=totals(tables),
        languages=workspace.languages,
        by_language={name: (len(own), totals(own)) for name, own in by_language(tables).items()},
        against=against,
        root="",
    )
    _put(out / "index.html", text)


def _page(workspace: Workspace, table: Ranking, folder: Path) -> dict[str, Any]:
    def url(picture: Picture) -> str:
        _put(folder / (file := f"{digest(picture.svg)[:10]}.svg"), picture.svg)
        return file

    def drawn(case: Counterexample | None) -> Picture | None:
        return (
            grid_picture(case, "A failed case") if case and spec.problem.compare == "grid" else None
        )

    spec = problems.opened(workspace, table.info.name)[0]
    stored = {repr(args): args for args in evidence.hard_inputs(workspace, table.info.name)}
    cases = [spec.case(args) for args in filter(spec.admits, stored.values())]
    shown = [(case, drawn(Counterexample(*case, None))) for case in cases[:_MOST_COUNTEREXAMPLES]]
    histories, entries = records.histories(workspace, table, spec), _entries(table)
    failing = [each.result for each in table.failing]
    return {
        "table": table,
        "it": asked(spec, table.info),
        "appendix": appendix.read(workspace.solutions / table.info.name, url),
        "url": url,
        "panels": grids.panels,
        "keys": entries,
        "languages": workspace.languages,
        "histories": [(each, _record_plot(table, each.steps)) for each in histories],
        "plots_shown": dict(_plots(table, entries)),
        "failing": [(result, drawn(result.verdict.counterexample)) for result in failing],
        "cases": [example(spec, case) for case, picture in shown if not picture],
        "case_pictures": [picture for _, picture in shown if picture],
        "more_cases": len(cases) - len(shown),
    }


def _entries(table: Ranking) -> list[Series]:
    """Each ranked entry as a point of length and time. Empty if none is timed.

    Letters tell them apart. Few colours can be told apart, so of many only the starred get one.
    """
    colours, found = iter(range(1, _COLOURS + 1)), []
    few = sum(bool(row.timing) for row in table.rows) <= _COLOURS
    for place, row in enumerate(table.rows if table.timed else ()):
        entry, length, timing = row.status.result.entry, row.length(table.info.unit), row.timing
        name = f"{_name(table, entry, length)}, {duration(timing.mean) if timing else 'untimed'}"
        colour = next(colours, 0) if timing and (row.unbeaten or few) else 0
        point = (max(length, 1), timing.mean if timing else plots.UNTIMED)  # on log scales
        found.append(Series(name, [point], plots.letters(place), colour, row.unbeaten))
    return found


def _name(table: Ranking, entry: Entry, length: int) -> str:
    language = table.info.languages.title(entry.dialect)
    return f"{entry.name}, {language}: {length:,} {table.info.unit}"


def _plots(table: Ranking, entries: Sequence[Series]) -> Iterator[tuple[str, Plot]]:
    if entries:
        yield "trade", Plot(entries, table.info.unit, "time", "dots")
    lines = []
    for series, row in zip(entries, table.rows, strict=False):
        timing = row.timing
        if curve := timing and [(size, max(seconds, 1e-6)) for size, seconds in timing.curve]:
            lines.append(replace(series, points=curve))
    if lines:
        yield "growth", Plot(lines, "size", "time", "lines")


def _record_plot(table: Ranking, steps: Sequence[RecordStep]) -> Plot | None:
    points = [
        Series(_name(table, step.entry, step.length), [(number, step.length)], str(number), 1)
        for number, step in enumerate(steps, 1)
    ]
    return Plot(points, "record number", table.info.unit, "steps") if len(steps) > 1 else None
