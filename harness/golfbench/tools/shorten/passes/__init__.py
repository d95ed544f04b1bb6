"""The tricks that no pattern can express. Each is a function from a program to changed trees."""

from collections.abc import Callable, Iterable
from typing import NamedTuple, TypeVar

from golfbench.syntax.nodes import Tree
from golfbench.tools.shorten.program import ParsedSource

Propose = Callable[[ParsedSource], Iterable[Tree]]
_Function = TypeVar("_Function", bound=Propose)


class Trick(NamedTuple):
    kind: str  # a step's `passes` lists these
    name: str  # and its `tricks` these


class CodedTrick(NamedTuple):
    trick: Trick
    propose: Propose
    examples: tuple[str, ...]
    wide: bool
    structural: bool = False
    late: bool = False


CODED: list[CodedTrick] = []


def trick(
    name: str,
    *examples: str,
    kind: str = "idiom",
    wide: bool = False,
    structural: bool = False,
    late: bool = False,
) -> Callable[[_Function], _Function]:
    """An example, `BEFORE => AFTER`, is its test.

    `wide`: it edits the whole program, so it is tried late on every form but the shortest.
    `structural`: it rebuilds the program, so its result may pay only after further golfing. It is
    tried on the draft and where a walk has stalled, and each result that passes starts a new walk.
    `late`: it has hundreds of proposals, so it is tried only on a shortest form that has lasted.
    """

    def register(propose: _Function) -> _Function:
        CODED.append(CodedTrick(Trick(kind, name), propose, examples, wide, structural, late))
        return propose

    return register
