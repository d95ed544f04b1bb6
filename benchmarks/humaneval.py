"""How many broken mutants do a few cases and a draft catch, on HumanEval+?

Usage: humaneval.py CHECKOUT HALF [--jobs N] [--quiet] [--shorten SECONDS] [--only NUMBER...]
CHECKOUT is evalplus/humanevalplus_release. Even tasks are for tuning, and odd ones are held out.
A task's base inputs are the cases, and its solution is the draft. A mutant is one edit of that
which fits the cases and which the task's further inputs refute. With --shorten, the draft is
shortened instead, and those inputs judge the result. Tasks and mutants run here unconfined.
"""

import argparse
import ast
import copy
import functools
import gzip
import json
import math
import multiprocessing
import os
import resource
import signal
import warnings
from collections import Counter
from collections.abc import Callable, Iterator
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path
from typing import Any

from common import workspace

from golfbench import api
from golfbench.base.errors import JudgeError
from golfbench.judge.mutants import mutants

MOST_MUTANTS, MOST_TRIED = 6, 400  # of each task
SECONDS = 2  # of CPU, for one input
Tally = tuple[Counter[str], list[str]]


def tasks(checkout: Path, half: str) -> Iterator[dict[str, Any]]:
    with gzip.open(checkout / "HumanEvalPlus-NoExtreme.jsonl.gz") as lines:
        for task in map(json.loads, lines):
            task["number"] = int(task["task_id"].partition("/")[2])
            if task["number"] % 2 == (half == "held-out"):
                yield task


def draft_of(task: dict[str, Any]) -> bytes:
    """Without docstrings and annotations, which no mutant should be spent on."""
    tree = ast.parse(task["prompt"] + task["canonical_solution"])
    for node in ast.walk(tree):
        if isinstance(node, ast.FunctionDef):
            strings = [e for e in node.body if isinstance(getattr(e, "value", 0), ast.Constant)]
            body = [e for e in node.body if not (e in strings and isinstance(e, ast.Expr))]
            node.body, node.returns = body, None
        elif isinstance(node, ast.arg):
            node.annotation = None
    tree.body = [each for each in tree.body if getattr(each, "module", "") != "typing"]
    return ast.unparse(tree).encode()


def apart(work: Callable[[], Any]) -> Any:
    """Its result, from a child process. None if it raises or runs too long."""
    ours, theirs = multiprocessing.Pipe(duplex=False)
    if not (child := os.fork()):
        try:
            os.dup2(os.open(os.devnull, os.O_WRONLY), 1)
            resource.setrlimit(resource.RLIMIT_AS, (3 << 30, 3 << 30))
            warnings.simplefilter("ignore")
            theirs.send(work())
        finally:
            os._exit(0)
    theirs.close()
    try:
        return ours.recv()
    except EOFError:
        return None
    finally:
        os.waitpid(child, 0)


def answers(source: bytes, name: str, inputs: list[Any], seconds: float) -> Iterator[Any]:
    tree, space = ast.parse(source), {"__name__": "task"}
    signal.setitimer(signal.ITIMER_PROF, SECONDS)
    if isinstance(tree.body[-1], ast.Expr):
        tree.body[-1] = ast.Assign([ast.Name(name, ast.Store())], tree.body[-1].value)
    exec(compile(ast.fix_missing_locations(tree), "task", "exec"), space)
    own = [each for each in space.values() if getattr(each, "__globals__", None) is space]
    function = space.get(name) or space.get("f") or own[-1]
    for args in inputs:
        signal.setitimer(signal.ITIMER_PROF, seconds)
        yield listed(function(*copy.deepcopy(args)))
    signal.setitimer(signal.ITIMER_PROF, 0)


def listed(value: Any) -> Any:
    many = isinstance(value, list | tuple | range | Iterator)
    return [listed(each) for each in value] if many else value


def same(expected: Any, got: Any) -> bool:
    if isinstance(expected, list):
        return isinstance(got, list) and len(got) == len(expected) and all(map(same, expected, got))
    if isinstance(expected, float) and isinstance(got, int | float):
        return expected == got or math.isclose(expected, got, rel_tol=1e-6, abs_tol=1e-6)
    return bool(expected == got)


class Task:
    def __init__(self, task: dict[str, Any]) -> None:
        self.draft, self.name = draft_of(task), task["entry_point"]
        self.inputs = {each: task[f"{each}_input"] for each in ("base", "plus")}
        self.expected = {
            each: apart(lambda inputs=inputs: [*answers(self.draft, self.name, inputs, SECONDS)])
            for each, inputs in self.inputs.items()
        }

    def witness(self, source: bytes, which: str, seconds: float = SECONDS) -> str | None:
        """An input that refutes it, or "" if none does. None if it runs too long."""

        def look() -> str:
            got = answers(source, self.name, self.inputs[which], seconds)
            for args, expected in zip(self.inputs[which], self.expected[which], strict=True):
                try:
                    if not same(expected, next(got)):
                        return repr(args)
                except Exception:
                    return repr(args)
            return ""

        return apart(look)

    def broken_mutants(self) -> Iterator[tuple[bytes, str]]:
        for source in mutants(self.draft)[:MOST_TRIED]:
            try:
                with warnings.catch_warnings(action="ignore"):
                    ast.parse(source)
            except SyntaxError:
                continue
            if self.witness(source, "base", 0.1) == "" and (found := self.witness(source, "plus")):
                yield source, found

    def install(self, root: Path, which: str, keyword: str) -> None:
        pairs = zip(self.inputs[which], self.expected[which], strict=True)
        cases = [(tuple(args), expected) for args, expected in pairs]
        floats = any(isinstance(each, float) for each in flat(self.expected[which]))
        keywords = 'compare="float", tolerance=1e-6, ' * floats + keyword
        (folder := root / "solutions/task").mkdir()
        (folder / "reference.py").write_bytes(self.draft)
        head = "from math import inf, nan\nfrom golfbench import Problem\n"
        (folder / "problem.py").write_text(
            f"{head}problem = Problem({keywords}, examples={cases!r})"
        )


def flat(value: Any) -> list[Any]:
    return [x for each in value for x in flat(each)] if isinstance(value, list) else [value]


def shortened(task: Task, seconds: float, which: str, keyword: str) -> bytes:
    with workspace() as root:
        task.install(root, which, keyword)
        (file := root / "entry.py").write_bytes(task.draft)
        return api.shorten_files([file], workspace=root, budget=seconds, pack=False)[0].source


def shortening(options: Any, task: Task, number: int) -> Tally:
    """Every fourth task of a half is also shortened with all of its further inputs as the cases."""
    source = shortened(task, options.shorten, "base", "complete=False")
    found = task.witness(source, "plus")
    tally = Counter({"results": 1, "wrong": bool(found), "too slow": found is None})
    if number % 8 < 2:
        fitted = shortened(task, options.shorten, "plus", "complete=True")
        tally.update({"compared": 1, "bytes": len(source), "bytes with all inputs": len(fitted)})
    return tally, [f"WRONG {source.decode()!r} at {found:.200}"] if found else []


def measure(options: Any, data: dict[str, Any]) -> Tally:
    task, tally, lines = Task(data), Counter[str](), list[str]()
    if None in task.expected.values():
        return Counter(["tasks left out, as too slow"]), []
    if options.shorten:
        return shortening(options, task, data["number"])
    with workspace() as root:
        task.install(root, "base", 'reference="reference.py"')
        file = root / "entry.py"
        lines += api.edit("task", workspace=root).inputs
        for _, (source, found) in zip(range(MOST_MUTANTS), task.broken_mutants(), strict=False):
            file.write_bytes(source)
            (result,) = api.check_files([file], workspace=root, record=False)
            tally.update(mutants=1, caught=not result.passed)
            changed = set(source.splitlines()) - set(task.draft.splitlines())
            lines += [
                f"MISSED {b' '.join(changed).decode().strip()} at {found:.100}"
            ] * result.passed
    return tally, lines if tally["mutants"] > tally["caught"] else []


def attempt(options: Any, data: dict[str, Any]) -> Tally:
    try:
        return measure(options, data)
    except JudgeError as error:  # such as a draft that draws on chance
        return Counter(["tasks refused"]), [str(error)]


def main() -> None:
    parser = argparse.ArgumentParser(usage=__doc__)
    parser.add_argument("checkout", type=Path)
    parser.add_argument("half", choices=("tuning", "held-out"))
    parser.add_argument("--jobs", type=int, default=1)
    parser.add_argument("--shorten", type=float)
    parser.add_argument("--only", type=int, nargs="*")
    parser.add_argument("--quiet", action="store_true")
    options, total = parser.parse_args(), Counter[str]()
    chosen = [*tasks(options.checkout, options.half)]
    chosen = [each for each in chosen if not options.only or each["number"] in options.only]
    with ProcessPoolExecutor(options.jobs) as pool:
        results = pool.map(functools.partial(attempt, options), chosen)
        for task, (tally, lines) in zip(chosen, results, strict=True):
            total.update(tally)
            if lines and not options.quiet:
                print(
                    "\n    ".join([f"{task['number']} {task['entry_point']}", *lines]), flush=True
                )
    print(f"{len(chosen)} tasks; " + "; ".join(f"{k}: {v:,}" for k, v in total.items()))


if __name__ == "__main__":
    main()
