"""From a save to `golf watch`'s verdict. Target: 150 ms, plus a right entry's own run time."""

import json
import statistics
import subprocess
import time

from common import GOLF, NUMPAD, timed, workspace

from golfbench.run import interpreters

SAVES = 10
ALONE = (
    "import time\nt=time.time()\n[f(s,n)for s in range(10)for n in range(13)]\nprint(time.time()-t)"
)


def main() -> None:
    for python, name in (("2", "magic-modulus"), ("3", "magic-modulus"), ("3", "matrix-power")):
        right = (NUMPAD / f"python{python}/{name}.py").read_text()
        plain = [interpreters.find(python).executable, "-c", f"{right}\n{ALONE}"]
        own = statistics.median(float(timed(plain)[1]) for _ in range(5))
        waits: dict[str, list[float]] = {"wrong": [], "pass": []}
        with workspace("numpad-knight") as root:
            draft = root / "draft.py"
            draft.write_text(right)
            command = [*GOLF, "watch", "draft.py", "--python", python, "--json"]
            pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.DEVNULL}
            with subprocess.Popen(command, cwd=root, **pipes) as watcher:
                watcher.stdout.readline()
                for save in range(SAVES):
                    # Each text is new, so none comes from the cache, and ends as editors end it.
                    wrong = f"{right}\ng=f\nlambda s,n:g(s,n)+(s+n*10=={40 - save})"
                    for expected, source in (("wrong", wrong), ("pass", right)):
                        time.sleep(0.6)
                        start = time.perf_counter()
                        draft.write_text(f"{source}\n#{save}\n")
                        (result,) = json.loads(watcher.stdout.readline())["results"]
                        waits[expected].append(time.perf_counter() - start)
                        assert result["verdict"] == expected, result
                watcher.terminate()
        print(f"python{python}/{name}, whose own 130 cases take {own * 1000:.0f} ms:")
        for kind, allowed in (("wrong", 0.15), ("pass", 0.15 + own)):
            median, worst = statistics.median(waits[kind]), max(waits[kind])
            figures = f"median {median * 1000:.0f} ms, worst {worst * 1000:.0f} ms"
            print(f"  {kind:5} {figures}; {median / allowed:.2f} of the target")


if __name__ == "__main__":
    main()
