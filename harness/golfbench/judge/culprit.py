"""Find the one argument that went wrong, in a run that has an answer for each of many."""

import contextlib
import itertools
import time
from collections.abc import Sequence

from golfbench.base.errors import JudgeError
from golfbench.judge.answers import FailedCase
from golfbench.judge.rehearsal import Rehearsal
from golfbench.judge.trial import TrialSetup
from golfbench.judge.verdict import Culprit
from golfbench.problem.case import Case
from golfbench.problem.spec import Spec
from golfbench.rules.codegolf import trimmed

_REAL_SECONDS = 2  # for the search, if each argument needs a process


def culprit(setup: TrialSetup, failure: FailedCase) -> Culprit | None:
    generator = setup.spec.generator
    if not generator or not failure.case or failure.kind in ("timeout", "limit"):
        return None
    args = failure.case.args
    got = failure.got if isinstance(failure.got, str) else ""
    expected = failure.case.expected
    if not _is_the_oracles(setup.spec, failure.case):
        return None
    answers = [*map(generator.answer, args)] if generator.answer else expected.split("\n")
    if not generator.answer and (len(answers) != len(args) or generator.picture):
        whole = "\n".join(args)
        picture = generator.picture(whole) if generator.picture else ""
        return Culprit(None, whole, trimmed(expected), trimmed(got), picture)
    if failure.kind == "error":
        index = _crashes_alone(setup, args)
        found = None if index is None else (index, answers[index], "")
    else:
        found = _first_wrong(answers, generator.between, args, got)
    if found is None:
        return None
    index, wanted, printed = found
    picture = generator.picture(args[index]) if generator.picture else ""
    return Culprit(index, args[index], trimmed(wanted), trimmed(printed), picture)


def _is_the_oracles(spec: Spec, case: Case) -> bool:
    """A case of the user's own need not be one that the oracle answers so."""
    with contextlib.suppress(JudgeError):
        return trimmed(spec.ask_oracle(case.args)) == trimmed(str(case.expected))
    return False


def _first_wrong(
    answers: Sequence[str], between: str, args: Sequence[str], got: str
) -> tuple[int, str, str] | None:
    """The first argument whose answer is not in its place: its index, answer, and what is there."""
    lines = trimmed(got).split("\n") if got.strip() else []
    answered = [index for index, answer in enumerate(answers) if answer]
    gap = [""] * (between.count("\n") - 1)
    blocks = [[*map(str.rstrip, answers[index].split("\n")), *gap] for index in answered]
    surplus = len(lines) - sum(map(len, blocks)) + len(gap)

    def holds(at: int, block: list[str]) -> bool:
        return (lines[at : at + len(block)] + [""] * len(block))[: len(block)] == block

    at, turn = 0, 0
    while turn < len(blocks) and holds(at, blocks[turn]):
        at, turn = at + len(blocks[turn]), turn + 1
    # The arguments since the last right answer, for which nothing should have been printed.
    silent = range(answered[turn - 1] + 1 if turn else 0, [*answered, len(args)][turn])
    if echoed := [index for index in silent if lines[at : at + 1] == [args[index].rstrip()]]:
        return echoed[0], "", lines[at]
    if turn == len(blocks):
        if not lines[at:] or not (silent or blocks):
            return None
        if silent:
            return silent[0], "", lines[at]
        return answered[-1], answers[answered[-1]], "\n".join(lines[at - len(blocks[-1]) :])
    index, size = answered[turn], len(blocks[turn]) - len(gap)
    is_filter = answers[index] == args[index]  # so a later answer cannot be there by chance
    later = blocks[turn + 1 :] if is_filter else blocks[turn + 1 : turn + 2]
    if surplus < 0 and any(holds(at, block) for block in later):
        return index, answers[index], ""
    if holds(at, blocks[turn][:size]):  # the blank line after it is missing, so show what follows
        following = blocks[turn + 1][:1] if blocks[turn + 1 :] else []
        return index, "\n".join(blocks[turn] + following), "\n".join(lines[at : at + size + 1])
    if gap and "" not in blocks[turn][:size] and "" in lines[at + 1 :]:
        size = lines.index("", at + 1) - at
    return index, answers[index], "\n".join(lines[at : at + max(size, 1)])


def _crashes_alone(setup: TrialSetup, args: Sequence[str]) -> int | None:
    """For a program that printed nothing: the first argument that makes it crash, if not all do."""
    if len(args) == 1:
        return 0
    with Rehearsal(setup.limited(min(1, setup.script.limits.seconds))) as rehearsal:
        outcomes = () if rehearsal.broken else rehearsal.start([(each,) for each in args])
        ended = itertools.takewhile(lambda each: each.status in ("ok", "error"), outcomes)
        crashes, end = [], time.monotonic() + _REAL_SECONDS
        for outcome in ended:
            crashes.append(outcome.status == "error")
            if rehearsal.is_real and (len(set(crashes)) == 2 or time.monotonic() > end):
                break
    return crashes.index(True) if len(set(crashes)) == 2 else None
