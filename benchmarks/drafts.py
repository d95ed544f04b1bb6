"""From a question's cases and readable draft, how near does `shorten` come to our own golf?

Usage: drafts.py HALF [--only NAME...] [--budget SECONDS] [--quiet]
HALF is tuning, held-out, or the full path of a folder of such questions. Each has a `golf`, which a
model wrote without the tool. `shorten` gets only the cases and the draft, with default settings.
The long run of reference.py then says whether its result is wrong.
"""

import argparse
import statistics
import time

import question_set
from common import workspace
from question_set import Question
from reference import Reference, notes_folder

from golfbench import api

LONG_RUN = 30_000  # valid inputs


def shortened(question: Question, budget: float) -> bytes:
    with workspace() as root:
        api.new(question.name, workspace=root, pasted=question.cases, reference=question.draft)
        (root / "draft.py").write_bytes(question.draft)
        (result,) = api.shorten_files([root / "draft.py"], workspace=root, budget=budget)
    assert result.passed, result
    return result.source


def main() -> None:
    parser = argparse.ArgumentParser(usage=__doc__)
    parser.add_argument("half")
    parser.add_argument("--only", nargs="*")
    parser.add_argument("--budget", type=float, default=10)
    parser.add_argument("--quiet", action="store_true", help="Print no source.")
    options = parser.parse_args()
    ratios, wrong = [], 0
    with notes_folder(None) as notes:
        for question in question_set.load(options.half, options.only):
            start = time.monotonic()
            ours = shortened(question, options.budget)
            took = time.monotonic() - start
            found = Reference(question.plain, notes, LONG_RUN).result(ours)
            ratios.append(len(ours) / len(question.golf))
            wrong += found.broken
            sizes = f"draft {len(question.draft)}, golf {len(question.golf)}, ours {len(ours)}"
            print(
                f"{question.name}: {sizes} in {took:.1f} s" + ", WRONG" * found.broken, flush=True
            )
            if not options.quiet:
                print(f"    ours {ours.decode('latin-1')!r}\n    golf {question.golf.decode()!r}")
                print(f"    {found}\n"[:300] * found.broken, end="")
    mean = statistics.fmean(ratios)
    print(f"{len(ratios)} questions: on average {mean:.3f} times our golf; {wrong} wrong")


if __name__ == "__main__":
    main()
