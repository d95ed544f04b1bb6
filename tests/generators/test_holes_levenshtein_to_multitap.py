"""The generated holes from levenshtein-distance to multitap-input: valid inputs, right oracles."""

import functools
import math
import re
from collections import Counter
from itertools import combinations, groupby, pairwise
from string import ascii_uppercase, digits

import pytest

from golfbench.generators import (
    Site,
    levenshtein_distance,
    lucky_tickets,
    lyndon_factorization,
    mahjong,
    maze,
    medal_tally,
    morse_encoder,
    multitap_input,
)
from support.holes import pairs, submissions

WORDS = "cab moon feed jukebox quiz wavy light press".split()


@functools.cache
def edits(first, second):
    if not first or not second:
        return len(first + second)
    if first[0] == second[0]:
        return edits(first[1:], second[1:])
    return 1 + min(edits(first[1:], second), edits(first, second[1:]), edits(first[1:], second[1:]))


def test_levenshtein_pairs_are_listed_words_and_each_planted_one_comes_once():
    source = "".join(f'levenshteinTest("x{number}", "y"),\n' for number in range(7))
    data = levenshtein_distance.read(Site(source + 'levenshteinTest("a", word)', WORDS, []))
    assert data["planted"] == [f"x{number} y" for number in range(7)]
    for first, second in submissions("levenshtein-distance", data):
        words = [argument.split(" ") for argument, _ in first + second]
        assert [answer for _, answer in first + second] == [str(edits(*pair)) for pair in words]
        shapes = Counter(" ".join("W" if word in WORDS else word for word in p) for p in words)
        assert shapes == Counter(
            [*data["planted"], "a W", "W a", "incomprehensible W"] + ["W W"] * 30
        )
        assert any(one == other for one, other in words)


def test_only_planted_tickets_are_long():
    for first, second in submissions("lucky-tickets"):
        systems = [tuple(map(int, argument.split(" "))) for argument, _ in first + second]
        assert all(length in range(2, 15, 2) and 2 <= base <= 16 for length, base in systems)
        long = sorted(system for system in systems if system[0] > 10)
        assert long == [(12, 7), (12, 9), (12, 10), (12, 11), (14, 5), (14, 7), (14, 12)]


def test_lucky_tickets_agree_with_inclusion_and_exclusion():
    for argument, answer in pairs("lucky-tickets", count=2):
        length, base = map(int, argument.split())
        total = length // 2 * (base - 1)
        assert int(answer) == sum(
            (-1) ** over
            * math.comb(length, over)
            * math.comb(total - over * base + length - 1, length - 1)
            for over in range(total // base + 1)
        )
    assert lucky_tickets.answer("6 10") == "55252"


def test_lyndon_factors_are_least_among_their_rotations_and_never_increase():
    planted = ["aaa", "abab", "banana", "aabaab", "cba", "abcabd", "ababb", "zy" * 20]
    source = 'import "strings"\nfixedInputs = []string{\n"' + '",\n"'.join(planted) + '",\n}\n"no"'
    data = lyndon_factorization.read(Site(source, [], []))
    assert data == {"planted": planted}
    for [run] in submissions("lyndon-factorization", data):
        assert set(planted) <= dict(run).keys()
        for word, answer in run:
            assert word in planted or re.fullmatch("[a-z]{1,30}", word)
            factors = answer.split(" ")
            assert "".join(factors) == word and factors == sorted(factors, reverse=True)
            assert all(
                each < each[cut:] + each[:cut] for each in factors for cut in range(1, len(each))
            )


def hand(notation):
    """Each group is digits and a suit: m for characters, s bamboo, p circles, z honours."""
    first = {"z": 0x1F000, "m": 0x1F007, "s": 0x1F010, "p": 0x1F019}
    groups = notation.split()
    return "".join(chr(first[each[-1]] + int(rank) - 1) for each in groups for rank in each[:-1])


def is_complete(tiles):
    """By trying every way to take out three tiles."""

    @functools.cache
    def splits(rest):
        if len(rest) == 2:
            return rest[0] == rest[1]
        for a, b, c in set(combinations(rest, 3)):
            if a == b == c or (a + 1 == b == c - 1 and a >= 7 and (a - 7) % 9 < 7):
                left = Counter(rest) - Counter((a, b, c))
                if splits(tuple(left.elements())):
                    return True
        return False

    numbers = tuple(sorted(ord(tile) - 0x1F000 for tile in tiles))
    seven_pairs = numbers[::2] == numbers[1::2] and len(set(numbers)) == 7
    return seven_pairs or set(tiles) == set(hand("19m 19s 19p 1234567z")) or splits(numbers)


def test_mahjong_hands_are_legal_and_only_complete_ones_are_printed():
    complete, incomplete = hand("11123456789999m"), hand("147m 258s 369p 12345z")
    source = (
        f'orphans := "{complete[:13]}"\n\tcompleteHands := []string{{\n'
        + f'\t\t"{complete}", // a comment\n' * 23
        + "\t}\n\tincompleteHands := []string{\n"
        + f'\t\t"{incomplete}",\n' * 80
        + "\t}\n"
    )
    data = mahjong.read(Site(source, [], []))
    assert data == {"planted": [complete] * 23 + [incomplete] * 80}
    for first, second in submissions("mahjong", data, count=2):
        dealt = Counter("".join(sorted(tiles)) for tiles, _ in first + second)
        assert dealt[complete] == 23 and dealt["".join(sorted(incomplete))] == 80
        assert len(dict(first + second)) == 200  # since even planted hands are shuffled
        assert 33 < sum(bool(answer) for _, answer in first + second) < 63
        for tiles, answer in first + second:
            assert re.fullmatch("[\U0001f000-\U0001f021]{14}", tiles)
            assert max(Counter(tiles).values()) <= 4
            assert answer == (tiles if is_complete(tiles) else "")


@pytest.mark.parametrize(
    ("notation", "complete"),
    [
        ("1199m 2255s 77p 1166z", True),
        ("1111m 2255s 77p 1166z", False),
        ("11112233m 777p 111z", True),
        ("19m 19s 199p 1234567z", True),
        ("19m 19s 129p 1234567z", False),
        ("123m 456s 789p 12355z", False),
        ("89m 1456s 789p 11155z", False),
        ("891m 456s 789p 11155z", False),
        ("1111m 456s 789p 5555z", False),
    ],
)
def test_mahjong_edge_cases(notation, complete):
    assert bool(mahjong.answer(hand(notation))) == complete


def test_a_mahjong_hand_is_pictured_in_order():
    assert mahjong.picture(hand("715z 912m 1z 9871234p")).split("\n") == [
        "characters 1 2 9",
        "circles    1 2 3 4 7 8 9",
        "honours    east east red white",
    ]


def test_mazes_are_depth_first_trees_and_the_dots_are_their_one_path():
    width = 52
    steps = (-width, -1, 1, width)
    cells = [y * width + x for y in range(1, 51, 2) for x in range(1, 51, 2)]
    for runs in submissions("maze", count=2):
        assert len(runs) == 5
        for [(grid, answer)] in runs:
            assert re.fullmatch(r"#{51}\n(#[ SE]([# ][ SE]){24}#\n#([# ]#){25}\n){25}", grid + "\n")
            assert grid.endswith("#" * 51) and grid.count("S") == grid.count("E") == 1
            assert grid.count(" ") + 2 == 625 + 624  # connected with so few passages, so a tree
            start, end = grid.index("S"), grid.index("E")
            paths, stack = {start: ()}, [start]
            while stack:
                here = stack.pop()
                for there in (here + step for step in steps):
                    if grid[there] != "#" and there not in paths:
                        paths[there] = (*paths[here], here)
                        stack.append(there)
            assert paths.keys() >= set(cells)
            beside = [(a, b) for a in cells for b in (a + 2, a + 2 * width) if b in paths]
            assert all(a in paths[b] or b in paths[a] for a, b in beside)
            assert all(len(paths[cell]) < len(paths[end]) for cell in cells if cell < end)
            assert answer.replace(".", " ") == grid
            assert {at for at, mark in enumerate(answer) if mark == "."} == set(paths[end][1:])


def test_a_maze_that_would_end_at_its_start_is_dug_again(monkeypatch):
    monkeypatch.setattr(maze, "SIZE", 5)  # where one maze in forty would
    for grid, answer in pairs("maze", count=60):
        assert grid.count("S") == grid.count("E") == 1 and "." in answer


def test_medal_scores_always_have_the_same_ties():
    ties = []
    for [run] in submissions("medal-tally"):
        lists = [[int(word) for word in argument.split(" ")] for argument, _ in run]
        for scores in lists:
            assert scores == sorted(scores) and len(scores) <= 10
            assert 1 <= scores[0] <= 96 - len(scores) and scores[-1] <= 96
        ties.append(Counter(tuple(Counter(scores).values()) for scores in lists))
        assert len({answer for _, answer in run}) == 7 + 8 + 8 + 8 + 3
    assert ties[0] == ties[1] == ties[2]
    assert {sizes for sizes in ties[0] if len(sizes) == 1} == {(1,), (2,)}
    assert (ties[0][3, 1], ties[0][3, 7], ties[0][1, 9], ties[0][1, 1, 8]) == (2, 1, 1, 1)


@pytest.mark.parametrize(
    ("scores", "tally"),
    [
        ("7", "1💎 1🥇"),
        ("9 10 11 11 12", "1💎 1🥇 1🥈 2🥉"),
        ("1 2 2 3", "1💎 1🥇 2🥈"),
        ("1 1 5 5 5 6", "2🥇 3🥉"),
        ("4 4 4 8 8", "3🥇"),
    ],
)
def test_tied_scores_use_up_the_places_below(scores, tally):
    assert medal_tally.answer(scores) == tally


def test_morse_runs_are_the_halves_of_one_text():
    symbols = "BUDFORJIGSNYMPHQUICKVEXWALTZ" + ascii_uppercase + digits
    lengths = set()
    for [(first, _)], [(second, _)] in submissions("morse-encoder", count=40):
        lengths.add((len(first), len(second)))
        assert all(re.fullmatch(r"\w+( \w+)+", half) for half in (first, second))
        items = (first + " " * (len(first + second) == 71) + second).split(" ")
        assert sorted(map(len, items)) == [3, 3, 3, 4, 5, 5, 5, 10, 26]
        assert sorted("".join(items)) == sorted(symbols)
    assert lengths == {(36, 36), (35, 36), (36, 35)}


def test_morse_is_decoded_to_what_was_encoded():
    decoded = [(text, code) for code, text in pairs("morse-decoder")]
    assert decoded == pairs("morse-encoder")
    assert morse_encoder.answer("AE 7") == "▄ ▄▄▄   ▄          ▄▄▄ ▄▄▄ ▄ ▄ ▄"


def test_multitap_presses_spell_the_planted_sentences_and_listed_words():
    planted = [f"ON NO {letter} HIGH" for letter in "ASVYZ"]
    source = "".join(f'\t{{"{text}"}},\n' for text in planted) + '"ABC"'
    data = multitap_input.read(Site(source, WORDS, []))
    assert data == {"words": WORDS, "planted": planted}
    for [run] in submissions("multitap-input", data):
        assert sorted(text for _, text in run if text in planted) == planted
        for presses, text in run:
            assert re.fullmatch(r"[2-9]( ?(0 ?)?[2-9])*", presses)
            assert sum(key != " " for key, _ in groupby(presses)) == len(text)
            words = text.lower().split(" ")
            assert text in planted or (3 <= len(words) <= 9 and set(words) <= set(WORDS))
        pauses = {pair for presses, _ in run for pair in pairwise(presses)}
        assert {(" ", "0"), ("0", " ")} <= pauses
    assert multitap_input.answer("2 22 222 0777799998 33") == "ABC SZTE"
