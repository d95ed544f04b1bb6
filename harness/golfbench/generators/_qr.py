"""Version 1 QR codes of 17 bytes, at correction level L, as 21 lines of `#` and spaces."""

import functools
from collections.abc import Callable, Sequence

_SIZE = 21
_HEADER = f"0100{17:08b}"  # byte mode, and the length

# `.` stands for a data module, and a letter for a format bit, with `a` the lowest.
_LAYOUT = """\
####### a.... #######
#     # b.... #     #
# ### # c.... # ### #
# ### # d.... # ### #
# ### # e.... # ### #
#     # f.... #     #
####### # # # #######
        g....        \n\
onmlkj#ih....hgfedcba
...... ..............
......#..............
...... ..............
......#..............
        #............
####### i............
#     # j............
# ### # k............
# ### # l............
# ### # m............
#     # n............
####### o............""".split("\n")
# Each of the eight masks: its format bits at level L, and whether it inverts a module.
_MASKS: list[tuple[int, Callable[[int, int], bool]]] = [
    (0x77C4, lambda row, column: (row + column) % 2 == 0),
    (0x72F3, lambda row, column: row % 2 == 0),
    (0x7DAA, lambda row, column: column % 3 == 0),
    (0x789D, lambda row, column: (row + column) % 3 == 0),
    (0x662F, lambda row, column: (row // 2 + column // 3) % 2 == 0),
    (0x6318, lambda row, column: row * column % 2 + row * column % 3 == 0),
    (0x6C41, lambda row, column: (row * column % 2 + row * column % 3) % 2 == 0),
    (0x6976, lambda row, column: ((row + column) % 2 + row * column % 3) % 2 == 0),
]
# (x - 1)(x - 2)(x - 4)...(x - 64) in GF(256), without its leading term
_DIVISOR = (127, 122, 154, 164, 11, 68, 117)


@functools.cache
def _path() -> list[tuple[int, int]]:
    """The data modules in the order of their bits: in strips from the right, up and then down."""
    rows, path = list(range(_SIZE)), []
    for right in (20, 18, 16, 14, 12, 10, 8, 5, 3, 1):
        rows.reverse()
        path += [(row, column) for row in rows for column in (right, right - 1)]
    return [(row, column) for row, column in path if _LAYOUT[row][column] == "."]


def _bits(content: bytes) -> str:
    return "".join(f"{byte:08b}" for byte in content)


def _bytes(bits: str) -> bytes:
    return int(bits, 2).to_bytes(len(bits) // 8)


def _data_bits(message: str) -> str:
    return _HEADER + _bits(message.encode()) + "0000"


def _times(left: int, right: int) -> int:
    """The product in GF(256)."""
    product = 0
    for bit in reversed(range(8)):
        product <<= 1
        if product & 0x100:
            product ^= 0x11D
        if right >> bit & 1:
            product ^= left
    return product


def correction(message: str) -> bytes:
    """The seven Reed-Solomon bytes."""
    remainder = [0] * len(_DIVISOR)
    for byte in _bytes(_data_bits(message)):
        factor, shifted = byte ^ remainder[0], [*remainder[1:], 0]
        remainder = [
            old ^ _times(term, factor) for old, term in zip(shifted, _DIVISOR, strict=True)
        ]
    return bytes(remainder)


def symbol(message: str, check_bytes: bytes, mask: int = 0) -> list[str]:
    format_bits, inverts = _MASKS[mask]
    letters = {ord("a") + bit: " #"[format_bits >> bit & 1] for bit in range(15)}
    grid = [list(line.translate(letters)) for line in _LAYOUT]
    for (row, column), bit in zip(_path(), _data_bits(message) + _bits(check_bytes), strict=True):
        grid[row][column] = "#" if (bit == "1") != inverts(row, column) else " "
    return ["".join(line) for line in grid]


def message_in(lines: Sequence[str]) -> str:
    """Of a symbol with mask 0."""
    _, inverts = _MASKS[0]
    bits = "".join(
        "1" if (lines[row][column] == "#") != inverts(row, column) else "0"
        for row, column in _path()
    )
    return _bytes(bits[len(_HEADER) :][: 17 * 8]).decode()
