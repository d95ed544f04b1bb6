"""The kernel that works back from the goal.

A chain has a row for each step from the top of an expression down to its hole.
"""

from typing import NamedTuple

from golfbench.search.free import grammar as g
from golfbench.search.free.arithmetic import Array, apply, inlined, kernel
from golfbench.search.free.bank import TIGHT
from golfbench.search.free.demands import allows, load, operand, within
from golfbench.search.free.grammar import LIMIT
from golfbench.search.free.growth import EDGES, PRECEDENCE, SPARE

# The columns of a move: an operator, the side of its hole, and a span of known operands.
CODE, LEVEL, ON_RIGHT, FIRST, LAST, KNOWN_BAN, REST, REST_NEEDS, REST_BAN, MIRROR = range(10)
# A step begins with CODE, its known operand and ON_RIGHT. Then comes what it was asked for,
# and how far it has got.
KNOWN = 1
LENGTH, NEEDS, BELOW, BAN, MOVE, NEXT, SHARED = range(3, 10)
# A find begins with these, and goes on with the first three columns of each step.
WRONG, DEPTH, ENTRY = range(3)


class Index(NamedTuple):
    values: Array
    entries: Array
    order: Array
    labels: Array
    links: Array
    roots: Array  # by length, for as many lengths as are to be used


class Goals(NamedTuple):
    demands: Array  # [0, row]
    offsets: Array  # of each row's choices, where it has several
    choices: Array
    classes: Array  # each row's, or -1


class Scratch(NamedTuple):
    chain: Array
    demands: Array  # [depth, row]
    outputs: Array
    path: Array
    finds: Array  # the hits, and last the nearest miss
    tally: Array  # hits, and the rows that a miss must pass before it is counted out


@inlined
def _passes(
    values: Array, goals: Goals, chain: Array, outputs: Array, depth: int, row: int, value: int
) -> bool:
    for at in range(depth - 1, -1, -1):
        a, b = value, values[chain[at, KNOWN], row]
        if chain[at, ON_RIGHT]:
            a, b = b, a
        value = apply(chain[at, CODE], a, b)
    outputs[row] = value
    if not allows(load(goals.demands, 0, row), value):
        return False
    own = goals.classes[row]
    if own >= 0:
        for other in range(row):
            if outputs[other] == value and goals.classes[other] != own:
                return False
    for at in range(goals.offsets[row], goals.offsets[row + 1]):
        if goals.choices[at] == value:
            return True
    return bool(goals.offsets[row] == goals.offsets[row + 1])


@inlined
def _finish(index: Index, goals: Goals, scratch: Scratch, depth: int, entry: int, row: int) -> None:
    """Try an entry in the hole, from this row on."""
    chain, finds, tally = scratch.chain, scratch.finds, scratch.tally
    wrong = 0
    for at in range(row, index.values.shape[1]):
        value = index.values[entry, at]
        if not _passes(index.values, goals, chain, scratch.outputs, depth, at, value):
            wrong += 1
            if at < tally[1] or wrong >= finds[-1, WRONG]:
                return
    edges = index.entries[entry, EDGES]
    if index.entries[entry, PRECEDENCE] < chain[depth, NEEDS] or edges & chain[depth, BAN]:
        return
    if not wrong and tally[0] == len(finds) - 1:
        return
    find = finds[-1 if wrong else tally[0]]
    tally[0] += not wrong
    find[WRONG], find[DEPTH], find[ENTRY] = wrong, depth, entry
    for at in range(3 * depth):
        find[3 + at] = chain[at // 3, at % 3]


@kernel
def scan(index: Index, goals: Goals, scratch: Scratch, depth: int, first: int, last: int) -> None:
    for entry in range(first, last):
        _finish(index, goals, scratch, depth, entry, 0)


@inlined
def _fill(index: Index, goals: Goals, scratch: Scratch, depth: int, node: int) -> None:
    """Walk a trie, entering only the branches whose value in that row gives the goal."""
    labels, links, path, demands = index.labels, index.links, scratch.path, scratch.demands
    row = 0
    while True:
        first, last = links[node, 0], links[node, 1]
        if last < 0:
            for at in range(first, ~last):
                entry = index.order[at]
                if row == demands.shape[1] or allows(
                    load(demands, depth, row), index.values[entry, row]
                ):
                    _finish(index, goals, scratch, depth, entry, row)
            row -= 1
        else:
            low, size = demands[depth, row, 0], last - first
            if labels[first] < low:
                while size > 1:
                    half = size >> 1
                    first += half if labels[first + half] < low else 0
                    size -= half
                first += 1
            path[row, 0], path[row, 1] = first, last
        while True:
            if row < 0:
                return
            demand = load(demands, depth, row)
            node, last = path[row, 0], path[row, 1]
            found = False
            while node < last and labels[node] <= demand[1]:
                value = labels[node]
                if allows(demand, value) and _passes(
                    index.values, goals, scratch.chain, scratch.outputs, depth, row, value
                ):
                    found = True
                    break
                node += 1
            if found:
                path[row, 0] = node + 1
                row += 1
                break
            row -= 1


@inlined
def _push(values: Array, demands: Array, depth: int, code: int, known: int, side: bool) -> bool:
    """Work out the demands one step further down. Whether they are worth trying to meet."""
    idle = not side and (code == g.MUL or code == g.DIV or code == g.POW)  # noqa: SIM109
    for row in range(demands.shape[1]):
        value = values[known, row]
        demand = operand(load(demands, depth, row), code, value, side)
        if demand[0] > demand[1]:
            return False
        if demand[0] == demand[1]:
            if not allows(demand, demand[0]):
                return False
            demand = demand[0], demand[0], -1, demand[0], 1, 0, demand[6]
        elif demand[0] >= -LIMIT:
            demand = within(demand, -LIMIT, LIMIT)
            if demand[0] > demand[1]:
                return False
        to = demands[depth + 1, row]
        to[0], to[1], to[2], to[3], to[4], to[5], to[6] = demand
    row = 0
    while idle and row < values.shape[1]:
        idle, row = values[known, row] == 1, row + 1
    return not idle


@kernel
def descend(
    index: Index,
    goals: Goals,
    scratch: Scratch,
    moves: Array,
    menus: Array,
    shared: int,
    part: int,
    parts: int,
) -> None:
    """Try one part of the chains. `menus` gives the first move for each length of hole.

    Every part takes the steps that leave a hole of length `shared` or more. The steps that
    lead out of those are dealt round.
    """
    chain, entries = scratch.chain, index.entries
    depth = dealt = 0
    chain[0, MOVE], chain[0, NEXT], chain[0, SHARED] = menus[chain[0, LENGTH]], -1, 1
    while depth >= 0 and scratch.tally[0] < len(scratch.finds) - 1:
        step, below = chain[depth], chain[depth + 1]
        if step[MOVE] == menus[step[LENGTH] + 1]:
            depth -= 1
            continue
        move = moves[step[MOVE]]
        code, side, rest = move[CODE], move[ON_RIGHT] != 0, move[REST]
        stays = step[SHARED] != 0 and rest >= shared
        stride = parts if step[SHARED] and not stays else 1
        if step[NEXT] < 0:
            step[NEXT] = move[FIRST]
            twice = depth > 0 and code >= g.NEG and chain[depth - 1, CODE] == code
            if twice or not step[NEEDS] <= move[LEVEL] < step[BELOW] or move[MIRROR] > step[BAN]:
                step[NEXT] = move[LAST]
            elif code == g.BRACKETS and step[NEEDS] == 0:
                step[NEXT] = move[LAST]
            elif stride > 1:
                step[NEXT] += (part - dealt) % parts
                dealt += move[LAST] - move[FIRST]
        # The known operand has one edge of the whole, and the hole has the other.
        outer = g.START if side else g.END
        banned = move[KNOWN_BAN] | step[BAN] & outer
        step[CODE], step[ON_RIGHT] = code, side
        below[LENGTH], below[NEEDS], below[BELOW] = rest, move[REST_NEEDS], LIMIT
        below[BAN] = move[REST_BAN] | step[BAN] & ~outer
        if code == g.BRACKETS:
            below[BELOW], below[BAN] = step[NEEDS], 0
        known, deeper = step[NEXT], False
        while known < move[LAST] and not deeper:
            step[KNOWN] = known
            if code == g.LEAF:
                scan(index, goals, scratch, depth, known, known + 1)
            elif (
                not entries[known, EDGES] & banned
                and (banned or not entries[known, SPARE])
                and _push(index.values, scratch.demands, depth, code, known, side)
            ):
                deeper = rest >= len(index.roots)
                for trie in range(0 if deeper else 1 if below[NEEDS] >= TIGHT else 2):
                    _fill(index, goals, scratch, depth + 1, index.roots[rest, trie])
            known += stride
        step[NEXT] = known
        if deeper:
            below[MOVE], below[NEXT], below[SHARED] = menus[rest], -1, stays
            depth += 1
        else:
            step[MOVE], step[NEXT] = step[MOVE] + 1, -1
