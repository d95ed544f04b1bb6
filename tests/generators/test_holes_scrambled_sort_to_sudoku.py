"""The generators of the holes from scrambled-sort to sudoku-fill-in."""

import itertools
import re
from collections import Counter
from string import ascii_lowercase, digits

import pytest

from golfbench.generators import Site, data_from
from support.holes import generator_of, pairs, submissions

WORDS = ["a", "an", "ant", "bee", "cricket", "dragonfly"]


def test_scrambled_sort():
    data = data_from("scrambled-sort", Site("", WORDS, []))
    for (run,) in submissions("scrambled-sort", data):
        sizes, planted = set(), []
        for argument, answer in run:
            alphabet, *words = argument.split(" ")
            assert sorted(alphabet) == list(ascii_lowercase)
            assert Counter(answer.split(" ")) == Counter(words)
            plain = answer.translate(str.maketrans(alphabet, ascii_lowercase)).split()
            assert plain == sorted(plain)
            sizes.add(len(words))
            if others := sorted(word for word in words if word not in WORDS):
                planted.append((others, len(words)))
            assert "eerie" not in words or alphabet.startswith("ey")
        assert sizes == set(range(3, 10))
        assert sorted(planted) == [(["eerie"], 5), (["the", "then", "there", "they"], 6)]


def test_a_hand_holds_exactly_one_set():
    seen, kinds = set(), set()
    for argument, answer in pairs("set", count=2):
        hand = argument.split(" ")
        assert len(set(hand)) == len(hand) == 12
        assert all(re.fullmatch("[123][GPR][EHS][DOW]", card) for card in hand)
        sets = [
            cards
            for cards in itertools.combinations(hand, 3)
            if all(len(set(feature)) != 2 for feature in zip(*cards, strict=True))
        ]
        assert sets == [tuple(answer.split(" "))]
        seen.update(hand)
        kinds.add(len(set(answer.replace(" ", ""))))
    assert len(seen) == 81 and kinds == {6, 8, 10, 12}


def test_seven_segment():
    for ((argument, answer),) in (run for (run,) in submissions("seven-segment")):
        assert sorted(argument) == sorted(digits * 2)
        rows = answer.split("\n")
        for at, digit in enumerate(argument):
            strokes = "".join(row[3 * at : 3 * at + 3] for row in rows).replace(" ", "")
            assert len(strokes) == (6, 2, 5, 5, 4, 5, 6, 3, 7, 6)[int(digit)]
    assert generator_of("seven-segment").expected("1592").split("\n") == [
        "    _  _  _",
        "  ||_ |_| _|",
        "  | _| _||_",
    ]


def test_si_units():
    for whole, first, second in submissions("si-units"):
        assert len(dict(whole)) == 725 and whole == first + second and len(first) == 362
    expected = {
        "m": "1 m",
        "mm": "10^-3 m",
        "kg": "1 kg",
        "hg": "10^-1 kg",
        "qg": "10^-33 kg",
        "dam": "10 m",
        "rad": "1",
        "darad": "10",
        "Pa": "1 kg m^-1 s^-2",
        "Q\u00b0C": "10^30 K",
        "\u03bc\u03a9": "10^-6 kg m^2 s^-3 A^-2",
    }
    assert expected.items() <= dict(whole).items()


def test_smooth_numbers():
    for runs in submissions("smooth-numbers"):
        drawn = [(int(n), int(k)) for (((n, k), _),) in runs]
        drawn.remove((2, 32768))
        drawn.remove((3, 529))
        assert len(drawn) == 3 and all(0 < n < 128 and 0 < k < 32768 for n, k in drawn)
    expected = generator_of("smooth-numbers").expected
    assert expected("2", "32768").split("\n") == [str(2**power) for power in range(16)]
    assert expected("6", "16").split("\n") == "1 2 3 4 5 6 8 9 10 12 15 16".split()
    assert expected("7", "7").split("\n") == list("1234567")
    assert expected("1", "50") == expected("50", "1") == "1"


def test_a_snake_never_crashes():
    found = pairs("snake")
    for argument, answer in found:
        assert re.fullmatch("[FLR]{10,100}", argument)
        heading, trail = 1, [0]
        for letter in argument:
            heading *= {"F": 1, "L": -1j, "R": 1j}[letter]
            if letter == "F":
                trail.append(trail[-1] + heading)
        rows = enumerate(answer.split("\n"))
        drawn = [complex(x, y) for y, row in rows for x, mark in enumerate(row) if mark == "#"]
        assert Counter(drawn) == Counter(trail)
    assert "#" in dict(found).values()
    assert generator_of("snake").expected("FRFL", "LL") == "##\n #\n\n#"


def test_spelling_numbers():
    for (run,) in submissions("spelling-numbers"):
        assert sorted(int(argument) for argument, _ in run) == list(range(1001))
    spelled = dict(run)
    assert spelled.pop("0") == "zero"
    # The known answer to Project Euler's problem 17.
    assert len(re.findall("[a-z]", "".join(spelled.values()))) == 21124
    assert [spelled[number] for number in ("40", "300", "101", "986")] == [
        "forty",
        "three hundred",
        "one hundred and one",
        "nine hundred and eighty-six",
    ]


def test_star_wars_gpt_reads_crawls_and_planted_prompts():
    source = r'staticTest1 := crawls[1] + " " + crawls[0] + "\nrain\nfell"'
    tests = [("3 9\nRain fell; it's wet!\nWhy, then?", "unused"), ("1 2\nSun....", "unused")]
    assert data_from("star-wars-gpt", Site(source, [], [], tests)) == {
        "crawls": ["rain fell it's wet why then", "sun"],
        "planted": [[1, 0, ["rain", "fell"]]],
    }


def test_star_wars_gpt():
    crawls = [" ".join(f"the {name}{letter}" for letter in "abcdefg") for name in "rstuvwxyz"]
    data = {"crawls": crawls, "planted": [[0, 1, ["the"] * size] for size in range(1, 11)]}
    for first, second in submissions("star-wars-gpt", data):
        assert first[2:] == second[:11]
        cases = [argument.split("\n") for argument, _ in first + second[11:]]
        assert sorted(len(prompts) for _, *prompts in cases) == [*range(1, 11), *[12] * 5]
        used = Counter()
        for corpus, *prompts in (case for case in cases if len(case) == 13):
            one, other = (crawl for crawl in crawls if crawl in corpus)
            assert corpus in (f"{one} {other}", f"{other} {one}")
            assert len(set(prompts) & set(corpus.split()[:-1])) == 12
            used.update([one, other])
        assert sorted(used.values()) == [1] * 8 + [2]
    expected = generator_of("star-wars-gpt", data).expected
    assert expected("a b a c a c\na\nc", "y x z x y\nx") == "c\na\nz"


def cells_of(drawing):
    return re.findall("(?<=[┃│] ).(?= [┃│])", drawing)


def solutions(grid):
    """By exact cover. A digit in a cell meets four needs, and each need is met once."""

    def needs(cell, digit):
        row, column = divmod(cell, 9)
        return {
            cell,
            ("row", row, digit),
            ("column", column, digit),
            (row // 3, column // 3, digit),
        }

    def count(unmet, choices):
        if not unmet:
            return 1
        ways = Counter(need for choice in choices for need in choice)
        need = min(unmet, key=ways.__getitem__)
        return sum(
            count(unmet - choice, [other for other in choices if other.isdisjoint(choice)])
            for choice in choices
            if need in choice
        )

    every = [needs(cell, digit) for cell in range(81) for digit in "123456789"]
    met = set().union(*(needs(cell, digit) for cell, digit in enumerate(grid) if digit.isdigit()))
    return count(set().union(*every) - met, [each for each in every if each.isdisjoint(met)])


@pytest.mark.parametrize("hole", ["sudoku", "sudoku-fill-in"])
def test_a_sudoku_has_one_solution(hole):
    found = pairs(hole, count=2)
    assert len(found) == 6
    for argument, answer in found:
        assert list(map(len, answer.split("\n"))) == [37] * 19
        if hole == "sudoku":
            assert all(re.fullmatch("[1-9_]{9}", row) for row in argument)
            grid, drawing = "".join(argument), generator_of(hole).picture("\n".join(argument))
        else:
            grid, drawing = "".join(cells_of(argument)).replace(" ", "_"), argument
        assert re.fullmatch(drawing.replace("   ", " [1-9] "), answer)
        full = "".join(cells_of(answer))
        assert re.fullmatch(grid.replace("_", "."), full) and 40 <= grid.count("_") <= 50
        assert solutions(grid) == solutions(full) == 1


def test_a_sudoku_with_many_solutions_has_no_answer():
    with pytest.raises(ValueError):
        generator_of("sudoku").expected(*["_" * 9] * 9)
