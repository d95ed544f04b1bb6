"""How often is the quick check wrong? One-edit mutants, beside a plain run of the whole domain.

Usage: mutants.py [COUNT] [--notes FILE]
The plain run shares no code with the judge: it is `python driver.py`, which executes the mutant
and compares every input with a table. With --notes, its findings are kept for the next time.
Entries whose whole domain takes over a minute are left out.
"""

import argparse
import dataclasses
import json
import os
import resource
import subprocess
import tempfile
from collections import Counter
from pathlib import Path

from common import ROOT

from golfbench.judge.check import check
from golfbench.judge.mutants import mutants
from golfbench.run import interpreters
from golfbench.run.parallel import spread
from golfbench.store.workspace import Workspace
from golfbench.workflow import problems

WORKSPACE = Workspace(ROOT)
SHORT_LIMIT = 0.6  # for the first look; a disagreement is settled under the problem's own limit
DRIVER = """\
import json, os, signal, sys, time
source, table = open("mutant").read(), json.load(open(sys.argv[1]))
limit, start = float(sys.argv[2]), time.time()
class Tape(list):
    write = list.append
    def flush(self): pass
def right(function):
    for args, expected in table:
        signal.setitimer(signal.ITIMER_PROF, limit)
        sys.stdout = tape = Tape()
        got = function(*args)
        if got is None:
            got = eval("".join(tape).rstrip(), {})
        if type(got).__name__ not in ("int", "long", "bool", "float", "complex") or got != expected:
            return False
    return True
signal.setitimer(signal.ITIMER_PROF, limit)
space = {"__name__": "__main__"}
head, _, last = source.rpartition("\\n")
exec(head + "\\nfinal=" + last if last.startswith("lambda") else source, space)
names = [name for name in space if callable(space[name])]
os._exit(not right(space[([name for name in ("final", "f") if name in names] or names[-1:])[0]]))
"""


def plain_run(python: str, source: bytes, table: Path, limit: float) -> bool:
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "mutant").write_bytes(source)
        Path(folder, "driver.py").write_text(DRIVER)
        run = subprocess.run(
            [interpreters.find(python).executable, "driver.py", table, str(limit)],
            cwd=folder,
            stdin=subprocess.DEVNULL,
            capture_output=True,
            preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_AS, (1 << 30, 1 << 30)),
        )
    return run.returncode == 0


def compare(job: tuple[str, str, bytes, Path, bool | None]) -> tuple[bool, bool]:
    """Whether the plain run passes it, and whether the quick check does, with nothing stored."""
    problem, python, source, table, right = job
    plan = problems.plan(WORKSPACE, problem)
    usual = plan.spec.problem
    for limit in (SHORT_LIMIT, usual.seconds):
        if right is None or (limit != SHORT_LIMIT and not right):
            right = plain_run(python, source, table, limit)
        plan.spec.problem = dataclasses.replace(usual, seconds=limit)
        passed = check(plan, interpreters.find(python), source).passed
        plan.spec.problem = usual
        if passed == right:
            break
    return right, passed


def is_slow(problem: str, entry) -> bool:
    from golfbench.store import evidence

    source = evidence.source_id(WORKSPACE.read(entry), entry.python)
    means = [each.mean for each in evidence.timings(WORKSPACE, problem) if each.source == source]
    return not means or means[-1] * problems.info(WORKSPACE, problem).size > 60


def main() -> None:
    parser = argparse.ArgumentParser()
    parser.add_argument("count", nargs="?", type=int, default=5000)
    parser.add_argument("--notes", type=Path, default=Path(os.devnull))
    options = parser.parse_args()
    options.notes.touch()
    known = dict(map(json.loads, options.notes.read_text().splitlines()))
    with tempfile.TemporaryDirectory() as folder, options.notes.open("a", buffering=1) as notes:
        queue = []
        for problem in WORKSPACE.problems():
            spec, table = problems.opened(WORKSPACE, problem)[0], Path(folder, problem)
            table.write_text(json.dumps([spec.case(args) for args in spec.domain]))
            for entry in WORKSPACE.entries(problem):
                if is_slow(problem, entry):
                    print(f"left out: {entry}")
                    continue
                for turn, source in enumerate(mutants(WORKSPACE.read(entry))):
                    queue.append((turn, problem, entry.python, source, table))
        chosen = sorted(each[1:] for each in sorted(queue)[: options.count])
        jobs = [(*each, known.get(repr(each[:3]))) for each in chosen]
        tally: Counter[tuple[str, str]] = Counter()
        for index, (right, passed) in spread(compare, jobs):
            problem, python, source = jobs[index][:3]
            notes.write(json.dumps([repr(jobs[index][:3]), right]) + "\n")
            kind = "right" if right else "broken"
            if right != passed:
                kind = "false failure" if right else "false pass"
                print(f"{kind}: {problem} python{python} {source!r}", flush=True)
            tally[problem, kind] += 1
    print(f"{len(jobs):,} mutants")
    for problem in WORKSPACE.problems():
        kinds = ("broken", "right", "false pass", "false failure")
        print(f"{problem}: " + ", ".join(f"{tally[problem, kind]:,} {kind}" for kind in kinds))


if __name__ == "__main__":
    main()
