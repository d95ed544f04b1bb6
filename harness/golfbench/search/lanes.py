"""Python's integer operators as LLVM vector instructions, one candidate to a lane.

Every value carries bounds, from which the cheapest exact method is chosen. Where Python might
raise, or a result might outgrow the lane, it also carries a flag for each lane.
"""

import itertools
from dataclasses import dataclass, replace

from golfbench.search.operators import BY_SYMBOL, COMPARISONS

RAISES, UNSURE = 1, 2  # UNSURE marks an overflow, and overrides RAISES


class TooWide(Exception):
    """A value may not fit in a 32-bit lane."""


@dataclass(frozen=True)
class Value:
    text: str
    low: int
    high: int
    flag: str | None = None

    @property
    def size(self) -> int:
        return max(-self.low, self.high)


class Lanes:
    """Writes the instructions of one function."""

    def __init__(self, count: int, bits: int) -> None:
        self.count, self.bits = count, bits
        self.type, self.truths = self.vector(f"i{bits}"), self.vector("i1")
        self.limit = (1 << bits - 2) - 1
        self.lines: list[str] = []
        self._serial = itertools.count()

    def vector(self, element: str) -> str:
        return f"<{self.count} x {element}>"

    def name(self) -> str:
        return f"v{next(self._serial)}"

    def emit(self, instruction: str) -> str:
        self.lines.append(f"  %{(name := self.name())} = {instruction}")
        return f"%{name}"

    def splat(self, number: float, element: str = "") -> str:
        text = f"{element} {number:.1f}" if element else f"i{self.bits} {number}"
        return "<" + ", ".join([text] * self.count) + ">"

    def broadcast(self, scalar: str) -> str:
        one = self.emit(f"insertelement {self.type} undef, i{self.bits} {scalar}, i32 0")
        everywhere = f"{self.vector('i32')} zeroinitializer"
        return self.emit(f"shufflevector {self.type} {one}, {self.type} undef, {everywhere}")

    def op(self, instruction: str, a: str, b: str | int, kind: str = "") -> str:
        other = self.splat(b) if isinstance(b, int) else b
        return self.emit(f"{instruction} {kind or self.type} {a}, {other}")

    def select(self, test: str, yes: str | int, no: str | int) -> str:
        a, b = (self.splat(each) if isinstance(each, int) else each for each in (yes, no))
        return self.emit(f"select {self.truths} {test}, {self.type} {a}, {self.type} {b}")

    def constant(self, number: int) -> Value:
        fitting = number if abs(number) <= self.limit else 0
        value = Value(self.splat(fitting), number, number)
        return self.bounded(value, self.splat(float(min(abs(number), 1 << 63)), "double"))

    def bounded(self, value: Value, estimate: str) -> Value:
        """Flag the lanes where `estimate`, the result in floats, shows an overflow."""
        if value.size <= self.limit:
            return value
        if self.bits == 32:
            raise TooWide
        doubles = self.vector("double")
        square = self.op("fmul", estimate, estimate, doubles)
        over = self.op("fcmp ugt", square, self.splat(2.0**122, "double"), doubles)
        flag = self._either(value.flag, self.select(over, UNSURE, 0))
        low, high = (max(-self.limit, min(self.limit, end)) for end in (value.low, value.high))
        return Value(self.select(over, 0, value.text), min(low, 0), max(high, 0), flag)

    def _either(self, *flags: str | None) -> str | None:
        present = [flag for flag in flags if flag]
        return self.op("or", *present) if len(present) == 2 else next(iter(present), None)

    def _float(self, value: str, kind: str = "double") -> str:
        return self.emit(f"sitofp {self.type} {value} to {self.vector(kind)}")

    def _truth(self, test: str, flag: str | None) -> Value:
        return Value(self.emit(f"zext {self.truths} {test} to {self.type}"), 0, 1, flag)

    def choose(self, test: Value, yes: Value, no: Value) -> Value:
        """Only the branch that Python would take can raise."""
        truth = self.op("icmp ne", test.text, 0)
        taken = self.select(truth, yes.flag or 0, no.flag or 0) if yes.flag or no.flag else None
        low, high = min(yes.low, no.low), max(yes.high, no.high)
        return Value(
            self.select(truth, yes.text, no.text), low, high, self._either(test.flag, taken)
        )

    def unary(self, operator: str, a: Value) -> Value:
        if operator == "not":
            return self._truth(self.op("icmp eq", a.text, 0), a.flag)
        return self.binary("-", self.constant(0 if operator == "u-" else -1), a)

    def binary(self, operator: str, a: Value, b: Value) -> Value:
        if operator in ("and", "or"):
            return self.choose(a, *((b, a) if operator == "and" else (a, b)))
        flag = self._either(a.flag, b.flag)
        if operator in COMPARISONS:
            return self._truth(self.op(BY_SYMBOL[operator].llvm, a.text, b.text), flag)
        if operator in "&|^":
            top = (1 << max(a.size, b.size).bit_length()) - 1
            low = 0 if min(a.low, b.low) >= 0 else -top - 1
            if operator == "&" and max(a.low, b.low) >= 0:
                low, top = 0, min(each.high for each in (a, b) if each.low >= 0)
            return Value(self.op(BY_SYMBOL[operator].llvm, a.text, b.text), low, top, flag)
        if operator in "+-*":
            return self._arithmetic(operator, a, b, flag)
        dividing = operator in ("//", "%")
        if (b.low <= 0 <= b.high) if dividing else b.low < 0:
            bad = self.op("icmp eq" if dividing else "icmp slt", b.text, 0)
            flag = self._either(flag, self.select(bad, RAISES, 0))
            low = (b.low or 1) if dividing else 0
            b = Value(self.select(bad, int(dividing), b.text), low, max(b.high, int(dividing)))
        a = replace(a, flag=flag)
        if dividing:
            return self._divide(operator, a, b)
        return {">>": self._right, "<<": self._left, "**": self._power}[operator](a, b)

    def _arithmetic(self, operator: str, a: Value, b: Value, flag: str | None) -> Value:
        instruction, function = BY_SYMBOL[operator].llvm, BY_SYMBOL[operator].function
        ends = [function(x, y) for x in (a.low, a.high) for y in (b.low, b.high)]
        value = Value(self.op(instruction, a.text, b.text), min(ends), max(ends), flag)
        floats = self._float(a.text), self._float(b.text)  # dead code, unless it can overflow
        return self.bounded(value, self.op(f"f{instruction}", *floats, self.vector("double")))

    def _divide(self, operator: str, a: Value, b: Value) -> Value:
        if b.low > 0 and a.size < 1 << 50:
            # (a + 1/2) / b is at least 1/2b from any integer, which is more than the error of
            # multiplying by a rounded reciprocal. The reciprocal leaves the loop over rows.
            kind = "float" if a.size < 1 << 20 else "double"
            floats = self.vector(kind)
            inverse = self.op("fdiv", self.splat(1.0, kind), self._float(b.text, kind), floats)
            middle = self.op("fadd", self._float(a.text, kind), self.splat(0.5, kind), floats)
            ratio = self.op("fmul", middle, inverse, floats)
            quotient = self.emit(f"fptosi {floats} {ratio} to {self.type}")
            if a.low < 0:  # truncation went up, not down
                quotient = self.op("add", quotient, self.op("ashr", a.text, self.bits - 1))
        else:
            rest = self.op("srem", a.text, b.text)
            opposed = self.op("icmp slt", self.op("xor", rest, b.text), 0)
            inexact = self.op("and", self.op("icmp ne", rest, 0), opposed, self.truths)
            quotient = self.op("sub", self.op("sdiv", a.text, b.text), self.select(inexact, 1, 0))
        if operator == "//":
            return Value(quotient, 0 if min(a.low, b.low) >= 0 else -a.size, a.size, a.flag)
        remainder = self.op("sub", a.text, self.op("mul", quotient, b.text))
        return Value(remainder, min(0, b.low + 1), max(0, b.high - 1), a.flag)

    def _at_most(self, value: Value, most: int) -> str:
        if value.high <= most:
            return value.text
        return self.select(self.op("icmp sgt", value.text, most), most, value.text)

    def _right(self, a: Value, b: Value) -> Value:
        shifted = self.op("ashr", a.text, self._at_most(b, self.bits - 1))
        return Value(shifted, min(a.low, 0), max(a.high, 0), a.flag)

    def _left(self, a: Value, b: Value) -> Value:
        most = min(b.high, 62)
        factor = self.op("shl", self.splat(1), self._at_most(b, min(most, self.bits - 2)))
        return self._arithmetic("*", a, Value(factor, 1, 1 << most), a.flag)

    def _power(self, a: Value, b: Value) -> Value:
        # Past 63, only the parity of the exponent matters: any base but 0, 1 and -1 overflows.
        most, exponent = min(b.high, 63), b.text
        if b.high > 63:
            parity = self.op("or", self.op("and", exponent, 1), 62)
            exponent = self.select(self.op("icmp sgt", exponent, 63), parity, exponent)
        doubles, result, estimate = self.vector("double"), self.splat(1), self.splat(1.0, "double")
        for bit in reversed(range(most.bit_length())):
            factor = self.select(
                self.op("icmp ne", self.op("and", exponent, 1 << bit), 0), a.text, 1
            )
            result = self.op("mul", self.op("mul", result, result), factor)
            squared = self.op("fmul", estimate, estimate, doubles)
            estimate = self.op("fmul", squared, self._float(factor), doubles)
        top = max(a.size, 1) ** most
        return self.bounded(Value(result, 0 if a.low >= 0 else -top, top, a.flag), estimate)
