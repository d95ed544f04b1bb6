"""The site's examples for the holes from arabic-to-roman to forsyth-edwards-notation."""

import re
from collections.abc import Iterator

from golfbench.exchange.holes.checkout import Hole
from hole_examples import Example, Finder


def _blocks(hole: Hole) -> list[str]:
    return re.findall(r"(?s)```\n(.*?)\n```", hole.statement)


def _source(hole: Hole) -> str:
    assert hole.site
    return hole.site.source


def _numerals(hole: Hole) -> Iterator[tuple[str, str]]:
    arabic, roman = re.findall(r"(?m)^- (?:Arabic|Roman) · (.+)", hole.statement)
    return zip(arabic.split(" · "), roman.split(" · "), strict=True)


def _arrows(hole: Hole) -> Iterator[Example]:
    for x, y, arrows in re.findall(r"\\\[ *(-?\d), *(-?\d)\\\] · (.+)", hole.statement):
        for arrow in re.findall(r"(.) U\+", arrows):
            yield [arrow], f"{x} {y}"


def _drawn(hole: Hole) -> Iterator[Example]:
    """The argument is named in a sentence, and its output is the only block."""
    [argument] = re.findall(r"For example, (?:given )?(\d+ \d+)", hole.statement)
    [output] = _blocks(hole)
    yield [argument], output


def _in_blocks(hole: Hole) -> Iterator[Example]:
    argument, *_, output = _blocks(hole)
    yield [argument], output


def _cards(hole: Hole) -> Iterator[Example]:
    for card, output in re.findall(r'\{"([\d ]{19})", "([\d ]*)"\}', _source(hole)):
        yield [card], output


def _connect_four(hole: Hole) -> Iterator[Example]:
    lists = re.findall(r"shuffle\(\[\]string\{([^}]*)\}", _source(hole))
    for games, outcome in zip(lists, ("Draw", "Yellow"), strict=True):
        for game in re.findall(r'"([0-6 ]+)"', games):
            yield [game], outcome


def _dfa(hole: Hole) -> Iterator[Example]:
    [output] = re.findall(r"so we print (\d \w+)", hole.statement)
    yield _blocks(hole), output


FINDERS: dict[str, Finder] = {
    "arabic-to-roman": lambda hole: [([arabic], roman) for arabic, roman in _numerals(hole)],
    "roman-to-arabic": lambda hole: [([roman], arabic) for arabic, roman in _numerals(hole)],
    "arrows": _arrows,
    "billiards": _drawn,
    "calendar": _drawn,
    "card-number-validation": _cards,
    "connect-four": _connect_four,
    "css-grid": _in_blocks,
    "dfa-simulator": _dfa,
    "forsyth-edwards-notation": _in_blocks,
}
