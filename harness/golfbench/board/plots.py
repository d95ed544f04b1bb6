"""The coordinates of a plot's points, labels and ticks. site/plot.html writes the SVG."""

import itertools
import math
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from golfbench.base.text import duration

WIDTH, HEIGHT = 400, 350
LEFT, RIGHT, TOP, BOTTOM = 58, 14, 26, 40
RADIUS = 11  # of a label
UNTIMED = math.inf  # as a time, it is drawn in a band of its own above the scale
_BAND = 0.15  # that band's share of the axis
_MOST_BREAKS = 3

Point = tuple[float, float]


@dataclass(frozen=True)
class Series:
    name: str  # said when its label is pointed at
    points: Sequence[Point]
    label: str  # a letter or two, or a number
    colour: int = 0  # from 1, or 0 for grey
    marked: bool = False

    @property
    def untimed(self) -> bool:
        return self.points[-1][1] == UNTIMED


@dataclass(frozen=True)
class Drawn:
    series: Series
    points: list[Point]
    label: Point  # on its last point, or as near as there is room


def letters(index: int) -> str:
    """A for 0, then on to Z, AA, AB and so on. A number would be taken for a rank."""
    return (letters(index // 26 - 1) if index >= 26 else "") + chr(ord("A") + index % 26)


class Axis:
    """One axis. With `breakable`, a gap much wider than the rest of the data is cut out."""

    def __init__(self, title: str, data: Sequence[float], log: bool, breakable: bool) -> None:
        self.title, self._log = title, log
        values = sorted({self._scale(value) for value in data if value != UNTIMED})
        self.end = 1 - _BAND if UNTIMED in data else 1  # of the scale
        gaps = _wide_gaps(values) if breakable else []
        kept = values[-1] - values[0] - sum(high - low for low, high in gaps)
        margin = kept * 0.07 or (0.3 if log else 1)
        ends = [values[0], *itertools.chain(*gaps), values[-1]]
        self._parts = [(a - margin, b + margin) for a, b in zip(ends[::2], ends[1::2], strict=True)]
        self._span = sum(high - low for low, high in self._parts)
        self.breaks = [self._share(high) for _, high in self._parts[:-1]]
        label = duration if title == "time" else _whole
        ticks = [tick for part in self._parts for tick in self._ticks(*part)]
        self.ticks = list({label(tick): self.place(tick) for tick in reversed(ticks)}.items())[::-1]
        if UNTIMED in data:
            self.ticks.append(("untimed", self.place(UNTIMED)))

    def _scale(self, value: float) -> float:
        return math.log10(value) if self._log else value

    def _share(self, scaled: float) -> float:
        passed = (min(scaled, high) - low for low, high in self._parts if scaled > low)
        return self.end * sum(passed) / self._span

    def place(self, value: float) -> float:
        """The value's position along the axis, from 0 to 1."""
        return 1 - _BAND / 2 if value == UNTIMED else self._share(self._scale(value))

    def _ticks(self, start: float, end: float) -> list[float]:
        span, most = end - start, 7 * (end - start) / self._span
        low, high = (10**each if self._log else each for each in (start, end))
        if most < 2:  # a sliver beyond a break
            return [round(10 ** ((start + end) / 2) if self._log else (start + end) / 2)]
        if self._log and span > 0.7:
            factors = (1,) if span > most / 3.2 else (1, 2, 5)
            powers = range(math.floor(start), math.ceil(end) + 1, math.ceil(span / most))
            ticks = [factor * 10.0**power for power in powers for factor in factors]
        else:
            size = 10 ** math.floor(math.log10((high - low) / most))
            step = next(size * n for n in (1, 2, 5, 10, 20) if (high - low) / (size * n) <= most)
            step = step if self.title == "time" else max(step, 1)
            ticks = [step * n for n in range(math.ceil(low / step), math.floor(high / step) + 1)]
        whole = (tick for tick in ticks if tick >= 1 or self.title == "time")
        return [tick for tick in whole if low <= tick <= high]


def _wide_gaps(values: Sequence[float]) -> list[Point]:
    """The few gaps of which each is over twice as wide as all the others together."""
    gaps = sorted(itertools.pairwise(values), key=lambda gap: gap[0] - gap[1])
    widths = [high - low for low, high in gaps]
    for cut in range(min(_MOST_BREAKS, len(gaps) // 2), 0, -1):
        if widths[cut - 1] > 2 * sum(widths[cut:]):
            return sorted(gaps[:cut])
    return []


class Plot:
    def __init__(self, series: Sequence[Series], x_title: str, y_title: str, style: str) -> None:
        self.style = style  # "dots", "lines", or "steps" from each series to the next
        xs, ys = zip(*(point for each in series for point in each.points), strict=True)
        self.x = x = Axis(x_title, xs, log=style != "steps", breakable=style == "dots")
        self.y = y = Axis(y_title, ys, log=style != "steps", breakable=False)
        lines = [
            [(self.across(x.place(a)), self.up(y.place(b))) for a, b in each.points]
            for each in series
        ]
        labels = _spread([line[-1] for line in lines], self.up(y.end) if y.end < 1 else 0)
        self.drawn = list(map(Drawn, series, lines, labels))

    @staticmethod
    def across(share: float) -> float:
        return round(LEFT + share * (WIDTH - LEFT - RIGHT), 1)

    @staticmethod
    def up(share: float) -> float:
        return round(HEIGHT - BOTTOM - share * (HEIGHT - TOP - BOTTOM), 1)


def _spread(points: Sequence[Point], band: float) -> list[Point]:
    """A place for each point's label: of a few layouts, the one whose labels moved least."""

    def cost(places: list[Point]) -> tuple[int, float]:
        pairs = itertools.combinations(places, 2)
        overlaps = sum(math.dist(*pair) <= 2 * RADIUS for pair in pairs)
        return overlaps, sum(math.dist(*pair) ** 2 for pair in zip(points, places, strict=True))

    return min((_layout(points, band, slack * RADIUS) for slack in (0, 2, 4, 8)), key=cost)


def _layout(points: Sequence[Point], band: float, slack: float) -> list[Point]:
    """Each label at the nearest place where it covers no other label and no other point.

    Labels keep their points' order from left to right, so one that passes the next point, by at
    most `slack`, pushes the later ones along. None moves up into the untimed `band`.
    """
    placed: dict[int, Point] = {}
    for index, point in sorted(enumerate(points), key=lambda each: each[1][0]):
        others = [*points[:index], *points[index + 1 :]]
        left = max((x for at, (x, _) in placed.items() if points[at][0] < point[0]), default=0)
        right = slack + min((x for x, _ in points if x > point[0]), default=WIDTH)
        top = min(band + RADIUS, point[1]) if point[1] > band else 0
        free = (
            place
            for place in _around(point)
            if left < place[0] < right
            and place[1] >= top
            and all(math.dist(place, each) >= 2 * RADIUS + 3 for each in placed.values())
            and all(math.dist(place, each) >= RADIUS + 5 for each in others)
        )
        # In a full plot, labels have to overlap.
        placed[index] = next(free, (max(point[0], left), point[1]))
    return [placed[index] for index in range(len(points))]


def _around(point: Point) -> Iterator[Point]:
    """The point, and then places inside the plot in wider and wider rings."""
    yield point
    for reach in range(2 * RADIUS + 4, HEIGHT, RADIUS):
        turns = reach // 8 * 4  # four of them are straight across or up
        # From the left, which leaves the most room for the labels that follow.
        for turn in sorted(range(turns), key=lambda turn: abs(turn - turns // 2)):
            angle = math.tau * turn / turns
            x, y = point[0] + reach * math.cos(angle), point[1] - reach * math.sin(angle)
            if LEFT + RADIUS <= x <= WIDTH - RADIUS - 2 and TOP + 6 <= y <= Plot.up(0) - RADIUS:
                yield round(x, 1), round(y, 1)


def _whole(number: float) -> str:
    return f"{number:,.0f}" if number < 1e6 else re.sub(r"\+0?", "", f"{number:.0e}")
