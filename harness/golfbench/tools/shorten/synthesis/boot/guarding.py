"""Give a function's new body a base case, and run it. Runs on Python 2.7 and 3.

In a bank, a recursive call has the value that the old function gives. That proves nothing until the
new function has called itself all the way down.
"""

import itertools
import re

import timer
from rows import FAILED, copied, guarded
from terms import MODULES
from timer import cpu_clock

timer.exempt(globals())
# For a body E that fails only where the parameter A is small, and may then have to give K:
# a parameter or a constant.
SHAPES = [
    "E",
    "E or K",
    "A and E",
    "A<1or E",
    "A<2or E",
    "A>1and E",
    "A>[]and E",
    "A>''and E",
    "A==[]or E",
    "''==A or E",
    "A*[0]and E",
    "A and E or K",
    "E if A else K",
    "A*(A<10)or E",
    "A[1:]and E or A",
    "A[2:]and E or A",
    "A[1:]>[]and E",
    "A[1:]>''and E",
    "E if A[1:]else A[0]",
]
GUARDS = [(shape, eval("lambda A,E,K:" + shape.replace("E", "E()"), {})) for shape in SHAPES]
BASES = 0, 1, "", []
RUN_SECONDS, MOST_ROWS = 0.005, 40


def with_base_case(text, parts, params, goal, rows, end):
    """The text with the first base case that makes it right on the rows, or None."""
    names = dict(rows[0].space, **MODULES)
    code = re.sub(r"\b_(\d+)\b", lambda found: parts[int(found.group(1))].code, text)
    head = "lambda %s:" % ",".join(params)
    body = guarded(0.01, eval, head + code, names)
    edges = [row[goal.code] for row in rows if row.is_edge and row[goal.code] is not FAILED]
    bases = list(params[:3]) + ["(%r)" % (each,) for each in edges[:1] or BASES]
    answers = {base: guarded(0.01, eval, head + base, {}) for base in bases + ["0"]}
    rows = sorted(rows, key=lambda row: (not row.is_edge, row.size))
    rows = rows[: MOST_ROWS // 2] + rows[MOST_ROWS // 2 :: 1 + 2 * len(rows) // MOST_ROWS]
    for shape, guard in itertools.takewhile(lambda _: cpu_clock() < end, GUARDS):
        for at in range(len(params[:3]) if "A" in shape else 1):
            for base in bases if "K" in shape else ("0",):
                function = names["__entry"] = guarding(guard, at, body, answers[base])
                if all(is_right(function, params, goal, row) for row in rows):
                    words = {"A": params[at], "E": "(%s)" % text, "K": base}
                    return re.sub(r"[AEK]", lambda word: words[word.group()], shape)  # noqa: B023
    return None


def guarding(guard, at, body, base):
    return lambda *args: guard(args[at], lambda: body(*args), base(*args))


def is_right(function, params, goal, row):
    def run():
        return goal.fits(row, function(*copied([row[name] for name in params])))

    return row[goal.code] is FAILED or guarded(RUN_SECONDS, run) is True
