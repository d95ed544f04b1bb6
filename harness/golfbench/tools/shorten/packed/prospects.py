"""Estimate whether packing would save bytes, and when the plain search should stop for it."""

import builtins
import keyword
import re
import zlib

from golfbench.judge.restrictions import broken_restriction
from golfbench.problem.spec import Spec
from golfbench.run.cancellation import OutOfTime
from golfbench.syntax import lexer
from golfbench.tools.pack.wrapper import ZlibWrapper
from golfbench.tools.shorten import clock

_OUR_STREAM = 0.92  # as a share of zlib's, once the source has been rewritten for it
_BEST_STREAM = 0.87  # the same after a long rewriting that goes well
_LONG_RUN = 15  # seconds; a shorter run does not try for that
_CLEAR, _SURE = 0.93, 0.85  # packed lengths, as a share of the plain one
_SHARES = 0.4, 0.6  # of the time, for the plain search: where packing clearly pays, and otherwise
_STALL_SHARE, _LEAST_STALL = 0.1, 2.0  # of the time, and in seconds
_LOOSE = 0.03  # a source with a greater share of needless bytes is not golfed yet
_KNOWN_WORDS = {word.encode() for word in (*keyword.kwlist, *dir(builtins))}
_NEEDLESS_BLANK = re.compile(rb"(?<=[^\w\s])[ \t]+|(?<=\w)[ \t]+(?=\W)|(?<=\n)\n")
_INDENT = re.compile(rb"\n( +)")


def deflated(source: bytes) -> bytes:
    return zlib.compress(source, 9)[2:-4]


def is_golfed(source: bytes) -> bool:
    """Does it have hardly any comments, long names or needless blanks?"""
    needless = sum(map(len, _NEEDLESS_BLANK.findall(source)))
    widths = [len(indent) for indent in _INDENT.findall(source)]
    needless += sum(widths) - sum(widths) // min(widths, default=1)
    for token in lexer.tokens(source):
        is_attribute = source[token.start() - 1 : token.start()] == b"."
        is_own = token.lastgroup == "name" and not is_attribute and token[0] not in _KNOWN_WORDS
        if token.lastgroup == "comment" or (is_own and len(token[0]) > 2):
            needless += len(token[0])
    return needless <= _LOOSE * len(source)


class Prospects:
    """`note` is told of each step of the plain search, which has until `deadline`."""

    def __init__(self, spec: Spec, python2: bool, source: bytes, deadline: float) -> None:
        self._spec, self._wrapper = spec, ZlibWrapper(python2)
        self._began = self._improved = clock.now()
        self._seconds = deadline - self._began
        self._shortest = self._ratio = self._least = float("inf")
        self._may_pay = self._trying = False
        self.start = source  # of those seen, the one that packs best
        self.note(source)
        self.first = self._ratio < _SURE and is_golfed(source)  # the plain search would only harm

    @property
    def pays(self) -> bool:
        return self._ratio < 1 or self._trying

    def note(self, source: bytes) -> None:
        stream = deflated(source)
        overhead = self._wrapper.overhead(source)
        length, least = (overhead + share * len(stream) for share in (_OUR_STREAM, _BEST_STREAM))
        if length < self._shortest and not (least < len(source) and self._refused(stream, source)):
            self.start, self._improved = source, clock.now()
            self._shortest, self._least = length, least
        self._ratio = self._shortest / max(1, len(source))
        self._may_pay = self._least < len(source) and self._seconds >= _LONG_RUN

    def _refused(self, stream: bytes, source: bytes) -> bool:
        return bool(broken_restriction(self._spec.problem, self._wrapper.wrap(stream, source)))

    def check(self) -> None:
        """Raises OutOfTime when it is packing's turn."""
        now, clear = clock.now(), self._ratio < _CLEAR
        if self._ratio < 1:
            stalled = now - self._improved > max(_STALL_SHARE * self._seconds, _LEAST_STALL)
            if (clear and stalled) or now - self._began > _SHARES[not clear] * self._seconds:
                raise OutOfTime
        elif self._may_pay:
            # Near break-even, packing gets the rest only of a run that has long gained nothing.
            early = now - self._began < _SHARES[1] * self._seconds
            self._trying |= early and now - self._improved > _SHARES[0] * self._seconds
            if self._trying:
                raise OutOfTime
