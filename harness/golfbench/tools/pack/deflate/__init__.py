"""Our deflate encoder (RFC 1951), for one block that is as short as possible in a string literal.

`sizing.py` chooses a block's codes and counts its bits, and `writer.py` writes it. The first is
compiled by numba if that is installed, and runs as plain Python until then.
"""

from pathlib import Path

from golfbench.run.compiling import CompiledPart

LARGEST = 8192  # the longest text that the encoder takes, in bytes
_KERNELS = "__init__ block code_lengths compiled parsing sizing table".split()
ENCODER = CompiledPart(
    "fast encoder",
    f"{__name__}.compiled:load",
    [Path(__file__).with_stem(name) for name in _KERNELS],
)
