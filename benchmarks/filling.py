"""`golf fill` on some shapes: the shortest filling, and the wall and processor time until it.

A run ends as soon as it is as short as the known filling, or else at the budget.
"""

import argparse
import resource
import signal
import subprocess
import time
from typing import NamedTuple

from common import GOLF, workspace

RECURRENCE = """\
from golfbench import Problem


def term(n):
    terms = {start}
    while len(terms) <= n:
        terms.append(sum(weight * each for weight, each in zip({weights}, terms[::-1])))
    return terms[n]


problem = Problem(oracle=term, domain=[(n,) for n in range(25)])
"""
FIZZ = """\
from golfbench import Problem

problem = Problem(oracle=lambda i: i % 3 // 2 * "Fizz", domain=[(i,) for i in range(100)])
"""
PICK = "*n;print[d,a,b,a,c,n<1,c,a,b,a][s]"


class Task(NamedTuple):
    shape: str
    known: str  # a filling, with a space between holes
    problem: str = ""  # the source of problem.py; by default the numpad knight
    python: str = "3"


TASKS = {
    "fizz": Task('lambda i:?*"Fizz"', "i%3//2", FIZZ),
    "fibonacci": Task(
        "def f(n):\n a,b=0,1\n while n:a,b=?,?;n-=1\n return a",
        "b a+b",
        RECURRENCE.format(start=[0, 1], weights=[1, 1]),
    ),
    "halves": Task(
        'def f(s,n):a=b=c=d=1;exec"a,b=?,?;c,d=?,?;"' + PICK, "b+c 2*a b+d 2*c", python="2"
    ),
    "at-once": Task(
        'def f(s,n):a=b=c=d=1;exec"a,b,c,d=?,?,?,?;"' + PICK, "b+c 2*a 2*a+d 2*c", python="2"
    ),
    "classes": Task(
        "f=lambda s,n:n<1or s-5and f(?,n-1)-~(3<s<7)*f(?,n-1)", "4^-s%15 3+s**s%2", python="2"
    ),
    # These two were written first and set aside: nothing was tuned on them.
    "root-two": Task(
        "def f(n):\n p=q=1\n for _ in[0]*n:p,q=?,?\n return p",
        "p+2*q p+q",
        RECURRENCE.format(start=[1, 3], weights=[2, 1]),
    ),
    "tribonacci": Task(
        "f=lambda n,a=0,b=0,c=1:f(n-1,?,?,?)if n else a",
        "b c a+b+c",
        RECURRENCE.format(start=[0, 0, 1], weights=[1, 1, 1]),
    ),
}


def processor_time() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def measure(name: str, task: Task, budget: float) -> None:
    known = len(task.shape.replace("?", "") + task.known.replace(" ", ""))
    with workspace(*["numpad-knight"] * (not task.problem)) as root:
        if task.problem:
            (root / "solutions/p").mkdir()
            (root / "solutions/p/problem.py").write_text(task.problem)
        (root / "shape.py").write_text(task.shape)
        command = [*GOLF, "fill", "shape.py", "--python", task.python, "--budget", str(budget)]
        start, before, best = time.perf_counter(), processor_time(), "nothing"
        with subprocess.Popen(command, cwd=root, stdout=subprocess.PIPE, text=True) as run:
            for line in run.stdout or ():
                if "(after" in line:
                    best = line.strip()
                    if int(line.split()[0]) <= known:
                        run.send_signal(signal.SIGINT)
        wall, processor = time.perf_counter() - start, processor_time() - before
    print(f"{name:10} known {known}; {best}; {wall:.1f} s, {processor:.1f} CPU s", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("names", nargs="*", help=f"of {', '.join(TASKS)}; by default all")
    parser.add_argument("--budget", type=float, default=300)
    options = parser.parse_args()
    for name in options.names or TASKS:
        measure(name, TASKS[name], options.budget)


if __name__ == "__main__":
    main()
