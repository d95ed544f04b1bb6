"""The generators of the holes from ten-pin-bowling to zodiac-signs."""

import itertools
import re
from collections import Counter
from datetime import datetime

from golfbench.generators import Site, data_from
from support.holes import generator_of, pairs, submissions

WORDS = ["a", "an", "ant", "bee", "cricket", "dragonfly"]
GAMES = [f"{first}/ {second}- " + " X " * 7 + "XXX" for first in "12" for second in "123456789"]


def test_bowling_games_are_legal():
    source = "".join(f'\t{{[]rune("{game}"), "1"}},\n' for game in GAMES)
    data = data_from("ten-pin-bowling", Site(source, [], []))
    assert data == {"games": GAMES}
    plain = str.maketrans("-F⑤⑥⑦⑧", "005678")
    planted = [game.translate(plain) for game in GAMES]
    short = "|".join(f"{first}[0-{9 - first}]" for first in range(10))
    legal = rf"(( X|\d/|{short}) ){{9}}(({short}) |(\d/|XX)[\dX]|X(\d/|{short}))"
    marks, endings = set(), set()
    for runs in submissions("ten-pin-bowling", data, count=6):
        written = [argument for run in runs for argument, _ in run]
        games = [game.translate(plain) for game in written]
        assert len(games) == 120 and all(re.fullmatch(legal, game) for game in games)
        assert games[:9] + games[40:49] == planted
        assert all(games.count(game) == 2 for game in planted)
        marks.update((mark, at % 3) for game in written for at, mark in enumerate(game))
        endings.update(re.sub(r"\d", "n", game[27:]) for game in games)
    assert {mark for mark, place in marks if place == 0} == set(" X-F123456789⑤⑥⑦⑧")
    assert {mark for mark, place in marks if place} == set(" X/-F123456789")
    assert endings == {"nn ", "n/n", "n/X", "Xnn", "Xn/", "XXn", "XXX"}


def test_bowling_scores():
    generator = generator_of("ten-pin-bowling", {})
    games = [" X " * 9 + "XXX", "⑤/ " * 9 + "5/5", "F- " * 10, "-/  X " * 4 + "-/ XF/"]
    assert generator.expected(*games).split() == ["300", "150", "0", "200"]
    assert generator.picture(" X ⑦/ 12 " + "-- " * 6 + "X4/").split("\n") == [
        "|  X| ⑦/| 12| --| --| --| --| --| --|X4/|",
        "| 20| 31| 34| 34| 34| 34| 34| 34| 34| 54|",
    ]


def test_time_distance():
    units = ["second", "minute", "hour", "day", "week", "month", "year"]
    planted = [1, 2, 120, 7200, 172800, 1209600, 5184000, 63072000]
    for (run,) in submissions("time-distance"):
        seconds = [int(argument) for argument, _ in run]
        assert seconds.count(0) == 1 and sum(each < 0 for each in seconds) == 160
        assert 2**32 < max(map(abs, seconds)) < 31_536_000_000
        assert all(each in seconds and -each in seconds for each in planted)
        answers = {answer.replace("an ", "a ") for _, answer in run}
        for distance in (each for unit in units for each in (f"a {unit}", f"2 {unit}s")):
            assert {f"in {distance}", f"{distance} ago"} <= answers
    expected = {
        "0": "now",
        "-119": "a minute ago",
        "3599": "in 59 minutes",
        "3600": "in an hour",
        "2591999": "in 4 weeks",
        "-31535999": "12 months ago",
        "31535999999": "in 999 years",
    }
    assert generator_of("time-distance").expected(*expected) == "\n".join(expected.values())


def test_a_graph_has_one_topological_order():
    for first, second in submissions("topological-sort", count=2):
        shapes = Counter()
        for argument, answer in first + second:
            edges, order = argument.split("\n"), answer.split(" ")
            assert sorted(map(int, order)) == list(range(len(order)))
            path = set(map(" ".join, itertools.pairwise(order)))
            assert path <= set(edges) <= set(map(" ".join, itertools.combinations(order, 2)))
            assert len(set(edges)) == len(edges)
            shapes[len(order), len(edges)] += 1
        assert "8 9\n7 8\n6 7\n5 6\n4 5\n3 4\n2 3\n1 2\n0 1" in dict(first + second)
        assert shapes.pop((10, 9)) == 4
        assert list(shapes.values()) == [3] * 128 and (min(shapes), max(shapes)) == (
            (2, 1),
            (10, 45),
        )


def test_transpose_sentence():
    data = data_from("transpose-sentence", Site("", WORDS, []))
    for (run,) in submissions("transpose-sentence", data):
        sentences = [argument.split(" ") for argument, _ in run]
        sentences.remove(["concentration", "is", "essential", "for", "success"])
        assert set(map(len, sentences)) == {4, 5, 6, 7}
        assert set().union(*sentences) == set(WORDS)
    assert generator_of("transpose-sentence", data).expected("we ride a bus") == "wrab eiu ds e"


def test_turtle():
    for argument, answer in pairs("turtle"):
        moves = argument.split("\n")
        assert len(moves) == len(set(moves)) == 84
        assert all(re.fullmatch(r"(1?\d|20) [NESW]", move) for move in moves)
        assert set(answer) == set("🐢⬜🟩\n") and answer.count("🐢") == 1
        assert len(set(map(len, answer.split("\n")))) == 1
    expected = generator_of("turtle").expected
    assert expected("2 W\n0 E\n1 S") == "⬜⬜🏁\n🐢🟩🟩"
    assert expected("1 N\n1 E\n1 W\n1 S") == "⬜⬜\n🐢🟩"


def test_tutorial():
    made = submissions("tutorial", data_from("tutorial", Site("", WORDS, [])), count=100)
    assert set(map(len, made)) == {5}
    found = [pair for runs in made for (pair,) in runs]
    for words, output in found:
        assert set(words) <= set(WORDS)
        assert output == "Hello, World!\n0\n1\n2\n3\n4\n5\n6\n7\n8\n9\n" + "\n".join(words)
    assert {1, 75} <= {len(words) for words, _ in found}


def test_zeckendorf_representation():
    places = {round(((1 + 5**0.5) / 2) ** place / 5**0.5): place for place in range(2, 47)}
    for (run,) in submissions("zeckendorf-representation"):
        assert {"7", "89", "165580140", "1836311905"} <= dict(run).keys()
        for argument, answer in run:
            terms = list(map(int, answer.split(" + ")))
            assert 0 < sum(terms) == int(argument) < 2**31
            assert all(places[one] - places[other] > 1 for one, other in itertools.pairwise(terms))
            assert terms[0] in places


def test_zodiac_signs():
    for (run,) in submissions("zodiac-signs", count=2):
        moments, signs = set(), {}
        for argument, answer in run:
            moment = datetime.strptime(f"2001-{argument}", "%Y-%m-%d %H:%M")
            assert len(argument) == 11 and re.fullmatch("[\u2648-\u2653]+", answer)
            assert len(answer) == (1 if moment.hour in (4, 5) else 2)
            moments.add((moment.month, answer[0], moment.hour))
            signs[moment.toordinal()] = answer[0]
        assert len(moments) == 12 * 2 * 24
        assert sum(signs.get(day + 1, sign) != sign for day, sign in signs.items()) == 12
    moments = ["03-21 04:00", "03-20 06:00", "12-22 03:59", "01-19 23:59", "01-20 00:00"]
    assert generator_of("zodiac-signs").expected(*moments) == "♈\n♓♈\n♑♐\n♑♎\n♒♐"
