"""The long run that decides whether a source is right on a plain problem.

Usage: reference.py HALF [--notes DIR] [--only NAME]
As a command it checks the half itself: right entries pass, and wrong ones pass the examples and
fail at their witnesses. It shares no code with the judge. Sources run in a child process with
limits on time and memory, but unconfined: give it only the benchmark's own.
"""

import argparse
import ast
import contextlib
import functools
import hashlib
import io
import json
import marshal
import mmap
import os
import random
import resource
import signal
import sys
import tempfile
import time
import warnings
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from types import SimpleNamespace
from typing import Any

import plain_problems
from plain_problems import Args, Plain

SIZE = 300_000
DRAWS = 2000
CHUNK = 250
SECONDS = 5.0  # of CPU for a case, as a problem allows by default
TOTAL_SECONDS = 90  # of CPU for a source, after which it is left undecided
MEMORY = 1 << 30
KINDS = ("pass", "wrong", "error", "timeout", "undecided")

Case = tuple[Args, Any]


@dataclass(frozen=True)
class Result:
    kind: str
    args: Args | None = None  # the first input that failed; None if the source did not load

    @property
    def passed(self) -> bool:
        return self.kind == "pass"

    @property
    def broken(self) -> bool:
        return self.kind not in ("pass", "undecided")


def same(expected: Any, got: Any, tolerance: float) -> bool:
    if expected == got:
        return True
    if isinstance(expected, list | tuple):
        got = list(got) if isinstance(got, Iterator) else got
        if not isinstance(got, list | tuple) or len(got) != len(expected):
            return False
        return all(same(a, b, tolerance) for a, b in zip(expected, got, strict=True))
    if tolerance and isinstance(expected, float) and isinstance(got, int | float | complex):
        return abs(expected - got) <= tolerance * max(1, abs(expected))
    return False


def frozen(value: Any) -> Any:
    return tuple(map(frozen, value)) if isinstance(value, list | tuple | Iterator) else value


def agrees(rule: str, expected: Any, got: Any, tolerance: float) -> bool:
    if rule == "truthy":
        return bool(expected) == bool(got)
    if rule == "unordered":
        many = isinstance(got, list | tuple | set | frozenset | Iterator)
        return many and Counter(map(frozen, expected)) == Counter(map(frozen, got))
    return same(expected, got, tolerance if rule == "float" else 0)


def printed(rule: str, expected: Any, text: str) -> Any:
    """The answer of a function that returned None."""
    text = "\n".join(line.rstrip(" ") for line in text.split("\n")).rstrip("\n")
    if isinstance(expected, str) or (rule == "truthy" and not text):
        return text
    return ast.literal_eval(text)


def functions(source: bytes) -> list[Callable[..., Any]]:
    """Load a source, and give the functions that may be its entry."""
    tree = ast.parse(source)
    for at, node in enumerate(tree.body):
        last = node is tree.body[-1]
        if isinstance(node, ast.Expr) and (last or isinstance(node.value, ast.Lambda)):
            tree.body[at] = ast.Assign([ast.Name("<entry>", ast.Store())], node.value)
    space: dict[str, Any] = {"__name__": "__main__"}
    exec(compile(ast.fix_missing_locations(tree), "entry.py", "exec"), space)
    if callable(space.get("<entry>")):
        return [space["<entry>"]]
    own = [each for each in space.values() if getattr(each, "__globals__", None) is space]
    return list(dict.fromkeys(filter(callable, [space.get("f"), *own[-1:]])))


def pack(cases: Sequence[Case]) -> list[bytes]:
    """Version 2 of marshal shares no objects, so each load gives fresh, separate arguments."""
    return [marshal.dumps(cases[at : at + CHUNK], 2) for at in range(0, len(cases), CHUNK)]


def digest(*parts: object) -> str:
    return hashlib.sha256(repr(parts).encode()).hexdigest()[:20]


class Reference:
    """One problem's table of answers, and what it has said of each source."""

    def __init__(self, plain: Plain, notes: Path, size: int = SIZE) -> None:
        self.plain, self.size = plain, size
        space: dict[str, Any] = {"Problem": SimpleNamespace, "__name__": "problem"}
        exec(plain.problem.replace("from golfbench import Problem\n", ""), space)
        self.problem = space["problem"]
        self.rule: str = getattr(self.problem, "compare", "exact")
        self.tolerance: float = getattr(self.problem, "tolerance", 1e-9)
        assert self.rule in ("exact", "truthy", "float", "unordered"), self.rule
        own: dict[str, Any] = {}
        exec(plain.reference, own)
        self.belongs: Callable[..., bool] = own["belongs"]
        self.inputs: Callable[[random.Random], Iterator[Args]] = own["inputs"]
        self.witnesses = [each.witness for each in plain.wrong]
        parts = Path(__file__).with_name("plain_inputs.py").read_text()
        key = digest(plain.problem, plain.reference, self.witnesses, parts, size, DRAWS)
        notes.mkdir(parents=True, exist_ok=True)
        self.table_file, self.results_file = notes / f"{key}.table", notes / f"{key}.results"
        self.known: dict[str, tuple[str, str, float]] = {}
        self.read_to = 0

    def draws(self, count: int = DRAWS) -> list[Args]:
        """What Hypothesis draws when left to itself."""
        from hypothesis import HealthCheck, Phase, given, seed, settings

        found: list[Args] = []

        @seed(1)
        @settings(
            max_examples=count,
            database=None,
            deadline=None,
            phases=[Phase.generate],
            suppress_health_check=list(HealthCheck),
        )
        @given(self.problem.inputs)
        def collect(args: Args) -> None:
            found.append(args)

        collect()
        return found

    def holds(self, args: Args) -> bool:
        """As `belongs`, for arguments of any shape."""
        try:
            return bool(self.belongs(*args))
        except (TypeError, ValueError, AttributeError, LookupError):
            return False

    def case(self, args: Args) -> Case:
        assert self.belongs(*args), f"{self.plain.name}: {args!r} is outside the strategy"
        return args, self.problem.oracle(*marshal.loads(marshal.dumps(args, 2)))

    def build(self) -> list[bytes]:
        first = [*(args for args, _ in self.problem.examples), *self.witnesses, *self.draws()]
        chosen = {marshal.dumps(args, 2): args for args in first}
        for tried, args in enumerate(self.inputs(random.Random(self.plain.name))):
            chosen.setdefault(marshal.dumps(args, 2), args)
            if len(chosen) == self.size or tried > 20 * self.size:
                break
        ordered = list(chosen.values())
        rest = ordered[len(first) :]
        random.Random(0).shuffle(rest)  # so that most failures come early
        return pack([self.case(args) for args in ordered[: len(first)] + rest])

    @functools.cached_property
    def table(self) -> list[bytes]:
        if not self.table_file.exists():
            draft = self.table_file.with_suffix(f".{os.getpid()}")
            draft.write_bytes(marshal.dumps(self.build()))
            draft.replace(self.table_file)
        return marshal.loads(self.table_file.read_bytes())

    def result(self, source: bytes, seconds: float = SECONDS) -> Result:
        """The long run, unless the notes have it. Another process may be adding to them."""
        with self.results_file.open("a+b") as file:
            file.seek(self.read_to)
            lines = file.read().rpartition(b"\n")[0].splitlines()
        for line in lines:
            self.read_to += len(line) + 1
            key, kind, args, limit = json.loads(line)
            self.known[key] = kind, args, limit
        key = digest(source)
        if key in self.known:
            kind, args, limit = self.known[key]
            if kind != "timeout" or limit >= seconds:
                return Result(kind, ast.literal_eval(args))
        result = self.run(source, self.table, seconds)
        with self.results_file.open("a") as file:
            file.write(json.dumps([key, result.kind, repr(result.args), seconds]) + "\n")
        return result

    def run_on(self, source: bytes, inputs: Sequence[Args]) -> Result:
        return self.run(source, pack([self.case(args) for args in inputs]), SECONDS)

    def run(self, source: bytes, table: list[bytes], seconds: float) -> Result:
        try:
            with warnings.catch_warnings(action="ignore"):
                ast.parse(source)
        except SyntaxError:
            return Result("error")
        first = self._fork(source, table, seconds, 0)
        assert first
        if first.broken and first.args is not None and source.count(b"\n") + source.count(b";"):
            second = self._fork(source, table, seconds, 1)
            if second and not second.broken:
                return second
        return first

    def _fork(self, source: bytes, table: list[bytes], seconds: float, which: int) -> Result | None:
        """Run one of the source's functions; None if it has no second one."""
        place = memoryview(mmap.mmap(-1, 8)).cast("q")
        place[0] = -1
        if not (child := os.fork()):
            kind = "error"
            try:
                kind = self._child(source, table, seconds, which, place)
            finally:
                os._exit(KINDS.index(kind))
        status = os.waitstatus_to_exitcode(os.waitpid(child, 0)[1])
        if status == -signal.SIGINT:
            raise KeyboardInterrupt
        if which and place[0] < 0:
            return None
        kind = "timeout" if status == -signal.SIGPROF else "error"
        kind = KINDS[status] if 0 <= status < len(KINDS) else kind
        if kind in ("pass", "undecided") or place[0] < 0:
            return Result(kind)
        chunk, at = divmod(place[0], CHUNK)
        return Result(kind, marshal.loads(table[chunk])[at][0])

    def _child(
        self, source: bytes, table: list[bytes], seconds: float, which: int, place: memoryview
    ) -> str:
        used = int(Path("/proc/self/statm").read_text().split()[0]) * mmap.PAGESIZE
        resource.setrlimit(resource.RLIMIT_AS, (used + MEMORY, used + MEMORY))
        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
        signal.signal(signal.SIGINT, signal.SIG_DFL)
        signal.signal(signal.SIGPROF, signal.SIG_DFL)
        warnings.simplefilter("ignore")
        sys.stdin, sys.stderr, sys.stdout = io.StringIO(), io.StringIO(), (tape := io.StringIO())
        signal.setitimer(signal.ITIMER_PROF, seconds)
        function = functions(source)[which]
        for chunk in table:
            if time.process_time() > TOTAL_SECONDS:
                return "undecided"
            for args, expected in marshal.loads(chunk):
                place[0] += 1
                signal.setitimer(signal.ITIMER_PROF, seconds)
                start = tape.tell()
                got = function(*args)
                if got is None:
                    got = printed(self.rule, expected, tape.getvalue()[start:])
                if not agrees(self.rule, expected, got, self.tolerance):
                    return "wrong"
        return "pass"


@contextlib.contextmanager
def notes_folder(given: Path | None) -> Iterator[Path]:
    with tempfile.TemporaryDirectory() as scratch:
        yield given or Path(scratch)


def faults(reference: Reference) -> Iterator[str]:
    """What is amiss in a problem's own file."""
    examples = [args for args, _ in reference.problem.examples]
    for source in reference.plain.right:
        if not (result := reference.result(source)).passed:
            yield f"the right entry {source!r} gives {result}"
    for wrong in reference.plain.wrong:
        if not reference.run_on(wrong.source, examples).passed:
            yield f"{wrong.source!r} fails an example"
        if not reference.run_on(wrong.source, [wrong.witness]).broken:
            yield f"{wrong.source!r} passes its witness"


def main() -> None:
    parser = argparse.ArgumentParser()
    parser.add_argument("half", choices=plain_problems.HALVES)
    parser.add_argument("--notes", type=Path)
    parser.add_argument("--only")
    options = parser.parse_args()
    chosen = [
        each for each in plain_problems.load(options.half) if options.only in (None, each.name)
    ]
    count = 0
    with notes_folder(options.notes) as notes:
        for plain in chosen:
            for fault in faults(Reference(plain, notes)):
                print(f"{plain.name}: {fault}", flush=True)
                count += 1
    right, wrong = sum(len(each.right) for each in chosen), sum(len(each.wrong) for each in chosen)
    print(f"{len(chosen)} problems, {right} right entries, {wrong} wrong entries, {count} faults")
    sys.exit(bool(count))


if __name__ == "__main__":
    main()
