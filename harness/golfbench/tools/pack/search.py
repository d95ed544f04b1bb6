"""Search for the shortest zlib-packed program. The caller must have each result judged."""

import math
import random
import time
import zlib
from collections.abc import Iterator

import zopfli.zlib

from golfbench.tools.pack.annealing import anneal_names
from golfbench.tools.pack.deflate import LARGEST, block, writer
from golfbench.tools.pack.names import Renaming
from golfbench.tools.pack.wrapper import ZlibWrapper

_STRATEGIES = (zlib.Z_DEFAULT_STRATEGY, zlib.Z_FILTERED, zlib.Z_HUFFMAN_ONLY, zlib.Z_FIXED)
_ZOPFLI_LIMIT = 1 << 16  # bytes; zopfli cannot be interrupted, so longer texts skip it
_BYTE_SECONDS = 5e-5  # what zopfli and the zlib settings take for each byte
_ALWAYS_SECONDS = 0.25  # how long they may take even past a deadline


def _deflate(text: bytes, level: int = 9, memory: int = 9, strategy: int = 0) -> bytes:
    compressor = zlib.compressobj(level, zlib.DEFLATED, -15, memory, strategy)
    return compressor.compress(text) + compressor.flush()


def stock(wrapper: ZlibWrapper, text: bytes, deadline: float = math.inf) -> bytes:
    """The shortest wrapped program that zlib or zopfli gives, or zlib's best if time is short."""
    left = max(deadline - time.monotonic(), _ALWAYS_SECONDS)
    if len(text) > _ZOPFLI_LIMIT or len(text) * _BYTE_SECONDS > left:
        return wrapper.wrap(_deflate(text), text)
    streams = [_deflate(text, n, m, s) for n in (4, 9) for m in (4, 9) for s in _STRATEGIES]
    streams.append(zopfli.zlib.compress(text)[2:-4])
    return min((wrapper.wrap(stream, text) for stream in dict.fromkeys(streams)), key=len)


def improvements(
    wrapper: ZlibWrapper, text: bytes, names: Renaming, deadline: float, guesses: float = math.inf
) -> Iterator[bytes]:
    """Ever shorter programs, until `deadline` (on `time.monotonic`) or for so many guesses."""
    shortest = math.inf
    for program in _programs(wrapper, text, names, deadline, guesses):
        if len(program) < shortest:
            shortest = len(program)
            yield program


def _programs(
    wrapper: ZlibWrapper, text: bytes, names: Renaming, deadline: float, guesses: float
) -> Iterator[bytes]:
    yield (best := stock(wrapper, text, deadline))
    if names:
        text = _climb(text, names, time.monotonic() + (deadline - time.monotonic()) / 6)
        yield (renamed := stock(wrapper, text, deadline))
        best = min(best, renamed, key=len)
    if not 0 < len(text) <= LARGEST:
        return
    limit = len(best) - wrapper.overhead(text) + wrapper.python2  # its checksum may be escaped
    if stream := writer.write(text, block.FIXED, limit):
        yield wrapper.wrap(stream, text)
    yield from anneal_names(text, names, wrapper, len(best), deadline, guesses)


def _climb(text: bytes, names: Renaming, deadline: float) -> bytes:
    """Find good names to start from, by hill climbing with zlib as a rough, fast measure."""
    chance = random.Random(0)
    size = len(_deflate(text, memory=5))
    for _ in range(600 * len(names.groups) + 2):
        if time.monotonic() > deadline:
            break
        changed = names.change(text, chance)
        if (new := len(_deflate(changed, memory=5))) <= size:
            text, size = changed, new
    return text
