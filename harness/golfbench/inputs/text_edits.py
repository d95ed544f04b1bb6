"""Edits of text as words and numbers, rather than as characters."""

import re

from golfbench.inputs import edits
from golfbench.inputs.dice import Dice
from golfbench.inputs.numbers import edit_integer

_DIGITS = re.compile("[0-9]{1,18}")
_SEPARATOR = re.compile("[^0-9A-Za-z]")
_TOKEN = re.compile("[0-9]+|[A-Za-z]+|.", re.DOTALL)


def edit(items: edits.Parts, dice: Dice, room: int) -> edits.Parts:
    if not all(type(each) is str and len(each) == 1 for each in items):
        return edits.rearrange(items, dice, room)
    return tuple(_edit("".join(items), dice))


def _edit(text: str, dice: Dice) -> str:
    kind = dice.random()
    if kind < 0.3 and (numbers := list(_DIGITS.finditer(text))):
        number: re.Match[str] = dice.pick(numbers)
        digits = str(abs(edit_integer(int(number[0]), dice))).zfill(dice.below(2) * len(number[0]))
        return text[: number.start()] + digits + text[number.end() :]
    if kind < 0.55 and (separators := _SEPARATOR.findall(text)):
        separator: str = dice.pick(separators)
        words = tuple(text.split(separator))
        edited = edits.rearrange(words, dice, len(words) + 3)
        return separator.join(word if type(word) is str else "" for word in edited)
    tokens = _TOKEN.findall(text)
    place = dice.below(len(tokens))
    if kind < 0.65:
        change = dice.pick((str.upper, str.lower, str.title, str.swapcase))
        tokens[place] = change(tokens[place])
        return dice.pick((change(text), "".join(tokens)))
    if kind < 0.72:  # an alphabetical run
        first = ord(dice.pick(text))
        run = "".join(chr(first + step & 0xFF) for step in range(dice.pick((3, 5, 10, 26))))
        return dice.pick((run + text, text + run))
    word = dice.pick(dice.literals.words or tokens) if kind < 0.92 else str(dice.literal())
    if dice.random() < 0.3:
        tokens[place] = word
        return "".join(tokens)
    place = dice.pick((0, len(text), dice.below(len(text)), dice.below(len(text))))
    return text[:place] + word + text[place + len(word) * dice.below(2) :]
