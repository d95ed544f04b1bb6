"""Read the code lengths of a deflate block, so that a search can go on from an earlier one's."""

from golfbench.tools.pack.deflate.block import DISTANCES, SIZE, TABLE, TABLE_ORDER
from golfbench.tools.pack.deflate.writer import codes

_REPEATS = {16: (2, 3), 17: (3, 3), 18: (7, 11)}  # each symbol's extra bits, and its shortest run


def code_lengths(stream: bytes) -> list[int] | None:
    """Those of a valid stream's first block, or None if that has no table."""
    rest = int.from_bytes(stream, "little")

    def take(width: int) -> int:
        nonlocal rest
        rest, value = divmod(rest, 1 << width)
        return value

    if take(3) >> 1 != 2:
        return None
    symbols, distances, table = 257 + take(5), 1 + take(5), [0] * (SIZE - TABLE)
    for symbol in TABLE_ORDER[: 4 + take(4)]:
        table[symbol] = take(3)
    spellings, found = list(enumerate(zip(codes(table), table, strict=True))), list[int]()
    while len(found) < symbols + distances:
        symbol = next(s for s, (code, width) in spellings if width and rest % (1 << width) == code)
        take(table[symbol])
        extra, least = _REPEATS.get(symbol, (0, 1))
        length = symbol if symbol < 16 else found[-1] if symbol == 16 else 0
        found += [length] * (least + take(extra))
    found[symbols:symbols] = [0] * (DISTANCES - symbols)
    return found + [0] * (TABLE - len(found)) + table
