"""Put parts of another answer to the same problem, a donor, in place of a program's own."""

import functools
import itertools
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from golfbench.syntax import nodes as py
from golfbench.syntax import tree as trees
from golfbench.syntax.nodes import Tree
from golfbench.syntax.parsing import Parse
from golfbench.syntax.tree import Place
from golfbench.tools.improve.starts import Start
from golfbench.tools.shorten.passes import CodedTrick, Trick
from golfbench.tools.shorten.program import ParsedSource

_LEAST_LENGTH, _LEAST_SHARE, _MOST_GROWTH = 4, 0.6, 5  # of a part, against the one it replaces
_MOST_NAMINGS, _MOST_PROPOSALS = 6, 600  # for one pair of parts, and from one donor
_LARGEST_DONOR = 4096  # bytes


class _Part(NamedTuple):
    place: Place
    length: int
    outer: list[str]  # the variables that it takes from around it
    inner: list[str]  # and those that it binds


def name_of(donor: Start) -> str:
    return f"a part of {donor.follows}"


def tricks(donors: Sequence[Start], parse: Parse) -> Iterator[CodedTrick]:
    for donor in donors:
        if len(source := donor.plain) <= _LARGEST_DONOR and (tree := parse(source)):
            trick = Trick("splice", name_of(donor))
            yield CodedTrick(trick, functools.partial(splices, tree), (), wide=True)


def _parts(program: ParsedSource) -> Iterator[_Part]:
    variables = set(program.variables) - {program.entry_point}
    clauses = [place for place, _ in program.find(py.ForClause)]
    for place in program.values + clauses:
        node = place.node
        if isinstance(node, py.ForClause):
            length, inner = program.length(node.target) + program.length(node.items), []
        else:
            length, inner = program.length(node), trees.bound_names(node)
        names = dict.fromkeys(trees.names(node))
        outer = [name for name in names if name in variables and name not in inner]
        if length >= _LEAST_LENGTH:
            yield _Part(place, length, outer, inner)


def _misfit(ours: _Part, theirs: _Part) -> float | None:
    """The lower, the likelier it is that the two do the same job. None if they cannot."""
    here, there = ours.place, theirs.place
    same_kind = type(here.node) is type(there.node)
    same_role = type(here.holder) is type(there.holder) and here.index == there.index
    spare = len(ours.outer) - len(theirs.outer)
    if (
        not _LEAST_SHARE * ours.length <= theirs.length <= ours.length + _MOST_GROWTH
        or isinstance(here.node, py.ForClause) != isinstance(there.node, py.ForClause)
        or not (same_kind or same_role)
        or spare not in (0, 1)
    ):
        return None
    return spare + (not same_kind) + 2 * (not same_role) + 4 * abs(1 - theirs.length / ours.length)


def splices(donor: py.Block, program: ParsedSource) -> Iterator[Tree]:
    """A part's variables become those of the part that it replaces, in every order."""

    def proposals() -> Iterator[Tree]:
        theirs = [*_parts(ParsedSource(donor, program.writer, program.entry_point))]
        pairs = itertools.product(_parts(program), theirs)
        fitting = [(misfit, *pair) for pair in pairs if (misfit := _misfit(*pair)) is not None]
        for _, old, new in sorted(fitting, key=lambda each: each[0]):
            namings = itertools.permutations(map(py.Name, old.outer), len(new.outer))
            for naming in itertools.islice(namings, _MOST_NAMINGS):
                names = map(py.Name, new.outer + new.inner)
                renaming = dict[Tree, Tree](zip(names, [*naming, *program.unused], strict=False))
                if (part := trees.replace_all(new.place.node, renaming)) != old.place.node:
                    yield old.place.put(part)

    return itertools.islice(proposals(), _MOST_PROPOSALS)
