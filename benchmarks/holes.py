"""Do our verdicts on a golfer's answers agree with code.golf's rule?

Usage: holes.py CHECKOUT GOLFER
CHECKOUT is the site's source. GOLFER has a folder for each hole, named after it, with .py files.
The peer is a plain, UNCONFINED run of each answer, compared as the site's source says. It reads the
checkout by itself. Holes with generated cases or a judge of their own are counted and left out.
"""

import random
import re
import subprocess
import sys
import time
from collections import Counter
from collections.abc import Callable, Sequence
from pathlib import Path

from common import workspace

from golfbench import api
from golfbench.exchange.holes.checkout import Checkout
from golfbench.run import interpreters

PARAGRAPHS = {"floyd-steinberg-dithering", "hexdump", "minesweeper", "proximity-grid"}
PARAGRAPHS |= {"star-wars-opening-crawl"}


def table(path: Path) -> list[tuple[str, str]]:
    def side(block: str, mark: str) -> str:
        return "\n".join(re.findall(f"(?m)^{mark} ?(.*)", block)).lstrip("\n")

    blocks = path.read_bytes().decode().split("\n\n")
    return [(side(block, "<"), side(block, ">")) for block in blocks]


def runs(checkout: Path, hole: str) -> list[tuple[list[str], str]]:
    answer = checkout / f"config/hole-answers/{hole.replace('√2', 'root-2')}.txt"
    if answer.exists():
        return [([], answer.read_bytes().decode())]
    tests = table(checkout / f"hole/fixed-tests/{hole}.txt")
    random.Random(hole).shuffle(tests)
    parts = (
        [tests, tests[: len(tests) // 2]] if hole not in PARAGRAPHS | {"css-colors"} else [tests]
    )
    between = "\n\n" if hole in PARAGRAPHS else "\n"
    return [([a for a, _ in part], between.join(b for _, b in part if b)) for part in parts]


def plain_run(source: bytes, args: list[str]) -> bytes:
    command = [interpreters.find("3.14").executable, "-u", "-", *args]
    try:
        return subprocess.run(command, input=source, capture_output=True, timeout=5).stdout
    except subprocess.TimeoutExpired:
        return b""


def site_passes(
    checkout: Checkout,
    hole: str,
    source: bytes,
    run: Callable[[bytes, list[str]], bytes] = plain_run,
    cases: Sequence[tuple[list[str], str]] = (),
) -> bool:
    """`cases` stand in for those of the checkout."""
    if hole == "quine":
        return run(source, []) == source
    settings = checkout.settings[hole]

    def items(text: str) -> list[str]:
        text = re.sub(r"[\t\v\f\r ]+(\n|\Z)", "\n", text).rstrip("\n")
        text = text.lower() if settings.get("case-fold") else text
        delimiter = settings.get("multiset-item-delimiter")
        return sorted(text.split(delimiter)) if delimiter else [text]

    outputs = ((run(source, args), answer) for args, answer in cases or runs(checkout.root, hole))
    return all(items(got.decode(errors="replace")) == items(answer) for got, answer in outputs)


def hole_of(checkout: Checkout, file: Path) -> str:
    name = re.sub(r".*\( (.+) \)", r"\1", file.parent.name)  # as in "Pi ( π )"
    return checkout.named(name.replace("'", ""))


def main() -> None:
    checkout, tally = Checkout(Path(sys.argv[1])), Counter[str]()
    with workspace() as root:
        start = time.perf_counter()
        made = api.new_holes(checkout.root, workspace=root)
        seconds = time.perf_counter() - start
        print(f"{len(made.results)} holes in {seconds:.1f} s, {len(made.skipped)} skipped")
        kinds = {each.problem: each.format for each in made.results}
        for file in sorted(Path(sys.argv[2]).glob("*/*.py")):
            try:
                hole = hole_of(checkout, file)
            except api.InputError:
                print(f"no such hole: {file.parent.name}")
                continue
            if kinds[hole] == "generated" or hole in ("crossword", "css-colors-inverse"):
                tally["left out"] += 1
                continue
            ours = api.check(source := file.read_bytes(), root / "solutions" / hole, exact=True)
            agree = ours.passed == site_passes(checkout, hole, source)
            tally[f"{kinds[hole]}: {'agree' if agree else 'DISAGREE'}"] += 1
            tally[f"{kinds[hole]}: we pass"] += ours.passed
            if not agree or not ours.passed:
                note = "" if agree else "DISAGREE "
                print(f"{note}{ours.verdict} {hole}/{file.name}: {ours.message:.150}", flush=True)
    for label, number in sorted(tally.items()):
        print(f"{label}: {number}")


if __name__ == "__main__":
    main()
