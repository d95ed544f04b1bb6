"""Given the hash of each row, the mask or table that turns it into the goal."""

import itertools
from collections.abc import Sequence

from golfbench.search.expression import MAX_BITS, Node
from golfbench.search.table import GoalTable
from golfbench.search.template import Lookup


def choices(table: GoalTable, lookup: Lookup) -> list[list[int] | None]:
    """For each row, the values that the lookup may give, smallest first."""
    values = {"bytes": range(256), "numerals": range(10), "substring": range(2)}.get(
        lookup.kind, range(min(lookup.size + (lookup.kind == "mask"), 1 << 32))
    )

    def possible(value: int) -> bool:
        return value in values and (lookup.kind != "mask" or not value & ~lookup.size)

    truths = [value for value in values[1:256] if possible(value)] or [lookup.size & -lookup.size]
    return [
        None
        if goal is None
        else truths
        if table.match == "truthy" and 1 in goal
        else sorted(filter(possible, goal))
        for goal in table.goals
    ]


def solve(lookup: Lookup, hashes: Sequence[int], wanted: Sequence[list[int] | None]) -> Node:
    """The shortest mask or table found. If rows clash the first wins, which gives a near miss."""
    cells: dict[int, list[int]] = {}
    for index, values in zip(hashes, wanted, strict=True):
        if values and (lookup.kind == "substring" or 0 <= index < MAX_BITS):
            known = cells.get(index, values)
            cells[index] = [value for value in known if value in values] or known
    if lookup.kind == "mask":
        return _mask(cells, lookup.size)
    if lookup.kind == "digits":
        return sum(values[0] * lookup.size**index for index, values in cells.items() if values[0])
    if lookup.kind == "substring":
        words = [[str(index) for index in cells if cells[index][0] == bit] for bit in (0, 1)]
        return f"'{_superstring(words[1], words[0])}'"
    size = 1 + max((index for index in hashes if 0 <= index < MAX_BITS), default=0)
    if lookup.kind == "numerals":
        return "'" + "".join(str(cells.get(index, [0])[0]) for index in range(size)) + "'"
    shortest = (min(cells.get(index, [95]), key=lambda v: len(_byte(v))) for index in range(size))
    text = ""
    for value in reversed(list(shortest)):
        text = _byte(value, text[:1]) + text
    return f"'{text}'"


def _byte(value: int, following: str = "") -> str:
    """Escaped where it is not printable, so that a hit can be copied from the terminal."""
    if named := {9: "t", 10: "n", 11: "v", 12: "f", 13: "r", 39: "'", 92: "\\"}.get(value):
        return "\\" + named
    if 32 <= value < 127:
        return chr(value)
    return f"\\{value:03o}" if following.isdigit() else f"\\{value:o}"


def _mask(cells: dict[int, list[int]], field: int) -> int:
    """The least mask. Fields may overlap, so a row with a choice depends on its neighbours."""
    # For each way to settle the bits that lower fields can reach, the least mask so far.
    least, settled = {0: 0}, 0
    for index in sorted(cells, reverse=True):
        reach, following = (1 << index + field.bit_length()) - 1, dict[int, int]()
        for mask, value in itertools.product(least.values(), cells[index]):
            if not (mask ^ value << index) & settled & field << index:
                longer = mask | value << index
                following[longer & reach] = min(longer, following.get(longer & reach, longer))
        least, settled = following, settled | field << index
    if least:
        return min(least.values())
    return sum({1 << bit for at in cells for bit in _bits(cells[at][0] << at)})


def _bits(number: int) -> list[int]:
    return [bit for bit in range(number.bit_length()) if number >> bit & 1]


def _superstring(wanted: list[str], forbidden: list[str]) -> str:
    """Greedily join the two words that overlap most, but never so as to spell a forbidden one."""
    words = [word for word in wanted if not any(word in other != word for other in wanted)]
    while 1 < len(words) <= 40:
        joins = (
            (-overlap, first + second[overlap:], first, second)
            for first, second in itertools.permutations(words, 2)
            for overlap in range(min(len(first), len(second), 6))
            if first.endswith(second[:overlap])
        )
        join = next((j for j in sorted(joins) if not any(no in j[1] for no in forbidden)), None)
        if join is None:
            break
        words = [word for word in words if word not in join[1]] + [join[1]]
    return " ".join(words)
