"""Split a goal into one for each item of a list or a string. Runs on Python 2.7 and 3."""

import collections
import functools
import itertools
import string

import timer
from looping import clause_of, loops
from rows import FAILED, ItemRow
from terms import LISTS, WHOLE, term

timer.exempt(globals())
# `around` is the code of the loop, with %s for an item's value. `alone` gives that of any item.
Split = collections.namedtuple("Split", "rows around match alone")
MOST_ROWS, MOST_JOINED, FEWEST_ROWS = 300, 60, 4
CLASSES = string.ascii_lowercase, string.ascii_uppercase, string.digits
OPEN_CLASS = 7  # once so many of a class have been seen, a table must have all of it
# For a variable of each type: what to loop over, its items, and the variable's value for one item.
SOURCES = {
    str: [("%s", list, str), ("%s[::-1]", reversed, str), ("%s.split()", str.split, str)],
    list: [("%s", list, lambda item: [item])],
    int: [("str(%s)", lambda number: str(abs(number)), int)],
}
# How the values for single items may make the value for all, and what counts of each.
JOINS = [
    ("sum(%%s for _E in %s)", sum, "value"),
    ("''.join(%%s for _E in %s)", "".join, "value"),
    ("' '.join(%%s for _E in %s)", " ".join, "value"),
    ("all(%%s for _E in %s)", all, "truth"),
    ("any(%%s for _E in %s)", any, "truth"),
    ("max(%%s for _E in %s)", max, "value"),
    ("[_E for _E in %s if(%%s)]", lambda lists: sum(lists, []), "truth"),  # noqa: RUF017
]


def splits(parts, goal, few, rows):
    """Each way that fits the `few` rows, with the items of all the `rows`."""
    ways = [
        joined(goal, part.code, "_%d" % at, few, rows)
        for at, part in enumerate(parts)
        if part.code in few[0].variables and goal.reads(part.code)
    ]
    is_text = type(few[0][goal.code]) is str  # a table may serve, which needs single items
    ways.insert(len(ways) if is_text else 0, aligned(goal, parts, rows[:MOST_ROWS]))
    for split in itertools.chain(*ways) if len(few) >= FEWEST_ROWS else ():
        yield split._replace(rows=split.rows[:: 1 + len(split.rows) // MOST_ROWS])


def aligned(goal, parts, rows):
    """The goal has one item, or one word, for each turn of a loop."""
    values = [row[goal.code] for row in rows]
    types = set(map(type, values))
    ways = [("[%%s %s]", values)] if types <= LISTS else []
    if types == {str}:
        ways = [("''.join(%%s %s)", values), ("' '.join(%%s %s)", [v.split(" ") for v in values])]
    atoms = [
        (term([row[part.code] for row in rows], "_%d" % at, part.length, part.cost), part.role)
        for at, part in enumerate(parts if ways else ())
        if part.role == "variable" and rows[0][part.code] is not FAILED
    ]
    found = loops(atoms)
    for around, wanted in ways if goal.match != "truth" else ():
        fitting = [each for each in found if list(map(len, each[3])) == list(map(len, wanted))]
        for _, line, operands, items in fitting[:1]:
            names = ["_" + name for name in line.targets]
            inner = [
                ItemRow(row, zip(names, item), value)
                for row, turns, made in zip(rows, items, wanted)
                for item, value in zip(turns, made)
            ]
            yield Split(inner, around % clause_of(line, operands).code, "value", None)


def joined(goal, name, code, few, rows):
    """The goal's value can be put together from its values for single items."""
    kinds, sample = {type(row[name]) for row in rows}, rows[:: 1 + len(rows) // MOST_JOINED]
    for source, items_of, single in SOURCES.get(kinds.pop(), ()) if len(kinds) == 1 else ():
        known = {}

        def alone(item, row, single=single, known=known):
            key = repr([item] + [pair for pair in row.variables.items() if pair[0] != name])
            if key not in known:
                known[key] = row.value_if(goal.code, name, single(item))
            return known[key]

        joins = JOINS if sum(len(list(items_of(row[name]))) for row in few) > len(few) else []
        for row in few + sample:
            values = [alone(item, row) for item in items_of(row[name])] if joins else []
            joins = [each for each in joins if not values or makes(each[1], values, row[goal.code])]
        for around, _, match in joins[:1]:
            pairs = [(row, item) for row in sample for item in items_of(row[name])]
            inner = [ItemRow(row, {"_E": item}, alone(item, row)) for row, item in pairs]
            inner = [row for row in inner if row[ItemRow.WANTED] is not FAILED]
            yield Split(
                inner, around % (source % code), match, functools.partial(alone, row=few[0])
            )


def makes(join, values, whole):
    try:
        return FAILED not in values and join(values) == whole
    except TypeError:
        return False


def table(rows, key, code, alone, letters):
    """`_T(key,{...})`, if the code's value depends on one character alone. Otherwise nothing.

    The table also has characters that the rows lack, if the program treats them specially or many
    of their class were seen.
    """
    found = {}
    for row in rows if alone else ():
        letter, value = row[key], row[code]
        if type(letter) is not str or len(letter) != 1 or not is_entry(value):
            return []
        if found.setdefault(letter, value) != value:
            return []
    if len(found) < 2:
        return []
    open_ones = "".join(each for each in CLASSES if len(set(each) & set(found)) >= OPEN_CLASS)
    is_number = "".join(found).isdigit()
    usual = FAILED if is_number else alone("\1")
    for letter in sorted(set(string.digits if is_number else letters + open_ones) - set(found)):
        value = alone(letter)
        if is_entry(value) and (value != usual or letter in open_ones):
            found[letter] = value
    entries = ("%r:%r" % (k, v if type(v) is str else int(v)) for k, v in sorted(found.items()))
    return ["_T(%s,{%s})" % (key, ",".join(entries))]


def is_entry(value):
    return type(value) in WHOLE or type(value) is str
