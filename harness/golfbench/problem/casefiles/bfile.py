"""An OEIS b-file: lines of `n a(n)`."""

import re

from golfbench.base.decoding import MINUS, bad_line
from golfbench.base.values import MAX_DIGITS, show
from golfbench.problem.case import Case
from golfbench.problem.casefiles.casefile import CaseFile

_TERM = re.compile(r"([-+]?\d++)\s+([-+]?\d++)")
_SPACED_TERM = re.compile(r"^[ \t]*+[-+]?\d++[ \xa0][ \t]*+[-+]?\d++ *(?:#.*)?$", re.MULTILINE)


def resembles(text: str) -> bool:
    """Is there a line of two integers with a space between? With a tab, it is also a table."""
    return bool(_SPACED_TERM.search(text[:100_000].translate(MINUS)))


def read(text: str, origin: str) -> CaseFile:
    cases: list[Case] = []
    lines, notes = [], []
    for line, written in enumerate(text.translate(MINUS).split("\n"), 1):
        if not (content := written.partition("#")[0].strip().rstrip("\x1a")):
            continue
        if term := _TERM.fullmatch(content):
            try:
                cases.append(Case((int(term[1]),), int(term[2])))
            except ValueError:
                raise bad_line(origin, line, f"a number of over {MAX_DIGITS:,} digits") from None
            lines.append(line)
        elif not cases and re.match(r"[^\w<]*[^\W\d]", content):
            notes.append(f"line {line} is taken as a title")
        else:
            cause = f"{show(content, 60)} is not an index and a term, both integers"
            raise bad_line(origin, line, cause)
    indices = {case.args[0] for case in cases}
    if gaps := [index + 1 for index in sorted(indices)[:-1] if index + 1 not in indices]:
        notes.append(f"the indices have gaps, the first at {show(gaps[0])}")
    return CaseFile("b-file", cases, lambda index: f"line {lines[index]}", notes=notes)
