"""Ranges of integers as they are typed, such as K=1..99, for our own front ends. Internal."""

import re
from collections.abc import Iterable

from golfbench.base.errors import InputError


def span(text: str, option: str) -> range:
    match = re.fullmatch(r"(-?[0-9]{1,18})(?:\.\.(-?[0-9]{1,18}))?", text.strip())
    if not match or not (numbers := range(int(match[1]), int(match[2] or match[1]) + 1)):
        raise InputError(f"{option}: {text!r} is not a number, or a rising range such as 1..99")
    return numbers


def named_spans(texts: Iterable[str], option: str) -> dict[str, range]:
    pairs = (text.partition("=") for text in texts)
    return {name.strip(): span(numbers, f"{option} {name}") for name, _, numbers in pairs}
