"""Find short expressions that have a goal's values in one scope. Runs on Python 2.7 and 3.

A bank is grown on a few rows, and what fits them is tried on the others. The rows that refute the
most join the few, for a longer round. `synthesiser.py` describes the arguments.
"""

import collections
import functools
import gc
import itertools
import random
import re

import rows as recording
import streams
import timer
from guarding import with_base_case
from inverses import worked_back
from looping import comprehensions
from rows import FAILED, STUCK_SECONDS, ItemRow, Row, guarded
from splitting import splits, table
from terms import LISTS, MODULES, Bank, kinds_of, term
from timer import cpu_clock

timer.exempt(globals())
Part = collections.namedtuple("Part", "code length cost role")
FIRST_ROWS, TRUTH_ROWS, ADDED_ROWS, ENOUGH_ROWS = 7, 12, 3, 30
MOST_HITS, MOST_CANDIDATES = 5, 3000
SLACK, GUARD = 4, 4  # characters: for the brackets that a length leaves out, and for a base case
SHORTEST_WORKED_BACK, SHORTEST_TABLE = 8, 14  # goals, in characters
GOOD_ENOUGH = 0.75  # of the main goal's length
SPARE_SECONDS = 0.02  # past the end of a round, for running the program's own code
SLOW_SECONDS = 0.0005  # for a row; a slower goal is not run on single items
BY_ITEMS = 0.4  # of the time, if the main goal can be solved item by item
# Shares of a round, each with those before it.
LOOPING, GROWING, WORKING_BACK, SIFTING = 0.2, 0.6, 0.75, 0.95
PART = re.compile(r"\b_(\d+)\b")
LARGE = re.compile(r"\d{6}")


def configure(inputs, style):
    global INPUTS, STYLE
    INPUTS, STYLE = inputs, style


def record(source, params, seconds):
    """The place None has the inputs, under the names of the function's `params`."""
    global ROWS, PARAMS
    PARAMS = [name for name in params if name[0] != "*"]
    timer.kill_after(STUCK_SECONDS + seconds)
    ROWS, space = recording.recorded(source, INPUTS, STYLE, cpu_clock() + seconds)
    for given in INPUTS if params else ():
        pairs = [(params[0][1:], tuple(given))] if params[0][0] == "*" else zip(params, given)
        ROWS.setdefault(None, []).append(Row(space, dict(pairs)))


def as_lists(value):
    return list(map(as_lists, value)) if type(value) in LISTS else value


class Goal(object):
    """`hits` has the text of each expression that was found for it."""

    def __init__(self, code, longest, match):
        self.code, self.longest, self.match = code, longest, match
        self.hits, self.tried = [], set()

    def reads(self, variable):
        return re.search(r"\b%s\b" % variable, self.code)

    def wanted(self, row):
        value = row[self.code]
        return bool(value) if self.match == "truth" else as_lists(value)

    def fits(self, row, value):
        wanted = row[self.code]
        if self.match == "truth":
            return bool(value) == bool(wanted)
        if self.match == "items":
            return sorted(map(repr, value)) == sorted(map(repr, wanted))
        return value == wanted or as_lists(value) == as_lists(wanted)


class Scope(object):
    """The first goal is the main one. With `params`, it is a function of those.

    An edge row has an empty or zero variable. Such rows say little, and may need a base case.
    """

    def __init__(self, rows, parts, goals, params=()):
        self.parts, self.goals, self.params = parts, goals, params
        self.rows = [row for row in rows if not row.is_edge]
        self.edges = [row for row in rows if row.is_edge]
        if len(self.rows) < len(self.edges) + FIRST_ROWS:
            self.rows, self.edges = list(rows), []
        self.chosen = self.varied()
        self.refuting = collections.Counter()

    def varied(self):
        """A few rows of a middling size, with as many different values of the goal as may be."""
        chance, groups = random.Random(0), collections.OrderedDict()
        for row in sorted(self.rows, key=lambda each: each.oddness + chance.random()):
            groups.setdefault(repr(self.goals[0].wanted(row)), []).append(row)
        count = TRUTH_ROWS if len(groups) < 4 else FIRST_ROWS
        turns = (group[at : at + 1] for at in range(count) for group in groups.values())
        return list(itertools.islice(itertools.chain.from_iterable(turns), count))

    def solve(self, end):
        """It ends early once the main goal has a much shorter expression."""
        left, enough = end - cpu_clock(), GOOD_ENOUGH * self.goals[0].longest
        for share in (0.03, 0.12, 1) if left > 0.4 else (0.12, 1) if left > 0.04 else (1,):
            self.round(end if share == 1 else cpu_clock() + share * left)
            if self.goals[0].longest < enough:
                return
            by_id = {id(row): row for row in self.rows}
            self.chosen += [by_id[each] for each, _ in self.refuting.most_common(ADDED_ROWS)]
            self.refuting.clear()

    def round(self, end):
        start, atoms, main = cpu_clock(), [], self.goals[0]

        def until(share):
            return start + share * (end - start)

        for at, part in enumerate(self.parts):
            is_due = part.role in ("variable", "literal") or cpu_clock() < end + SPARE_SECONDS
            if is_due and all(row[part.code] is not FAILED for row in self.chosen):
                values = [row[part.code] for row in self.chosen]
                atoms.append((term(values, "_%d" % at, part.length, part.cost), part.role))
        bank = Bank(max(goal.longest for goal in self.goals))
        found = [(goal, self.watched(bank, goal)) for goal in self.goals]
        for atom, _ in sorted(atoms, key=lambda each: (each[0].cost, each[0].length)):
            bank.add(atom)
        answers = [main.wanted(row) for row in self.chosen]
        for each in comprehensions(atoms, answers, bank.longest, until(LOOPING)):
            bank.add(each)
        timer.kill_after(STUCK_SECONDS + end - start)
        bank.grow(until(GROWING))
        for goal, lists in found:
            if not lists:
                continue
            wanted = [goal.wanted(row) for row in self.chosen]
            is_main, candidates = goal is main, list(itertools.chain(*lists))
            if is_main or (goal.longest > SHORTEST_WORKED_BACK and cpu_clock() < end):
                limit = until(WORKING_BACK) if is_main else cpu_clock() + (end - start) / 50
                candidates += first_few(worked_back(bank, wanted, goal.match, limit))
            self.verify(goal, candidates, max(end, cpu_clock() + 0.002))
        sifted = bank.sift(answers, until(SIFTING))
        self.verify(main, first_few(sifted), max(end, cpu_clock() + 0.002))

    def watched(self, bank, goal):
        """The bank's lists of terms that fit a goal. A tuple may stand for a list."""
        if any(row[goal.code] is FAILED for row in self.chosen):
            return []
        wanted = [goal.wanted(row) for row in self.chosen]
        kind = (kinds_of(wanted) or "?")[0]
        if kind == "?" or (goal.match == "items" and kind == "n"):
            return []
        try:
            forms = [wanted] + ([list(map(tuple, wanted))] if kind in "lwm" else [])
            forms += [[list(map(tuple, each)) for each in wanted]] if kind == "m" else []
            return list(map(bank.watch, forms))
        except (TypeError, ValueError):  # it holds something that is not plain data
            return []

    def verify(self, goal, candidates, end):
        """Try the shortest candidates on all rows."""
        found = 0
        for candidate in sorted(candidates, key=lambda each: each.length):
            if candidate.length >= goal.longest or found == MOST_HITS or cpu_clock() > end:
                break
            text = candidate.text()
            if text in goal.tried:
                continue
            used = [int(each) for each in set(PART.findall(text))]
            names, parts = ",".join("_%d" % at for at in used), [self.parts[at] for at in used]
            if [part.code for part in parts] == [goal.code]:
                continue
            goal.tried.add(text)
            function = guarded(0.01, eval, "lambda %s:%s" % (names, text), MODULES)
            row = refuted(goal, function, parts, self.rows)
            if row is not None:
                self.refuting[id(row)] += not any(row is each for each in self.chosen)
                self.rows.sort(key=lambda each: each is not row)
                continue
            recurs = any(part.role == "recursion" for part in parts)
            length = candidate.length
            if recurs or refuted(goal, function, parts, self.edges) is not None:
                if not self.params or goal is not self.goals[0] or length + GUARD >= goal.longest:
                    continue
                rows, limit = self.rows + self.edges, end + SPARE_SECONDS
                whole = with_base_case(text, self.parts, self.params, goal, rows, limit)
                if not whole:
                    continue
                text, length = whole, length + len(whole) - len(text) + SLACK
            goal.hits.append(text)
            goal.longest, found = min(goal.longest, length + SLACK), found + 1
        self.refuting += collections.Counter()  # drops the zeros


def first_few(candidates):
    found = []
    try:
        found.extend(itertools.islice(candidates, MOST_CANDIDATES))
    except (ArithmeticError, TypeError, ValueError):  # odd values, such as lists of mixed kinds
        pass
    return found


def refuted(goal, function, parts, rows):
    """The first row on which the function fails. A recursive call may fail at the base case."""
    for row in rows:
        values = [row[part.code] for part in parts]
        failed = [part for part, value in zip(parts, values) if value is FAILED]
        if row[goal.code] is FAILED or (failed and failed[0].role == "recursion"):
            continue
        if failed or guarded(0.004, lambda: goal.fits(row, function(*values))) is not True:  # noqa: B023
            return row
    return None


def item_by_item(scope, letters, end):
    """Solve the main goal as a loop over the items of one variable. True if that was enough."""
    goal = scope.goals[0]
    for split in itertools.islice(splits(scope.parts, goal, scope.chosen, scope.rows), 1):
        parts = [p._replace(cost=p.cost + (9 if p.role == "recursion" else 1)) for p in scope.parts]
        item = Goal(ItemRow.WANTED, goal.longest - len(split.around) + 6, split.match)
        if item.longest < 2 or len(split.rows) < FIRST_ROWS:
            break
        names = sorted(set(split.rows[0]) - {item.code})
        variables = [Part(name, 1, 1, "variable") for name in names]
        Scope(split.rows, parts + variables, [item]).solve(end)
        words = {"_%d" % at: name for at, name in enumerate(names, len(parts))}
        texts = [PART.sub(lambda m: words.get(m.group(), m.group()), t) for t in item.hits]  # noqa: B023
        texts += table(split.rows, names[0], item.code, split.alone, letters)
        goal.hits += [split.around % text for text in texts]
        return item.longest + len(split.around) < GOOD_ENOUGH * goal.longest
    return False


def tabulate(scope, letters):
    """A table for each goal that depends on one character alone."""
    first = scope.rows[0]
    for goal in scope.goals:
        for part in scope.parts if goal.longest > SHORTEST_TABLE else ():
            if part.code in first.variables and goal.reads(part.code):
                alone = functools.partial(first.value_if, goal.code, part.code)
                goal.hits += table(scope.rows, part.code, goal.code, alone, letters)


def usable(rows, goal, end):
    """The rows on which the goal has a value, as many as there is time for, the smallest first.

    Few have a large number, which may take a wrong expression so long that the process is ended.
    """
    found, large = [], 0
    for row in random.Random(0).sample(rows, len(rows)):
        is_large = bool(LARGE.search(repr(row.variables)))
        if (not is_large or large < ENOUGH_ROWS) and row[goal.code] is not FAILED:
            found.append(row)
            large += is_large
        if cpu_clock() > end + SPARE_SECONDS * (len(found) < ENOUGH_ROWS):
            break
    return sorted(found, key=lambda each: each.size)


def solve(place, parts, goals, letters, seconds):
    """For each goal its hits. `letters` are those in the program's strings."""
    start = cpu_clock()
    parts, asked = [Part(*each) for each in parts], [Goal(*each) for each in goals]
    rows = ROWS.get(place, [])
    goals = [goal for goal in asked if any(kinds_of([row[goal.code]]) for row in rows[:4])]
    rows = goals and usable(rows, goals[0], start + seconds / 8)
    if len(rows) < 2:
        return [[] for _ in asked]
    is_quick = cpu_clock() - start < SLOW_SECONDS * len(rows)
    gc.disable()
    try:
        scope = Scope(rows, parts, goals, PARAMS if place is None and goals[0] is asked[0] else ())
        tabulate(scope, letters)
        if not (is_quick and item_by_item(scope, letters, start + seconds * BY_ITEMS)):
            scope.solve(start + seconds)
    finally:
        gc.enable()
        streams.printed()
    return [goal.hits for goal in asked]
