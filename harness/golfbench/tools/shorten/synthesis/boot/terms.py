"""Expressions with their values on a few rows, built bottom-up. Runs on Python 2.7 and 3.

Of the expressions that have the same values, only the cheapest is built on.
"""

import collections
import itertools
import math
import os
import re
from marshal import dumps

import timer
from answers import INTEGERS, PY2
from timer import cpu_clock

timer.exempt(globals())
WHOLE = frozenset(INTEGERS + (bool,))
NUMBERS = WHOLE | {float}
LISTS = frozenset((list, tuple))
TINY, SMALL, LARGEST = 15, 99, 10**30
MOST_ITEMS = 60  # in a row, on average
MOST_OTHERS, MOST_TERMS, HIGHEST_COST = 300, 250000, 24
OPERAND = re.compile(r"\b[ABC]\b")
ARITHMETIC = re.compile(r"(?!.*\*\*)[-+*/\d ().]+$")
WIDEST_GAP = 5  # so many costs with no new term, and there will be none
QUICK_ROWS = 4
LOOPS, GROUPS = [], collections.OrderedDict()  # the other operations, by cost and operands' kinds
MODULES = {each.__name__: each for each in (itertools, math, os, re)}  # for the vocabulary


class Operation(object):
    """A line of the vocabulary. `each` applies it to whole columns."""

    def __init__(self, cost, signatures, code):
        if PY2:
            code = re.sub(r"\[\*(.*)\]", r"list(\1)", re.sub(r"\{\*(\w)\}", r"set(\1)", code))
        self.cost, self.signatures, self.code = cost, signatures, code
        self.uses = ["ABC".index(name) for name in OPERAND.findall(code)]
        self.length = len(code) - len(self.uses) - code.count("_U") - code.count("_V")
        self.length += sum(len("import ;" + name) for name in MODULES if name + "." in code)
        self.names = ",".join("ABC"[: max(self.uses) + 1])
        self.is_loop = code.startswith("for ")
        if self.is_loop:
            self.targets = re.findall("[XYZ]", code)
            code = "[(%s,)%s]" % (",".join(self.targets), code)
        columns = "zip(%s)" % self.names if "," in self.names else "A"
        self.each = eval(
            "lambda %s:[%s for %s in %s]" % (self.names, code, self.names, columns), MODULES
        )
        self._test = None

    def test(self, wanted):
        """A function that says whether some operands give the first few wanted values."""
        if not self._test:
            rows = (
                "(%s)==G[%d]" % (OPERAND.sub(r"\g<0>[%d]" % row, self.code), row)
                for row in range(QUICK_ROWS)
            )
            self._test = eval("lambda G:lambda %s:%s" % (self.names, " and ".join(rows)), MODULES)
        return self._test(wanted)


def learn(vocabulary):
    for line in vocabulary:
        try:
            operation = Operation(*line)
        except SyntaxError:  # it is for a later Python
            continue
        if operation.is_loop:
            LOOPS.append(operation)
        for signature in () if operation.is_loop else operation.signatures:
            GROUPS.setdefault((operation.cost, signature), []).append(operation)


class Term(list):
    """An expression's value on each row. `code` has A, B and C for its `operands`.

    `length` leaves out brackets. `others` is a list if equal terms are wanted.
    """

    __slots__ = "code", "cost", "is_constant", "length", "operands", "others"

    def text(self):
        if not self.operands:
            return self.code
        texts = dict(zip("ABC", ("(%s)" % each.text() for each in self.operands)))
        return OPERAND.sub(lambda name: texts[name.group()], self.code)


def term(values, code, length, cost=0, operands=()):
    new = Term(values)
    new.code, new.length, new.cost, new.operands, new.others = code, length, cost, operands, None
    new.is_constant = False
    return new


def composed(code, *operands):
    """A term with no values, which is only to be written out."""
    lengths = [operands["ABC".index(name)].length - 1 for name in OPERAND.findall(code)]
    return term((), code, len(code) + sum(lengths), 0, operands)


def literal(value):
    return term((), repr(value), len(repr(value).replace(", ", ",")))


def key_of(values):
    kind = type(values[0])
    if kind in LISTS:
        return dumps(values, 2)
    return tuple(map(frozenset, values) if kind is set else values)


def kinds_of(values):
    """As the vocabulary names them, the most exact first. None if nothing is to be built on it."""
    types = set(map(type, values))
    if types <= NUMBERS:
        low, high = min(values), max(values)
        if not -LARGEST < low <= high < LARGEST:
            return None
        size = max(-low, high)
        return "n" if float in types else "ni" + "k" * (size <= SMALL) + "j" * (size <= TINY)
    if not (types <= LISTS or types == {str} or types == {set}):
        return None
    lengths = list(map(len, values))
    if sum(lengths) > MOST_ITEMS * len(values):
        return None
    if str in types:
        text = "".join(values)
        kinds = "sqvc" if min(lengths) == max(lengths) == 1 else "sqv"
        return kinds + ("d" if text.isdigit() else "e" if ARITHMETIC.match(text) else "")
    if set in types:
        return "tv"
    items = set(map(type, values[lengths.index(max(lengths))]))
    return "laqv" if items <= NUMBERS else "waqv" if items == {str} else "maqv"


class Bank(object):
    """Terms that are shorter than `longest`, by kind and cost."""

    def __init__(self, longest):
        self.longest = longest
        self.known, self.buckets = {}, {}
        self.makes = {}  # for an operation and its operands' kinds, the kinds that it has made
        self.dearest = 0  # the highest cost of a term
        self.cost = 1  # all that cost less have been built

    def watch(self, values):
        """A list, which will get each term that has these values."""
        known = self.known.setdefault(key_of(values), term(values, None, self.longest))
        if known.others is None:
            known.others = [known] if known.code else []
        return known.others

    def add(self, new):
        """Keep a term that was made elsewhere."""
        values = list(new)
        new.is_constant = values.count(values[0]) == len(values)
        kinds = kinds_of(values)
        try:
            key = kinds and key_of(values)
        except ValueError:  # it holds something that is not plain data
            return
        known = self.known.get(key)
        if known is not None and known.others is not None:
            known.others.append(new)
        if kinds and (known is None or not known.code or new.cost < known.cost):
            self.keep(key, new, kinds)

    def keep(self, key, new, kinds):
        if key in self.known:
            new.others = self.known[key].others
        self.known[key], self.dearest = new, max(self.dearest, new.cost)
        for kind in kinds:
            self.buckets.setdefault((kind, new.cost), []).append(new)

    def of_kind(self, kinds):
        """The cheapest first."""
        found = (self.buckets.get((k, cost), ()) for cost in range(HIGHEST_COST) for k in kinds)
        return list(itertools.chain.from_iterable(found))

    def choices(self, cost):
        """Each operation, with lists of operands that bring it to this cost."""
        present = {kind for kind, _ in self.buckets}
        for (own, signature), operations in GROUPS.items():
            left, kinds = cost - own, signature.rstrip("~")
            if left > 0 and present.issuperset(kinds):
                for costs in itertools.product(range(1, left), repeat=len(kinds) - 1):
                    costs += (left - sum(costs),)
                    lists = list(map(self.buckets.get, zip(kinds, costs)))
                    if all(lists) and (kinds == signature or costs[0] <= costs[1]):
                        for operation in operations:
                            yield operation, signature, lists

    def grow(self, end):
        """Until this reading of the CPU clock."""
        while self.cost < min(HIGHEST_COST, self.dearest + WIDEST_GAP):
            for operation, signature, lists in self.choices(self.cost):
                made = self.makes.setdefault((operation, signature), set())
                for chunk in chunks(itertools.product(*lists), 200):
                    if cpu_clock() > end or len(self.known) > MOST_TERMS:
                        return
                    self.apply(operation, chunk, made)
            self.cost += 1

    def apply(self, operation, chunk, made):
        each, find, uses, code = operation.each, self.known.get, operation.uses, operation.code
        for operands in chunk:
            if operands[0].is_constant and operands[-1].is_constant and len(operands) < 3:
                continue
            length = operation.length
            for use in uses:
                length += operands[use].length
            if length >= self.longest:
                continue
            try:
                values = each(*operands)
                key = key_of(values)
                known = find(key)
            except Exception:
                continue
            others = known and known.others
            if others is not None and len(others) < MOST_OTHERS and known not in operands:
                others.append(term((), code, length, self.cost, operands))
            if known is None or not known.code:
                kinds = values.count(values[0]) < len(values) and kinds_of(values)
                if kinds:
                    made.add(kinds[0])
                    self.keep(key, term(values, code, length, self.cost, operands), kinds)
            elif length < known.length - bool(known.operands):  # as when that has a long part
                known.code, known.length, known.operands = code, length, operands

    def sift(self, wanted, end):
        """Terms that are one operation beyond the bank, and have these values. None is stored, and
        most are dropped after one row, so this goes several costs further than `grow`."""
        kind = (kinds_of(wanted) or "?")[0]
        for cost in range(self.cost, HIGHEST_COST):
            for operation, signature, lists in self.choices(cost):
                if kind not in (self.makes.get((operation, signature)) or kind):
                    continue
                test = operation.test(wanted * QUICK_ROWS)
                for chunk in chunks(itertools.product(*lists), 2000):
                    if cpu_clock() > end:
                        return
                    for operands in passing(test, chunk):
                        if wanted not in operands and gives(operation, operands, wanted):
                            yield composed(operation.code, *operands)


def chunks(items, size):
    return iter(lambda: list(itertools.islice(items, size)), [])


def passing(test, chunk):
    found, rest = [], itertools.compress(chunk, itertools.starmap(test, chunk))
    while True:
        try:
            found.extend(rest)
            return found
        except Exception:  # `rest` goes on from the next one
            pass


def gives(operation, operands, wanted):
    try:
        return operation.each(*operands) == wanted
    except Exception:
        return False
