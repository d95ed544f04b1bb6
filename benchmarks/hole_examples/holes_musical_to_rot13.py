"""Where the site has examples for the holes from musical-chords to rot13."""

import re
from collections.abc import Iterator

from golfbench.exchange.holes.checkout import Hole
from hole_examples import Example, Finder


def _blocks(hole: Hole) -> list[str]:
    return re.findall(r"(?s)```\n(.*?)\n```", hole.statement)


def _matching(pattern: str) -> Finder:
    """For a description in which the pattern's two groups are an argument and its answer."""
    return lambda hole: [([given], answer) for given, answer in re.findall(pattern, hole.statement)]


def _first_and_last_block(hole: Hole) -> Iterator[Example]:
    puzzle, *_, solution = _blocks(hole)
    yield [puzzle], solution


def _musical_chords(hole: Hole) -> Iterator[Example]:
    text, notes = hole.statement, r"[A-G]\S? [A-G]\S? [A-G]\S?"
    suffixes = {"Diminished": "°", "Minor": "m", "Major": "", "Augmented": "+"}
    for kind, chord in re.findall(rf"(\w+) Triad · .* · ({notes})", text):
        yield [chord], chord.split()[0] + suffixes[kind]
    yield from _matching(rf"output for ({notes}) is (\S+),")(hole)
    [found] = re.findall(rf"({notes}) and ({notes}) cannot .* are (\S+) and (\S+) resp", text)
    yield found[:2], "\n".join(found[2:])


def _nfa_simulator(hole: Hole) -> Iterator[Example]:
    yield _blocks(hole)[:1], re.findall(r"so we print (\S+ \w+)", hole.statement)[0]
    source = hole.site.source if hole.site else ""
    tables = re.findall(r'(?m)^\t\t"(    \|.*)",$', source)
    results = re.findall(r'(?m)^\t\t"((?:\{|∅).* (?:Accept|Reject))",$', source)
    for table, result in zip(tables, results, strict=True):
        yield [table.replace("\\n", "\n")], result.replace("\\n", "\n")


def _nim(hole: Hole) -> Iterator[Example]:
    """The description gives the move in words: take one from the left pile."""
    yield [" ".join(_blocks(hole)[0].split())], "0 1"


def _ordinal_numbers(hole: Hole) -> Iterator[Example]:
    for number, suffix in re.findall(r"(\d+)(st|nd|rd|th)", hole.statement):
        yield [number], number + suffix


def _p_adic_expansion(hole: Hole) -> Iterator[Example]:
    for prime, number, quoted in re.findall(r"\(p=(\d+)\) (\S+) = \S+ = (\S+)", hole.statement):
        yield [f"{prime} {number}" if "/" in number else f"{prime} {number}/1"], quoted
    yield from _matching(r"(\d+ \S+) → (\S+)")(hole)


def _poker(hole: Hole) -> Iterator[Example]:
    for name, cards in re.findall(r"- ([\w ]+) · ([🂡-🃞]{5}) ·", hole.statement):
        yield [cards], name
    source = hole.site.source if hole.site else ""
    ranks = "ace two three four five six seven eight nine ten jack knight queen king".split()
    spades = {word: 0x1F0A1 + index for index, word in enumerate(ranks)}
    for words in re.findall(r"flushHand\((\w+), (\w+), (\w+), (\w+), (\w+)\),", source):
        yield ["".join(chr(spades[word]) for word in words)], "Flush"
    named = r'(?m)^\thands = append\(hands, Hand\{"([\w ]+)", \[\]rune\{\n((?:.*\n){5})'
    for name, body in re.findall(named, source.replace("rand.IntN(4)", "0")):
        cards = re.findall(rf"cardRune\(({'|'.join(ranks)}), (?:suit\w\[)?(\d)", body)
        if len(cards) == 5:
            yield ["".join(chr(spades[word] + 16 * int(suit)) for word, suit in cards)], name


def _reversi(hole: Hole) -> Iterator[Example]:
    """The description shows a corner of a board."""
    rows = _blocks(hole)[0].split()
    marked = "\n".join(row.ljust(8, ".") for row in rows + [""] * (8 - len(rows)))
    yield [marked.replace("!", ".")], marked


FINDERS: dict[str, Finder] = {
    "musical-chords": _musical_chords,
    "nfa-simulator": _nfa_simulator,
    "nim": _nim,
    "numbrix": _first_and_last_block,
    "ordinal-numbers": _ordinal_numbers,
    "p-adic-expansion": _p_adic_expansion,
    "palindromemordnilap": _matching(r"on input (\w+), output (\w+)"),
    "poker": _poker,
    "quadratic-formula": _matching(r"(.+) => (.+)"),
    "rectangle-fill": _first_and_last_block,
    "reversi": _reversi,
    "rot13": _matching(r"```\n(\w{52})\n(\w{52})\n"),
}
