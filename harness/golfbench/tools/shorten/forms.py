"""The walk's data: sources that pass, guesses at others, and the changes between them."""

import dataclasses
from dataclasses import dataclass
from typing import NamedTuple

from golfbench.base.difference import common_start
from golfbench.screen.guesses import Stencil
from golfbench.syntax.nodes import Block
from golfbench.tools.shorten.passes import Trick

CONTEXT = 3  # bytes on each side of a change, by which it is known in another source
_END = 10
_DRAFT = 0.85
_ALIKE = bytes.maketrans(b'>"', b"<'")


class Change(NamedTuple):
    old: bytes
    new: bytes

    @staticmethod
    def between(old: bytes, new: bytes) -> "Change":
        head, tail = shared_ends(old, new)
        start, cut = max(0, head - CONTEXT), max(0, tail - CONTEXT)
        return Change(old[start : len(old) - cut], new[start : len(new) - cut])

    def ends(self) -> tuple[bytes | int, ...]:
        """A key that ignores the middle of a long change, since that text is usually only moved."""
        old, new = self
        return old[:_END], old[-_END:], new[:_END], new[-_END:], len(new) - len(old)


def shared_ends(old: bytes, new: bytes) -> tuple[int, int]:
    head = common_start(old, new)
    return head, common_start(old[head:][::-1], new[head:][::-1])


@dataclass(eq=False, slots=True)
class Form:
    """A source that got through the screen, or one that nearly did and may be repaired."""

    source: bytes
    size: float
    parent: "Form | None" = None
    tricks: tuple[Trick, ...] = ()  # that made it from its parent
    detour: float = 0  # how unlikely the steps are that led here from a shortest form
    slowness: float = 1  # its time over that of the first source, but at least 1
    broken: bool = False
    tree: Block | None = None  # once it has been parsed

    def is_reordering(self) -> bool:
        """Has it just its parent's characters, reordered? Then it probably behaves the same."""
        sources = (self.source, self.parent.source if self.parent else b"")
        one, other = (sorted(each.translate(_ALIKE, b" ()")) for each in sources)
        return one == other

    def is_of_a_draft(self) -> bool:
        """Is it much shorter than the first source? Then that was hardly golfed."""
        return self.size < _DRAFT * self.lineage()[0].size

    def lineage(self) -> list["Form"]:
        """From the first source to this one."""
        forms = [self]
        while forms[-1].parent:
            forms.append(forms[-1].parent)
        return forms[::-1]


# The name of a form that all the processes know, and the steps from there, each with its name.
Route = tuple[tuple[int, int], list[tuple[tuple[int, int], Form]]]


class Names:
    """Forms by name, for the processes of one search to send to each other. All know `root`."""

    def __init__(self, root: Form, member: int) -> None:
        self._member = member
        self._forms = {(-1, at): form for at, form in enumerate(root.lineage())}
        self._names = {form: name for name, form in self._forms.items()}

    def sent(self, form: Form) -> Route:
        steps = []
        while form not in self._names:
            assert form.parent
            name = self._names[form] = self._member, len(self._forms)
            self._forms[name] = form
            steps.append((name, dataclasses.replace(form, parent=None, tree=None)))
            form = form.parent
        return self._names[form], steps[::-1]

    def received(self, route: Route) -> Form:
        form = self._forms[route[0]]
        for name, step in route[1]:
            step.parent, form = form, step
            self._forms[name], self._names[form] = form, name
        return form


class Guess(NamedTuple):
    source: bytes
    parent: Form
    tricks: tuple[Trick, ...]
    blind: bool
    place: int = 0  # guesses with one parent and place are alternatives
    stencil: Stencil | None = None
    was_late: bool = False
    carried: tuple[Change, ...] = ()  # if it repeats what worked on another form


@dataclass(frozen=True)
class JudgedStep:
    before: bytes
    after: bytes
    tricks: tuple[Trick, ...]

    @property
    def passes(self) -> frozenset[str]:
        return frozenset(trick.kind for trick in self.tricks)
