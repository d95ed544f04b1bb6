"""Pairs of versions of one answer, from the history of xsot/google-code-golf-2025."""

import difflib
import itertools
import re
import subprocess
from collections import defaultdict
from pathlib import Path
from typing import NamedTuple

LAST = "7d60781"
_LONGEST, _ALIKE = 400, 0.7


class Pair(NamedTuple):
    task: int
    before: bytes
    after: bytes


def git(checkout: Path, *words: str) -> bytes:
    return subprocess.run(["git", "-C", checkout, *words], capture_output=True, check=True).stdout


def live_source(file: bytes) -> bytes:
    lines = itertools.takewhile(lambda line: not line.startswith(b"##"), file.splitlines())
    return b"\n".join(line for line in lines if not line.lstrip().startswith(b"#")).strip()


def pairs(checkout: Path, tasks: range) -> list[Pair]:
    """Each version with the one that a commit made of it. They are not judged yet."""
    log = git(
        checkout, "log", "--reverse", "--raw", "--no-abbrev", "--format=", LAST, "--", "merged"
    )
    changes = defaultdict(list)
    for old, new, task in re.findall(rb"(\w{40}) (\w{40}) M\tmerged/task(\d+)\.py", log):
        changes[int(task)].append((old.decode(), new.decode()))
    found = []
    for task in tasks:
        for blobs in changes[task]:
            before, after = (live_source(git(checkout, "cat-file", "blob", b)) for b in blobs)
            if (
                (before + after).isascii()
                and 0 < len(after) < len(before) <= _LONGEST
                and difflib.SequenceMatcher(None, before, after).ratio() >= _ALIKE
            ):
                found.append(Pair(task, before, after))
    return list(dict.fromkeys(found))
