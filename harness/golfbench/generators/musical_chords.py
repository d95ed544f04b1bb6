"""Name the triad that three notes form.

One run of 363 arguments: the six orders of 61 of the 62 chords that need no double accidental,
less three.
"""

from itertools import permutations, product
from random import Random

from golfbench.generators._runs import shuffled
from golfbench.problem.generator import Generator, SiteData

_LETTERS = "ABCDEFG"
_PITCHES = {
    letter + accidental: (pitch + shift) % 12
    for letter, pitch in zip(_LETTERS, (0, 2, 3, 5, 7, 8, 10), strict=True)
    for accidental, shift in (("♭", -1), ("", 0), ("♯", 1))
}
_SUFFIXES = {(3, 3): "°", (3, 4): "m", (4, 3): "", (4, 4): "+"}
_NEVER_ABSENT = ("C♭", "E♭", "G")


def _third_above(note: str, semitones: int) -> str | None:
    letter = _LETTERS[(_LETTERS.index(note[0]) + 2) % 7]
    pitch = (_PITCHES[note] + semitones) % 12
    return next((name for name in _PITCHES if (name[0], _PITCHES[name]) == (letter, pitch)), None)


def _chords() -> dict[tuple[str, ...], str]:
    """Each chord's name, by its notes from the root up."""
    return {
        (root, third, fifth): root + suffix
        for root, ((lower, upper), suffix) in product(_PITCHES, _SUFFIXES.items())
        if (third := _third_above(root, lower)) and (fifth := _third_above(third, upper))
    }


_CHORDS = _chords()


def submission(dice: Random, data: SiteData) -> list[list[str]]:
    absent = dice.choice([chord for chord in _CHORDS if chord != _NEVER_ABSENT])
    orders = (order for chord in _CHORDS if chord != absent for order in permutations(chord))
    return [shuffled(dice, map(" ".join, orders))[:363]]


def answer(argument: str) -> str:
    [name] = (_CHORDS[order] for order in permutations(argument.split()) if order in _CHORDS)
    return name


GENERATOR = Generator(submission, counts={363}, answer=answer)
