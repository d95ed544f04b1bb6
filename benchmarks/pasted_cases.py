"""How reading pasted cases grows with their size, and how many real blocks are read rightly.

    python benchmarks/pasted_cases.py             time and memory at 1x and 10x
    python benchmarks/pasted_cases.py FOLDER [-v] score each FOLDER/NAME/block.txt

Beside each block, truth.json has "cases", a list of [[arguments...], answer], or "terms".
"""

import json
import math
import re
import sys
import time
import tracemalloc
from collections import Counter
from collections.abc import Callable
from pathlib import Path
from typing import Any

from golfbench.base.errors import InputError
from golfbench.problem.casefiles import Ambiguous, CaseFile, read_cases

FORMS: dict[str, Callable[[int], str]] = {
    "arrows": lambda n: f'[{n}, 2], "ab" -> {n * n}\n',
    "calls": lambda n: f"f({n}, 2) = {n * n}\n",
    "columns": lambda n: f"{n:<8}[{n * n}]  # a remark\n",
    "Markdown table": lambda n: f"| {n} | `{n * n}` |\n",
    "Input/Output": lambda n: f"Input: {n}\nOutput:\n#.#\n.#.\n\n",
    "doctests": lambda n: f">>> f({n})\n{n * n}\n",
    "truthy and falsy": lambda n: f"{'Truthy' if n % 2 else 'Falsy'}:\n[{n}]\n[{n}, 1]\n",
    "terms": lambda n: f"{n * n}, ",
}
USUAL = 200  # cases


def read(data: bytes) -> CaseFile:
    return read_cases(Path("block.txt"), data=data)


def cost(data: bytes) -> tuple[float, int]:
    """The least CPU time of three readings, and the peak memory of one."""
    times = []
    for _ in range(3):
        start = time.process_time()
        read(data)
        times.append(time.process_time() - start)
    tracemalloc.start()
    read(data)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return min(times), peak


def growth() -> None:
    print(f"{'form':18}{USUAL:>8} cases  time at 10x  memory at 10x")
    for name, form in FORMS.items():
        sizes = ("".join(map(form, range(n))).encode() for n in (USUAL, 10 * USUAL))
        (seconds, memory), (more_seconds, more_memory) = map(cost, sizes)
        ratios = f"{more_seconds / seconds:12.1f}x{more_memory / memory:14.1f}x"
        print(f"{name:18}{seconds * 1000:11.0f} ms{ratios}")
    data = b"1, 2 -> 3\n" * 2_000_000
    start = time.process_time()
    try:
        read(data)
    except InputError:
        print(f"20 MB is refused in {(time.process_time() - start) * 1000:.0f} ms")


def autocorrected(text: str) -> str:
    """As a word processor changes what is typed."""
    text = re.sub(r'(?<![^\s(\[{,])"', "\u201c", text).replace('"', "\u201d")
    text = re.sub(r"(?<![^\s(\[{,])'", "\u2018", text).replace("'", "\u2019")
    text = re.sub(r"(?<= )--?>(?= )", "\u2013>", text).replace("...", "\u2026")
    text = re.sub(r"(?<![\w-])-(?=\d)", "\u2212", text)
    text = re.sub(r"(?m)^(input|output|truthy|false?y)\b", lambda word: word[0].title(), text)
    return text.replace("  ", "\xa0 ").replace("\n", "\r\n")


def as_windows_1252(text: str) -> bytes:
    try:
        return text.replace("\n", "\r\n").encode("cp1252")
    except UnicodeEncodeError:
        return text.replace("\n", "\r\n").encode("utf-8-sig")


SAVED: dict[str, Callable[[str], bytes]] = {
    "as pasted": str.encode,
    "Windows-1252": as_windows_1252,
    "UTF-16": lambda text: text.replace("\n", "\r\n").encode("utf-16"),
    "word processor": lambda text: autocorrected(text).encode("utf-8-sig"),
    "tabs for gaps": lambda text: re.sub(r"(?<=[\w\]\"'>]) {3,}(?=\S)", "\t", text).encode(),
}


def same(found: Any, truth: Any, loosely: bool) -> bool:
    """Loosely, a number equals its digits, and a list equals its items as words or lines."""
    if isinstance(found, list) and isinstance(truth, list):
        pairs = zip(found, truth, strict=False)
        return len(found) == len(truth) and all(same(a, b, loosely) for a, b in pairs)
    if isinstance(found, float) and type(truth) in (int, float):
        return math.isclose(found, truth)
    if found == truth or not loosely or isinstance(found, str) == isinstance(truth, str):
        return bool(found == truth) and isinstance(found, bool) == isinstance(truth, bool)
    text, other = (found, truth) if isinstance(found, str) else (truth, found)
    if isinstance(other, list):
        splits = (text.split(), text.split("\n"))
        return any(parts != [text] and same(parts, other, True) for parts in splits)
    return text == str(other)


def same_case(found: list[Any], truth: list[Any], loosely: bool) -> bool:
    (args, answer), (true_args, true_answer) = found, truth
    shapes = [(args, true_args), ([args], true_args), (args, [true_args])]
    has_args = any(same(a, b, loosely) for a, b in shapes[: 3 if loosely else 1])
    return has_args and same(answer, true_answer, loosely)


def verdict(data: bytes, truth: dict[str, Any]) -> tuple[str, str]:
    """`offered` is a question that has the right reading among its choices."""
    try:
        return compared(read(data), truth)
    except Ambiguous as question:
        is_offered = any(compared(each, truth)[0] != "misread" for _, each, _ in question.choices)
        return "offered" if is_offered else "refused", question.question
    except InputError as error:
        return "refused", str(error)


def compared(cases: CaseFile, truth: dict[str, Any]) -> tuple[str, str]:
    """`equivalent` is right but for what Stack Exchange's rules leave to the entry."""
    found = [[list(args), answer] for args, answer in cases.cases]
    wanted = truth.get("cases")
    if not wanted:
        first = found[0][0][0] if found[0][0] and type(found[0][0][0]) is int else 1
        wanted = [[[n], term] for n, term in enumerate(truth["terms"], first)]
    found, wanted = ([*{repr(case): case for case in cases}.values()] for cases in (found, wanted))
    if len(found) != len(wanted):
        return "misread", f"{len(found)} cases for {len(wanted)}, such as {found[0]}"
    for name, loosely in (("misread", True), ("equivalent", False)):
        for ours, theirs in zip(found, wanted, strict=True):
            if not same_case(ours, theirs, loosely):
                return name, f"{ours!r:.90} for {theirs!r:.90}"
    return "right", ""


def score(folder: Path, verbose: bool) -> None:
    plain: dict[Path, str] = {}
    for form, save in SAVED.items():
        counts: Counter[str] = Counter()
        for block in sorted(folder.rglob("block.txt")):
            truth = json.loads(block.with_name("truth.json").read_text(encoding="utf-8"))
            outcome, cause = verdict(save(block.read_text(encoding="utf-8")), truth)
            counts[outcome] += 1
            is_news = outcome != plain.get(block, "right")
            plain.setdefault(block, outcome)
            if verbose and is_news:
                print(f"  {block.parent.name}: {outcome}: {cause:.250}")
        names = ("right", "equivalent", "offered", "refused", "misread")
        print(f"{form:16}" + ", ".join(f"{counts[name]} {name}" for name in names))


if __name__ == "__main__":
    if sys.argv[1:]:
        score(Path(sys.argv[1]), verbose="-v" in sys.argv)
    else:
        growth()
