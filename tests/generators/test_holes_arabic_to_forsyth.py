"""The generated holes from arabic-to-roman to forsyth-edwards-notation."""

import json
import math
import re
from collections import Counter
from datetime import date
from fractions import Fraction
from itertools import pairwise, product

import pytest

from golfbench.generators import Site, data_from
from support.holes import generator_of, pairs, submissions


def read(hole, source="", arguments=()):
    site = Site(source, [], [(argument, "an answer") for argument in arguments])
    return json.loads(json.dumps(data_from(hole, site)))


def arguments_of(run):
    return [argument for argument, _ in run]


def numbers(text):
    return [int(digits) for digits in re.findall(r"-?\d+", text)]


def test_roman_numerals_are_all_asked_in_both_directions():
    [[first, second]] = submissions("arabic-to-roman", count=1)
    assert first[-1] == second[0]
    numerals = dict(first + second)
    assert set(numerals) == {str(number) for number in range(1, 4000)}
    standard = "M{0,3}(CM|CD|D?C{0,3})(XC|XL|L?X{0,3})(IX|IV|V?I{0,3})"
    assert all(re.fullmatch(standard, numeral) for numeral in numerals.values())
    assert (numerals["1994"], numerals["3888"]) == ("MCMXCIV", "MMMDCCCLXXXVIII")
    assert {number: numeral for numeral, number in pairs("roman-to-arabic", count=1)} == numerals


def test_arrows_come_mixed_and_then_by_quadrant():
    for [(mixed, _)], *quadrants in submissions("arrows", count=10):
        assert len(set(mixed)) == 30 and set(Counter(mixed).values()) == {1, 2, 3}
        sizes = [len(run) for [(run, _)] in quadrants]
        assert sorted(sizes[:2]) == sorted(sizes[2:]) == [27, 36]
        for [(run, output)], (x, y) in zip(quadrants, product((-1, 1), repeat=2), strict=True):
            assert list(Counter(run).values()) == [len(run) // 9] * 9
            distance = len(run) * 2 // 3
            assert output.endswith(f"\n{x * distance} {y * distance}")
    assert generator_of("arrows").expected(*"↗⥀⇦↰⇩") == "1 1\n1 1\n0 1\n-1 2\n-1 1"


def test_billiard_balls_cross_no_cell_twice():
    for [run] in submissions("billiards"):
        sizes = [numbers(argument) for argument, _ in run]
        assert set(range(1, 9)) <= {height for height, _ in sizes} <= {*range(1, 9), 10}
        assert {math.gcd(*size) for size in sizes} >= {1, 2, 3, 4, 5}
        for (height, width), (_, drawing) in zip(sizes, run, strict=True):
            assert 1 <= width <= 20 or (height, width) in [(5, 25), (10, 25)]
            lines = drawing.split("\n")
            assert len(lines) == height and max(map(len, lines)) == width
            assert drawing.count("/") + drawing.count("\\") == math.lcm(height, width)
    assert generator_of("billiards").expected("2 4", "3 2") == "\\  /\n \\/\n\n\\/\n/\\\n\\/"


def church(number):
    return "0000" + "01110" * number + "10"


def test_lambda_terms_do_arithmetic():
    planted = ["0100100010", "010010000010"]
    data = read("binary-lambda-calculus", arguments=planted)
    numeral = "0000((?:01110)+)10"
    operations = {
        "0101000000000101111101100101111011010": lambda a, b: a + b,
        "01010000000111100111010": lambda a, b: a * b,
        "01": lambda a, b: b**a,
    }
    for [run] in submissions("binary-lambda-calculus", data):
        assert set(planted) < set(arguments_of(run))
        kinds = Counter()
        for term, normal in (pair for pair in run if pair[0] not in planted):
            prefix, *operands = re.fullmatch(f"(.+){numeral}{numeral}", term).groups()
            assert normal == church(operations[prefix](*(len(each) // 5 for each in operands)))
            kinds[prefix] += 1
        assert [kinds[prefix] for prefix in operations] == [7, 5, 1]


@pytest.mark.parametrize(
    ("term", "normal"),
    [
        ("00 01 0000110 10", "0000110"),  # λa. (λx y. x) a: y does not capture a
        ("00 01 00110 0010", "0010"),  # λa. (λx. a) (λy. y)
        ("01 000010 01 00011010 00011010", "0010"),  # an endless argument is never needed
        ("00 01 10 01 0010 10", "00011010"),  # λa. a ((λx. x) a)
    ],
)
def test_lambda_terms_reduce_in_normal_order(term, normal):
    generator = generator_of("binary-lambda-calculus", {})
    assert generator.expected(term.replace(" ", "")) == normal


def test_brainfuck_template_prints_only_its_range_of_codes():
    source = 'in := fmt.Sprintf("%s|%s|%s|%s|%s", slots)'  # shows what fills the slots
    planted = ["+" * code + "." for code in range(65, 79)]
    data = read("brainfuck", source, planted)
    for seed in range(100):
        first, second = generator_of("brainfuck", data).runs(str(seed))
        assert len(first) == len(second) == 12 and first[7:] == second[:5]
        programs = first + second[5:]
        assert sorted(each for each in programs if "|" not in each) == sorted(planted)
        shapes = []
        for slots in (each.split("|") for each in programs if "|" in each):
            multiplier, _, size, step, growth = (s.count("+") - s.count("-") for s in slots)
            bases = [len(base) for base in slots[1].split(">")[1:]]
            shapes.append((multiplier, len(bases), size, step, growth))
            assert 5 <= multiplier <= 12 and 2 <= len(bases) <= 8 and -1 <= growth <= 2
            for group, base in enumerate(bases):
                codes = [multiplier * base + step * n for n in range(size + group * growth)]
                assert min(codes) >= 51 and max(codes) <= 122
        assert len(shapes) == 5 and {(5, 3, 8, 2, 1), (10, 5, 1, -3, 1)} <= set(shapes)


def test_brainfuck_skips_and_nests_loops_on_a_fresh_tape():
    nested = "[.[.]]++++[>++++[>++++<-]<-]>>+.+.--.<++++++++++."
    assert generator_of("brainfuck", {}).expected(nested, nested) == "AB@\nAB@"


def test_calendars_put_each_day_under_its_weekday():
    for [run] in submissions("calendar"):
        assert {f"02 {century}00" for century in range(18, 25)} <= set(arguments_of(run))
        assert len({argument[:2] for argument, _ in run}) == 12
        for argument, text in run:
            month, year = numbers(argument)
            assert re.fullmatch(r"\d\d \d{4}", argument) and 1800 <= year <= 2400
            length = date(year + month // 12, month % 12 + 1, 1) - date(year, month, 1)
            assert numbers(text) == list(range(1, length.days + 1))
            for week in text.split("\n")[1:]:
                for day in re.finditer(r"\d+", week):
                    assert day.end() == 3 * date(year, month, int(day[0])).weekday() + 2


def test_most_card_numbers_are_valid():
    for [run] in submissions("card-number-validation"):
        for card, printed in run:
            assert re.fullmatch(r"\d{4}( \d{4}){3}", card)
            digits = enumerate(card.replace(" ", ""))
            weighted = "".join(str(int(digit) * (2 - at % 2)) for at, digit in digits)
            assert printed == ("" if sum(map(int, weighted)) % 10 else card)
        assert 53 <= sum(bool(printed) for _, printed in run) < 70
        assert dict(run)["4242 4242 4242 4242"] and not dict(run)["3656 0020 2036 0505"]


def test_half_of_the_chess_moves_are_legal():
    for runs in submissions("chess-move-validation", count=2):
        assert [len(dict(run)) for run in runs] == [256, 512, 1024]
        for run in runs:
            assert sum(move == printed for move, printed in run) == len(run) // 2
            assert all(re.fullmatch(r"[KQRBN]([a-h][1-8])(?!\1)[a-h][1-8]", m) for m, _ in run)
    generator = generator_of("chess-move-validation")
    ends = [file + rank for file in "abcdefgh" for rank in "12345678" if file + rank != "b1"]
    reached = {p: [end for end in ends if generator.answer(f"{p}b1{end}")] for p in "KQRBN"}
    assert reached["N"] == ["a3", "c3", "d2"] and reached["K"] == ["a1", "a2", "b2", "c1", "c2"]
    assert reached["B"] == ["a2", "c2", "d3", "e4", "f5", "g6", "h7"]
    assert reached["R"] == [end for end in ends if end[0] == "b" or end[1] == "1"]
    assert reached["Q"] == sorted(reached["R"] + reached["B"])
    assert generator.picture("Nb1c2").endswith(
        "2 . . * . . . . .\n1 . N . . . . . .\n  a b c d e f g h"
    )


def test_chess960_positions_are_all_asked_in_both_directions():
    ranks = dict(pairs("chess960-decoder", count=1))
    assert set(ranks) == {str(number) for number in range(960)}
    for number, rank in ranks.items():
        assert sorted(rank) == sorted("♔♕♖♖♗♗♘♘") and re.search("♖.*♔.*♖", rank)
        assert rank[1::2].index("♗") + 4 * rank[::2].index("♗") == int(number) % 16
        assert rank.replace("♗", "").index("♕") == int(number) // 16 % 6
    assert [ranks[n] for n in ("0", "518", "959")] == ["♗♗♕♘♘♖♔♖", "♖♘♗♕♔♗♘♖", "♖♔♖♘♘♕♗♗"]
    assert {number: rank for rank, number in pairs("chess960-encoder", count=1)} == ranks


# Columns are filled in pairs, so that no colour has more than three in a line.
DRAW = " ".join("010101101010" + "232323323232" + "454545545454" + "666666")


def replayed(game):
    """The outcome, by a check of the lines through each move."""
    heights, owners, outcome = Counter(), {}, "-"
    for turn, x in enumerate(numbers(game)):
        assert outcome == "-" and heights[x] < 6
        y, colour = heights[x], ("Red", "Yellow")[turn % 2]
        heights[x] += 1
        owners[x, y] = colour
        for right, up in (0, 1), (1, 0), (1, 1), (1, -1):
            line = [owners.get((x + n * right, y + n * up), ".") for n in range(-3, 4)]
            if colour * 4 in "".join(line):
                outcome = colour
    return "Draw" if outcome == "-" and len(owners) == 42 else outcome


def test_connect_four_games_are_legal_and_stop_at_a_win():
    data = read("connect-four", f'\t\t"{DRAW}",\n' * 280 + '"0 1 2", "Draw"')
    games = pairs("connect-four", data, count=1)
    assert games.count((DRAW, "Draw")) == 280
    for game, outcome in set(games):
        assert re.fullmatch("[0-6]( [0-6]){6,41}", game) and outcome == replayed(game)
    outcomes = Counter(outcome for _, outcome in games)
    assert outcomes["Red"] > outcomes["Yellow"] > outcomes["-"] > 60
    picture = generator_of("connect-four", data).picture("0 0 6")
    assert picture.endswith("Y . . . . . .\nR . . . . . R\n0 1 2 3 4 5 6")


def test_continued_fractions_fold_back_to_their_values():
    for [run] in submissions("continued-fractions"):
        assert {("0/7", "[0]"), ("249/2", "[124; 2]"), ("3/14", "[0; 4, 1, 2]")} <= set(run)
        for fraction, expansion in run:
            assert re.fullmatch(r"\d+/\d+", fraction) and max(numbers(fraction)) <= 250
            *terms, value = numbers(expansion)
            assert value > 1 or not terms
            for term in reversed(terms):
                value = term + 1 / Fraction(value)
            assert value == Fraction(fraction)


def test_css_boxes_fit_in_order_without_overlap():
    for random, planted in submissions("css-grid", count=2):
        assert len(random) == 20
        assert dict(planted)["6 3,2 4,2 2,3 5,2"] == "0,0 0,2 4,2 0,5"
        for grid, placed in random:
            [columns], *boxes = map(numbers, grid.split(" "))
            corners = [numbers(corner)[::-1] for corner in placed.split(" ")]
            assert 1 <= columns <= 15 and 5 <= len(boxes) <= 45
            assert corners[0] == [0, 0] and all(a < b for a, b in pairwise(corners))
            cells = []
            for (width, height), (y, x) in zip(boxes, corners, strict=True):
                assert 1 <= width <= columns - x and 1 <= height <= 10
                cells += product(range(x, x + width), range(y, y + height))
            assert len(set(cells)) == len(cells)


def test_css_boxes_take_the_first_place_but_no_earlier_gap():
    answer = generator_of("css-grid").answer
    assert answer("3 1,1 1,3 1,1 1,1 2,1 1,1") == "0,0 1,0 2,0 0,1 0,3 2,3"
    with pytest.raises(ValueError, match="wider"):
        answer("2 3,1")


def test_dates_spread_over_years_and_days():
    planted = [f"3456-01-{day}" for day in range(10, 20)]
    data = read("day-of-week", arguments=planted)
    [runs] = submissions("day-of-week", data, count=1)
    assert len(runs) == 4
    for run in runs:
        days = [date.fromisoformat(day) for day, _ in run if day not in planted]
        years = {day.year for day in days}
        assert len(years) == 678 and (min(years), max(years)) == (1583, 9999)
        assert all(year <= 2082 or year % 100 == 0 or year > 9900 for year in years)
        ordinals = Counter(day.timetuple().tm_yday for day in days)
        assert ordinals == {n: 2 if n <= 313 else 1 for n in range(1, 366)}
    week = generator_of("day-of-week", data).expected(*(f"2024-04-0{n}" for n in range(1, 8)))
    assert week.split() == "Monday Tuesday Wednesday Thursday Friday Saturday Sunday".split()


def test_automata_are_complete_and_deterministic():
    parity = '    1 x\n F7 4 7\n> 4 7 4\n"{}"'
    planted = [parity.format("x1" * n) for n in range(42)]
    for [run] in submissions("dfa-simulator", read("dfa-simulator", arguments=planted)):
        assert [dict(run)[each] for each in planted] == ["4 Reject", "7 Accept"] * 21
        for automaton in set(arguments_of(run)) - set(planted):
            assert re.fullmatch(r'   ( [a-z\d]){1,25}\n([> ][F ]\d( \d)+\n){1,8}"\w*"', automaton)
            header, *rows, quoted = automaton.split("\n")
            alphabet, states = header.split(), {row[2] for row in rows}
            assert automaton.count(">") == 1
            assert len(set(alphabet)) == len(alphabet) and len(states) == len(rows)
            assert all(len(row) == len(header) and set(row[3:].split()) <= states for row in rows)
            assert set(quoted[1:-1]) <= set(alphabet) and len(quoted) - 2 < 2 * len(alphabet)


def test_ellipse_perimeters_agree_with_the_gauss_kummer_series():
    perimeters = dict(pairs("ellipse-perimeters", count=50))
    assert set(perimeters) == {f"{a} {b}" for a in range(5, 20) for b in range(1, 6)}
    for radii, perimeter in perimeters.items():
        a, b = numbers(radii)
        ratio = (a - b) / (a + b)
        terms = (math.comb(2 * n, n) * (ratio / 4) ** n / (2 * n - 1) for n in range(60))
        assert int(perimeter) == int(math.pi * (a + b) * sum(term**2 for term in terms))


def test_chess_positions_keep_their_empty_ranks():
    hole = "forsyth-edwards-notation"
    planted = [f"8/kqrbnp2/8/1PNBRQK1/8/8/8/8 w - - 0 {move}" for move in range(1, 5)]
    ranks = ["8", "k7", "1K6", "2p5", "3P4", "4n3", "5N2", "7q"]
    source = "".join(f'\t\t"{position}",\n' for position in planted)
    data = read(hole, f'{source}\t{json.dumps(ranks)} + " b - - 1 9"\n')
    for [run] in submissions(hole, data):
        [mixed] = set(arguments_of(run)) - set(planted)
        assert sorted(mixed.removesuffix(" b - - 1 9").split("/")) == sorted(ranks)
    board = "\n♚♛♜♝♞♟\n\n ♙♘♗♖♕♔\n\n\n\n"
    assert generator_of(hole, data).expected(*planted[:2]) == f"{board}\n\n{board}"
