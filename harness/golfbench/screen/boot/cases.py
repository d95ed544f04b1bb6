"""A screen's cases, inside its runner: which answers are right. Runs on Python 2.7 and 3.

A plain answer is compared here with the hint that came with its case. Any other goes to the parent,
which asks the judge's code, and the reply is remembered.
"""

import marshal
import operator

import answers
import runner
import timer
from answers import INTEGERS

timer.exempt(globals())
WHOLE = frozenset(INTEGERS + (bool,))
ATOMS = WHOLE | {float, str, type(None)}
PLAIN = ATOMS | {list, tuple}
MOST_REMEMBERED, LONGEST_REMEMBERED = 50000, 20000
CASES, JUDGED = [], {}


class LoadedCase(object):
    """`given` is the marshalled input, and `seconds` the CPU time that it usually takes.

    `whole`, `atom` and `truth` are the `Hint` of `screen/screen.py`.
    """

    def __init__(self, given, seconds, hint, suspect):
        self.index, self.given, self.seconds = len(CASES), marshal.dumps(given), seconds
        self.whole, self.atom, self.truth = hint
        self.tried, self.caught = 0, int(suspect)  # runs, and those that failed


def configure(*settings):
    global IO, ENTRY_POINT, CALLING, CHANNEL, IMPORTED_AS, ENCODING
    IO, ENTRY_POINT, CALLING, CHANNEL, IMPORTED_AS, ENCODING = settings


def add(rows, suspect):
    for given, seconds, hint in rows:
        CASES.append(LoadedCase(given, seconds, hint, suspect))


def compiled(source):
    return runner.compiled(source, IO == "function" and not ENTRY_POINT)


def likeness(expected, got, nested=False):
    """The share of an answer that is in its right place. None if only the judge's code can say."""
    if type(got) not in PLAIN or type(expected) not in PLAIN:
        return None
    if type(got) in ATOMS or type(expected) in ATOMS:
        return float(expected == got)
    if len(got) != len(expected) or not got:
        return float(len(got) == len(expected))
    if nested and type(got) is list and got == expected:
        return 1.0
    if nested and ATOMS.issuperset(map(type, got)):
        return sum(map(operator.eq, expected, got)) / float(len(got))
    shares = [likeness(one, other, True) for one, other in zip(expected, got)]
    return None if None in shares else sum(shares) / len(shares)


def rightness(case, value, printed, status):
    """1 if the answer is right. Otherwise the share of it that is, or 0 if that is not known."""
    if case.whole and value is not None:
        expected = case.whole[0]
        share = 1 if type(value) is list and value == expected else likeness(expected, value)
        if share is not None:
            return share
    elif type(value) in WHOLE and case.truth is not None:
        return bool(value) == case.truth
    return judged(case, value, printed if value is None else b"", status)


def judged(case, value, printed, status):
    try:
        text, answer = None, marshal.dumps(value, 2)
    except ValueError:  # an iterator, say, which can be read only once
        text = answer = answers.Encoder(*ENCODING).encode(value)
    key = case.index, status, answer, printed
    right = JUDGED.get(key)
    if right is None:
        text = text or answers.Encoder(*ENCODING).encode(value)
        right = runner.ask("%d" % case.index, "%d" % status, text, '"%s"' % answers.hexed(printed))
        if len(JUDGED) > MOST_REMEMBERED:
            JUDGED.clear()
        if right or len(answer) + len(printed) < LONGEST_REMEMBERED:
            JUDGED[key] = right
    return right
