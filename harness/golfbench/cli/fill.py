"""golf fill"""

import contextlib
import re
import time
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from golfbench.base.errors import InputError
from golfbench.base.text import count
from golfbench.cli import common, output, results, targets
from golfbench.judge import tidy
from golfbench.run.cancellation import OutOfTime, until
from golfbench.search.engines import require_extra
from golfbench.tools.fill.shape import Sketch, parse
from golfbench.tools.gate import Gate
from golfbench.workflow.status import EntryStatus, Histories

if TYPE_CHECKING:
    from golfbench.tools.fill.filling import Filler, Found

_RANGE = re.compile(r"\$?(\w+)=(-?\d{1,18})(?:\.\.(-?\d{1,18}))?", re.ASCII)
_MOST_VALUES = 1_000_000
_MISS_SECONDS = 3


@click.command()
@click.argument("file", type=common.FILE)
@output.out_option()
@common.budget_option(600)
@common.target_options
@click.option("--range", "ranges", multiple=True, metavar="K=1..99", help="By default, 0..999.")
@common.json_option
def command(file: Path, out: Path | None, budget: float, **options: Any) -> int:
    """Find the shortest fillings of FILE's holes: ? is an expression, and $K an integer."""
    deadline = time.monotonic() + budget
    workspace = common.open_workspace()
    draft = targets.candidate_for(Histories(workspace), file, options["problem"], options["python"])
    try:
        shape = parse(tidy.forms(draft.data)[0][0], int(draft.entry.python[0]))
    except InputError as error:
        raise InputError(f"{file}: {error}") from None
    ranges = dict(_range(text, shape) for text in options["ranges"])
    require_extra("search")
    from golfbench.tools.fill.filling import Filler

    common.warn_if_unconfined()
    filler = Filler(Gate(workspace, draft), shape, ranges)
    holes = count(len(shape.holes), "hole")
    common.say(f"{shape.fixed} bytes are fixed, around {holes}, in Python {draft.entry.python}.")
    interrupted = _search(filler, deadline)
    status = _conclude(filler, out)
    return 130 if status and interrupted else status


def _range(text: str, shape: Sketch) -> tuple[str, range]:
    match = _RANGE.fullmatch(text.strip())
    if not match or not (span := range(int(match[2]), int(match[3] or match[2]) + 1)):
        raise InputError(f"--range {text}: give a name and a rising range, such as K=1..99")
    if f"${match[1]}" not in shape.holes:
        raise InputError(f"--range {text}: the file has no ${match[1]}")
    if len(span) > _MOST_VALUES:
        raise InputError(f"--range {text}: at most {_MOST_VALUES:,} values")
    return f"${match[1]}", span


def _line(found: "Found") -> str:
    texts = "  ".join(f"{hole} = {text}" for hole, text in found.texts.items())
    return f"{len(found.result.verdict.source):4} bytes  {texts}"


def _search(filler: "Filler", deadline: float) -> bool:
    """Returns whether it was interrupted."""
    start, interrupted = time.monotonic(), False

    def state() -> str:
        lengths = " + ".join(map(str, filler.job.lengths)) if filler.job else ""
        return f"{time.monotonic() - start:.0f} s, trying {lengths} characters"

    filler.on_step = lambda: common.status(state)
    filler.on_found = lambda found: common.status_above(
        f"{_line(found)}  (after {time.monotonic() - start:.1f} s)"
    )
    try:
        with until(deadline):
            filler.run(deadline)
        ending = "Nothing shorter is within reach." if filler.found else "The search is over."
    except OutOfTime:
        ending = "The budget ended."
    except KeyboardInterrupt:
        ending, interrupted = "Interrupted.", True
    for line in (*dict.fromkeys(filler.notes), ending):
        common.status_above(line)
    return interrupted


def _conclude(filler: "Filler", out: Path | None) -> int:
    delivered, misses = [], []
    if filler.found:
        best = filler.found[-1]
        delivered.append(output.deliver(best.result, out, holes=best.texts))
    else:
        common.say("No filling was found. The names in scope were:")
        for hole, names in zip(filler.shape.holes, filler.screen.scopes, strict=False):
            common.say(f"  {hole}: {', '.join(names) or 'none'}")
        with (
            contextlib.suppress(OutOfTime, KeyboardInterrupt),
            until(time.monotonic() + _MISS_SECONDS),
        ):
            for miss in filler.misses():
                misses.append(results.as_json(EntryStatus(miss.result), holes=miss.texts))
                common.say(f"Near miss: {_line(miss).strip()}  ({misses[-1]['message']})")
    fixed, finished = filler.shape.fixed, filler.finished
    common.emit(results=delivered, fixed=fixed, misses=misses, finished=finished)
    return int(not delivered)
