"""The generators and oracles of the holes from musical-chords to poker."""

import re
from collections import Counter
from fractions import Fraction
from functools import cache
from itertools import combinations, pairwise
from math import gcd
from string import ascii_lowercase, ascii_uppercase, digits

import pytest

from golfbench.generators import Site, data_from
from support.holes import generator_of, pairs, submissions


def read(hole, source):
    return data_from(hole, Site(source, [], []))


def test_musical_chords_are_stacked_thirds():
    absent = set("A♯ A♯+ A♭° B+ B♯m B♯ B♯+ C♯+ C♭° C♭m D♯ D♯+ D♭° E♯ E♯+ E♭°".split())
    absent |= set("F♯+ F♭° F♭m G♯+ G♭° G♭m".split())
    for [run] in submissions("musical-chords"):
        names = {name for _, name in run}
        assert len(set(run)) == 363
        assert len(names) == 61 and "C♭+" in names and not names & absent
        for argument, name in run:
            root, suffix = re.fullmatch("([A-G][♯♭]?)([°m+]?)", name).groups()
            notes = sorted(argument.split(" "), key=lambda note: (ord(note[0]) - ord(root[0])) % 7)
            assert notes[0] == root and "".join(note[0] for note in notes) in "ACEGBDFAC"
            pitches = ["A BC D EF G".index(n[0]) + ("♯" in n) - ("♭" in n) for n in notes]
            thirds = [(high - low) % 12 for low, high in pairwise(pitches)]
            assert thirds == {"°": [3, 3], "m": [3, 4], "": [4, 3], "+": [4, 4]}[suffix]


NFA = "    | x | 1 |\n F7 |{7}|  ∅ | \n→ 2 |{2,7}|{2}|\n1x\nε\nx1\nxx"


def test_nfa_simulator_tables_are_closed():
    data = read("nfa-simulator", '\t\t"' + NFA.replace("\n", "\\n") + '",\n\t\t"{2} Reject",\n')
    assert data == {"planted": [NFA]}
    for [run] in submissions("nfa-simulator", {"planted": [NFA] * 8}, count=10):
        assert run.count((NFA, "{2,7} Accept\n{2} Reject\n{2} Reject\n{2,7} Accept")) == 8
        for argument, answer in (pair for pair in run if pair[0] != NFA):
            header, *lines = argument.split("\n")
            assert re.fullmatch(r"    \|( [a-z\d] \|){1,18}", header)
            symbols = set(header) - set(" |")
            rows = [line for line in lines if "|" in line]
            states = "".join({row[2] for row in rows})
            assert len(states) == len(rows) <= 6 and argument.count("→") == 1
            cell = rf"( ∅ |\{{[{states}](,[{states}])*\}})\|"
            assert all(re.fullmatch(rf"[→ ][F ]\d \|({cell}){{{len(symbols)}}}", r) for r in rows)
            texts = lines[len(rows) :]
            assert 1 <= len(texts) == len(answer.split("\n")) <= 4
            assert all(t == "ε" or (set(t) <= symbols and len(t) < 2 * len(symbols)) for t in texts)


def test_nfa_simulator_stays_in_the_empty_set():
    dying = "    | a |\n→F0 | ∅ |\nε\naa"
    expected = generator_of("nfa-simulator", {}).expected(dying, dying)
    assert expected == "{0} Accept\n∅ Reject\n\n{0} Accept\n∅ Reject"


@cache
def winning_moves(piles):
    """By playing the game out."""
    return [
        f"{index} {taken}"
        for index, pile in enumerate(piles)
        for taken in range(1, pile + 1)
        if not winning_moves(tuple(sorted([*piles[:index], pile - taken, *piles[index + 1 :]])))
    ]


def test_nim_positions_have_one_winning_move():
    for [run] in submissions("nim"):
        multisets = {tuple(sorted(argument.split())) for argument, _ in run}
        assert Counter(map(len, multisets)) == {1: 5, 2: 10, 3: 22, 4: 32, 5: 51}
        for argument, answer in run:
            assert re.fullmatch("[1-5]( [1-5])*", argument)
            assert winning_moves(tuple(map(int, argument.split()))) == [answer]


# Back and forth along the rows. With every other column given, no number has a second place.
SNAKE = [
    9 * row + (9 - column if row % 2 else column + 1) for row in range(9) for column in range(9)
]
SNAKE_CLUES = [0 if index % 9 % 2 else number for index, number in enumerate(SNAKE)]


def numbers_in(grid):
    return [
        int(cell.strip() or 0) for row in grid.split("\n")[1::2] for cell in row[1:-1].split("│")
    ]


def numbrix_data(*boards):
    rows = "\t\t" + ", ".join(["{}"] * 9) + ",\n"
    return read("numbrix", "".join(f"\t{{\n{(rows * 9).format(*each)}\t}},\n" for each in boards))


def test_numbrix_takes_a_board_from_each_group():
    backwards = [number and 82 - number for number in SNAKE_CLUES]
    data = numbrix_data(*[SNAKE_CLUES] * 25, *[backwards] * 25)
    assert list(map(len, data["groups"])) == [5] * 10
    for runs in submissions("numbrix", data):
        found = [(numbers_in(puzzle), numbers_in(solved)) for [(puzzle, solved)] in runs]
        assert found.count((SNAKE_CLUES, SNAKE)) == 5
        assert found.count((backwards, [82 - number for number in SNAKE])) == 5
    [(puzzle, _)] = min(runs, key=lambda run: run[0][0])
    lines = puzzle.split("\n")
    assert list(map(len, lines)) == [46] * 19
    assert lines[0] + lines[2] + lines[18] == (
        "┏━━━━┯━━━━┯━━━━┯━━━━┯━━━━┯━━━━┯━━━━┯━━━━┯━━━━┓"
        "┠────┼────┼────┼────┼────┼────┼────┼────┼────┨"
        "┗━━━━┷━━━━┷━━━━┷━━━━┷━━━━┷━━━━┷━━━━┷━━━━┷━━━━┛"
    )
    assert lines[1] == "┃  1 │    │  3 │    │  5 │    │  7 │    │  9 ┃"


@pytest.mark.parametrize(
    ("clues", "complaint"),
    [([*SNAKE[:63], *[0] * 18], "too many"), ([1, 3, *[0] * 79], "not enough")],
)
def test_numbrix_answers_only_a_board_with_one_solution(clues, complaint):
    generator = generator_of("numbrix", numbrix_data(clues))
    [[puzzle]] = generator.runs("any")
    with pytest.raises(ValueError, match=complaint):
        generator.answer(puzzle)


def test_ordinal_numbers_are_all_there():
    [[run]] = submissions("ordinal-numbers", count=1)
    answers = dict(run)
    assert set(answers) == set(map(str, range(1000)))
    suffixes = Counter(each[-2:] for each in answers.values())
    assert suffixes == {"st": 90, "nd": 90, "rd": 90, "th": 730}
    assert set("0th 1st 11th 22nd 103rd 912th 913th".split()) < set(answers.values())


def p_adic_value(prime, text):
    alphabet = digits + ascii_uppercase + ascii_lowercase
    values = [alphabet.index(digit) for digit in reversed(text)]
    assert all(value < prime for value in values)
    return sum(value * prime**place for place, value in enumerate(values))


def test_p_adic_expansions_sum_to_their_fractions():
    for [run] in submissions("p-adic-expansion"):
        assert {("3 0/1", "0'"), ("7 -1/1", "6'"), ("5 17/1", "0'32")} < set(run)
        for argument, answer in run:
            prime, top, bottom = map(
                int, re.fullmatch(r"(\d+) (-?\d\d?)/(\d\d?)", argument).groups()
            )
            assert prime <= 61 and all(prime % each for each in range(2, prime))
            assert bottom % prime and gcd(top, bottom) == 1
            period, rest = answer.split("'")
            series = Fraction(p_adic_value(prime, period), 1 - prime ** len(period))
            assert p_adic_value(prime, rest) + series * prime ** len(rest) == Fraction(top, bottom)
            assert period not in (period * 2)[1:-1] and period[0] != rest[:1]


def test_palindromemordnilap_has_every_shape():
    source = 'fixedInputs := []string{\n\t"aA", "level",\n\t"x1221",\n}\nother := "no"'
    data = read("palindromemordnilap", source)
    assert data == {"planted": ["aA", "level", "x1221"]}
    for [run] in submissions("palindromemordnilap", {"planted": data["planted"] * 10}):
        assert {("aA", "aAa"), ("level", "level"), ("x1221", "x1221x")} < set(run)
        drawn = [pair for pair in run if pair[0] not in data["planted"]]
        assert {len(text) for text, _ in drawn} == set(range(1, 17))
        assert sum(text == answer for text, answer in drawn) >= 16
        for text, answer in drawn:
            assert text.isalnum() and answer.startswith(text) and answer == answer[::-1]
            ends = (text[start:] for start in range(len(answer) - len(text)))
            assert not any(end == end[::-1] for end in ends)


def test_pangram_grep_prints_only_the_stored_pangrams():
    source = '\t\t[]byte("a\\"`\\\\b"),\n\t\t[]byte(`c, d!`),\n'
    assert read("pangram-grep", source) == {"pangrams": ['a"`\\b', "c, d!"]}
    stored = [f"{number} {ascii_lowercase}." for number in range(10, 35)]
    for first, second in submissions("pangram-grep", {"pangrams": stored}):
        for run, extras in ((first, {2, 3, 4, 5}), (second, {0})):
            plain = {text: re.sub("[{|}~]", "", text).lower() for text, _ in run}
            assert {len(text) - len(plain[text]) for text in plain} == extras
            assert not any(text[-1] in "{|}~" or text.islower() for text in plain)
            assert sorted(plain[answer] for _, answer in run if answer) == stored
            alphabets = [frozenset(text) for text in plain.values() if text.isalpha()]
            assert len(set(alphabets)) == 26 and set(map(len, alphabets)) == {25}


POKER_SOURCE = """\
\t\tflushHand(ace, two, nine, jack, king),
\thands = append(hands, Hand{"Two Pair", []rune{
\t\tcardRune(two, suit1[0]),
\t\tcardRune(two, suit1[1]),
\t\tcardRune(six, suit2[0]),
\t\tcardRune(six, suit2[1]),
\t\tcardRune(queen, rand.IntN(4)),
\t}})
\thands = append(hands, Hand{"Four of a Kind", []rune{
\t\tcardRune(five, 0),
\t\tcardRune(five, 1),
\t\tcardRune(five, 2),
\t\tcardRune(five, 3),
\t\tcardRune(ace, suits[0]),
\t}})
"""


def test_poker_deals_each_type_as_often_as_planned():
    data = read("poker", POKER_SOURCE)
    assert data["flushes"] == [[1, 2, 9, 11, 13]]
    two_pair, four = data["templates"]
    data = {"flushes": data["flushes"] * 57, "templates": [two_pair] * 30 + [four]}
    for runs in submissions("poker", data, count=10):
        assert Counter(name for run in runs for _, name in run) == {
            "High Card": 18,
            "Pair": 3,
            "Two Pair": 3 + 30,
            "Three of a Kind": 4,
            "Straight": 10,
            "Flush": 3 + 57,
            "Full House": 3,
            "Four of a Kind": 3 + 1,
            "Straight Flush": 9,
            "Royal Flush": 4,
        }
    matches = {"Pair": 1, "Two Pair": 2, "Three of a Kind": 3, "Full House": 4, "Four of a Kind": 6}
    for hand, name in pairs("poker", data):
        assert len(set(hand)) == len(hand) == 5
        assert all(re.fullmatch("1f0[a-d][1-9abde]", f"{ord(card):x}") for card in hand)
        equal = sum(ord(one) % 16 == ord(other) % 16 for one, other in combinations(hand, 2))
        assert equal == matches.get(name, 0)
        assert (len({ord(card) // 16 for card in hand}) == 1) == name.endswith("Flush")


@pytest.mark.parametrize(
    ("hand", "picture", "name"),
    [
        ("🂩🂺🃋🃝🂮", "9♠ 10♥ J♦ Q♣ K♠", "Straight"),
        ("🂭🂮🂱🂲🂳", "Q♠ K♠ A♥ 2♥ 3♥", "High Card"),
        ("🂡🂢🂣🂤🂥", "A♠ 2♠ 3♠ 4♠ 5♠", "Straight Flush"),
    ],
)
def test_poker_skips_the_knight_and_does_not_wrap(hand, picture, name):
    generator = generator_of("poker", {})
    assert (generator.picture(hand), generator.answer(hand)) == (picture, name)
