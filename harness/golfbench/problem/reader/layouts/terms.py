"""The terms of a sequence: in a list, in a row under their indices, or in an OEIS b-file."""

import itertools
import re
from collections.abc import Iterator, Sequence

from golfbench.base.text import MINUS
from golfbench.base.values import show
from golfbench.problem.reader import lines, prose, tokens
from golfbench.problem.reader.table import MARGIN, Line, LineError, Mark, Row, Table, about, doubt

TERMS, B_FILE = "pasted terms", "b-file"

_NUMBER = re.compile(r"-?(?!0[0-9])[0-9]++(?:\.[0-9]++)?")
_RUN = re.compile(
    rf"\s*+[\[{{]?(?>(?:{_NUMBER.pattern}(?![-\d])[,;\s]*+)+)(?:\.\.\.|etc)?[\]}}]?\.*+\s*+"
)
_INTRODUCTION = re.compile(r"^(?:[\w-]++ ){3,20}\w++: (?=[-\d\[])")
_INDEXED = re.compile(r"[\s|]*+[A-Za-z][\w()]{0,10}\s*+[|:=\s]")
_FROM_ZERO = re.compile(r"(?i)\b(?:0|zero)[- ](?:indexed|based)|\bn ?= ?0\b|\b[a-z]\(0\)")
_FURTHER = re.compile(rf"\s*+(\d++)\s*+(?:{tokens.ARROW})\s*+({_NUMBER.pattern})(?: \(.*)?\s*+")
_PAIR = re.compile(r"\+?(-?)0*(\d++)\s+\+?(-?)0*(\d++)")
_SPACED_PAIR = re.compile(r"(?m)^[ \t]*+[-+]?\d++[ \xa0][ \t]*+[-+]?\d++ *(?:#.*)?$")


def tables(block: Sequence[Line], first_index: int | None) -> Iterator[Table]:
    found = [Line(number, _INTRODUCTION.sub("", text)) for number, text in lines.filled(block)]
    yield from _under_indices(found)
    runs = [line for line in found if _RUN.fullmatch(line.text)]
    terms = [(line.number, term) for line in runs for term in _NUMBER.findall(line.text)]
    if len(terms) < 3:
        return
    skipped = [line for line in found if not _RUN.fullmatch(line.text)]
    if first_index is None:
        first_index = 0 if any(_FROM_ZERO.search(line.text) for line in skipped) else 1
    rows = [Row(line, [str(n), term]) for n, (line, term) in enumerate(terms, first_index)]
    further = {line: case for line in skipped if (case := _FURTHER.fullmatch(line.text))}
    known = {tuple(row.cells) for row in rows}
    rows += [
        Row(x.number, [*case.groups()]) for x, case in further.items() if case.groups() not in known
    ]
    skipped = [line for line in skipped if line not in further]
    note = f"the first term is taken as that of n = {first_index}; --first-index changes that"
    marks = [Mark(0, "terms", note)]
    is_wrapped = all(line.text.rstrip().endswith(",") for line in runs[:-1])
    is_open = runs[-1].text.rstrip(" ]}").endswith("...")
    if not (is_wrapped or is_open) or len(terms) < 4 + (" " not in runs[0].text):
        # Lines of numbers are more often cases, unless they are long or their numbers only rise.
        numbers = [float(term) for _, term in terms if len(term) < 300]
        is_rising = all(a < b for a, b in itertools.pairwise(numbers))
        is_likely = is_rising or (len(terms) == len(runs) == runs[-1].number - runs[0].number + 1)
        is_likely &= "[" not in runs[0].text and len(terms) != 2 * len(runs) and not skipped[2:]
        marks.append(
            doubt("terms", *runs[0], "could be terms of a sequence", 3 if is_likely else 11)
        )
    yield Table(TERMS, rows, marks, skipped)


def _under_indices(found: Sequence[Line]) -> Iterator[Table]:
    rows = {}
    for line in found:
        name = _INDEXED.match(line.text)
        if _RUN.fullmatch(text := line.text[name.end() if name else 0 :].replace("|", " ")):
            rows[line] = _NUMBER.findall(text)
    if len(rows) == 2:
        (line, indices), (_, terms) = rows.items()
        start = int(float(indices[0][:9]))
        if indices[3:] and indices == [str(start + n) for n in range(len(terms))]:
            cases = [Row(line.number, list(pair)) for pair in zip(indices, terms, strict=True)]
            yield Table(TERMS, cases, [Mark(-9, "terms")], [x for x in found if x not in rows])


def is_b_file(text: str) -> bool:
    """Is there a line of two integers with a space between? With a tab, it is also a table."""
    return bool(_SPACED_PAIR.search(text[:100_000].translate(MINUS)))


def fault_cost(text: str) -> float:
    """A fault is worth reporting if the text is much like a b-file."""
    start = text[:20_000].strip()
    return (
        7.5
        if 3 * len(_SPACED_PAIR.findall(start)) > 2 * max(1, start.count("\n"))
        and "\n\n" not in start
        else 99
    )


def is_only_b_file(text: str) -> bool:
    """With no blank line between its terms, it can be nothing else, and it may be long."""
    return bool(
        re.fullmatch(
            r"(?>(?:#.*+\n|\n)*)(?>(?:[ \t]*+-?\d++[ \t]++-?\d++[ \t]*+(?:\n|$))+)\s*+", text
        )
    )


def b_file(text: str) -> Iterator[Table]:
    """Lines of `n a(n)`. Raises LineError at any other, but for comments and titles."""
    rows: list[Row] = []
    marks = [Mark(word="table"), Mark(word="b-file")]
    for line, written in enumerate(text.translate(MINUS).split("\n"), 1):
        if not (content := written.partition("#")[0].strip().rstrip("\x1a")):
            continue
        if term := _PAIR.fullmatch(content):
            rows.append(Row(line, [term[1] + term[2], term[3] + term[4]]))
        elif not rows and re.match(r"[^\w<]*[^\W\d]", content):
            is_header = prose.INPUT_WORD.search(content) and prose.OUTPUT_WORD.search(content)
            if re.match(r"(?i)\W*+(?:truthy|false?y)", content):
                marks.append(doubt("b-file", line, content, "may be over inputs, not terms"))
            marks.append(
                Mark(
                    6 * bool(is_header or prose.label(content)),
                    note=f"line {line} is taken as a title",
                )
            )
        else:
            raise LineError(about(line, content, "is not an index and a term, both integers"))
    indices = {int(row.cells[0][:100]) for row in rows}
    if gaps := [index + 1 for index in sorted(indices)[:-1] if index + 1 not in indices]:
        is_grouped = re.search(r"\d\n\n++-?\d", text)  # as inputs over their answers are
        note = f"the indices have gaps, the first at {show(gaps[0])}"
        marks.append(Mark(MARGIN * bool(is_grouped), "b-file", note))
    yield Table(B_FILE, rows, marks, delimiter=" ")
