"""Number Chess960 back ranks. The runs are those of chess960-decoder, written as its answers."""

import functools
from random import Random

from golfbench.generators import chess960_decoder
from golfbench.problem.generator import Generator, SiteData


def submission(dice: Random, data: SiteData) -> list[list[str]]:
    runs = chess960_decoder.submission(dice, data)
    return [list(map(chess960_decoder.answer, run)) for run in runs]


def answer(argument: str) -> str:
    return _numbers()[argument]


@functools.cache
def _numbers() -> dict[str, str]:
    numbers = map(str, range(chess960_decoder.POSITIONS))
    return {chess960_decoder.answer(number): number for number in numbers}


GENERATOR = Generator(submission, counts={chess960_decoder.RUN}, answer=answer)
