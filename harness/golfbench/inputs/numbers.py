"""The shapes of integers and floats."""

import math
import sys
from collections.abc import Iterator
from typing import Any

from golfbench.inputs.dice import ANY_MAGNITUDE, CORNER, SMALL, SPECIAL, TINY, UNIFORM, Dice
from golfbench.inputs.notable import notable
from golfbench.inputs.recipes import Recipe
from golfbench.inputs.shapes import Leaf

_BITS = (4, 7, 7, 10, 10, 14, 20, 32, 54, 64, 80)  # of a number that has no bound
_STEPS = (1, 1, 1, 1, 2, 2, 3, 4, 5, 10)
_NEAR = (0, 1, -1, 1, -1, 2, -2, 3, -3)


class Integers(Leaf):
    def __init__(self, low: int | None, high: int | None) -> None:
        self.low: Any = -math.inf if low is None else int(low)
        self.high: Any = math.inf if high is None else int(high)
        self.origin = int(min(max(0, self.low), self.high))
        self.bounds = [int(bound) for bound in (low, high) if bound is not None]
        self.count = self.bounds[1] - self.bounds[0] + 1 if len(self.bounds) == 2 else None

    def holds(self, value: Any) -> bool:
        return type(value) is int and self.low <= value <= self.high

    def nth(self, index: int) -> int:
        below = math.inf if self.low == -math.inf else self.origin - self.low
        above = math.inf if self.high == math.inf else self.high - self.origin
        both = min(below, above)
        if index <= 2 * both:
            return self.origin + ((index + 1) // 2 if index % 2 else -index // 2)
        return self.origin + (index - int(both)) * (1 if above > below else -1)

    def draw(self, dice: Dice) -> int:
        if (centre := dice.centre(int)) is not None:
            return int(min(max(centre + dice.pick(_NEAR), self.low), self.high))
        scale = dice.leaf_scale()
        if scale in (TINY, SMALL):
            return self.nth(dice.below(min(4 if scale == TINY else 13, self.count or 13)))
        if scale == UNIFORM and self.count:
            return int(self.low + dice.below(self.count))
        if scale == CORNER:
            return self._corner(dice)
        if scale != SPECIAL:
            return self._any(dice, even=scale != ANY_MAGNITUDE)
        if dice.random() < 0.35:
            return dice.literal() * (dice.pick((1, -1)) if self.low < 0 else 1)
        near = self._any(dice, even=dice.random() < 0.5)
        return notable(abs(near), dice) * (-1 if near < 0 else 1)

    def _corner(self, dice: Dice) -> int:
        """A round number, or one at or beside a bound. Bugs often need several in one input."""
        if (self.count or 1000) > 100 and dice.random() < 0.5:
            near = self._any(dice, even=True)
            return near - near % dice.pick((10, 100, 100, 100, 1000))
        edge = dice.pick([*self.bounds, self.origin] if self.low < 0 else self.bounds)
        return edge + dice.pick((0, 0, 1)) * (-1 if edge == self.high else 1)

    def _any(self, dice: Dice, even: bool) -> int:
        """Evenly spread, or else with each number of digits as likely as another."""
        count = self.count or 1 << dice.pick(_BITS)
        return self.nth(dice.below(count if even else -(-count >> dice.below(count.bit_length()))))

    def coerce(self, value: Any, dice: Dice) -> int:
        if not isinstance(value, int | float) or not -math.inf < value < math.inf:
            return self._any(dice, even=True)
        if self.count and not self.holds(int(value)) and dice.random() < 0.5:
            return int(self.low + (int(value) - self.low) % self.count)
        return int(min(max(int(value), self.low), self.high))

    def edit(self, recipe: Recipe, dice: Dice) -> Recipe:
        if self.count and self.count <= 4:
            return self.low + (recipe - self.low + 1 + dice.below(self.count - 1)) % self.count
        if (chance := dice.random()) < 0.22:
            return None if chance < 0.12 else self._corner(dice)
        edited = edit_integer(recipe, dice)
        # Products of products would soon outgrow anything that Hypothesis draws.
        return edited if self.count or edited.bit_length() <= 128 else None

    def smaller(self, recipe: Recipe) -> Iterator[Recipe]:
        distance = abs(recipe - self.origin)
        sign = 1 if recipe > self.origin else -1
        nearer = [*range(min(distance, 4)), distance // 10]
        nearer += [distance - (distance >> shift) for shift in range(1, distance.bit_length())]
        nearer += [distance % 10**digits for digits in range(1, len(str(distance)))]
        for each in dict.fromkeys(each for each in nearer if each < distance):
            yield self.origin + sign * each
        if recipe < 0 and self.holds(-recipe):
            yield -recipe


def edit_integer(number: int, dice: Dice) -> int:
    sign = dice.pick((1, -1))
    match dice.below(14):
        case 0 | 1 | 2 | 3:
            return number + sign * dice.pick(_STEPS)
        case 4:
            return dice.related() + dice.pick((0, 0, 0, 0, 1, -1))
        case 5:
            return dice.related() + sign * dice.related() + dice.pick((0, 0, 0, 1, -1))
        case 6:
            return number + sign * dice.pick((dice.related, dice.literal))()
        case 7:
            return dice.pick((number, dice.related())) * dice.pick((2, 3, 10, -1, dice.related()))
        case 8:
            return number // (dice.pick((2, 3, 10, dice.related())) or 2)
        case 9:
            return dice.literal()
        case 10:
            unit = dice.pick((10, 100, 1000, dice.literal(), dice.literal(), dice.related())) or 2
            return number - number % unit + dice.pick((0, 0, 0, 1, -1))
        case 11:
            return number ^ 1 << dice.below(number.bit_length() + 1)
        case 12:
            return notable(abs(number), dice)
    digits = list(str(abs(number)))
    one, other = dice.below(len(digits)), dice.below(len(digits))
    if sign > 0:
        digits[one], digits[other] = digits[other], digits[one]
    else:
        digits[one : one + dice.below(2)] = dice.pick(("", "0", "9", "1", "5", digits[other]))
    return int("".join(digits) or 0) * (-1 if number < 0 else 1)


class Floats(Leaf):
    def __init__(self, low: float, high: float, nan: bool, least: float) -> None:
        self.low, self.high, self.nan, self.least = low, high, nan, least
        self.edges = [low, high, 0.0, -0.0, least, -least, math.nan, 1.0, -1.0]
        self.edges = [edge for edge in self.edges if self.holds(edge)]
        self.origin = min(max(0.0, low), high)
        if not self.holds(self.origin):
            self.origin = self.edges[0]

    def holds(self, value: Any) -> bool:
        if type(value) is not float:
            return False
        if math.isnan(value):
            return self.nan
        signed = [(each, math.copysign(1, each)) for each in (self.low, value, self.high)]
        return signed[0] <= signed[1] <= signed[2] and not 0 < abs(value) < self.least

    def nth(self, index: int) -> float:
        value = self.origin + (index + 1) // 2 * (0.5 if index % 2 else -0.5)
        return value if self.holds(value) else self.origin

    def draw(self, dice: Dice) -> float:
        if (centre := dice.centre(float)) is not None:
            step = dice.pick(_NEAR) * (0.25, 0.1, 1e-3, 1e-7)[dice.length % 4]
            return float(centre + step if self.holds(centre + step) else centre - step)
        scale, sign = dice.leaf_scale(), dice.pick((1, -1)) if self.low < 0 else 1
        if scale in (TINY, SMALL):
            return self.origin + sign * (dice.below(4) if scale == TINY else dice.below(41) / 4)
        if scale == ANY_MAGNITUDE:
            top = math.frexp(min(max(-self.low, self.high), sys.float_info.max))[1]
            exponent = dice.pick((top, min(top, 64), min(top, 20))) - dice.below(40)
            return sign * math.ldexp(dice.random(), exponent)
        value, digits = self._even(dice), dice.pick((0, 0, 1, 1, 2, 2, 3))
        if scale == UNIFORM:
            return value if dice.random() < 0.5 else round(value, digits)
        if scale == CORNER and dice.random() < 0.4:
            return dice.pick(self.edges)
        if scale == CORNER:
            value = sign * dice.pick((0.5, 1.0, 1.5, 2.5, 0.1, _literal(dice), _literal(dice)))
        else:  # a tie in rounding
            value = round(round(value, digits) + 5 / 10 ** (digits + 1), digits + 1)
        return math.nextafter(value, dice.pick((value, value, value, 0, sign * math.inf)))

    def _even(self, dice: Dice) -> float:
        reach = 1e300 if self.high - self.low < 1e18 else 10.0 ** dice.below(7)
        low, high = max(self.low, self.origin - reach), min(self.high, self.origin + reach)
        return float(low + (high - low) * dice.random())

    def coerce(self, value: Any, dice: Dice) -> float:
        if type(value) is int and value.bit_length() < 1000:
            value = float(value)
        if not self.holds(value) and not self.holds(value := self._even(dice)):
            return dice.pick(self.edges)
        return float(value)

    def edit(self, recipe: Recipe, dice: Dice) -> Recipe:
        if not abs(recipe) < 1e300:
            return None
        other = dice.part(leaf=True)
        other = other if type(other) is float else _literal(dice)
        sign = dice.pick((1, -1))
        match dice.below(9):
            case 0:
                return recipe + sign * dice.pick((1, 0.5, 0.25, 0.1, 0.01, 1e-3, 1e-6))
            case 1:
                return round(recipe, dice.below(3))
            case 2:
                return sign * other
            case 3:
                return recipe + sign * dice.pick((other, _literal(dice)))
            case 4:
                return recipe * dice.pick((-1, 2, 0.5, 10, 0.1, other))
            case 5:
                return math.floor(recipe) + dice.pick((0.0, 0.5, 0.999))
            case 6:
                return _literal(dice) * dice.pick((1, 1, 0.5, dice.below(17) / 2))
            case 7:
                return math.nextafter(recipe, sign * math.inf)
        return None

    def smaller(self, recipe: Recipe) -> Iterator[Recipe]:
        yield self.origin
        if math.isfinite(recipe):
            yield from (1.0, abs(recipe), recipe // 10, recipe // 2, recipe % 1, recipe - 1)
            yield from (round(recipe, digits) for digits in (0, 1, 2, 3, 6))


def _literal(dice: Dice) -> float:
    floats = dice.literals.floats
    return dice.pick(floats) if floats and dice.random() < 0.5 else float(dice.literal())
