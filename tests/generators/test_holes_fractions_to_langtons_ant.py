"""The generated holes from fractions to langtons-ant: valid inputs, and right oracles."""

import heapq
import math
import re
from collections import Counter
from fractions import Fraction
from itertools import product

from golfbench.generators import (
    Site,
    fractions,
    game_of_life,
    gray_code_decoder,
    gray_code_encoder,
    huffman_encoder,
    intersection,
    jacobi_symbol,
    langtons_ant,
)
from support.holes import pairs, submissions


def test_fractions_are_bounded_and_never_use_the_greatest_factor():
    for [run] in submissions("fractions"):
        assert len(run) == 128
        assert {"0/1", "250/248", "221/247"} <= dict(run).keys()
        large = Counter()
        for argument, answer in run:
            assert re.fullmatch(r"(0|[1-9]\d*)/[1-9]\d*", argument)
            top, bottom = map(int, argument.split("/"))
            lowest = Fraction(top, bottom).as_integer_ratio()
            assert answer == "{}/{}".format(*lowest)
            assert max(top, bottom) <= 250
            if argument not in (*fractions.PLANTED, "250/250", "0/250"):
                assert answer == argument or max(top, bottom) + max(lowest) <= 250
                large[answer == argument] += max(lowest) > 15
        assert large[False] == 20
        assert 22 <= large[True] <= 24


def test_life_fills_only_the_free_cells_of_its_template():
    rows = ["." * 32, *[".#.." + "?" * 27 + "."] * 30, "." * 32]
    source = "".join(f'\t"{row}",\n' for row in rows) + '"?"'
    data = game_of_life.read(Site(source, [], []))
    assert data == {"template": rows}
    pattern = "\n".join(rows).replace(".", r"\.").replace("?", "[.#]")
    for [[(grid, answer)]] in submissions("game-of-life", data):
        assert re.fullmatch(pattern, grid)
        assert 350 < grid.count("#") - 30 < 460
        assert re.fullmatch(r"([.#]{32}\n){31}[.#]{32}", answer)


def test_life_follows_the_rules_and_does_not_wrap():
    for cells in map("".join, product(".#", repeat=9)):
        grid = f"{cells[:3]}\n{cells[3:6]}\n{cells[6:]}"
        lives = cells.count("#") == 3 or (cells.count("#") == 4 and cells[4] == "#")
        assert game_of_life.answer(grid)[5] == ("#" if lives else ".")
    assert game_of_life.answer("###.\n....\n....\n....") == ".#..\n.#..\n....\n...."


def test_gray_codes_are_reflected():
    codes = ["0", "1"]
    for width in range(1, 12):
        codes += ["1" + code.zfill(width) for code in reversed(codes)]
    numbers = [str(number) for number in range(4096)]
    assert list(map(gray_code_encoder.answer, numbers)) == codes
    assert list(map(gray_code_decoder.answer, codes)) == numbers


def test_the_gray_encoder_gets_the_same_numbers_twice():
    for first, second in submissions("gray-code-encoder", count=2):
        assert first != second
        assert sorted(first) == sorted(second)
        numbers = [int(argument) for argument, _ in second]
        assert numbers[:3] == [0, 1, 4095]
        assert all(1 <= number <= 4095 for number in numbers[1:])


def test_the_gray_decoder_gets_unpadded_codes():
    for [run] in submissions("gray-code-decoder", count=2):
        assert {"1", "100000000000"} <= dict(run).keys()
        assert [code for code, _ in run if not re.fullmatch("1[01]{0,11}", code)] == ["0"]


def test_huffman_codes_are_as_short_as_can_be():
    for [run] in submissions("huffman-encoder"):
        assert [text for text, _ in run if not re.fullmatch("[a-zA-Z0-9]{10,31}", text)] == ["AAAB"]
        for text, bits in run:
            counts, least = sorted(Counter(text).values()), 0
            while len(counts) > 1:
                joined = heapq.heappop(counts) + heapq.heappop(counts)
                heapq.heappush(counts, joined)
                least += joined
            assert re.fullmatch(f"[01]{{{least}}}", bits)


def test_huffman_ties_go_to_the_older_node():
    assert huffman_encoder.answer("ba") == "01"
    assert huffman_encoder.answer("abcc") == "10" + "11" + "0" + "0"
    assert huffman_encoder.answer("dcba") == "00" + "01" + "10" + "11"


def test_boxes_share_as_many_unit_squares_as_the_answer_says():
    def squares(x, y, width, height):
        assert 0 <= x <= 100 and 0 <= y <= 100 and 1 <= width <= 50 and 1 <= height <= 50
        return set(product(range(x, x + width), range(y, y + height)))

    for [run] in submissions("intersection", count=2):
        kinds = Counter()
        for argument, answer in run:
            numbers = [int(word) for word in argument.split(" ")]
            assert answer == str(len(squares(*numbers[:4]) & squares(*numbers[4:])))
            if argument in intersection.PLANTED:
                kinds["planted"] += 1
            elif [2, 2, 3, 3] in (numbers[:4], numbers[4:]):
                kinds["fixed first" if numbers[:4] == [2, 2, 3, 3] else "fixed second"] += 1
            else:
                kinds["apart" if answer == "0" else "overlapping"] += 1
        assert (kinds["planted"], kinds["overlapping"], kinds["apart"]) == (6, 90, 10)
        assert 20 < kinds["fixed first"] < 65 and 20 < kinds["fixed second"] < 65


def test_isbns_come_in_five_shapes_and_end_up_valid():
    for [run] in submissions("isbn"):
        for argument, answer in run:
            assert re.fullmatch(r"\d-\d{3,7}-\d{1,5}-", argument) and len(argument) == 12
            assert answer[:-1] == argument
            values = ["0123456789X".index(each) for each in answer.replace("-", "")]
            assert sum(place * value for place, value in enumerate(values, 1)) % 11 == 0
        assert len({argument.index("-", 2) for argument, _ in run}) == 5
        assert sum(answer.endswith("X") for _, answer in run) >= 5
        assert {"0" * 10, "9" * 10} <= {answer.replace("-", "") for _, answer in run}


def test_jacobi_arguments_fit_a_double_and_cover_every_kind():
    for [run] in submissions("jacobi-symbol"):
        cases = [(*map(int, argument.split(" ")), int(answer)) for argument, answer in run]
        for a, n, symbol in cases:
            assert 0 <= a < 2**53 and 0 < n < 2**53 and n % 2
            assert (symbol == 0) == (math.gcd(a, n) > 1)
        assert sorted(a for a, _, _ in cases if a < 9) == [0, *range(9)]
        assert sorted(n for _, n, _ in cases if n < 19) == [1, *range(1, 19, 2)]
        assert len({(a % 4, n % 8) for a, n, _ in cases if a > n > 2**30}) == 16
        assert sum(math.gcd(a, n) > 1000 for a, n, _ in cases) >= 27
        primes = [case for case in cases if case[1] > 2**40 and pow(2, case[1], case[1]) == 2]
        assert len(primes) >= 9
        assert all(symbol % n == pow(a, n // 2, n) for a, n, symbol in primes)


def test_the_jacobi_symbol_follows_its_definition():
    def symbol(a, n):
        if n == 1:
            return 1
        prime = next(factor for factor in range(2, n + 1) if n % factor == 0)
        roots = sum((root * root - a) % prime == 0 for root in range(prime))
        return (roots - 1) * symbol(a, n // prime)

    for a, n in product(range(50), range(1, 50, 2)):
        assert jacobi_symbol.answer(f"{a} {n}") == str(symbol(a, n))


def test_primes_are_told_from_strong_pseudoprimes():
    primes = [n for n in range(2, 1000) if all(n % factor for factor in range(2, n))]
    assert list(filter(jacobi_symbol.is_prime, range(1000))) == primes
    assert not jacobi_symbol.is_prime(10670053 * 32010157)  # passes every base up to 19


def test_ant_rules_have_every_length_and_one_has_ten():
    for first, second in submissions("langtons-ant", count=2):
        lengths = Counter(len(rule) for rule, _ in first + second)
        assert sorted(lengths) == list(range(2, 11)) and lengths[10] == 1
        assert {"LLLLR", "LRLRLLRR", "RRRLLL"} <= dict(first + second).keys()
        for rule, grid in first + second:
            assert re.fullmatch("[LR]+", rule)
            assert re.fullmatch(f"([0-{len(rule) - 1}]{{33}}\n){{33}}", grid + "\n")


def test_the_ant_takes_a_thousand_steps_and_turns_its_own_way():
    # It circles four cells, 250 times each, and 250 % 3 is 1.
    rows = langtons_ant.answer("RRR").split("\n")
    assert rows == ["0" * 33] * 16 + ["0" * 16 + "11" + "0" * 15] * 2 + ["0" * 33] * 15
    for rule, grid in pairs("langtons-ant", count=1)[:10]:
        mirrored = langtons_ant.answer(rule.translate(str.maketrans("LR", "RL")))
        assert mirrored.split("\n") == [row[::-1] for row in grid.split("\n")]


def test_the_ant_marks_the_cell_that_it_leaves_from_and_stops(monkeypatch):
    monkeypatch.setattr(langtons_ant, "SIZE", 3)
    # It goes round two squares, and its eleventh step leaves the bottom left cell.
    assert langtons_ant.answer("RL") == "110\n011\n111"
