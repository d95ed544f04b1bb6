"""Do our verdicts on a golfer's C and JavaScript answers agree with code.golf's rule?

Usage: hole_languages.py CHECKOUT GOLFER
As holes.py, for the .c and .js files. The peer is a plain, UNCONFINED run: of what gcc compiles,
and of Node with the site's `print`, `write` and `arguments`. The site itself has TCC and d8. On a
generated hole, the peer gets the cases of one of our submissions.
"""

import functools
import subprocess
import sys
from collections import Counter
from pathlib import Path

from common import workspace
from holes import hole_of, site_passes

from golfbench import api
from golfbench.exchange.holes.checkout import Checkout
from golfbench.store.workspace import Workspace
from golfbench.workflow import problems

AS_THE_SITE = """
const fs = require("fs"), vm = require("vm"), source = fs.readFileSync(0, "utf8");
const write = (...items) => void fs.writeFileSync(1, items.map(String).join(" "));
const print = (...items) => write(items.map(String).join(" ") + "\\n");
const globals = { write, print, console: { log: print }, arguments: process.argv.slice(1) };
vm.runInNewContext(source, globals);
"""


def output(command: list[str], stdin: bytes = b"") -> bytes:
    try:
        return subprocess.run(command, input=stdin, capture_output=True, timeout=5).stdout
    except subprocess.TimeoutExpired:
        return b""


def run_javascript(_: Path, source: bytes, args: list[str]) -> bytes:
    return output(["node", "-e", AS_THE_SITE, "--", *args], source)


def as_tcc_reads(source: bytes) -> bytes:
    """TCC lets a string span lines."""
    read, quote, escaped = "", "", False
    for character in source.decode("latin-1"):
        read += "\\n" if character == "\n" and quote and not escaped else character
        if not escaped and character in (quote or "'\""):
            quote = "" if quote else character
        escaped = character == "\\" and not escaped
    return read.encode("latin-1")


@functools.lru_cache(1)
def compiles(program: Path, source: bytes) -> bool:
    command = ["gcc", "-std=gnu17", "-fpermissive", "-w", "-x", "c", "-", "-lm", "-o", str(program)]
    return not subprocess.run(command, input=as_tcc_reads(source), capture_output=True).returncode


def run_c(folder: Path, source: bytes, args: list[str]) -> bytes:
    """The site's output is unbuffered, so what is printed before a crash counts."""
    program = folder / "program"
    return output(["stdbuf", "-o0", str(program), *args]) if compiles(program, source) else b""


PEERS = {".c": ("c", run_c), ".js": ("javascript", run_javascript)}


def generated_cases(root: Path, hole: str) -> list[tuple[list[str], str]]:
    spec = problems.opened(Workspace(root), hole)[0]
    runs = spec.generator.runs("quick 0") if spec.generator else []
    return [(list(args), spec.case(args).expected) for args in runs]


def main() -> None:
    checkout, tally, holes = Checkout(Path(sys.argv[1])), Counter[str](), {}
    for file in sorted(each for each in Path(sys.argv[2]).glob("*/*") if each.suffix in PEERS):
        try:
            holes[file] = hole_of(checkout, file)
        except api.InputError:
            print(f"no such hole: {file.parent.name}")
    with workspace() as root:
        api.new_holes(checkout.root, sorted(set(holes.values())), workspace=root)
        for file, hole in holes.items():
            (language, run), source = PEERS[file.suffix], file.read_bytes()
            ours = api.check(source, root / "solutions" / hole, language=language, exact=True)
            cases = generated_cases(root, hole)
            theirs = site_passes(checkout, hole, source, functools.partial(run, root), cases)
            tally[f"{language}: {'agree' if ours.passed == theirs else 'DISAGREE'}"] += 1
            tally[f"{language}: we pass"] += ours.passed
            if not (ours.passed and theirs):
                note = "" if ours.passed == theirs else "DISAGREE "
                print(f"{note}{ours.verdict} {hole}/{file.name}: {ours.message:.200}", flush=True)
    for label, number in sorted(tally.items()):
        print(f"{label}: {number}")


if __name__ == "__main__":
    main()
