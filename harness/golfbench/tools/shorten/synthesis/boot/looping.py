"""Comprehensions for a bank, each built in a bank of its own. Runs on Python 2.7 and 3."""

import itertools
import operator
import re

import timer
from rows import FAILED, guarded
from terms import LOOPS, Bank, composed, kinds_of, term
from timer import cpu_clock

timer.exempt(globals())
MOST_LOOPS = 6


def loops(atoms):
    """Each loop that can be run, the cheapest first: its cost, its line, its operands and items."""
    found, seen = [], set()
    sources = [(atom, kinds_of(atom) or "") for atom, role in atoms if role in ("variable", "loop")]
    for line in LOOPS:
        for kinds in (signature.rstrip("~") for signature in line.signatures):
            for chosen in itertools.combinations(sources, len(kinds)):
                if all(kind in has for kind, (_, has) in zip(kinds, chosen)):
                    operands = [atom for atom, _ in chosen]
                    items = guarded(0.01, line.each, *operands)
                    is_long = items is not FAILED and sum(map(len, items)) > 1.5 * len(items)
                    if is_long and repr(items) not in seen:
                        seen.add(repr(items))
                        cost = line.cost + sum(each.cost for each in operands)
                        found.append((cost, line, operands, items))
    return sorted(found, key=lambda each: each[0])


def clause_of(line, operands):
    """Its variables are `_X`, `_Y` and `_Z`."""
    clause = composed(re.sub("[XYZ]", r"_\g<0>", line.code), *operands)
    return term((), clause.text(), clause.length - len(line.targets))


def keyed(line, operands, items, wanted):
    """The calls with a `key` that could give the wanted values from this loop's items: each as its
    code, with %s for the key, and a function of one row's items and their keys."""
    if line.code != "for X in A":
        return []
    rows = [[each for (each,) in row] for row in items]
    names = ["max", "min"] if all(w in row for w, row in zip(wanted, rows)) else []
    if all(
        type(w) is list and sorted(map(repr, w)) == sorted(map(repr, row))
        for w, row in zip(wanted, rows)
    ):
        names = ["sorted"]
    orders = [("%s", list), ("sorted(%s)", sorted), ("%s[::-1]", reversed)]
    return [
        ("%s(%s,key=lambda _X:%%s)" % (name, order % operands[0].code), picker(name, arrange))
        for name in names
        for order, arrange in orders
    ]


def picker(name, arrange):
    function = {"max": max, "min": min, "sorted": sorted}[name]

    def pick(items, keys):
        found = function(arrange(list(zip(items, keys))), key=operator.itemgetter(1))
        return [item for (item,), _ in found] if name == "sorted" else found[0][0]

    return pick


def picks(pick, items, keys, wanted):
    try:
        return all(pick(*pair) == value for pair, value in zip(zip(items, keys), wanted))
    except TypeError:  # they cannot be ordered
        return False


def comprehensions(atoms, wanted, longest, end):
    """Lists, and calls with a `key`, made from a bank for each loop.

    The rows of that bank are the items of all the outer rows.
    """
    found = loops(atoms)[:MOST_LOOPS] if longest > len("[a for a in b]") else []
    for at, (cost, line, operands, items) in enumerate(found):
        clause = clause_of(line, operands)
        bank = Bank(longest - clause.length - 2)
        for name, column in zip(line.targets, zip(*itertools.chain(*items))):
            bank.add(term(column, "_" + name, 1, 1))
        for atom, role in atoms:
            if role in ("variable", "literal"):
                column = [value for value, row in zip(atom, items) for _ in row]
                bank.add(term(column, atom.code, atom.length, max(2, atom.cost)))
        share = 0.6**cost / sum(0.6 ** each[0] for each in found[at:])
        bank.grow(cpu_clock() + 0.7 * share * (end - cpu_clock()))
        stops = [sum(map(len, items[: row + 1])) for row in range(len(items))]
        slices = list(map(slice, [0] + stops, stops))
        calls = keyed(line, operands, items, wanted)
        for body in bank.of_kind("nv"):
            text, values = body.text(), [body[each] for each in slices]
            if not all("_" + name in text for name in line.targets[:2]):
                continue
            length = body.length + clause.length + 1
            yield term(values, "[(%s)%s]" % (text, clause.code), length, cost + body.cost)
            for code, pick in calls:
                if picks(pick, items, values, wanted):
                    yield term(wanted, code % text, len(code) + body.length - 4, cost + body.cost)
                    break
            if type(body[0]) is bool:
                kept = [[x[0] for x in itertools.compress(*pair)] for pair in zip(items, values)]
                code = "[_%s %s if(%s)]" % (line.targets[0], clause.code, text)
                yield term(kept, code, length + 5, cost + body.cost + 1)
