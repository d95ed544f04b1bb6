"""Run brainfuck programs, each of which prints one line.

There are 19, shuffled: the 14 fixed tests, and five from a template that prints groups of evenly
spaced characters. The two runs are the first 12 and the last 12.
"""

import re
from collections import defaultdict
from random import Random
from typing import Any

from golfbench.generators import Site
from golfbench.generators._runs import overlapping, shuffled
from golfbench.problem.generator import Generator, SiteData

_RUN = 12
_LOWEST, _HIGHEST = 51, 122  # of the codes that the template prints


def read(site: Site) -> dict[str, Any]:
    [template] = re.findall(r'in := fmt\.Sprintf\("([^"]+)"', site.source)
    return {"planted": [program for program, _ in site.tests], "template": template}


def submission(dice: Random, data: SiteData) -> list[list[str]]:
    slots = [_slots(dice, 5, [8, 9, 10], 2), _slots(dice, 10, [1, 2, 3, 4, 5], -3)]
    for _ in range(3):
        groups, first, growth = dice.randint(2, 8), dice.randint(1, 7), dice.randint(-1, 2)
        if growth < 0 and first <= groups:
            growth = 1
        sizes = [first + growth * group for group in range(groups)]
        slots.append(_slots(dice, dice.randint(5, 12), sizes, dice.randint(-3, 3)))
    programs = [*data["planted"], *(data["template"] % each for each in slots)]
    return overlapping(shuffled(dice, programs), _RUN)


def _slots(dice: Random, multiplier: int, sizes: list[int], step: int) -> tuple[str, ...]:
    """What fills the template. Each group starts at a multiple of `multiplier`."""
    bases = ""
    for size in sizes:
        span = step * (size - 1)
        starts = range(_LOWEST - min(span, 0), _HIGHEST - max(span, 0) + 1)
        start = dice.choice([code for code in starts if code % multiplier == 0])
        bases += ">" + _adding(start // multiplier)
    growth = sizes[1] - sizes[0]
    return _adding(multiplier), bases, _adding(sizes[0]), _adding(step), _adding(growth)


def _adding(number: int) -> str:
    return "+" * number if number > 0 else "-" * -number


def answer(argument: str) -> str:
    partners, tape = _partners(argument), defaultdict[int, int](int)
    at, pointer, printed = 0, 0, ""
    while at < len(argument):
        match argument[at]:
            case ">":
                pointer += 1
            case "<":
                pointer -= 1
            case "+":
                tape[pointer] += 1
            case "-":
                tape[pointer] -= 1
            case "[" if not tape[pointer]:
                at = partners[at]
            case "]" if tape[pointer]:
                at = partners[at]
            case ".":
                printed += chr(tape[pointer])
        at += 1
    return printed.removesuffix("\n")


def _partners(program: str) -> dict[int, int]:
    """For the place of each bracket, that of the bracket which matches it."""
    partners, opened = {}, []
    for at, command in enumerate(program):
        if command == "[":
            opened.append(at)
        elif command == "]":
            start = opened.pop()
            partners[start], partners[at] = at, start
    return partners


GENERATOR = Generator(submission, counts={_RUN}, answer=answer)
