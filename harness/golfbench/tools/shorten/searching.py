"""Ask the search for a shorter integer expression: for a part, a table or the whole function."""

import sys
from collections.abc import Iterator

from golfbench.base import settings
from golfbench.screen.sampled import SampledScreen
from golfbench.search import engines, shapes
from golfbench.search.driver import Search
from golfbench.search.expression import PRECEDENCE, Dialect, Node, as_tree
from golfbench.search.free import KERNELS, OPERATORS, FreeSpace
from golfbench.search.operators import COMPARISONS
from golfbench.search.space import Space
from golfbench.search.table import GoalTable
from golfbench.search.templated import TemplateSpace
from golfbench.syntax import nodes as py
from golfbench.syntax import tree as trees
from golfbench.syntax.nodes import Tree
from golfbench.syntax.tree import Place
from golfbench.tools.shorten import clock
from golfbench.tools.shorten.observing import observed
from golfbench.tools.shorten.packed.prospects import is_golfed
from golfbench.tools.shorten.passes import goals
from golfbench.tools.shorten.program import ParsedSource

_MOST_ROWS, _MOST_INPUTS = 400, 4
_LONG = 16  # the built-in templates are tried only on expressions of this length or more
_TEMPLATE_SECONDS = 5  # and only with this much time
_LEAST_TABLE = 3  # integers in a list, for a lookup in it to count as arithmetic
# Loading the compiled search takes 0.6 s, once in a process. These are the seconds that must be
# left to pay for it: in general, and for a brief search of a draft's parts, which seldom gains.
_WORTH_LOADING, _WORTH_LOADING_FOR_A_DRAFT = 3, 12
_BRIEF = 0.5  # seconds


def _may_search(seconds_left: float, least: float) -> bool:
    """Is the compiled search ready, and either loaded or worth loading?"""
    is_free = "golfbench.search.free.runner" in sys.modules or settings.guesses()
    return KERNELS.ready() and bool(is_free or seconds_left >= least)


def _is_arithmetic(node: Tree) -> bool:
    if isinstance(node, (py.Compare, py.Chain)):
        return all(part in COMPARISONS for part in node.parts if isinstance(part, str))
    if isinstance(node, py.Subscript):
        is_table = len(goals.integers_of(node.owner)) >= _LEAST_TABLE
        return is_table and not isinstance(node.index, py.Slice)
    return isinstance(node, (py.Operation, py.UnaryOp, py.Num, py.IfElse))


def _inputs(node: Tree) -> list[Tree]:
    """The largest parts that are not arithmetic. They become the table's variables."""
    if not _is_arithmetic(node):
        return [node]
    if isinstance(node, py.Subscript):
        return _inputs(node.index)
    parts = (_inputs(part) for part in node.parts if isinstance(part, Tree))
    return list(dict.fromkeys(each for found in parts for each in found))


def _only_truth_matters(place: Place) -> bool:
    holder = place.holder
    if isinstance(holder, py.BoolOp):
        return place.node is holder.left or _only_truth_matters(place.parent)
    if isinstance(holder, (py.IfClause, py.Conditional, py.IfElse)):
        return place.node is holder.test
    return isinstance(holder, py.UnaryOp) and holder.op == "not"


def _needed(program: ParsedSource, place: Place) -> int:
    """How tightly a replacement must bind to go without brackets."""
    a, b = py.Name("a"), py.Name("b")
    brackets = program.writer.source(place.put(a)).count("(")
    for op in ("or", "<", "|", "^", "&", "<<", "+", "*"):
        probe = py.Compare(a, op, b) if op == "<" else py.joined(op, [a, b])
        if program.writer.source(place.put(probe)).count("(") == brackets:
            return PRECEDENCE[op]
    return PRECEDENCE["u-"]


def _answers(screen: SampledScreen) -> goals.Rows:
    """The cases, if the entry is a function from a few integers to an integer."""
    found = {}
    for case in screen.cases if screen.style.io == "function" else ():
        numbers = (*case.args, case.expected)
        if len(numbers) - 2 not in range(_MOST_INPUTS) or not all(
            isinstance(n, int) for n in numbers
        ):
            return {}
        if not max(map(abs, numbers)) >> 60:
            found[tuple(map(int, case.args))] = int(case.expected)
    return found if len(set(map(len, found))) == 1 else {}


class Searcher:
    def __init__(self, screen: SampledScreen, header: bytes, encoding: str, cores: int) -> None:
        self.screen, self.header, self.encoding, self.cores = screen, header, encoding, cores
        self._tried: set[tuple[str, int, float]] = set()
        self._answers, self._is_draft = _answers(screen), not is_golfed(screen.setup.script.source)
        self.slow: list[Tree] = []  # programs that fit the cases, but are too slow for the screen

    def propose(
        self, program: ParsedSource, seconds: float, deadline: float
    ) -> Iterator[list[Tree]]:
        """For each thing not yet tried, the programs with a shorter expression for it."""
        length = len(program.writer.source(program.tree))
        wanted = [
            *goals.of_loops(program),
            *goals.of_function(self._answers, length, program.entry_point),
        ]
        yield from self._for_goals(program, [g for g in wanted if g.known], seconds, deadline)
        doubtful = self._is_draft and seconds < _BRIEF
        least = _WORTH_LOADING_FOR_A_DRAFT if doubtful else _WORTH_LOADING
        if _may_search(deadline - clock.now(), least):
            yield from self._for_parts(program, seconds, deadline)
        if _may_search(deadline - clock.now(), _WORTH_LOADING):
            yield from self._for_goals(program, wanted, seconds, deadline)

    def _for_parts(
        self, program: ParsedSource, seconds: float, deadline: float
    ) -> Iterator[list[Tree]]:
        """For each subexpression not yet tried, longest first."""
        arithmetic = [each for each in program.values if _is_arithmetic(each.node)]
        for place in sorted(arithmetic, key=lambda each: -program.length(each.node)):
            text, inputs = program.writer.text(place.node), _inputs(place.node)
            left = deadline - clock.now()
            if left < 3 * seconds or len(text) < 4 or len(inputs) > _MOST_INPUTS:
                continue
            if (key := (text, _needed(program, place), seconds)) in self._tried:
                continue
            self._tried.add(key)
            table = self._table(program, place, inputs)
            if table is not None:
                dialect = Dialect(program.version[0], key[1])
                found = self._search(table, dialect, len(text), seconds)
                atoms = dict[Tree, Tree](zip(map(py.Name, table.names), inputs, strict=False))
                hits = (as_tree(hit, dialect.python) for hit in found)
                yield [place.put(trees.replace_all(hit, atoms)) for hit in hits]

    def _for_goals(
        self, program: ParsedSource, wanted: list[goals.Goal], seconds: float, deadline: float
    ) -> Iterator[list[Tree]]:
        for goal in wanted:
            key = repr(goal.known or goal.rows), 0, 0 if goal.known else seconds
            if key in self._tried or deadline - clock.now() < 3 * seconds:
                continue
            self._tried.add(key)
            found = goal.known or self._for_goal(program, goal, seconds)
            made = [new for expression in found for new in goal.programs(expression)]
            self.slow += made * goal.is_slow
            yield made

    def _for_goal(self, program: ParsedSource, goal: goals.Goal, seconds: float) -> list[Tree]:
        if goal.longest < 1:
            return []
        names = tuple(map(program.writer.text, goal.inputs))
        values = tuple(frozenset([value]) for value in goal.rows.values())
        table = GoalTable(names, tuple(goal.rows), values)
        found = self._search(table, Dialect(program.version[0]), goal.longest + 1, seconds)
        return [as_tree(hit, program.version[0]) for hit in found]

    def _table(self, program: ParsedSource, place: Place, inputs: list[Tree]) -> GoalTable | None:
        match = "truthy" if _only_truth_matters(place) else "exact"
        tree = observed(place, inputs)
        source = self.header + program.writer.source(tree).encode(self.encoding, "replace")
        rows = self.screen.record(source)
        rows = rows[:: len(rows) // _MOST_ROWS + 1]
        numbers = (abs(number) for row, fits in rows for number in (*row, *fits))
        if not rows or not inputs or not all(fits for _, fits in rows) or max(numbers) >> 60:
            return None
        # Each name is as long as the code it stands for, so that the search counts real lengths.
        names = (chr(97 + at).ljust(program.length(n), "_") for at, n in enumerate(inputs))
        goals = (frozenset([int(fits[0] != 0)] if match == "truthy" else fits) for _, fits in rows)
        return GoalTable(tuple(names), tuple(row for row, _ in rows), tuple(goals), match)

    def _search(
        self, table: GoalTable, dialect: Dialect, length: int, seconds: float
    ) -> list[Node]:
        free = FreeSpace(table, dialect, OPERATORS, tuple(range(41)), 300 << 20)
        spaces: list[Space] = [free]
        if length >= _LONG and sum(map(len, table.names)) <= 3 and seconds > _TEMPLATE_SECONDS:
            spaces.append(TemplateSpace(table, dialect, shapes.family(table)))
        for space in spaces:
            search = Search(table, dialect, [space], length - 1)
            self._run(search, seconds)
            if search.hits:
                break
        return list(search.hits.values())

    def _run(self, search: Search, seconds: float) -> None:
        start, search.want_misses = clock.now(), False

        def is_over() -> bool:
            clock.skip_to(start + search.estimated_seconds)
            return clock.now() >= start + seconds

        with engines.threads(self.cores) as engine:
            search.run(engine.executor, engine.cores, tick=is_over)
