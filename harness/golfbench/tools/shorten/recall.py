"""Changes that were tried on one form, to be made again as text on another, which is cheap."""

from collections.abc import Iterable, Iterator

from golfbench.tools.shorten.forms import Change, Form, Guess
from golfbench.tools.shorten.passes import Trick

_MOST = 400  # changes of each kind that are made again
_MOST_STEPS, _MOST_SAVED = 4, 14
_NEARLY = 0.6


class Recall:
    def __init__(self) -> None:
        self._promising: dict[tuple[Change, ...], tuple[Trick, ...]] = {}
        self._failed: dict[Change, Guess] = {}
        self.plain = b""  # the shortest form, as the tricks write it

    def begin(self) -> None:
        """There is a new shortest form."""
        self._failed = {}

    def expect(self, savings: Iterable[tuple[Change, Guess]]) -> None:
        """Note savings that are about to be tried, so that they outlast the first that works."""
        for _, (change, guess) in zip(range(_MOST), savings, strict=False):
            self._promising[(change,)] = guess.tricks

    def worked(self, form: Form) -> None:
        """If the steps since a shortest form have saved bytes, note their changes."""
        changes: list[Change] = []
        tricks: tuple[Trick, ...] = ()
        step = form
        while step.parent and len(changes) < _MOST_STEPS:
            changes.insert(0, Change.between(step.parent.source, step.source))
            tricks, step = step.tricks + tricks, step.parent
            if not step.broken and not step.detour:
                if form.size < step.size:
                    self._promising[tuple(changes)] = tricks
                return

    def failed(self, guess: Guess, nearness: float, on_shortest: bool) -> None:
        before = guess.parent.source
        if not guess.blind:
            self._promising.pop(guess.carried or (Change.between(before, guess.source),), None)
        saving = 0 < len(before) - len(guess.source) <= _MOST_SAVED
        if on_shortest and saving and (not guess.blind or nearness > _NEARLY):
            change = Change.between(
                before if guess.blind or guess.carried else self.plain, guess.source
            )
            self._failed[change] = guess

    def carried(self, form: Form) -> Iterator[Guess]:
        """Repeat the changes that saved bytes on an earlier form, or had yet to be tried there."""

        def growth(changes: Iterable[Change]) -> int:
            return sum(len(change.new) - len(change.old) for change in changes)

        for changes in sorted(self._promising, key=growth)[:_MOST]:
            source = form.source
            for old, new in changes:
                source = source.replace(old, new, 1) if old in source else b""
            if not source:
                self._promising.pop(changes, None)
            elif tricks := self._promising.get(changes):
                yield Guess(source, form, tricks, False, carried=changes)

    def crossed(self, form: Form) -> Iterator[Guess]:
        """Repeat the changes that failed on the shortest form: they may pass after a side step."""
        for (old, new), guess in list(self._failed.items())[:_MOST]:
            yield Guess(form.source.replace(old, new, 1), form, guess.tricks, guess.blind)
