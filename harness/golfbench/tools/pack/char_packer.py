"""Pack for characters: the shortest 2:1 or 3:1 form that works."""

import contextlib

from golfbench.base.errors import InputError
from golfbench.tools.pack import fitting, names, residues, utf16
from golfbench.tools.pack.driver import Packer
from golfbench.tools.pack.layouts import layouts
from golfbench.tools.pack.spellings import spellings
from golfbench.workflow.unpacking import unpack

_MOST_SEARCHED = 2  # layouts


def pasteable(program: bytes) -> bool:
    """Is it text that a browser will hand in unchanged?"""
    return program.decode(errors="replace").encode() == program and not {*b"\0\r"} & {*program}


class CharPacker(Packer):
    unit = "chars"

    def _pack(self) -> None:
        python2 = self.original.entry.python.startswith("2")
        function = self.original.verdict.form.io == "function"
        sources = [self.original.verdict.source]
        with contextlib.suppress(InputError):
            sources.append(unpack(sources[0]))  # it may have been packed less well
        forms = {
            program: layout
            for source in sources
            for layout in layouts(source, function, python2)
            for program in (
                utf16.program(layout, python2),
                not python2 and residues.program(layout),
            )
            if program and layout.body and pasteable(program)
        }
        self.shortest_tried = min(map(self._size, forms), default=None)
        broken = set()
        for program in sorted(forms, key=self._size):
            if self._size(program) >= self._best_size or self._offer(program):
                break
            broken.add(forms[program])
        hopeful = [each for each in dict.fromkeys(forms.values()) if each not in broken]
        hopeful = [each for each in hopeful if each.body.isascii() and not python2]
        limits = self._search_limits()
        for layout in sorted(hopeful, key=fitting.least)[:_MOST_SEARCHED]:
            kept = names.lone_letters(layout.before + b" " + layout.after)
            kept |= names.function_letters(layout.body) if function else set()
            # If the judge refuses a respelt form, try again with blanks alone.
            for fixed in (kept, None):
                free = spellings(layout.body, fixed)
                programs = fitting.improvements(layout, free, self._best_size, *limits)
                if self._offer_shortest(programs, tries=1):
                    break

    @property
    def _best_size(self) -> int:
        return self._size(self.best.verdict.source)
