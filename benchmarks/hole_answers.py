"""A golfer's answers to code.golf's generated holes: verdicts, the judge's own time, and mutants.

Usage: hole_answers.py verdicts|mutants CHECKOUT GOLFER [HOLE...]
GOLFER has Python files that are named after holes, or are in folders that are.

verdicts  The quick check of each answer, with the cases built. Its peer is a plain, UNCONFINED run
          of the first submission. An answer that fails gets the deep check's rate of failure.
mutants   For each hole, 20 one-edit mutants that compile, of its shortest answer, unpacked. Answers
          that need over 0.3 s are left out, and a run may take 1 s. A mutant that passes the quick
          check meets a long run: the deep check, with 300 submissions.
"""

import contextlib
import itertools
import random
import re
import statistics
import subprocess
import sys
import time
import warnings
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

from common import workspace

from golfbench import api, generators
from golfbench.exchange.holes.checkout import Checkout
from golfbench.generators.followed import FINGERPRINTS
from golfbench.judge.mutants import mutants
from golfbench.run import interpreters

MUTANTS, FAST = 20, 0.3


def answers(checkout: Checkout, golfer: Path) -> Iterator[tuple[str, Path]]:
    for file in sorted(golfer.rglob("*.py")):
        for name in (file.parent.name, file.stem):
            try:
                hole = checkout.named(re.sub(r"[_ ]+", "-", name))
            except api.InputError:
                continue
            if hole in FINGERPRINTS:
                yield hole, file
            break


def plain_seconds(folder: Path, source: bytes) -> float:
    runs = generators.generator(folder.name, folder / "problem.py").runs("quick 0")
    python, start = interpreters.find("3.14").executable, time.perf_counter()
    for args in runs:
        subprocess.run([python, "-u", "-", *args], input=source, capture_output=True, timeout=60)
    return time.perf_counter() - start


def verdicts(found: list[tuple[Path, Path]]) -> None:
    passed, added = 0, []
    for folder, file in found:
        source = file.read_bytes()
        api.check("0", folder)  # builds the cases
        start = time.perf_counter()
        result = api.check(source, folder)
        took = time.perf_counter() - start
        if result.passed:
            passed += 1
            added.append(took - (own := plain_seconds(folder, source)))
            print(f"pass {folder.name}/{file.name}: {took:.2f} s, alone {own:.2f} s", flush=True)
        else:
            result = api.check(source, folder, deep=True)
            print(f"{result.verdict} {folder.name}/{file.name}: {result.message:.400}", flush=True)
    print(f"{passed} of {len(found)} pass")
    if added:
        middle, over = statistics.median(added), sum(each >= 1 for each in added)
        print(f"the check adds {middle:.2f} s at the median, {max(added):.2f} s at most;", end=" ")
        print(f"a second or more for {over}")


def unpacked(file: Path) -> bytes:
    with contextlib.suppress(api.InputError):
        return api.unpack(file).source
    return file.read_bytes()


def compiles(source: bytes) -> bool:
    with contextlib.suppress(SyntaxError, ValueError), warnings.catch_warnings(action="ignore"):
        return bool(compile(source, "mutant", "exec"))
    return False


def mutation(found: list[tuple[Path, Path]]) -> None:
    tally = Counter[str]()
    longest_first = sorted(found, key=lambda each: -len(unpacked(each[1])))
    for folder, file in sorted(dict(longest_first).items()):
        result = api.check(unpacked(file), folder)
        if not result.passed or plain_seconds(folder, result.source) > FAST:
            continue
        if not (long := api.check(result.source, folder, deep=True)).passed:
            print(f"{folder.name}/{file.name} fails the long run: {long.message:.400}", flush=True)
            continue
        every = sorted(set(mutants(result.source)))
        random.Random(folder.name).shuffle(every)
        tally["answers"] += 1
        for mutant in itertools.islice(filter(compiles, every), MUTANTS):
            if not api.check(mutant, folder, exact=True).passed:
                tally["caught"] += 1
            elif (long := api.check(mutant, folder, exact=True, deep=True)).passed:
                tally["sound"] += 1
            else:
                tally["leaked"] += 1
                print(f"LEAK {folder.name}/{file.name}: {long.message:.300}", flush=True)
    refuted = tally["caught"] + tally["leaked"]
    print(f"{tally['answers']} answers: {refuted:,} refuted mutants, of which", end=" ")
    print(f"{tally['leaked']} pass the quick check; {tally['sound']} are not refuted")


def main() -> None:
    checkout, chosen = Checkout(Path(sys.argv[2])), sys.argv[4:]
    given = [each for each in answers(checkout, Path(sys.argv[3])) if each[0] in (chosen or each)]
    limit = {"seconds": 1} if sys.argv[1] == "mutants" else {}
    with workspace() as root:
        api.new_holes(checkout.root, list(dict(given)), workspace=root, **limit)
        found = [(root / "solutions" / hole, file) for hole, file in given]
        {"verdicts": verdicts, "mutants": mutation}[sys.argv[1]](found)


if __name__ == "__main__":
    main()
