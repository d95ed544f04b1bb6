"""Does `golf shorten` always leave a passing result, on a busy machine and when interrupted?

Usage: shorten_stress.py [RUNS [LOOPS]]
LOOPS endless loops keep the machine busy: by default, one for each core.
Each run has a random question of the tuning half and a random budget. Half have only the cases, and
half an oracle. Half get Ctrl-C or SIGTERM at a random moment, once the draft has been judged.
"""

import contextlib
import os
import random
import signal
import subprocess
import sys
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import plain_problems
import question_set
from common import GOLF, results, workspace

QUESTIONS = question_set.load("tuning")


def has_a_verdict(root: Path) -> bool:
    with contextlib.suppress(OSError):
        cached = (each.read_bytes()[24:60] for each in root.glob(".golf/cache/[!.]*"))
        return any(each.startswith(b'\n["{') for each in cached)
    return False


def run(seed: int) -> tuple[str, float]:
    """How it ended, and the seconds that it took to end after a signal."""
    chance = random.Random(seed)
    question, budget = chance.choice(QUESTIONS), 0.02 * 150 ** chance.random()
    stop = chance.choice((None, None, signal.SIGINT, signal.SIGTERM))
    with workspace() as root:
        if seed % 2:
            plain_problems.install([question.plain], root)
        else:
            (root / "cases.txt").write_text(question.cases)
            results(root, "new", question.name, "--cases", "cases.txt")
        (root / "draft.py").write_bytes(question.draft)
        command = [*GOLF, "shorten", "draft.py", "-o", "out.py", "--budget", f"{budget:.3f}"]
        pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT, "text": True}
        with subprocess.Popen(command, cwd=root, **pipes) as process:
            while stop and process.poll() is None and not has_a_verdict(root):
                time.sleep(0.02)
            if stop:
                time.sleep(0.1 + chance.random() * (budget + 1))
                process.send_signal(stop)
            sent, said = time.monotonic(), process.communicate()[0]
            wait = time.monotonic() - sent if stop else 0
        if "internal error" in said or "Traceback" in said:
            outcome = "internal error"
        elif not (root / "out.py").exists():
            outcome = "nothing written"
        else:
            outcome = results(root, "check", "out.py", "--exact")[0]["verdict"]
    if outcome != "pass" or wait > 2:
        print(f"{seed} {question.name} {budget:.3f} {stop}: {outcome}, {wait:.1f} s\n{said[-300:]}")
    return outcome, wait


def main() -> None:
    runs = int(sys.argv[1]) if sys.argv[1:] else 200
    loops = int(sys.argv[2]) if sys.argv[2:] else os.cpu_count() or 1
    signal.signal(signal.SIGINT, signal.default_int_handler)  # a background job ignores it
    with contextlib.ExitStack() as stack, ThreadPoolExecutor(2) as pool:
        for _ in range(loops):
            busy = stack.enter_context(subprocess.Popen([sys.executable, "-c", "while 1:0"]))
            stack.callback(busy.kill)
        outcomes, waits = zip(*pool.map(run, range(runs)), strict=True)
    print(f"{runs} runs: {dict(Counter(outcomes))}")
    late = sum(wait > 2 for wait in waits)
    print(
        f"{sum(map(bool, waits))} interrupted; the longest took {max(waits):.2f} s; {late} over 2 s"
    )


if __name__ == "__main__":
    main()
