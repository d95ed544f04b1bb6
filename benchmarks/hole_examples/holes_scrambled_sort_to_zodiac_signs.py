"""The site's examples for the holes from scrambled-sort to zodiac-signs."""

import re
from collections.abc import Iterator
from datetime import datetime

from golfbench import generators
from golfbench.exchange.holes.checkout import Hole
from golfbench.generators import star_wars_gpt
from hole_examples import Example, Finder


def _found(pattern: str, text: str) -> list[tuple[str, ...]]:
    found = [match.groups() for match in re.finditer(pattern, text)]
    assert found, f"nothing matches {pattern}"
    return found


def _blocks(hole: Hole) -> list[str]:
    return [block for (block,) in _found(r"(?s)```\n(.*?)\n```", hole.statement)]


def _pairs(*, statement: str = "", source: str = "") -> Finder:
    """Each pattern has two groups: an argument, and its answer."""

    def find(hole: Hole) -> Iterator[Example]:
        assert hole.site
        for pattern, text in ((statement, hole.statement), (source, hole.site.source)):
            for argument, answer in _found(pattern, text) if pattern else ():
                yield [argument], answer

    return find


def _set(hole: Hole) -> Iterator[Example]:
    for cards in _found(r"(\w{4}), (\w{4}), and (\w{4}) form a set", hole.statement):
        yield [" ".join(cards)], " ".join(cards)


def _si_units(hole: Hole) -> Iterator[Example]:
    """The examples in the text, each derived unit alone, and each prefix on the second."""
    power = r"10\^-?\d+(?: (?:kg|[ms]\^-?\d))*"
    yield from _pairs(statement=rf"(\w+)(?: \(\w+\) becomes| is|, print) ({power})")(hole)
    for symbol, value in _found(r"(?m)^- (?!Symbol)(\S+) · (.+)", hole.statement):
        if value.startswith("10^"):
            yield [symbol + "s"], "10 s" if value == "10^1" else f"{value} s"
        else:
            yield [symbol], "1" if value == "1" else f"1 {value}"


def _spelling_numbers(hole: Hole) -> Iterator[Example]:
    for number, words in _found(r"(\d[\d,]*) (?:becomes |\()([a-z -]+)", hole.statement):
        yield [number.replace(",", "")], words


def _star_wars_gpt(hole: Hole) -> Iterator[Example]:
    assert hole.site
    said = r'corpus is "(.+?)" and the prompt is "(\w+)".*the output is "(\w+)"'
    for corpus, prompt, answer in _found(said, hole.statement):
        yield [f"{corpus}\n{prompt}"], answer
    planted = star_wars_gpt.planted(generators.data_from(hole.id, hole.site))
    answers = _found(r'staticResult\d+ := "([^"]*)"', hole.site.source)
    for argument, (answer,) in zip(planted, answers, strict=True):
        yield [argument], answer.replace(r"\n", "\n")


def _sudoku_fill_in(hole: Hole) -> Iterator[Example]:
    """The description has only a solved grid. Its ones are taken out."""
    (grid,) = _blocks(hole)
    yield [grid.replace("1", " ")], grid


def _sudoku(hole: Hole) -> Iterator[Example]:
    (grid,) = _blocks(hole)
    yield [re.sub(r"\D", "", row).replace("1", "_") for row in grid.split("\n")[1::2]], grid


def _time_distance(hole: Hole) -> Iterator[Example]:
    for (word,) in _found(r"Zero represents .* printed as (\w+)", hole.statement):
        yield ["0"], word


def _turtle(hole: Hole) -> Iterator[Example]:
    moves, lawn = _blocks(hole)
    yield [moves], lawn


def _zodiac_signs(hole: Hole) -> Iterator[Example]:
    """The first and last day of each sign, at both ends of each row of the table of times."""
    signs = _found(r"· (.) · (\w+ \d+) \u2013 (\w+ \d+)", hole.statement)
    for *times, row in _found(r"(\d\d:\d\d) - (\d\d:\d\d) · (.+)", hole.statement):
        for (sun, *days), ascending in zip(signs, row.split(" · "), strict=True):
            answer = sun if ascending == sun else sun + ascending
            for day in (datetime.strptime(f"{each} 2001", "%B %d %Y") for each in days):
                yield from (([f"{day:%m-%d} {time}"], answer) for time in times)


FINDERS: dict[str, Finder] = {
    "set": _set,
    "seven-segment": _pairs(statement=r"(?s)the number (\d+) .*?```\n(.*?)\n```"),
    "si-units": _si_units,
    "snake": _pairs(statement=r"(?s)example, ([FLR]+) .*?```\n(.*?)\n```"),
    "spelling-numbers": _spelling_numbers,
    "star-wars-gpt": _star_wars_gpt,
    "sudoku": _sudoku,
    "sudoku-fill-in": _sudoku_fill_in,
    "ten-pin-bowling": _pairs(source=r'\{\[\]rune\("([^"]*)"\), "(\d+)"\}'),
    "time-distance": _time_distance,
    "transpose-sentence": _pairs(statement=r"(?s)the sentence: (.+?)\..*yields:\s+(.+?)\."),
    "turtle": _turtle,
    "zeckendorf-representation": _pairs(
        statement=r"(\d+) = (\d+(?: \+ \d+)*)", source=r'\{"(\d+)", "([\d +]+)"\}'
    ),
    "zodiac-signs": _zodiac_signs,
}
