"""Find short expressions that have a goal's values in one scope. Runs on Python 2.7 and 3.

A bank is grown on a few rows, and what fits them is tried on the others. The rows that refute the
most join the few, for a longer round. `synthesiser.py` describes the arguments.
"""

import collections
import gc
import itertools
import random
import re

import rows as recording
import streams
import timer
from inverses import worked_back
from rows import FAILED, STUCK_SECONDS, ItemRow, Row, guarded
from terms import LISTS, Bank, Operation, composed, kinds_of, term
from timer import cpu_clock

timer.exempt(globals())
Part = collections.namedtuple("Part", "code length cost role")
FIRST_ROWS, TRUTH_ROWS, ADDED_ROWS, ENOUGH_ROWS = 7, 12, 3, 30
USUAL_SIZE = 14  # characters of a variable's value, in the rows that are chosen first
MOST_HITS, MOST_CANDIDATES, MOST_LOOPS = 5, 3000, 6
SLACK, BASE_CASE = 4, 12  # characters: for brackets, and also for a test of the edge rows
SHORTEST_WORKED_BACK, GOOD_ENOUGH = 8, 0.75
# Shares of a round, each with those before it.
LOOPS, GROWING, WORKING_BACK, SIFTING = 0.2, 0.6, 0.75, 0.95
PART = re.compile(r"\b_(\d+)\b")
LARGE = re.compile(r"\d{6}")
OPERATIONS = []


def learn(vocabulary):
    for line in vocabulary:
        try:
            OPERATIONS.append(Operation(*line))
        except SyntaxError:  # it is for a later Python
            pass


def configure(inputs, style):
    global INPUTS, STYLE
    INPUTS, STYLE = inputs, style


def record(source, params, seconds):
    """The place None has the inputs, under the names of the function's `params`."""
    global ROWS
    timer.kill_after(STUCK_SECONDS + seconds)
    ROWS, space = recording.recorded(source, INPUTS, STYLE, cpu_clock() + seconds)
    for given in INPUTS if params else ():
        pairs = [(params[0][1:], tuple(given))] if params[0][0] == "*" else zip(params, given)
        ROWS.setdefault(None, []).append(Row(space, dict(pairs)))


def as_lists(value):
    return list(map(as_lists, value)) if type(value) in LISTS else value


class Goal(object):
    """`hits` has the text of each expression found, and whether it is right on the edge rows."""

    def __init__(self, code, longest, match):
        self.code, self.longest, self.match = code, longest, match
        self.hits, self.tried = [], set()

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
    """The first goal is the main one."""

    def __init__(self, rows, parts, goals):
        self.parts, self.goals = parts, goals
        self.rows = [row for row in rows if not row.is_edge]
        self.edges = [row for row in rows if row.is_edge]
        if len(self.rows) < len(self.edges) + FIRST_ROWS:
            self.rows, self.edges = list(rows), []
        self.chosen = self.varied()
        self.refuting = collections.Counter()

    def varied(self):
        """A few rows of a middling size, with as many different values of the goal as may be."""
        chance, groups = random.Random(0), collections.OrderedDict()
        usual = USUAL_SIZE * max(1, sum(part.role == "variable" for part in self.parts[:3]))

        def oddness(row):
            return max(row.size / float(usual), usual / float(row.size)) + chance.random()

        for row in sorted(self.rows, key=oddness):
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
        start, atoms = cpu_clock(), []

        def until(share):
            return start + share * (end - start)

        for at, part in enumerate(self.parts):
            if all(row[part.code] is not FAILED for row in self.chosen):
                values = [row[part.code] for row in self.chosen]
                atoms.append((term(values, "_%d" % at, part.length, part.cost), part.role))
        bank = Bank(OPERATIONS, max(goal.longest for goal in self.goals))
        found = [(goal, self.watched(bank, goal)) for goal in self.goals]
        for atom, _ in sorted(atoms, key=lambda each: (each[0].cost, each[0].length)):
            bank.add(atom)
        for each in comprehensions(atoms, bank.longest, until(LOOPS)):
            bank.add(each)
        timer.kill_after(STUCK_SECONDS + end - start)
        bank.grow(until(GROWING))
        for goal, lists in found:
            if not lists:
                continue
            wanted = [goal.wanted(row) for row in self.chosen]
            is_main, candidates = goal is self.goals[0], list(itertools.chain(*lists))
            if is_main or (goal.longest > SHORTEST_WORKED_BACK and cpu_clock() < end):
                limit = until(WORKING_BACK) if is_main else cpu_clock() + (end - start) / 50
                candidates += first_few(worked_back(bank, wanted, goal.match, limit))
            self.verify(goal, candidates, max(end, cpu_clock() + 0.002))
        main = self.goals[0]
        sifted = bank.sift([main.wanted(row) for row in self.chosen], until(SIFTING))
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
            forms = (
                [wanted] + [list(map(tuple, wanted))] * (kind in "lwm") if kind != "n" else [wanted]
            )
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
            function = guarded(0.01, eval, "lambda %s:%s" % (names, text), {})
            row = refuted(goal, function, parts, self.rows)
            if row is not None:
                self.refuting[id(row)] += not any(row is each for each in self.chosen)
                self.rows.sort(key=lambda each: each is not row)
                continue
            recurs = any(part.role == "recursion" for part in parts)
            whole = not recurs and refuted(goal, function, parts, self.edges) is None
            goal.hits.append((text, whole))
            found += 1
            goal.longest = min(goal.longest, candidate.length + (SLACK if whole else BASE_CASE))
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


def loops(atoms):
    """Each loop that can be run, the cheapest first: its cost, its line, its operands and items."""
    found, seen = [], set()
    sources = [(atom, kinds_of(atom) or "") for atom, role in atoms if role in ("variable", "loop")]
    for line in (each for each in OPERATIONS if each.is_loop):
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
    return sorted(found, key=lambda each: each[0])[:MOST_LOOPS]


def comprehensions(atoms, longest, end):
    """Lists, made from a bank for each loop. Its rows are the items of all the outer rows."""
    found = loops(atoms) if longest > len("[a for a in b]") else []
    for at, (cost, line, operands, items) in enumerate(found):
        clause = composed(re.sub("[XYZ]", r"_\g<0>", line.code), *operands)
        clause = term((), clause.text(), clause.length - len(line.targets))
        bank = Bank(OPERATIONS, longest - clause.length - 2)
        for name, column in zip(line.targets, zip(*itertools.chain(*items))):
            bank.add(term(column, "_" + name, 1, 1))
        for atom, role in atoms:
            if role in ("variable", "literal"):
                column = [value for value, row in zip(atom, items) for _ in row]
                bank.add(term(column, atom.code, atom.length, atom.cost + 1))
        share = 0.6**cost / sum(0.6 ** each[0] for each in found[at:])
        bank.grow(cpu_clock() + 0.7 * share * (end - cpu_clock()))
        stops = [sum(map(len, items[: row + 1])) for row in range(len(items))]
        slices = list(map(slice, [0] + stops, stops))
        for body in bank.of_kind("nv"):
            text, values = body.text(), [body[each] for each in slices]
            if not all("_" + name in text for name in line.targets[:2]):
                continue
            length = body.length + clause.length + 1
            yield term(values, "[(%s)%s]" % (text, clause.code), length, cost + body.cost)
            if type(body[0]) is bool:
                kept = [[x[0] for x in itertools.compress(*pair)] for pair in zip(items, values)]
                code = "[_%s %s if(%s)]" % (line.targets[0], clause.code, text)
                yield term(kept, code, length + 5, cost + body.cost + 1)


def item_by_item(scope):
    """If the main goal has one item for each of a variable's: the scope of those items, and the
    text around its hits."""
    goal, rows = scope.goals[0], scope.rows
    kinds = {type(row[goal.code]) for row in rows}
    for at, part in enumerate(scope.parts):
        if goal.match != "value" or not (kinds <= LISTS or kinds == {str}):
            break
        pairs = [(row[part.code], row[goal.code]) for row in rows if part.role == "variable"]
        if pairs and all(type(a) in (list, tuple, str) and len(a) == len(b) for a, b in pairs):
            around = ("''.join(%%s for _E in _%d)" if str in kinds else "[%%s for _E in _%d]") % at
            inner = []
            for row, pair in zip(rows, pairs):
                for item, value in zip(*pair):
                    inner.append(ItemRow(row, item))
                    inner[-1]["wanted"] = value
            parts = [
                p._replace(cost=p.cost + (9 if p.role == "recursion" else 1)) for p in scope.parts
            ]
            parts.append(Part(ItemRow.ITEM, 1, 1, "variable"))
            goals = [Goal("wanted", goal.longest - len(around) + 6, "value")]
            if len(inner) > ENOUGH_ROWS and goals[0].longest > 1:
                return Scope(inner[:: 1 + len(inner) // 400], parts, goals), around
    return None, None


def usable(rows, goal, end):
    """The rows on which the goal has a value, the smallest first. A large number may take a wrong
    expression so long that the process is ended."""
    found = []
    for row in sorted(rows, key=lambda each: each.size):
        is_risky = len(found) > ENOUGH_ROWS and LARGE.search(repr(row.variables))
        if not is_risky and row[goal.code] is not FAILED:
            found.append(row)
        if len(found) > ENOUGH_ROWS and cpu_clock() > end:
            break
    return found


def solve(place, parts, goals, seconds):
    """For each goal its hits, and the main goal's values on the edge rows."""
    start = cpu_clock()
    parts, asked = [Part(*each) for each in parts], [Goal(*each) for each in goals]
    rows = ROWS.get(place, [])
    goals = [goal for goal in asked if any(kinds_of([row[goal.code]]) for row in rows[:4])]
    rows = goals and usable(rows, goals[0], start + seconds / 8)
    if len(rows) < 2:
        return [[] for _ in asked], []
    gc.disable()
    try:
        scope = Scope(rows, parts, goals)
        inner, around = item_by_item(scope)
        if inner:
            inner.solve(start + seconds / 2)
            item = "_%d" % (len(inner.parts) - 1)
            for text, _ in inner.goals[0].hits:
                goals[0].hits.append((around % re.sub(item + r"\b", ItemRow.ITEM, text), True))
        if not inner or inner.goals[0].longest + len(around) > GOOD_ENOUGH * goals[0].longest:
            scope.solve(start + seconds)
    finally:
        gc.enable()
        streams.printed()
    edges = sorted({repr(row[goals[0].code]) for row in scope.edges}, key=len)
    return [goal.hits for goal in asked], edges[:2]
