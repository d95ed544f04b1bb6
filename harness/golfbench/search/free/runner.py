"""Run the free search's jobs, on one table's bank and goals as arrays."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import accumulate, zip_longest

import numpy as np

from golfbench.search import expression
from golfbench.search import operators as op
from golfbench.search.enumeration import Array
from golfbench.search.expression import Dialect, Node
from golfbench.search.free import chains, demands, descent
from golfbench.search.free import grammar as g
from golfbench.search.free.arithmetic import WIDE
from golfbench.search.free.bank import INDEXED_ROWS, Bank
from golfbench.search.free.grammar import LIMIT
from golfbench.search.free.machine import GROUP
from golfbench.search.space import TIES, Findings
from golfbench.search.table import Goal, GoalTable

_SCANNED = 20_000  # entries to look through for a near miss


class JobRunner:
    def __init__(
        self,
        table: GoalTable,
        dialect: Dialect,
        operators: Sequence[str],
        literals: Sequence[int],
        memory: int,
        bits: int,
    ) -> None:
        order = _row_order(table)
        atoms: dict[int | str, Sequence[int]] = {
            name: [table.rows[row][at] for row in order] for at, name in enumerate(table.names)
        }
        atoms |= {literal: [literal] * len(order) for literal in literals}
        atoms = {atom: values for atom, values in atoms.items() if max(map(abs, values)) <= LIMIT}
        self.dialect = dialect
        # Matching classes compares a row with earlier rows, which `walk` can do and `sift` cannot.
        self.sifts = bits < 32 and table.match != "classes"
        self.bank = Bank(atoms, len(order), operators, dialect.python, memory, bits)
        self.goals = _goals(table, [table.goals[row] for row in order])
        self._menus: dict[tuple[int, int], tuple[Array, Array]] = {}

    def search(
        self, length: int, depth: int, shared: int, part: int, parts: int, want_misses: bool
    ) -> Findings:
        bank = self.bank
        depth = bank.reach(depth)
        roots = np.array(bank.roots[: depth + 1], np.int64)
        index = chains.Index(bank.values, bank.entries, bank.order, bank.labels, bank.links, roots)
        scratch = self._scratch(length, depth, want_misses)
        if (length, depth) not in self._menus:
            menus = [list(self._moves(hole, depth)) for hole in range(length + 1)]
            moves = np.array([move for menu in menus for move in menu], np.int64).reshape(-1, 10)
            self._menus[length, depth] = moves, np.cumsum([0, *map(len, menus)], dtype=np.int64)
        shared = max(shared, depth + 1)
        descent.descend(
            index, self.goals, scratch, *self._menus[length, depth], shared, part, parts
        )
        hits = [self._node(find) for find in scratch.finds[: scratch.tally[0]]]
        # A hit that is spelled shorter than `length` belongs to an earlier job.
        hits = [hit for hit in hits if len(expression.spell(hit, self.dialect)) == length]
        findings = Findings(list(dict.fromkeys(hits))[:TIES])
        if want_misses and part == 0 and depth:
            # The descent sees only the misses that pass the first rows.
            first, last = bank.span(g.Operand(depth, 0))
            scratch.tally[1] = 0
            chains.scan(index, self.goals, scratch, 0, first, min(last, first + _SCANNED))
        if scratch.finds[-1, chains.ENTRY]:
            findings.misses.append(self._node(scratch.finds[-1]))
        if depth < (length - 1) // 2:
            findings.gap = (
                "The memory cap left out expressions in which both operands of an operator "
                f"are longer than {depth} characters."
            )
        return findings

    def _scratch(self, length: int, depth: int, want_misses: bool) -> chains.Scratch:
        rows = self.bank.values.shape[1]
        indexed = min(rows, INDEXED_ROWS)
        scratch = chains.Scratch(
            chain=np.zeros((length + 2, chains.STAMP + 1), np.int64),
            demands=np.zeros((length + 2, indexed, demands.FIELDS), np.int64),
            outputs=np.zeros(rows, np.int64),
            path=np.zeros((indexed + 1, 2), np.int64),
            lanes=np.empty((3, (self.bank.ends[depth][0] + GROUP) * self.sifts), np.int32),
            memo=np.zeros((length + 2, indexed, chains.REMEMBERED), np.int64),
            finds=np.zeros((10 * TIES + 1, 3 * length + 3), np.int64),
            tally=np.array([0, indexed - indexed // 4 if want_misses else rows], np.int64),
        )
        asked = [chains.LENGTH, chains.NEEDS, chains.BELOW, chains.STAMP]
        scratch.chain[0, asked] = length, self.dialect.precedence, LIMIT, 1
        scratch.demands[0] = self.goals.demands[0, :indexed]
        scratch.finds[-1, chains.WRONG] = rows + 1
        return scratch

    def _moves(self, length: int, depth: int) -> Iterator[tuple[int, ...]]:
        """The steps into a hole of this length. The shorter operand is the known one."""
        bank = self.bank
        for at, atom in enumerate(bank.atoms):
            if at and bank.lengths[at] == length:
                yield op.LEAF, expression.precedence(atom), 0, at, at + 1, 0, 0, 0, 0, 0
        for code, level, left, right in g.productions(length, bank.operators, bank.python):
            if left is None:
                yield code, level, 1, 0, 1, 0, *right, 0
                continue
            on_right = left.length < right.length
            known, hole = (left, right) if on_right else (right, left)
            if known.length > depth:
                continue
            first, last = bank.span(known)
            # Unless edges matter, `a+X` is `X+a`, and `a-b+X` is `X+a-b`. But `a%b*X` is new.
            mirrored = first
            if on_right and op.BY_CODE[code].commutes:
                mirrored = bank.ends[known.length][level + 1] if code == op.MUL else last
            for span, mirror in (((first, mirrored), 1), ((mirrored, last), 0)):
                if span[0] < span[1]:
                    yield code, level, on_right, *span, known.banned, *hole, mirror

    def _node(self, find: Array) -> Node:
        node = self.bank.node(find[chains.ENTRY])
        for code, known, on_right in find[3:].reshape(-1, 3)[: find[chains.DEPTH]][::-1]:
            if code != op.BRACKETS:
                other = [self.bank.node(known)] if known else []
                node = (op.OPERATORS[code], *([*other, node] if on_right else [node, *other]))
        return node


def warm_up() -> None:
    """Compile every kernel, by a search that calls them all."""
    table = GoalTable(("n",), ((0,), (1,)), (frozenset([1]), frozenset([3])))
    JobRunner(table, Dialect(3), op.DEFAULT_OPERATORS, [1, 2], 1 << 20, 31).search(
        length=5, depth=3, shared=5, part=0, parts=1, want_misses=True
    )


def _row_order(table: GoalTable) -> list[int]:
    """Alternate the goals, which prunes most. Small inputs go first, to keep the tries narrow."""
    groups: dict[Goal, list[int]] = defaultdict(list)
    for row in sorted(range(len(table.rows)), key=lambda row: sum(map(abs, table.rows[row]))):
        groups[table.goals[row]].append(row)
    free = groups.pop(None, [])
    return [row for rows in zip_longest(*groups.values()) for row in rows if row is not None] + free


def _goals(table: GoalTable, goals: Sequence[Goal]) -> chains.Goals:
    wanted: list[demands.Demand] = []
    choices: list[list[int]] = []
    for goal in goals:
        members = sorted(each for each in goal or () if abs(each) <= LIMIT)
        choices.append(members if table.match == "exact" and len(members) > 1 else [])
        if goal is None:
            wanted.append(demands.ANY)
        elif table.match == "classes":
            wanted.append((0, min(table.bound, 1 << chains.OUTCOME_BITS - 1) - 1, 0, 0, 1, 0, WIDE))
        elif table.match == "truthy" and 1 in goal:
            wanted.append(demands.NONZERO)
        elif members:
            mask = -1
            for member in members:
                mask &= ~(member ^ members[0])
            wanted.append((members[0], members[-1], mask, members[0] & mask, 1, 0, WIDE))
        else:
            wanted.append(demands.NOTHING)
    numbers: dict[Goal, int] = {}
    if table.match == "classes":
        numbers = {goal: at for at, goal in enumerate(goals) if goal}
    return chains.Goals(
        np.array([wanted], np.int64),
        np.array([0, *accumulate(map(len, choices))], np.int64),
        np.array([member for members in choices for member in members], np.int64),
        np.array([numbers.get(goal, -1) for goal in goals], np.int64),
    )
