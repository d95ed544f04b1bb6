"""The search over templates, cut into jobs whose candidates are all of one length."""

import functools
import itertools
import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from golfbench.base.errors import InputError
from golfbench.base.text import count
from golfbench.search import odds
from golfbench.search.expression import Dialect, Node, spell
from golfbench.search.space import Findings, SearchJob
from golfbench.search.table import GoalTable, Values
from golfbench.search.template import MASK_BITS, TABLE_SIZE, Template

DEFAULT_RANGE = range(1000)
_JOB_SIZE = 40_000_000
_SECONDS_EACH = 3e-9
_OUTER_SIZE, _SECONDS_OUTER = 2000, 2e-5  # the unknowns around a lookup are tried in Python
_COMPILING = 10_000_000  # candidates that take as long as compiling a kernel
_SUBSTRING_TRIES = 40
_VECTOR = 32
_MOST_BOXES = 20_000  # each is spelled before the search can start
_HOLES = ", with literals to 99, values below 2**31 (but for powers under %) and no `and` or `or`"

Box = tuple[range, ...]  # a range for each unknown


@dataclass(frozen=True)
class Pattern:
    template: Template
    ranges: tuple[tuple[str, range], ...] = ()
    hole_length: int = 4

    def range_of(self, name: str) -> range:
        return dict(self.ranges).get(name, DEFAULT_RANGE)


@functools.lru_cache(maxsize=8)
def _small(table: GoalTable, longest: int, python: int) -> list[tuple[Node, Values]]:
    """The expressions that may fill a hole, shortest first, with their values."""
    from golfbench.search.enumeration import Enumerator  # numpy is slow to import

    enumerator = Enumerator(table.names, table.rows, python, 99, for_template=True)
    enumerator.reach(longest, lambda: None)
    return [
        (enumerator.node(layer, index), tuple(values))
        for layer in enumerator.layers.values()
        for index, values in enumerate(layer.values.tolist())
    ]


def _by_digits(span: range) -> Iterator[range]:
    """Split a range into runs of equal digit count. 0 is alone: it may need a space, or raise."""
    cuts = {0, 1, *(10**n for n in range(1, 19)), *(1 - 10**n for n in range(1, 19))}
    ends = sorted({span.start, span.stop, *(cut for cut in cuts if span.start < cut < span.stop)})
    return itertools.starmap(range, itertools.pairwise(ends))


def _pieces(box: Box, size: int) -> Iterator[Box]:
    """Split a box into pieces of about `size` candidates, without splitting a vector."""
    rest = math.prod(map(len, box[1:]))
    if not box or len(box[0]) * rest <= size:
        yield box
        return
    step = max(1, size // rest // _VECTOR) * _VECTOR if size == _JOB_SIZE else max(1, size // rest)
    for start in range(0, len(box[0]), step):
        head = box[0][start : start + step]
        yield from ((head, *tail) for tail in _pieces(box[1:], max(1, size // len(head) - 1)))


@dataclass(frozen=True)
class TemplateSpace:
    table: GoalTable
    dialect: Dialect
    patterns: tuple[Pattern, ...]  # one is searched shortest first; several, likeliest first

    def _length(self, pattern: Pattern, picks: dict[str, Node]) -> int:
        template = pattern.template
        least: dict[str, Node] = dict.fromkeys(template.unknowns, 1)
        if lookup := template.lookup:
            least[lookup.name] = 1 if lookup.kind in ("mask", "digits") else "'1'"
        return len(spell(template.filled(least | picks, self.dialect.python), self.dialect))

    @functools.lru_cache(maxsize=256)  # noqa: B019
    def _choices(self, index: int) -> tuple[list[list[range]], list[tuple[Node, Values]]]:
        """Each unknown's ranges of equal length, and the fillings that a hole's ranges index."""
        pattern = self.patterns[index]
        runs, fillings = [], list[tuple[Node, Values]]()
        for name in pattern.template.unknowns:
            if name[0] == "$":
                runs.append(list(_by_digits(pattern.range_of(name))))
                continue
            best: dict[Values, tuple[int, Node]] = {}
            for node, values in _small(self.table, pattern.hole_length, self.dialect.python):
                length = self._length(pattern, {name: node})
                if values not in best or length < best[values][0]:
                    best[values] = length, node
            runs.append([])
            ordered = sorted(best, key=lambda values: best[values][0])
            for _, group in itertools.groupby(ordered, key=lambda values: best[values][0]):
                start = len(fillings)
                fillings += [(best[values][1], values) for values in group]
                runs[-1].append(range(start, len(fillings)))
        return runs, fillings

    @functools.lru_cache(maxsize=8)  # noqa: B019
    def _boxes(self) -> list[tuple[int, int, int, Box]]:
        """Every box as (length, size, pattern's index, box), in the order to search them."""
        boxes = []
        for index, pattern in enumerate(self.patterns):
            runs, fillings = self._choices(index)
            if math.prod(map(len, runs)) > _MOST_BOXES:
                raise InputError("the template has too many lengths to search; narrow a --range")
            for box in itertools.product(*runs):
                picks: dict[str, Node] = {
                    name: min(span[0], span[-1], key=lambda end: len(spell(end)))
                    if name[0] == "$"
                    else fillings[span[0]][0]
                    for name, span in zip(pattern.template.unknowns, box, strict=True)
                }
                boxes.append((self._length(pattern, picks), math.prod(map(len, box)), index, box))
        if len(self.patterns) == 1:
            return sorted(boxes, key=lambda each: each[:2])
        surprises = [odds.surprise(self.table, pattern.template) for pattern in self.patterns]

        def effort(box: tuple[int, int, int, Box]) -> float:
            """The logarithm of the time to a hit, with a charge for each character."""
            length, size, index, _ = box
            unlikely = max(0, surprises[index] - math.log2(size))
            return math.log2(size + _COMPILING) + unlikely + length / 2

        return sorted(boxes, key=effort)

    def waits(self) -> bool:
        return False

    def jobs(self, longest: int) -> Iterator[SearchJob]:
        for length, _, index, box in self._boxes():
            outer = len(self.patterns[index].template.outer)
            size = _OUTER_SIZE * math.prod(map(len, box[outer:])) if outer else _JOB_SIZE
            for piece in _pieces(box, min(size, _JOB_SIZE)) if length <= longest else ():
                seconds = 0.005 + _SECONDS_EACH * math.prod(map(len, piece))
                seconds += _SECONDS_OUTER * math.prod(map(len, piece[:outer]))
                yield SearchJob((index, piece), length, seconds)

    def run(self, job: SearchJob, longest: int, want_misses: bool) -> Findings:
        from golfbench.search.inward import InwardScan
        from golfbench.search.scanning import Scan

        index, box = _key(job)
        pattern = self.patterns[index]
        template = pattern.template
        masks = dict(pattern.ranges).get(template.lookup.name) if template.lookup else None
        ranges = dict(zip(template.unknowns, box, strict=True))
        kind = InwardScan if template.around else Scan
        scan = kind(self.table, self.dialect, template, ranges, self._choices(index)[1], masks)
        # The kernel cannot rule out a substring test, and Python takes a millisecond for each.
        slow = len(self.patterns) > 1 and template.lookup and template.lookup.kind == "substring"
        return scan.run(longest - job.length, want_misses, _SUBSTRING_TRIES if slow else None)

    def covered(self, done: Sequence[SearchJob], left: Sequence[SearchJob]) -> str:
        tried = count(sum(math.prod(map(len, _key(job)[1])) for job in done), "candidate")
        extent = "all that could be short enough"
        if left:
            whole = min(job.length for job in left) - 1
            extent = (
                f"all of up to {whole} characters, and some longer" if whole else "no length whole"
            )
        if len(self.patterns) > 1:
            return f"Built-in shapes: {tried} of {len(self.patterns)} shapes; {extent}."
        (pattern,) = self.patterns
        limits = [
            f"{name[1:]}={pattern.range_of(name)[0]}..{pattern.range_of(name)[-1]}"
            if name[0] == "$"
            else f"? of up to {pattern.hole_length} characters{_HOLES}"
            for name in pattern.template.unknowns
        ]
        if (lookup := pattern.template.lookup) and lookup.kind != "substring" and limits:
            size = f"{MASK_BITS} bits" if lookup.kind == "mask" else f"{TABLE_SIZE} places"
            limits.append(f"{lookup.name[1:]} of up to {size}")
        return f"Template: {tried} ({', '.join(dict.fromkeys(limits)) or 'no unknowns'}); {extent}."


def _key(job: SearchJob) -> tuple[int, Box]:
    assert isinstance(job.key, tuple)
    return job.key[0], job.key[1]
