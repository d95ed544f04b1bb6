"""What the judge says of one source."""

from dataclasses import dataclass, field
from typing import Any, Literal, NamedTuple

from golfbench.base import values
from golfbench.base.text import from_bytes, source_text, visible
from golfbench.base.values import Args
from golfbench.judge.style import CallStyle
from golfbench.run.tracebacks import Place

Kind = Literal["pass", "wrong", "error", "timeout", "limit", "flaky", "differs"]
Depth = Literal["quick", "deep"]


@dataclass(frozen=True)
class Counterexample:
    """A failing call. `.args` is the Python value, and `["args"]` is its JSON."""

    args: Args
    expected: Any
    got: Any
    after: tuple[Args, ...] = ()  # earlier calls that the failure needs

    def __getitem__(self, name: str) -> Any:
        """A field as --json has it, with lists for tuples."""
        return values.to_json(vars(self)[name])


class Culprit(NamedTuple):
    """In a generated run, the argument that went wrong, and its own part of the output."""

    number: int | None  # from 0; None if the arguments are one input, which `argument` joins
    argument: str
    expected: str
    got: str
    picture: str


@dataclass(frozen=True)
class Verdict:
    kind: Kind
    source: bytes  # the bytes that ran
    cases: int = 0
    message: str = ""
    counterexample: Counterexample | None = None
    traceback: str = ""
    place: Place | None = None  # where in the source it failed
    depth: Depth = "quick"
    whole: bool = False  # every input ran that the judge has for the problem
    total: int | None = None  # how many inputs there are, if they can be counted
    rehearsed: int = 0  # further inputs on which a program was screened, all in one process
    trimmed: str = ""  # what tidying removed from the file
    form: CallStyle = field(default_factory=CallStyle)
    convention: str = ""  # `form` in words, under rules that let an entry choose it
    culprit: Culprit | None = None
    luck: tuple[int, int] | None = None  # how many submissions fail, out of how many
    # The rest is for a problem whose cases are only some of its inputs.
    partial: bool = False
    reference: str = ""  # the name of the reference
    inferred: int = 0  # how many inferred inputs it answered as the reference does
    disputed: tuple[Args, Any] | None = None  # if it differs: the reference's answer, as a case

    @property
    def passed(self) -> bool:
        return self.kind == "pass"

    @property
    def fits(self) -> bool:
        """Does it pass every input that is known to be valid?"""
        return self.kind in ("pass", "differs")

    @property
    def call(self) -> str:
        """The counterexample as the user would type it."""
        return self.show_call(self.counterexample.args) if self.counterexample else ""

    def show_call(self, args: Args, width: int = 200) -> str:
        """A function's call, or exactly what a program is fed."""
        if self.form.io == "function":
            given = self.form.split(self.form.arrange(args))
            calls = (self.form.show_arguments(each, width) for each in given)
            call = visible(self.form.function or "f", keep="") + "".join(calls)
            stdin = self.form.arrange(args)[0] if self.form.is_fed else b""
            return call + _with_stdin(stdin, width)
        argv, stdin = self.form.program_input(args)
        fed = argv if self.form.io == "argv" else [stdin] * bool(stdin or args)
        call = values.show_call(self.form.io, tuple(map(from_bytes, fed)), width)
        return call + _with_stdin(stdin * (self.form.io == "argv"), width)

    def dumps(self) -> str:
        example = self.counterexample and vars(self.counterexample)
        parts = {"form": vars(self.form), "culprit": self.culprit and tuple(self.culprit)}
        return values.dumps({**vars(self), "counterexample": example, **parts})

    @staticmethod
    def loads(text: str) -> "Verdict":
        data = values.loads(text)
        example = data["counterexample"] and Counterexample(**data["counterexample"])
        culprit = data["culprit"] and Culprit(*data["culprit"])
        parts = {"counterexample": example, "culprit": culprit, "form": CallStyle(**data["form"])}
        return Verdict(**data | parts)


def _with_stdin(stdin: bytes, width: int) -> str:
    return f" with stdin({values.show(from_bytes(stdin), width)})" if stdin else ""


def score(source: bytes, unit: str) -> int:
    return len(source_text(source)) if unit == "chars" else len(source)
