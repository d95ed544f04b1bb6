"""The coordinates of a plot's points and ticks. `draw` in site/parts.html writes the SVG."""

import math
import re
from collections.abc import Sequence
from dataclasses import dataclass

from golfbench.base.text import duration

WIDTH, HEIGHT = 440, 280
LEFT, RIGHT, TOP, BOTTOM = 58, 18, 14, 40


@dataclass(frozen=True)
class Series:
    name: str
    points: Sequence[tuple[float, float]]
    colour: int
    marked: bool = False


class Axis:
    def __init__(self, title: str, data: Sequence[float], log: bool) -> None:
        label = duration if title == "time" else _whole
        self.title, self._log = title, log
        low, high = self._scale(min(data)), self._scale(max(data))
        margin = (high - low) * 0.06 or (0.3 if log else 1)
        self._low, self._high = low - margin, high + margin
        self.ticks = [(self.place(tick), label(tick)) for tick in self._ticks()]

    def _scale(self, value: float) -> float:
        return math.log10(value) if self._log else value

    def place(self, value: float) -> float:
        """The value's position along the axis, from 0 to 1."""
        return (self._scale(value) - self._low) / (self._high - self._low)

    def _ticks(self) -> list[float]:
        span = self._high - self._low
        if self._log and span > 0.5:
            factors = (1,) if span > 2.2 else (1, 2, 5)
            powers = range(math.floor(self._low), math.ceil(self._high) + 1, math.ceil(span / 6))
            ticks = [factor * 10.0**power for power in powers for factor in factors]
        else:
            low, high = (10**end if self._log else end for end in (self._low, self._high))
            size = 10 ** math.floor(math.log10((high - low) / 5))
            step = next(size * n for n in (1, 2, 5, 10) if (high - low) / (size * n) <= 6)
            step = max(step, 1) if low >= 1 or not self._log else step
            ticks = [step * n for n in range(math.ceil(low / step), math.floor(high / step) + 1)]
        return [tick for tick in ticks if 0 <= self.place(tick) <= 1]


class Plot:
    def __init__(self, series: Sequence[Series], x_title: str, y_title: str, style: str) -> None:
        self.style = style  # dots, lines or steps
        xs, ys = zip(*(point for each in series for point in each.points), strict=True)
        self.x = x = Axis(x_title, xs, log=style != "steps")
        self.y = y = Axis(y_title, ys, log=style != "steps")
        self.series = [
            (each, [(self.across(x.place(a)), self.up(y.place(b))) for a, b in each.points])
            for each in series
        ]

    @staticmethod
    def across(share: float) -> float:
        return round(LEFT + share * (WIDTH - LEFT - RIGHT), 1)

    @staticmethod
    def up(share: float) -> float:
        return round(HEIGHT - BOTTOM - share * (HEIGHT - TOP - BOTTOM), 1)


def _whole(number: float) -> str:
    return f"{number:,.0f}" if number < 1e5 else re.sub(r"\+0?", "", f"{number:.0e}")
