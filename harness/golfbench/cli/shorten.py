"""golf shorten"""

import functools
import textwrap
from collections.abc import Iterator, Sequence
from concurrent.futures import as_completed
from pathlib import Path

import click

from golfbench.base import settings
from golfbench.base.errors import InputError
from golfbench.base.events import progress
from golfbench.base.text import count
from golfbench.cli import common, output, results
from golfbench.cli.targets import candidate_for
from golfbench.judge.verdict import score
from golfbench.run.parallel import spread
from golfbench.search import engines
from golfbench.store.workspace import Workspace
from golfbench.tools.shorten.descent import SOUND, Step
from golfbench.tools.shorten.shortening import Shortened, salvage, shorten
from golfbench.workflow.judging import Candidate
from golfbench.workflow.status import Histories


@click.command("shorten")
@click.argument("files", nargs=-1, required=True, type=common.FILE)
@output.out_option(folder=True)
@common.budget_option(120)
@common.target_options
@common.scheduler_option
@common.json_option
def command(
    files: tuple[Path, ...],
    out: Path | None,
    budget: float,
    problem: str | None,
    python: str | None,
    scheduler: str | None,
) -> int:
    """Look for shorter sources that still pass. The budget is for each file.

    With several FILES, or a folder of them, -o names a folder.
    """
    workspace = common.open_workspace()
    common.warn_if_unconfined()
    paths, histories = list(common.expand(files, "*.py")), Histories(workspace)
    candidates = [candidate_for(histories, path, problem, python) for path in paths]
    targets = _targets(paths, candidates, out, paths != list(files[:1]))
    if not engines.has_extra("search"):
        common.say('note: the search pass is off; `pip install ".[search]"` adds it')
    rows = {}

    def finish(index: int, outcome: Shortened) -> None:
        if len(paths) > 1 or scheduler:
            for step in outcome.steps:
                _show(step, outcome)
        for verdict in outcome.refuted:
            common.say(f"Taken back: the deep check felled a shorter form at {verdict.call}.")
        before, after = outcome.original.score, outcome.result.score
        steps = [_as_json(step, outcome) for step in outcome.steps]
        more = {"before": before, "saved": before - after, "steps": steps}
        rows[index] = output.deliver(outcome.result, targets[index], **more)
        if outcome.result.verdict.passed:
            common.say(f"        {paths[index]}: {before} → {after}, {before - after} saved")
        else:
            common.say(f"        {paths[index]} must pass before it can be shortened")

    try:
        for index, outcome in _outcomes(workspace, candidates, budget, scheduler):
            finish(index, outcome)
            if outcome.interrupted:
                break
    except KeyboardInterrupt:
        for index, candidate in enumerate(candidates):
            if index not in rows and (kept := salvage(workspace, candidate)):
                finish(index, kept)
    if undone := len(paths) - len(rows):
        common.say(f"Interrupted, with {count(undone, 'file')} not done.")
    common.emit(results=[rows[index] for index in sorted(rows)])
    return 130 if undone else int(any(row["verdict"] != "pass" for row in rows.values()))


def _targets(
    paths: Sequence[Path], candidates: Sequence[Candidate], out: Path | None, several: bool
) -> Sequence[Path | None]:
    if out is None or not (several or out.is_dir()):
        return [out] * len(paths)
    if out.exists() and not out.is_dir():
        raise InputError(f"{out}: with several files, -o must be a folder")
    targets = [out / path.name for path in paths]
    if len(set(targets)) < len(targets):
        targets = [out / f"{candidate.entry}.py" for candidate in candidates]
    if len(set(targets)) < len(targets):
        raise InputError(f"{out}: two of the files would get the same name there")
    return targets


def _outcomes(
    workspace: Workspace, candidates: Sequence[Candidate], budget: float, scheduler: str | None
) -> Iterator[tuple[int, Shortened]]:
    work = functools.partial(shorten, workspace, budget=budget)
    if scheduler:
        with engines.cluster(scheduler) as engine:
            futures = {engine.executor.submit(work, c): at for at, c in enumerate(candidates)}
            yield from ((futures[future], future.result()) for future in as_completed(futures))
    elif len(candidates) > 1:
        yield from progress(spread(work, candidates), "Shortening", len(candidates))
    else:
        live = functools.partial(work, on_step=lambda so_far: _show(so_far.steps[-1], so_far))
        yield 0, live(candidates[0], cores=settings.jobs())


def _as_json(step: Step, outcome: Shortened) -> dict[str, object]:
    unit = outcome.original.facts.unit
    return {
        "saved": score(step.before, unit) - score(step.after, unit),
        "passes": sorted(step.passes),
        "rests_on_cases": outcome.cases_only and not step.passes <= SOUND,
    }


def _show(step: Step, outcome: Shortened) -> None:
    row = _as_json(step, outcome)
    caveat = "; rests on the table's cases alone" if row["rests_on_cases"] else ""
    length = score(step.after, outcome.original.facts.unit)
    head = f"{length:4} (-{row['saved']})  {', '.join(sorted(step.passes))}{caveat}"
    common.show(common.paint(head, bold=True))
    common.show(textwrap.indent(results.diff(step.before, step.after), " " * 8))
