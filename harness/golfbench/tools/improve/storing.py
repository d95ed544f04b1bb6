"""The jobs that need the real workspace: find the lengths to beat, and store a gain."""

import contextlib
import dataclasses
import time
from collections.abc import Callable
from dataclasses import dataclass

from golfbench.base.errors import GolfError
from golfbench.judge.verdict import score
from golfbench.store import history, ledger
from golfbench.store.history import Credit
from golfbench.store.ledger import Gain
from golfbench.store.workspace import Entry, Workspace
from golfbench.tools.gate import Gate
from golfbench.tools.improve import starts
from golfbench.tools.improve.starts import TOOL, Start
from golfbench.workflow import problems, ranking, submitting
from golfbench.workflow.judging import Judge
from golfbench.workflow.status import EntryStatus, Histories, accept_in_place
from golfbench.workflow.submitting import Receipt

Publish = Callable[[Workspace], None]  # writes the leaderboard

_ENTRY = "improved"


@dataclass(frozen=True)
class Survey:
    digest: str  # of the problem's files
    bests: dict[tuple[str, str], int]  # the length of the best ranked entry, by Python and unit
    whole: bool = False  # the quick check runs every input, so the check of a gain is short


def survey(home: Workspace, problem: str) -> Survey:
    bests = _bests(home, problem)
    lengths = {key: score(each.result.verdict.source, key[1]) for key, each in bests.items()}
    whole = all(each.result.verdict.whole for each in bests.values())
    return Survey(problems.own_digest(home, problem), lengths, whole)


def _bests(home: Workspace, problem: str) -> dict[tuple[str, str], EntryStatus]:
    """It judges entries from the shortest up, and only until one passes."""
    histories, info = Histories(home), problems.info(home, problem)
    judge, files = Judge(home, recording=False), [*starts.files(histories, problem)]
    bests = {}
    for unit in ("bytes", "chars") if info.both_scores else (info.unit,):
        for *_, start in sorted((each.size(unit), each.entry, each) for each in files):
            if (key := (start.entry.python, unit)) not in bests:
                (result,) = judge.check([dataclasses.replace(start.candidate, draft=False)])
                if (status := EntryStatus(result, histories.of(start.entry))).stands:
                    bests[key] = status
    return bests


def _accept_earlier(home: Workspace, problem: str) -> None:
    """Make versions of the best entries that were added by hand, so that they precede the gain."""
    if problems.info(home, problem).inferred and not history.histories(home, problem):
        ranking.rank(Judge(home), [problem])  # which takes the most readable as the reference
    for status in {each.result.entry: each for each in _bests(home, problem).values()}.values():
        if status.acceptable:
            accept_in_place(home, status)


@dataclass(frozen=True)
class Stored:
    survey: Survey  # afterwards
    refused: bool = False
    gain: Gain | None = None  # None also if an entry as short has turned up meanwhile
    receipt: Receipt | None = None
    published: bool = False  # leaderboard.md has it


def store(home: Workspace, found: Start, origin: bytes, unit: str, publish: Publish) -> Stored:
    """Submit a source as the tool's own entry. No other entry's file is touched.

    It must pass the checks of `submit`, and a hunt aimed at what changed since `origin`.
    """
    problem, python = found.entry.problem, found.entry.python
    judge = Judge(home)
    with history.writing(home):
        _accept_earlier(home, problem)
    gate = Gate(home, found.candidate, like=origin)
    result = gate.final(found.source, time.monotonic(), [(origin, found.source)])
    if result.verdict.passed:
        (result,) = judge.admit([result.candidate], deep=False)
    if not result.verdict.passed:
        return Stored(survey(home, problem), refused=True)
    if not result.info.inferred:
        judge.carry_over(result)
    entry = Entry(problem, _ENTRY + f"-{unit}" * (unit != result.info.unit), python)
    candidate = dataclasses.replace(result.candidate, entry=entry, draft=False)
    result = dataclasses.replace(result, candidate=candidate)
    credit = Credit(TOOL, found.technique or "Shortened", TOOL, follows=found.follows)
    with history.writing(home):
        before, size = survey(home, problem), found.size(unit)
        if size >= (best := before.bests.get((python, unit), 0)):
            return Stored(before)
        gain = Gain(found.id, python, unit, best, size, found.follows)
        ledger.add_gain(home, problem, gain)
        receipt = submitting.submit(home, result, credit)
    if receipt.outcome != "stored":
        return Stored(before, refused=True)
    after = dataclasses.replace(before, bests=before.bests | {(python, unit): size})
    return Stored(after, gain=gain, receipt=receipt, published=_published(home, problem, publish))


def _published(home: Workspace, problem: str, publish: Publish) -> bool:
    """Ranking judges every entry, so it is done now only if the cache has the other verdicts."""
    others = (name for name in home.problems() if name != problem)
    with contextlib.suppress(GolfError):  # of another problem
        if all(Judge(home).knows(name, Histories(home).candidates([name])) for name in others):
            publish(home)
            return True
    return False
