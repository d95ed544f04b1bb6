"""The loops of a template's kernel, as LLVM text.

There is a loop for each unknown, the outermost a vector wide, and inside them a loop over rows
that stops as soon as every lane has failed. What does not depend on the inner unknowns is
computed once for the first rows, which settle nearly every candidate.

The kernel only filters: it never drops a right candidate, and Python checks those it keeps.
"""

import contextlib
from collections.abc import Iterator, Mapping
from dataclasses import dataclass

from golfbench.search.expression import Node, operands, walk
from golfbench.search.lanes import RAISES, UNSURE, Lanes, Value

EARLY_ROWS = 40
WORD = 32


@dataclass(frozen=True)
class KernelSpec:
    """What a kernel's code depends on. Rows and ranges are passed as data, so it can be reused.

    A row of data has the variables, then by `test`:
      goal:  whether it matters, whether to invert, and `width` values to compare with;
      mask:  the highest shift allowed, the bits that must be 1, and those that must be 0;
      apart: the highest value allowed, and its class, or 0 for none.
    """

    hash: Node
    names: tuple[str, ...]
    unknowns: tuple[str, ...]  # outermost first
    bounds: Mapping[str, tuple[int, int]]
    test: str
    width: int  # of a goal's choices, or of a mask in bits
    field: int = 1

    @property
    def stride(self) -> int:
        return len(self.names) + {"goal": 2 + self.width, "mask": 3, "apart": 2}[self.test]


def _unchain(node: Node) -> Node:
    """Rewrite each `a<b<c` as `a<b and b<c`."""
    if not isinstance(node, tuple):
        return node
    if node[0] != "chain":
        return tuple(map(_unchain, node))
    first = (node[2], node[1], node[3])
    return _unchain(first if len(node) == 4 else ("and", first, ("chain", *node[3:])))


class Nest(Lanes):
    """`scan(place, range, data, holes, scratch, out, near, rows, room)` gives the number of
    blocks written to `out`, each the unknowns and a bit for every surviving lane. If that is over
    `room`, it can be called again to go on from `place`. `near` gets the longest-lived block.
    """

    def __init__(self, spec: KernelSpec, count: int, bits: int) -> None:
        super().__init__(count, bits)
        self.spec, self.tree = spec, _unchain(spec.hash)
        self.depth = len(spec.unknowns)
        self.slots = 0
        self._cells: list[str] = []
        self._places: list[str] = []  # each loop's counter
        self._unknowns: dict[str, str] = {}
        self._kept: dict[Node, tuple[int, Value]] = {}
        self._found, self._alive = self._cell("i64"), ""
        self._do(f"store i64 0, ptr {self._found}")
        fewer = self.emit(f"icmp slt i64 %rows, {EARLY_ROWS}")
        self._early = self.emit(f"select i1 {fewer}, i64 %rows, i64 {EARLY_ROWS}")
        self._loop_over(0)
        self._do(f"ret i64 {self._load('i64', self._found)}")

    def text(self) -> str:
        pointers = ("place", "range", "data", "holes", "scratch", "out", "near")
        parameters = ", ".join(f"ptr noalias %{name}" for name in pointers)
        head = f"define i64 @scan({parameters}, i64 %rows, i64 %room) #0 {{"
        wide = f'attributes #0 = {{ nounwind "min-legal-vector-width"="{self.count * self.bits}" }}'
        return "\n".join([head, "start:", *self._cells, *self.lines, "}", wide])

    def _do(self, instruction: str) -> None:
        self.lines.append(f"  {instruction}")

    def _label(self, name: str) -> None:
        self.lines.append(f"{name}:")

    def _cell(self, kind: str) -> str:
        self._cells.append(f"  %{(name := self.name())} = alloca {kind}")
        return f"%{name}"

    def _load(self, kind: str, pointer: str, index: str | int | None = None) -> str:
        if index is not None:
            pointer = self._at(kind, pointer, index)
        return self.emit(f"load {kind}, ptr {pointer}, align 4")

    def _store(self, kind: str, value: str, pointer: str, index: str | int = 0) -> None:
        self._do(f"store {kind} {value}, ptr {self._at(kind, pointer, index)}, align 4")

    def _at(self, kind: str, pointer: str, index: str | int) -> str:
        return self.emit(f"getelementptr {kind}, ptr {pointer}, i64 {index}")

    def _index(self, row: str, stride: str | int, offset: str | int) -> str:
        return self.emit(f"add i64 {self.emit(f'mul i64 {row}, {stride}')}, {offset}")

    @contextlib.contextmanager
    def _when(self, test: str) -> Iterator[None]:
        inside, after = self.name(), self.name()
        self._do(f"br i1 {test}, label %{inside}, label %{after}")
        self._label(inside)
        yield
        self._do(f"br label %{after}")
        self._label(after)

    def _leave(self, instruction: str) -> None:
        self._do(instruction)
        self._label(self.name())

    @contextlib.contextmanager
    def _counting(self, start: str, stop: str, step: int = 1) -> Iterator[str]:
        cell, again = self._cell("i64"), self.name()
        self._store("i64", start, cell)
        self._do(f"br label %{again}")
        self._label(again)
        counter = self._load("i64", cell)
        with self._when(self.emit(f"icmp slt i64 {counter}, {stop}")):
            yield counter
            self._store("i64", self.emit(f"add i64 {counter}, {step}"), cell)
            self._leave(f"br label %{again}")

    def _narrow(self, scalar: str) -> str:
        return self.broadcast(
            scalar if self.bits == 64 else self.emit(f"trunc i64 {scalar} to i32")
        )

    def _loop_over(self, level: int) -> None:
        first, stop = (self._load("i64", "%range", 2 * level + end) for end in (0, 1))
        start = self._load("i64", "%place", level)
        with self._counting(start, stop, 1 if level else self.count) as counter:
            self._places.append(counter)
            value = self._narrow(counter)
            if level == 0:
                steps = ", ".join(f"i{self.bits} {lane}" for lane in range(self.count))
                spread = self.op("add", value, f"<{steps}>")
                self._alive = self.op("icmp slt", spread, self._narrow(stop))
                value = self.select(self._alive, spread, value)
            self._unknowns[self.spec.unknowns[level]] = value
            if level + 1 < self.depth:
                self._keep(level)
                self._loop_over(level + 1)
            else:
                self._try_block()
        self._store("i64", first, "%place", level)

    def _level(self, node: Node) -> int:
        unknowns = self.spec.unknowns
        return max((unknowns.index(n) for n in walk(node) if n in unknowns), default=0)

    def _keep(self, level: int) -> None:
        """Precompute, for the early rows, the subexpressions that inner loops do not change."""
        settled = [
            operand
            for node in walk(self.tree)
            for operand in operands(node)
            if isinstance(operand, tuple) and self._level(operand) == level < self._level(node)
        ]
        with self._counting("0", self._early) as row:
            for node in dict.fromkeys(settled):
                value = self._evaluate(node, row, early=True)
                for offset, text in enumerate(filter(None, (value.text, value.flag))):
                    self._store(self.type, text, "%scratch", self._slot(self.slots + offset, row))
                self._kept[node] = self.slots, value
                self.slots += 2

    def _slot(self, slot: int, row: str) -> str:
        return self._index(row, 1, (slot + 1) * EARLY_ROWS)  # the first holds hashes

    def _column(self, row: str, column: int) -> str:
        return self._load(f"i{self.bits}", "%data", self._index(row, self.spec.stride, column))

    def _evaluate(self, node: Node, row: str, early: bool) -> Value:
        if early and node in self._kept:
            slot, kept = self._kept[node]
            text, flag = (
                self._load(self.type, "%scratch", self._slot(slot + n, row)) for n in (0, 1)
            )
            return Value(text, kept.low, kept.high, kept.flag and flag)
        if isinstance(node, int):
            return self.constant(node)
        if isinstance(node, str):
            return Value(self._atom(node, row), *self.spec.bounds[node])
        values = [self._evaluate(operand, row, early) for operand in node[1:]]
        if node[0] == "if":
            return self.choose(values[1], values[0], values[2])
        return self.unary(node[0], *values) if len(values) == 1 else self.binary(node[0], *values)

    def _atom(self, name: str, row: str) -> str:
        if name in self.spec.names:
            return self.broadcast(self._column(row, self.spec.names.index(name)))
        if name[0] == "$":
            return self._unknowns[name]
        level, element = self.spec.unknowns.index(name), f"i{self.bits}"
        stride = self._load("i64", "%range", 2 * self.depth)
        pointer = self._at(element, "%holes", self._index(row, stride, self._places[level]))
        first = self.broadcast(self._load(element, pointer))
        # Lanes past the end must keep within the bounds too, or they could divide by zero.
        return first if level else self.select(self._alive, self._load(self.type, pointer), first)

    def _try_block(self) -> None:
        dead, done = self._cell(self.type), self.name()
        self._store(self.type, self.select(self._alive, 0, -1), dead)
        words = -(-self.spec.width // WORD) if self.spec.test == "mask" else 0
        masks = [(self._cell(self.type), self._cell(self.type)) for _ in range(words)]
        for cell in (cell for pair in masks for cell in pair):
            self._store(self.type, self.splat(0), cell)
        for early, start, stop in ((True, "0", self._early), (False, self._early, "%rows")):
            with self._counting(start, stop) as row:
                failed = self._failures(self._evaluate(self.tree, row, early), row, masks)
                self._store(self.type, self.op("or", self._load(self.type, dead), failed), dead)
                with self._when(self.emit(f"icmp eq i{self.count} {self._living(dead)}, 0")):
                    with self._when(self.emit(f"icmp sgt i64 {row}, {self._load('i64', '%near')}")):
                        self._record("%near", "0", row)
                    self._leave(f"br label %{done}")
        found = self._load("i64", self._found)
        with self._when(self.emit(f"icmp eq i64 {found}, %room")):
            for level, counter in enumerate(self._places):
                self._store("i64", counter, "%place", level)
            self._leave(f"ret i64 {self.emit('add i64 %room, 1')}")
        self._record("%out", found, self.emit(f"zext i{self.count} {self._living(dead)} to i64"))
        self._store("i64", self.emit(f"add i64 {found}, 1"), self._found)
        self._do(f"br label %{done}")
        self._label(done)

    def _living(self, dead: str) -> str:
        alive = self.op("icmp eq", self._load(self.type, dead), 0)
        return self.emit(f"bitcast {self.truths} {alive} to i{self.count}")

    def _record(self, pointer: str, number: str, head: str) -> None:
        for offset, value in enumerate([head, *self._places]):
            self._store("i64", value, pointer, self._index(number, self.depth + 1, offset))

    def _failures(self, value: Value, row: str, masks: list[tuple[str, str]]) -> str:
        """A vector that is nonzero in the lanes that fail this row."""
        spec, text = self.spec, value.text
        data = [self._column(row, at) for at in range(len(spec.names), spec.stride)]
        first, second, *rest = map(self.broadcast, data)
        sure = value.flag and self.op("icmp ult", value.flag, UNSURE)
        if spec.test == "goal":
            equal = self.splat(0)
            for choice in rest:
                equal = self.select(self.op("icmp eq", text, choice), 1, equal)
            failed = self.op("and", self.select(self.op("icmp eq", equal, second), 1, 0), first)
        else:
            failed = self.select(self.op("icmp ugt", text, first), -1, 0)
            # Do not record an overflowed value: later rows could wrongly clash with it.
            text = self.select(sure, text, -WORD * 4) if sure else text
            if spec.test == "mask":
                clash = self._mask_clash(text, second, rest[0], masks)
            else:
                clash = self._class_clash(text, row, data[1])
            failed = self.op("or", failed, clash)
        if value.flag and sure:
            failed = self.select(sure, self.op("or", failed, self.op("and", value.flag, RAISES)), 0)
        return failed

    def _mask_clash(self, shift: str, ones: str, zeros: str, masks: list[tuple[str, str]]) -> str:
        clash = self.splat(0)
        for word, cells in enumerate(masks):
            up, totals = self.op("sub", shift, word * WORD), []
            for bits, cell in zip((ones, zeros), cells, strict=True):
                part = self.select(self.op("icmp ult", up, WORD), self.op("shl", bits, up), 0)
                if word and self.spec.field > 1:  # a field that began in the word below
                    down = self.op("sub", self.splat(0), up)
                    part = self.select(
                        self.op("icmp ult", down, WORD), self.op("lshr", bits, down), part
                    )
                totals.append(self.op("or", self._load(self.type, cell), part))
                self._store(self.type, totals[-1], cell)
            clash = self.op("or", clash, self.op("and", *totals))
        return clash

    def _class_clash(self, value: str, row: str, own: str) -> str:
        """Mark the lanes whose value equals that of an early row in another class."""
        clash, element = self._cell(self.type), f"i{self.bits}"
        self._store(self.type, self.splat(0), clash)
        early = self.emit(f"icmp slt i64 {row}, {EARLY_ROWS}")
        with self._when(early):
            self._store(self.type, value, "%scratch", row)
        with self._counting(
            "0", self.emit(f"select i1 {early}, i64 {row}, i64 {EARLY_ROWS}")
        ) as other:
            theirs = self._column(other, self.spec.stride - 1)
            pairs = ((own, theirs), (own, 0), (theirs, 0))
            differ, *classed = (self.emit(f"icmp ne {element} {a}, {b}") for a, b in pairs)
            apart = self.emit(f"and i1 {differ}, {self.op('and', classed[0], classed[1], 'i1')}")
            same = self.op("icmp eq", value, self._load(self.type, "%scratch", other))
            marks = self.select(same, self.broadcast(self.emit(f"zext i1 {apart} to {element}")), 0)
            self._store(self.type, self.op("or", self._load(self.type, clash), marks), clash)
        return self._load(self.type, clash)
