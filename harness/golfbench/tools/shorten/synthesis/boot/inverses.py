"""Work back from wanted values to the terms of a bank. Runs on Python 2.7 and 3.

A lookup finds the second operand of a sum or an equality, so these reach twice as far as the bank.
They also work out constants, which the bank lacks.
"""

from __future__ import division

import itertools
import operator
import os

import timer
from terms import composed, key_of, kinds_of, literal
from timer import cpu_clock

timer.exempt(globals())
MOST_MODULI = 3
ORDERS = ("A<B", operator.lt), ("A>B", operator.gt), ("A<=B", operator.le), ("A>=B", operator.ge)
MOST_EQUAL = 12  # terms, of which each pair is tried
WIDEST_GAP = 4  # between the numbers on the two sides of a bound, if each in it is to be tried


def slopes(values):
    """What stays the same when the values are scaled and shifted, and the scale."""
    first = values[0]
    for value in values:
        if value != first:
            scale = value - first
            return tuple([(each - first) / scale for each in values]), scale
    return None, 0


def tidy(number):
    return int(number) if number == int(number) else number


def plus(left, sign, right):
    if left is None:
        return right if sign > 0 else composed("-A", right)
    return composed("A+B" if sign > 0 else "A-B", left, right)


def linear(first, sign, second, factor, offset):
    """`sign*first+factor*second+offset`, without what is 0 or 1."""
    size = abs(factor)
    if size != 1:
        divides = size < 1 and 1 / size == int(1 / size)
        constant = literal(tidy(1 / size if divides else size))
        second = composed("A/B" if divides else "A*B", second, constant)
    parts = [(sign, first), (factor, second), (offset, literal(tidy(abs(offset))))]
    total = None
    for weight, part in sorted((p for p in parts if p[0]), key=lambda p: p[0] < 0):
        total = plus(total, weight, part)
    return total


def sums(bank, wanted, end):
    """`A*N+M`, `A*N+M+B` and `A*B`."""
    numbers = bank.of_kind("n")
    if not hasattr(bank, "by_slopes"):
        bank.by_slopes = {}
        for each in numbers:
            bank.by_slopes.setdefault(slopes(each)[0], []).append(each)
    for first in [None] + numbers[: 20 + len(numbers) // 8]:
        for sign in (1, -1) if first else (0,):
            undo = operator.sub if sign > 0 else operator.add
            rest = list(map(undo, wanted, first)) if first else wanted
            key, scale = slopes(rest)
            for second in bank.by_slopes.get(key, ())[:MOST_EQUAL] if key else ():
                factor = scale / slopes(second)[1]
                yield linear(first, sign, second, factor, rest[0] - factor * second[0])
        if first and all(first):
            second = bank.known.get(tuple(map(operator.truediv, wanted, first)))
            if second and second.code:
                yield composed("A*B", first, second)
        if cpu_clock() > end:
            return


def remainders(bank, wanted, end):
    """`(A+N)%M+K`, also with `B+` or `B-` before A. M and K are constants of the bank."""
    whole = bank.of_kind("i")
    constants = [each[0] for each in whole if each.is_constant]
    low, high = min(wanted), max(wanted)
    for modulus in [each for each in constants if each > max(2, high - low)][:MOST_MODULI]:
        starts = [each for each in [0] + constants if high - modulus < each <= low][:2]
        by_steps = {}
        for each in whole[: 200 + len(whole) // 4] if starts else ():
            by_steps.setdefault(tuple([(v - each[0]) % modulus for v in each]), each)
        for first in [None] + whole[: 20 + len(whole) // 50] if starts else ():
            rest = list(map(operator.sub, wanted, first)) if first else wanted
            for sign in 1, -1:
                second = by_steps.get(tuple([sign * (v - rest[0]) % modulus for v in rest]))
                for start in starts if second and not second.is_constant else ():
                    offset = (rest[0] - start - sign * second[0]) % modulus
                    total = linear(first, 1 if first else 0, second, sign, offset)
                    found = composed("A%B", total, literal(modulus))
                    yield plus(found, 1, literal(start)) if start else found
            if cpu_clock() > end:
                return


def arithmetic(bank, wanted, end):
    middle = (cpu_clock() + end) / 2
    ways = remainders(bank, wanted, middle) if "i" in (kinds_of(wanted) or "") else ()
    return itertools.chain(ways, sums(bank, wanted, end))


def concatenations(bank, wanted, kind, end):
    """Of two terms or literals, and then of three."""
    terms = bank.of_kind(kind)
    cheapest = terms[: 50 + len(terms) // 50]
    splits = list(beginnings(terms, wanted))
    for head, rest in splits:
        for tail in looked_up(bank, rest):
            yield composed("A+B", head, tail)
    for head, rest in splits:
        for middle, last in beginnings(cheapest, rest) if cpu_clock() < end else ():
            for tail in looked_up(bank, last):
                yield composed("A+B+C", head, middle, tail)


def beginnings(terms, wanted):
    """Each term or literal that the values begin with, and what is left of them."""
    first = wanted[0]
    shared = type(first) is str and os.path.commonprefix(wanted)  # noqa: RUF071
    if shared:
        yield literal(shared), [each[len(shared) :] for each in wanted]
    for head in terms:
        is_start = first[: len(head[0])] == head[0] and head != wanted and any(head)
        if is_start and all(w[: len(v)] == v for w, v in zip(wanted, head)):
            yield head, [w[len(v) :] for w, v in zip(wanted, head)]


def looked_up(bank, values):
    if values.count(values[0]) == len(values):
        return [literal(values[0])]
    known = bank.known.get(key_of(values))
    return [known] if known and known.code else []


def items(bank, wanted, end):
    """A list of a fixed length, with a term for each item."""
    choices = []
    for column in map(list, zip(*wanted)) if set(map(len, wanted)) in ({2}, {3}) else ():
        found = looked_up(bank, column)
        if not found and (kinds_of(column) or "?")[0] == "n":
            found = list(itertools.islice(sums(bank, column, end), MOST_EQUAL))
        choices.append(sorted(found, key=lambda each: each.length)[:2])
    for chosen in itertools.product(*choices) if choices else ():
        yield composed("(%s)" % ",".join("ABC"[: len(chosen)]), *chosen)


def equalities(bank, wanted, end):
    """`A==B` and `A!=B`, where B may be a constant."""
    for truth, code in (True, "A==B"), (False, "A!=B"):
        equal = [row for row, value in enumerate(wanted) if value == truth]
        unequal = [row for row, value in enumerate(wanted) if value != truth]
        groups = {}
        for at, each in enumerate(bank.of_kind("nv") if equal[1:] and unequal else ()):
            if not at % 256 and cpu_clock() > end:
                return
            values = [each[row] for row in equal]
            if values.count(values[0]) == len(values) == each.count(values[0]):
                yield composed(code, each, literal(values[0]))
            group = groups.setdefault(key_of(values), [])
            for other in group:
                for row in unequal:
                    if each[row] == other[row]:
                        break
                else:
                    yield composed(code, other, each)
            if len(group) < MOST_EQUAL:
                group.append(each)


def bounds(bank, wanted):
    """`A<N` and `A>N`."""
    true = [row for row, value in enumerate(wanted) if value]
    false = [row for row, value in enumerate(wanted) if not value]
    for each in bank.of_kind("ic") if true and false else ():
        if (each[true[0]] < each[false[0]]) != (each[true[-1]] < each[false[-1]]):
            continue
        number, back = (ord, chr) if type(each[0]) is str else (int, int)
        yes, no = [each[row] for row in true], [each[row] for row in false]
        for code, low, high, step in ("A>B", no, yes, 0), ("A<B", yes, no, 1):
            if max(low) < min(high):
                start, stop = number(max(low)) + step, number(min(high)) + step
                for bound in (
                    range(start, stop) if stop - start <= WIDEST_GAP else (start, stop - 1)
                ):
                    yield composed(code, each, literal(back(bound)))


def orders(bank, wanted, end):
    """`A<B` and `A<=B`, of which one side is cheap. Each row in turn thins out the other sides."""
    numbers = [each for each in bank.of_kind("n") if type(each[0]) is not bool]
    numbers = numbers[: 600 + len(numbers) // 10]
    for first in numbers:
        for code, test in ORDERS if not first.is_constant else ():
            others = numbers
            for row, value in enumerate(first):
                others = [each for each in others if test(value, each[row]) == wanted[row]]
            for second in others[:MOST_EQUAL]:
                yield composed(code, first, second)
        if cpu_clock() > end:
            return


def alike(bank, wanted, match):
    """Terms that have the wanted truth, or the wanted items in any order."""
    if match == "truth":
        for each in bank.of_kind("nv"):
            if bool(each[0]) == wanted[0] and list(map(bool, each)) == wanted:
                yield each
    elif match == "items":
        lengths, same = list(map(len, wanted)), [sorted(map(repr, value)) for value in wanted]
        for each in bank.of_kind("v"):
            is_as_long = len(each[0]) == lengths[0] and list(map(len, each)) == lengths
            if is_as_long and [sorted(map(repr, value)) for value in each] == same:
                yield each


def worked_back(bank, wanted, match, end):
    kind = (kinds_of(wanted) or "?")[0]
    ways = [alike(bank, wanted, match)]
    if kind == "n" and set(wanted) == {0, 1}:
        middle = (cpu_clock() + end) / 2
        ways += [bounds(bank, wanted), orders(bank, wanted, middle), equalities(bank, wanted, end)]
    elif kind == "n":
        ways.append(arithmetic(bank, wanted, end))
    elif "c" in (kinds_of(wanted) or ""):
        codes = arithmetic(bank, list(map(ord, wanted)), end)
        ways.append(composed("chr(A)", each) for each in codes)
    elif kind in "slwm":
        ways += [items(bank, wanted, end)] * (kind != "s") + [
            concatenations(bank, wanted, kind, end)
        ]
    return (each for way in ways for each in way)
