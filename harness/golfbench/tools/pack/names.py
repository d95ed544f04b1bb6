"""Respellings that keep a source's length and change how well it deflates."""

import random
import re
import string
from dataclasses import dataclass

from golfbench.syntax import lexer

LETTERS = (string.ascii_letters + "_").encode()
_BLANKS = b" \t"
_FUNCTION = re.compile(rb"def\s+(\w)\b|(\w)\s*=\s*(?:\w\s*=\s*)*lambda\b")
_WORD = re.compile(rb"(?<![\w\\%.!])[A-Za-z_](?![\w'\"])")
_LONE = re.compile(rb"(?:(?<![A-Za-z_])|(?<=[\\%][a-z]))([A-Za-z_])(?![A-Za-z_])")


@dataclass(frozen=True)
class Renaming:
    """Where the one-letter names and the blanks of a source are."""

    groups: tuple[tuple[int, ...], ...] = ()  # the offsets of each name
    blanks: tuple[int, ...] = ()
    letters: bytes = b""  # what a name may become

    def __bool__(self) -> bool:
        return bool(self.groups or self.blanks)

    def change(self, text: bytes, chance: random.Random) -> bytes:
        """Give one name another letter, swapping if that is taken; or swap spaces and tabs."""
        if self.blanks and (not self.groups or chance.random() < 0.04):
            return _put(text, self.blanks, _BLANKS[text[self.blanks[0]] == _BLANKS[0]])
        group = chance.choice(self.groups)
        # A letter that the text has already needs no new code.
        common = bytes(letter for letter in self.letters if letter in text)
        new = chance.choice(common if chance.random() < 0.8 else self.letters)
        old = text[group[0]]
        for other in self.groups:
            if text[other[0]] == new:
                text = _put(text, other, old)
        return _put(text, group, new)

    def shuffled(self, text: bytes, chance: random.Random) -> bytes:
        """The text with every name changed, so that one verdict shows whether renaming is safe."""
        taken = {text[group[0]] for group in self.groups}
        pool = sorted(self.letters, key=lambda letter: (letter in taken, chance.random()))
        for group, letter in zip(self.groups, pool, strict=False):
            text = _put(text, group, letter)
        return text


def _put(text: bytes, offsets: tuple[int, ...], byte: int) -> bytes:
    changed = bytearray(text)
    for offset in offsets:
        changed[offset] = byte
    return bytes(changed)


def lone_letters(text: bytes) -> set[int]:
    """Every letter that could be a name, in strings too: also the `i` of `\\ni` and of `%di`."""
    return {match[1][0] for match in _LONE.finditer(text)}


def function_letters(text: bytes) -> set[int]:
    """The one-letter names of top-level functions."""
    heads = filter(None, (_FUNCTION.match(text, at) for at in lexer.statement_starts(text)))
    return {(head[1] or head[2])[0] for head in heads}


def readings(text: bytes, keep_functions: bool = True) -> list[Renaming]:
    """Guesses at what may be renamed, riskiest first. Functions are those at the top level."""
    tokens = lexer.tokens(text)
    runs_strings = any(token[0] in (b"exec", b"eval") for token in tokens)
    fixed = function_letters(text) if keep_functions else set()
    plain, quoted, blanks = [], [], []
    for token in tokens:
        at = token.start()
        if token.lastgroup == "name" and token[0] in LETTERS and len(token[0]) == 1:
            plain.append(at)
            if text[at - 1 : at] == b".":
                fixed.add(text[at])
        elif token.lastgroup == "string" and (runs_strings or re.match(rb"(?i)r?f", token[0])):
            quoted += [word.start() for word in _WORD.finditer(text, at, token.end())]
        elif token[0] in (b" ", b"\t"):
            blanks.append(at)
    if len({text[at] for at in blanks}) > 1:
        blanks = []  # the two may tell levels of indentation apart

    def reading(offsets: list[int], fixed: set[int]) -> Renaming:
        names = sorted({text[at] for at in offsets} - fixed)
        groups = tuple(tuple(at for at in offsets if text[at] == name) for name in names)
        return Renaming(groups, tuple(blanks), bytes(x for x in LETTERS if x not in fixed))

    bold, careful = (
        reading(plain + quoted, fixed),
        reading(plain, fixed | {text[a] for a in quoted}),
    )
    return list(filter(None, dict.fromkeys([bold, careful])))
