"""Write a prefixed SI unit as a power of ten and base units.

Three runs: all 725 pairs of a prefix and a unit, and then each half of that run.
"""

from random import Random

from golfbench.generators._runs import shuffled
from golfbench.problem.generator import Generator, SiteData

_EXPONENTS = {
    **dict(zip("kMGTPEZYRQ", range(3, 31, 3), strict=True)),
    **{"h": 2, "da": 1, "": 0, "d": -1, "c": -2},
    **dict(zip("mμnpfazyrq", range(-3, -31, -3), strict=True)),
}
_BASE_UNITS = {
    **{unit: unit for unit in ("s", "m", "A", "K", "mol", "cd")},
    "g": "kg",
    "rad": "",
    "sr": "",
    "Hz": "s^-1",
    "N": "kg m s^-2",
    "Pa": "kg m^-1 s^-2",
    "J": "kg m^2 s^-2",
    "W": "kg m^2 s^-3",
    "C": "A s",
    "V": "kg m^2 s^-3 A^-1",
    "F": "kg^-1 m^-2 s^4 A^2",
    "Ω": "kg m^2 s^-3 A^-2",
    "S": "kg^-1 m^-2 s^3 A^2",
    "Wb": "kg m^2 s^-2 A^-1",
    "T": "kg s^-2 A^-1",
    "H": "kg m^2 s^-2 A^-2",
    "°C": "K",
    "lm": "cd",
    "lx": "cd m^-2",
    "Bq": "s^-1",
    "Gy": "m^2 s^-2",
    "Sv": "m^2 s^-2",
    "kat": "mol s^-1",
}
_PARTS = {prefix + unit: (prefix, unit) for prefix in _EXPONENTS for unit in _BASE_UNITS}


def submission(dice: Random, data: SiteData) -> list[list[str]]:
    every = shuffled(dice, _PARTS)
    return [every, every[:362], every[362:]]


def answer(argument: str) -> str:
    prefix, unit = _PARTS[argument]
    exponent = _EXPONENTS[prefix] - (3 if unit == "g" else 0)
    factor = {0: "1", 1: "10"}.get(exponent, f"10^{exponent}")
    return f"{factor} {_BASE_UNITS[unit]}".rstrip()


GENERATOR = Generator(submission, counts={725, 362, 363}, answer=answer)
