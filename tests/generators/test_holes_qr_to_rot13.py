"""The generators and oracles of the holes from qr-decoder to rot13."""

import cmath
import re
from collections import Counter
from fractions import Fraction
from functools import reduce
from itertools import product
from operator import xor
from string import ascii_letters

import pytest

from golfbench.generators import Site, _qr_messages, data_from
from support.holes import generator_of, pairs, submissions


def test_qr_correction_bytes_make_a_code_word():
    powers = [1]
    while len(powers) < 255:
        powers.append(powers[-1] * 2 ^ (0x11D if powers[-1] > 127 else 0))
    for argument, _ in pairs("qr-encoder"):
        message, check = re.fullmatch("([!-~]{17}) ([0-9a-f]{14})", argument).groups()
        word = bytes.fromhex(f"411{message.encode().hex()}0{check}")[::-1]
        for root in range(7):
            logs = (powers.index(byte) + root * place for place, byte in enumerate(word) if byte)
            assert reduce(xor, (powers[log % 255] for log in logs)) == 0


def test_qr_holes_undo_each_other():
    for (symbol, message), (argument, drawn) in zip(
        pairs("qr-decoder"), pairs("qr-encoder"), strict=True
    ):
        lines = symbol.split("\n")
        assert list(map(len, lines)) == [21] * 21
        assert argument[:17] == message and drawn.split("\n") == [line.rstrip() for line in lines]
        assert lines[6] == "####### # # # #######"
        assert lines[8][:9] + lines[8][13:] == "### #######   #  "
        assert "".join(line[8] for line in lines[:9] + lines[13:]) == "  #   ######" + "# ###"
        # The first letter is in the rightmost strip, above the mode and the length.
        cells = product(range(20, 10, -1), (20, 19))
        bits = "".join("01"[(lines[y][x] == "#") ^ ((x + y) % 2 == 0)] for y, x in cells)
        assert bits == f"010000010001{ord(message[0]):08b}"


@pytest.mark.parametrize(
    ("text", "taken"),
    [
        ("abcdefghijklmnopq", True),
        ("abcdefghijklmn123", True),
        ("abcdefghijklm1234", False),
        ("ABCDEfghijklmnopq", True),
        ("ABCDEFghijklmnopq", False),
        ("A1B2C3D4E5F6G7H8I", False),
    ],
)
def test_qr_messages_are_best_in_byte_mode(text, taken):
    assert _qr_messages.takes_byte_mode(text) == taken


def test_qr_penalty_counts_runs_blocks_finders_and_balance():
    board = [("# " * 11)[row % 2 :][:21] for row in range(21)]
    assert _qr_messages.penalty(board) == 0
    assert _qr_messages.penalty([" " * 21] * 21) == 42 * 19 + 3 * 400 + 100
    assert _qr_messages.penalty(["# ### # # # # # # # #", *board[1:]]) == 40
    assert _qr_messages.penalty(["# # ### # # # # # # #", *board[1:]]) == 0


def test_quadratic_formula_gives_roots():
    for [run] in submissions("quadratic-formula"):
        assert {"indeterminate", "undefined", "-1"} < {answer for _, answer in run}
        for argument, answer in run:
            a, b, c = map(int, argument.split(" "))
            assert -10 <= a < 10 and (-10 <= b < 10 or b == 2 * a == 2 * c) and -25 <= c < 25
            if a == b == 0:
                assert answer == ("undefined" if c else "indeterminate")
                continue
            centre, _, offset = answer.replace(" ", "").partition("±")
            unit, root, top, bottom = re.fullmatch(r"(i?)(√?)(-?\d*)/?(\d*)", offset).groups()
            size = int(top or bool(unit))
            size = (cmath.sqrt(size) if root else size) / int(bottom or 1) * (1j if unit else 1)
            for x in (Fraction(centre or 0) + size, Fraction(centre or 0) - size):
                assert abs(a * x * x + b * x + c) < 1e-9


@pytest.mark.parametrize(
    ("argument", "answer"),
    [
        ("1 -3 2", "3/2 ± 1/2"),
        ("1 1 1", "-1/2 ± i√3/2"),
        ("-1 1 1", "1/2 ± √5/2"),
        ("1 0 -8", "±√8"),
        ("1 0 -1", "±1"),
        ("-1 0 4", "±-2"),
        ("1 0 1", "±i"),
        ("-1 0 -1", "±i-1"),
        ("4 0 1", "±i1/2"),
        ("-1 2 3", "1 ± -2"),
        ("3 0 0", "0"),
        ("0 -4 6", "3/2"),
    ],
)
def test_quadratic_formula_is_written_as_on_the_site(argument, answer):
    assert generator_of("quadratic-formula").answer(argument) == answer


def test_rectangle_fill_shows_the_highest_cover():
    for runs in submissions("rectangle-fill"):
        assert len(runs) == 3
        for [(grid, filled)] in runs:
            assert re.fullmatch(r"(\d{10}\n){10}", grid + "\n")
            assert Counter(grid) == Counter("123456789" * 2 + "0" * 82 + "\n" * 9)
            marks = {d: [divmod(m.start(), 11) for m in re.finditer(d, grid)] for d in "123456789"}
            for y, x in product(range(10), repeat=2):
                covers = [
                    digit
                    for digit, ((y1, x1), (y2, x2)) in marks.items()
                    if (y - y1) * (y - y2) <= 0 and (x - x1) * (x - x2) <= 0
                ]
                assert filled[11 * y + x] == max(covers, default="0")


def test_repeating_decimals_are_exact_and_shortest():
    data = data_from("repeating-decimals", Site("{0, 5}, {6, 3},\n{3, 8}, {7, 12},", [], []))
    assert data == {"planted": ["0/5", "6/3", "3/8", "7/12"]}
    for [run] in submissions("repeating-decimals", {"planted": (data["planted"] * 13)[:49]}):
        assert {("0/5", "0"), ("6/3", "2"), ("3/8", "0.375"), ("7/12", "0.58(3)")} < set(run)
        for argument, answer in run:
            assert re.fullmatch(r"\d\d?/[1-9]\d?", argument)
            start, _, period = answer.removesuffix(")").partition("(")
            value = Fraction(start)
            if period:
                places = len(start.split(".")[1])
                value += Fraction(int(period), int("9" * len(period) + "0" * places))
                assert period not in (period * 2)[1:-1] and period[-1] != start[-1]
            assert value == Fraction(argument)


def test_reverse_polish_notation_stays_whole_and_in_range():
    for [run] in submissions("reverse-polish-notation", count=10):
        shapes = [re.sub(r"[-+*/]", "o", re.sub(r"\d+", "n", text)) for text, _ in run]
        assert shapes.count("n") == 1 and max(shape.count("o") for shape in shapes) <= 31
        assert any(re.fullmatch("n( n o){16,}", shape) for shape in shapes)
        assert any(re.fullmatch("n( n)+( o){16,}", shape) for shape in shapes)
        assert [answer for _, answer in run].count("0") == 1
        for argument, answer in run:
            stack = []
            for token in argument.split(" "):
                if token.isdigit():
                    value = Fraction(token)
                else:
                    *stack, a, b = stack
                    value = a / b if token == "/" else {"+": a + b, "-": a - b, "*": a * b}[token]
                assert value.denominator == 1 and 0 <= value <= 32767
                stack.append(value)
            assert stack == [int(answer)]


def board(rows):
    return "\n".join(row.ljust(8, ".") for row in (rows.split() + [""] * 8)[:8])


def marked(text):
    """In the text, a step down is 9 characters, and a newline stops a line at the edge."""
    legal = [
        at
        for at, step in product(range(71), (1, 8, 9, 10, -1, -8, -9, -10))
        if re.match(r"\.X+O", text[at::step])
    ]
    return "".join("!" if at in legal else square for at, square in enumerate(text))


def test_reversi_boards_are_played_or_turned():
    stored = board("OXX X")
    data = data_from("reversi", Site("", [], [(stored, "")] * 20))
    images = [board("OX X X"), stored[::-1], board("OX X X")[::-1]]
    openings = {
        board(". . ...X ...XX ...XO"),
        board(". . . ..XXX ...XO"),
        board(". . . ...OX ...XXX"),
        board(". . . ...OX ...XX ....X"),
    }
    for played, planted in submissions("reversi", data):
        assert Counter(text for text, _ in planted) == dict.fromkeys(images, 20)
        tiles = [64 - text.count(".") for text, _ in played]
        assert tiles == [5, 7, 7, 9, 9, 11, 11, 13, 13, 15, 15, 17, 17, 19, 19, 21, 21, 23, 23, 25]
        assert played[0][0] in openings
        assert all("." not in text[30:32] + text[39:41] for text, _ in played)
        assert all(answer == marked(text) for text, answer in played + planted)


def test_rot13_moves_only_letters():
    for [run] in submissions("rot13"):
        letter, *texts = sorted((text for text, _ in run), key=len)
        assert letter in list(ascii_letters)
        assert all(re.fullmatch("(?!@)[ -~]{25,100}", text) for text in texts)
        for text, answer in run:
            for old, new in zip(text, answer, strict=True):
                assert abs(ord(old) - ord(new)) == (13 if old.isalpha() else 0)
                assert (old.islower(), old.isupper()) == (new.islower(), new.isupper())
