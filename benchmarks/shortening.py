"""`golf shorten` on ARC answers, beside python-minifier (install it first).

Usage: shortening.py TASKS ANSWERS [SECONDS] [--no-pack]
TASKS holds taskNNN.json and ANSWERS holds taskNNN.py, golfed or readable.
"""

import shutil
import sys
import warnings
from pathlib import Path

import python_minifier
from common import GOLF, results, timed, workspace


def by_task(root: Path, *words: str | Path) -> dict[str, dict]:
    return {each["problem"]: each for each in results(root, *words)}


def minified(source: bytes) -> bytes:
    try:
        options = {"rename_globals": True, "preserve_globals": ["p"]}
        return python_minifier.minify(source, remove_literal_statements=True, **options).encode()
    except (SyntaxError, ValueError):
        return source


def main() -> None:
    warnings.simplefilter("ignore")
    tasks, answers = Path(sys.argv[1]).resolve(), Path(sys.argv[2]).resolve()
    files = sorted(answers.glob("*.py"))
    with workspace() as root:
        for folder in ("tasks", "peer"):
            (root / folder).mkdir()
        for file in files:
            shutil.copy(tasks / f"{file.stem}.json", root / "tasks")
            (root / "peer" / file.name).write_bytes(minified(file.read_bytes()))
        timed([*GOLF, "new", "--cases", "tasks", "--seconds", "60"], root)
        options = sys.argv[3:] or ["20"]
        ours = by_task(root, "shorten", answers, "-o", "out", "--budget", *options)
        again = by_task(root, "check", "--fresh", "--exact", *(root / "out").iterdir())
        peer = by_task(root, "check", *(root / "peer").iterdir())
    print(*(f"{name[4:]}: {each['before']}>{each['bytes']}" for name, each in ours.items()))
    before, after = (sum(each[key] for each in ours.values()) for key in ("before", "bytes"))
    theirs = sum(each["bytes"] for each in peer.values())
    print(f"{len(files)} files, {before:,} bytes")
    for name, total, judged in (("golf shorten", after, again), ("python-minifier", theirs, peer)):
        passing = sum(each["verdict"] == "pass" for each in judged.values())
        longer = sum(each["bytes"] > ours[task]["before"] for task, each in judged.items())
        print(f"{name}: {total:,} ({total / before - 1:+.1%}); {passing} pass, {longer} longer")
    print(f"ratio to python-minifier: {after / theirs:.2f}")


if __name__ == "__main__":
    main()
