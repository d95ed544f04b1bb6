"""One way to run a source on a case, and to read its answer."""

import dataclasses
import re
from dataclasses import dataclass
from typing import Any

from golfbench.base import values
from golfbench.base.text import from_bytes
from golfbench.base.values import Args
from golfbench.rules import notation, printed
from golfbench.rules.arguments import CALLS, TEXTS, TYPES
from golfbench.rules.shapes import SHAPES
from golfbench.rules.standard import Rules
from golfbench.run.languages import Language, Table
from golfbench.run.worker import WORKERS_TYPES, Calling

_CHANNELS = {
    "return": "returns {}",
    "print": "prints {}",
    "stderr": "prints {} to standard error",
    "argument": "changes its argument to {}",
    "status": "exits with {} as its status",
}
_DECISIONS = {"truthy": "a truthy value for true", "swapped": "a falsy value for true"}
_SEQUENCES = {"nth": "the nth term", "first": "the terms up to the nth", "endless": "endless terms"}
_TAKES = {"function": "function", "stdin": "program on standard input", "argv": "program on argv"}
_BRACKETED = re.compile(r"(?s)(?:#<Set: |[A-Z]\w+(?:\([0-9]+\) )?)?[\[{].*[\]}>]\s*")


@dataclass(frozen=True)
class CallStyle:
    io: str = "function"  # or "stdin", "argv"
    function: str | None = None  # a global's name; "" is the final expression, None the default
    order: tuple[int, ...] | None = None  # the problem's arguments, as the entry takes them
    bare: bool = False  # it always prints, without outer brackets; so silence is an empty answer
    newline: bool = True  # standard input gains a final newline if it lacks one

    # The rest is an entry's convention, under rules that let it choose one.
    sequence: str = ""  # a value of the problem's `sequence`
    shift: int = 0  # added to a sequence's index
    types: str = ""  # a key of `TYPES`
    layout: str = ""  # a key of `CALLS`, or for a program of `TEXTS`
    cuts: tuple[int, ...] = ()  # a curried function gets a new call at each of these arguments
    # A program on argv gets the words from the first cut onward on standard input instead.
    changed: int | None = None  # the argument that holds the answer after the call
    channel: str = ""  # where the answer is; with none, it may be returned or printed
    shape: str = ""  # a key of `SHAPES`
    decision: str = ""  # "truthy", "swapped" or "pair"
    pair: tuple[Any, ...] = ()  # the entry's own values for false and for true

    # For a language other than Python: its record's `spelling`, and the brackets of a call.
    spelling: Table | None = None
    brackets: str = "()"

    @staticmethod
    def under(rules: Rules, io: str) -> "CallStyle":
        """The style that a site's rules prescribe."""
        return CallStyle(io, newline=rules.adds_newline, layout=rules.layout * (io != "function"))

    def written_in(self, language: Language) -> "CallStyle":
        return self if language.native else dataclasses.replace(self, spelling=language.spelling)

    def in_python(self, output: bytes, like: Any) -> bytes:
        """Printed output, with the values in it as Python prints them. Text is left as it is."""
        if self.spelling is None or isinstance(like, str | bytes):
            return output
        text = from_bytes(output)
        is_literal = not self.bare and not self.shape and _BRACKETED.fullmatch(text)
        if not is_literal and values.holds_text(like):
            return output
        return notation.in_python(text).encode("utf-8", "surrogateescape")

    def show_arguments(self, args: Args, width: int) -> str:
        """Those of one call, in their brackets."""
        if self.spelling is None:
            return values.show_call("", args, width)
        spelling, bigints = dict(self.spelling), self.types == "bigints"
        shown = (notation.shown(arg, spelling, bigints, width) for arg in args)
        return ", ".join(shown).join(self.brackets)

    def arrange(self, args: Args) -> Args:
        """A case's arguments, as the entry takes them."""
        if self.shift and len(args) == 1 and type(args[0]) is int:
            args = (args[0] + self.shift,)
        if self.order and len(self.order) == len(args):
            args = tuple(args[index] for index in self.order)
        if self.types:
            args = tuple(map(TYPES[self.types].apply, args))
        return CALLS[self.layout].apply(args) if self.layout and self.io == "function" else args

    def program_input(self, args: Args) -> tuple[tuple[bytes, ...], bytes]:
        """The command-line words and the standard input that give a program a case's arguments."""
        words = TEXTS[self.layout].apply(self.arrange(args))
        if self.io == "argv":
            cut = self.cuts[0] if self.cuts else len(words)
            return tuple(words[:cut]), b"".join(word + b"\n" for word in words[cut:])
        is_file = len(words) == 1 and words[0].endswith(b"\n")
        return (), b"\n".join(words) + b"\n" * (self.newline and bool(words) and not is_file)

    def given(self, args: Args) -> Args:
        """What a function or a program gets for a case."""
        return self.arrange(args) if self.io == "function" else self.program_input(args)

    @property
    def is_fed(self) -> bool:
        """Is it a function that reads standard input? That is then its first arranged argument."""
        return self.io == "function" and self.layout.startswith("stdin")

    @property
    def calling(self) -> Calling:
        types = self.types if self.types in WORKERS_TYPES else ""
        return Calling(self.cuts, self.changed, types, self.is_fed)

    def split(self, given: Args) -> list[Args]:
        """Split arranged arguments into those of each call. Only a curried function has several."""
        given = given[self.is_fed :]
        bounds = zip((0, *self.cuts), (*self.cuts, len(given)), strict=True)
        return [given[start:end] for start, end in bounds]

    def terms(self, output: bytes, finished: bool) -> list[Any]:
        """The terms in endless output."""
        if self.spelling is not None:  # Node marks a big integer
            output = re.sub(rb"(?<=[0-9])n\b", b"", output)
        if self.shape == "unspaced":
            return printed.terms(re.sub(rb"[0-9]", rb"\g<0> ", output), finished)
        return printed.terms(output, finished)

    def read_as(self, reading: "CallStyle") -> "CallStyle":
        """This way to run a source, with another style's way to read its answer."""
        names = "channel", "shape", "decision", "pair"
        return dataclasses.replace(self, **{name: getattr(reading, name) for name in names})

    def describe(self, first_index: int | None = None) -> str:
        """The convention, in words. `first_index` is the problem's own, if it is a sequence."""
        order = self.order and ", ".join(str(index + 1) for index in self.order)
        takes = [
            _TAKES[self.io],
            ("curried" if self.io == "function" else "and on standard input") * bool(self.cuts),
            f"arguments in the order {order}" if order else "",
            TYPES[self.types].words,
            (CALLS if self.io == "function" else TEXTS)[self.layout].words,
            "" if self.newline else "no final newline",
        ]
        parts = [", ".join(filter(None, takes)), self._answer()]
        if self.sequence:
            start = "" if first_index is None else f", counting from {first_index + self.shift}"
            parts.append(_SEQUENCES[self.sequence] + start)
        return "; ".join(filter(None, parts))

    def _answer(self) -> str:
        if self.channel == "status" and self.decision:
            ends = "raises" if self.io == "function" else "exits with an error"
            return f"{ends} for {'true' if self.decision == 'truthy' else 'false'}"
        if self.decision == "pair":
            false, true = (values.show(each, 30) for each in self.pair)
            what = f"{true} for true and {false} for false"
        else:
            what = _DECISIONS.get(self.decision) or SHAPES[self.shape].words
        return _CHANNELS.get(self.channel, "").format(what)
