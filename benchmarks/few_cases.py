"""How good is the verdict from a question's few cases and its readable draft?

Usage: few_cases.py WHAT HALF [--only NAME...] [--rules NAME] [--quiet] [--budget SECONDS]
                              [--jobs N] [--notes DIR]
HALF is tuning, held-out, or the full path of a folder of such questions. WHAT is one of:
    check    wrong entries that pass, right ones that differ, and the rulings that settle those
    submit   the same wrong entries, submitted over the draft where no reference is named
    shorten  results that the long run of reference.py refutes, and lengths beside a full oracle
    watch    the wait for a wrong edit, beside the same with an oracle
"""

import argparse
import functools
import statistics
import time
from collections import Counter
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path
from typing import Any

import plain_problems
import question_set
import watch_speed
from common import workspace
from question_set import Question
from reference import Reference, notes_folder

from golfbench import api
from golfbench.base.values import typed_arguments

MOST_RULINGS = 3
LONG_RUN = 30_000  # valid inputs
Tally = tuple[Counter[str], list[str]]


def make(root: Path, question: Question, options: Any, draft: bool = True) -> Any:
    reference = question.draft if draft else None
    keywords = {"pasted": question.cases, "reference": reference, "rules": options.rules}
    return api.new(question.name, workspace=root, **keywords)[0]


def saved(root: Path, source: bytes) -> list[Path]:
    (root / "entry.py").write_bytes(source)
    return [root / "entry.py"]


def check(options: Any, question: Question) -> Tally:
    tally, lines = Counter[str](), []
    belongs = Reference(question.plain, options.notes).holds

    def judge(root: Path, source: bytes) -> Any:
        return api.check_files(saved(root, source), workspace=root, record=False)[0]

    with workspace() as root:
        start = time.perf_counter()
        made = make(root, question, options)
        tally["ms"] = round(1000 * (time.perf_counter() - start))
        lines += [*made.inputs, f"{made.tried}, in {tally['ms']} ms"]
        for wrong in question.plain.wrong:
            result = judge(root, wrong.source)
            tally.update(["wrong", "caught"] if not result.passed else ["wrong"])
            if result.passed:
                lines.append(f"MISSED {wrong.source.decode()} at {wrong.witness!r:.200}")
            elif result.disputed and not belongs(result.disputed[0]):
                tally["caught on an invalid input"] += 1
        first = {source: judge(root, source) for source in question.plain.right}
        for source, result in first.items():
            tally.update(["right", f"right: {result.verdict}"])
            for _ in range(MOST_RULINGS):
                if not (result := judge(root, source)).disputed:
                    break
                args, _ = result.disputed
                edited = api.edit(question.name, workspace=root, invalid=typed_arguments(args))
                valid = ", which is valid" * belongs(args)
                lines.append(f"ALARM {source.decode()}: {result.message}{valid} {edited.changes}")
                tally["rulings"] += 1
            tally["unsettled"] += not judge(root, source).passed
        for wrong in question.plain.wrong if tally["rulings"] else ():
            tally["wrong after rulings"] += 1
            tally["caught after rulings"] += not judge(root, wrong.source).passed
    return tally, lines


def submit(options: Any, question: Question) -> Tally:
    tally, lines = Counter[str](), []
    for wrong in question.plain.wrong:
        with workspace() as root:
            make(root, question, options, draft=False)
            for source in (question.draft, wrong.source):
                (result,) = api.submit(saved(root, source), workspace=root, author="a")
                assert source == wrong.source or result.outcome == "stored"
            tally.update(["wrong", result.outcome])
            lines += [f"STORED {wrong.source.decode()}"] * (result.outcome != "refused")
    return tally, lines


def shorten(options: Any, question: Question) -> Tally:
    long_run, results = Reference(question.plain, options.notes, LONG_RUN), []
    for with_oracle in (False, True):
        with workspace() as root:
            if with_oracle:
                plain_problems.install([question.plain], root, options.rules)
            else:
                make(root, question, options, draft=False)
            files = saved(root, question.draft)
            results += api.shorten_files(files, workspace=root, budget=options.budget, pack=False)
    ours, theirs = (each.source for each in results)
    found = long_run.result(ours)
    tally = Counter(results=1, broken=found.broken, bytes=len(ours))
    tally["bytes with an oracle"] = len(theirs)
    tally["broken with an oracle"] = long_run.result(theirs).broken
    line = f"{len(ours)} against {len(theirs)}: {ours.decode()!r}"
    return tally, [line, *[f"BROKEN: {found}"[:300]] * found.broken]


def watch(options: Any, question: Question) -> Tally:
    wrong, waits = [each.source.decode() for each in question.plain.wrong], []
    for with_oracle in (False, True):
        with workspace() as root:
            if with_oracle:
                plain_problems.install([question.plain], root, options.rules)
            else:
                make(root, question, options)
            waits.append(watch_speed.waits(root, "3", question.draft.decode(), wrong))
    ours, theirs = (round(1000 * each["wrong"]) for each in waits)
    return Counter({"ms": ours, "ms with an oracle": theirs}), [f"{ours} ms against {theirs}"]


MEASURES: dict[str, Callable[[Any, Question], Tally]] = {
    each.__name__: each for each in (check, submit, shorten, watch)
}


def main() -> None:
    parser = argparse.ArgumentParser(usage=__doc__)
    parser.add_argument("what", choices=MEASURES)
    parser.add_argument("half")
    parser.add_argument("--only", nargs="*")
    parser.add_argument("--rules")
    parser.add_argument("--notes", type=Path)
    parser.add_argument("--budget", type=float, default=10)
    parser.add_argument("--jobs", type=int, default=1)
    parser.add_argument("--quiet", action="store_true")
    options = parser.parse_args()
    questions, total = question_set.load(options.half, options.only), Counter[str]()
    work, times = functools.partial(MEASURES[options.what], options), dict[str, list[int]]()
    with notes_folder(options.notes) as options.notes, ProcessPoolExecutor(options.jobs) as pool:
        results = (pool.map if options.jobs > 1 else map)(work, questions)
        for question, (tally, lines) in zip(questions, results, strict=True):
            for name in [each for each in tally if each.startswith("ms")]:
                times.setdefault(name, []).append(tally.pop(name))
            total.update(tally)
            if not options.quiet:
                print("\n    ".join([question.name, *lines]), flush=True)
    print(f"{len(questions)} questions; " + "; ".join(f"{k}: {v:,}" for k, v in total.items()))
    for name, each in times.items():
        print(f"{name}: median {statistics.median(each):,.0f}, worst {max(each):,}")


if __name__ == "__main__":
    main()
