"""The site's examples for the generated holes from fractions to multitap-input."""

import re
from collections.abc import Iterator

from golfbench.exchange.holes.checkout import Hole
from golfbench.generators import fractions, intersection, mahjong
from hole_examples import Example, Finder


def _source(hole: Hole) -> str:
    assert hole.site
    return hole.site.source


def _fractions(hole: Hole) -> Iterator[Example]:
    """A planted fraction is a line with three numbers: its lowest terms, and a factor."""
    lines = [re.findall(r"\b\d+\b", line) for line in _source(hole).split("\n")]
    triples = [map(int, numbers) for numbers in lines if len(numbers) == 3]
    answers = {f"{p * factor}/{q * factor}": f"{p}/{q}" for p, q, factor in triples}
    for planted in fractions.PLANTED:
        yield [planted], answers[planted]


def _gray_codes(hole: Hole) -> Iterator[Example]:
    """The description pads its codes, which the site's runs do not."""
    [numbers] = re.findall(r"decimal value (\d+) in binary .*? and (\d+) would", hole.statement)
    [codes] = re.findall(r"represented as 0*([01]+) and 0*([01]+)", hole.statement)
    for number, code in zip(numbers, codes, strict=True):
        yield ([number], code) if hole.id.endswith("encoder") else ([code], number)


def _huffman(hole: Hole) -> Iterator[Example]:
    found = re.findall(r'\{"(\w+)", "([01]+)"\}', _source(hole))
    for text, bits in found + re.findall(r"Example: (\w+) \S+ ([01]+)", hole.statement):
        yield [text], bits


def _intersection(hole: Hole) -> Iterator[Example]:
    """The source spells out the areas of the planted boxes, in the order of our list."""
    areas = re.findall(r'"(\d+)"', _source(hole))
    for boxes, area in zip(intersection.PLANTED, areas, strict=True):
        yield [boxes], area


def _jacobi(hole: Hole) -> Iterator[Example]:
    for numbers, symbol in re.findall(r'"(\d+ \d+)"[^"]*"(-?\d)"', _source(hole)):
        yield [numbers], symbol


def _levenshtein(hole: Hole) -> Iterator[Example]:
    for first, second, distance in re.findall(r"“(\w+)” and “(\w+)” is (\d+)", hole.statement):
        yield [f"{first} {second}"], distance


def _lucky_tickets(hole: Hole) -> Iterator[Example]:
    for length, base, count in re.findall(r"\{(\d+), (\d+), (\d+)\}", _source(hole)):
        yield [f"{length} {base}"], count


def _mahjong(hole: Hole) -> Iterator[Example]:
    described = re.findall(r"the hand (\S{14}) is complete", hole.statement)
    for hand in described + mahjong.planted_hands(_source(hole), "complete"):
        yield [hand], hand
    for hand in mahjong.planted_hands(_source(hole), "incomplete"):
        yield [hand], ""


def _maze(hole: Hole) -> Iterator[Example]:
    rows = re.findall(r"(?m)^(#[#SE ]{9}#) +→? +(#[#SE. ]{9}#)$", hole.statement)
    maze, solved = map("\n".join, zip(*rows, strict=True))
    yield [maze], solved


def _morse(hole: Hole) -> Iterator[Example]:
    for symbol, code in re.findall(r"(?m)^- (\w) · ([▄ ]+)$", hole.statement):
        yield ([symbol], code) if hole.id.endswith("encoder") else ([code], symbol)


def _keypad(hole: Hole) -> Iterator[Example]:
    for key, letters in re.findall(r"(?m)^- (\d): ([A-Z]+)$", hole.statement):
        for presses, letter in enumerate(letters, 1):
            yield [key * presses], letter


FINDERS: dict[str, Finder] = {
    "fractions": _fractions,
    "gray-code-decoder": _gray_codes,
    "gray-code-encoder": _gray_codes,
    "huffman-encoder": _huffman,
    "intersection": _intersection,
    "jacobi-symbol": _jacobi,
    "levenshtein-distance": _levenshtein,
    "lucky-tickets": _lucky_tickets,
    "mahjong": _mahjong,
    "maze": _maze,
    "morse-decoder": _morse,
    "morse-encoder": _morse,
    "multitap-input": _keypad,
}
