"""Pack for bytes: find the shortest deflate stream, in the shortest wrapper that works."""

import random
import time

from golfbench.base.events import Event, emit
from golfbench.tools.pack import bodies, names, search
from golfbench.tools.pack.deflate.sizing import Sizer
from golfbench.tools.pack.driver import Packer
from golfbench.tools.pack.wrapper import ZlibWrapper

_SLOW = 0.8  # the judge is slow if less than this share of the budget is left after one verdict


def hopeless(source: bytes, packed: bytes) -> bool:
    """Is the result of zlib and zopfli too long for our search to beat the source?"""
    return len(packed) > len(source) * 1.08 + 8


class ZlibPacker(Packer):
    unit = "bytes"

    def _pack(self) -> None:
        source = self.original.verdict.source
        python2 = self.original.entry.python.startswith("2")
        divisions = bodies.divisions(source, python2)
        forms = [(search.stock(*each, self.deadline), *each) for each in divisions]
        forms.sort(key=lambda form: len(form[0]))
        self.shortest_tried = len(forms[0][0])
        forms = [form for form in forms if not hopeless(source, form[0])]
        if forms and self.deadline - time.monotonic() < self.budget * _SLOW:
            # The judge is slow, so assume that the likeliest form works and check only the result.
            _, wrapper, body = forms[0]
            if self._search(wrapper, body, [*names.readings(body), names.Renaming()][0], tries=1):
                return
        for program, wrapper, body in forms:
            if self._offer(program):
                for reading in dict.fromkeys([self._safe_names(wrapper, body), names.Renaming()]):
                    # The last renaming may break the program when earlier ones did not.
                    if self._search(wrapper, body, reading, tries=3):
                        break
                return

    def _safe_names(self, wrapper: ZlibWrapper, body: bytes) -> names.Renaming:
        for reading in names.readings(body):
            shuffled = reading.shuffled(body, random.Random(0))
            if self._offer(search.stock(wrapper, shuffled, self.deadline)):
                return reading
        return names.Renaming()

    def _search(
        self, wrapper: ZlibWrapper, body: bytes, reading: names.Renaming, tries: int
    ) -> bool:
        """Did one of the shortest few programs pass?"""
        Sizer()  # loads the compiled encoder before the search is timed
        programs = search.improvements(wrapper, body, reading, *self._search_limits())
        return self._offer_shortest(map(_announced, programs), tries)


def _announced(program: bytes) -> bytes:
    emit(Event("status", f"{len(program):5} bytes, yet to be judged", program))
    return program
