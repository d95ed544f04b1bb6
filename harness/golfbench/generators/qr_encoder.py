"""Draw the QR code of 17 characters.

One run of one argument: the characters, a space, and their seven correction bytes in hexadecimal.
"""

from random import Random

from golfbench.generators import _qr, _qr_messages
from golfbench.problem.generator import Generator, SiteData


def submission(dice: Random, data: SiteData) -> list[list[str]]:
    message = _qr_messages.message(dice)
    return [[f"{message} {_qr.correction(message).hex()}"]]


def answer(argument: str) -> str:
    message, check_bytes = argument.split(" ")
    return "\n".join(line.rstrip() for line in _qr.symbol(message, bytes.fromhex(check_bytes)))


GENERATOR = Generator(submission, counts={1}, answer=answer)
