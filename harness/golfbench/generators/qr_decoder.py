"""Read the 17 characters in a QR code.

One run of one argument: 21 lines of 21 characters, with their trailing spaces.
"""

from random import Random

from golfbench.generators import _qr, _qr_messages
from golfbench.problem.generator import Generator, SiteData


def submission(dice: Random, data: SiteData) -> list[list[str]]:
    message = _qr_messages.message(dice)
    return [["\n".join(_qr.symbol(message, _qr.correction(message)))]]


def answer(argument: str) -> str:
    return _qr.message_in(argument.split("\n"))


GENERATOR = Generator(submission, counts={1}, answer=answer)
