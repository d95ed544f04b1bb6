"""Give a program pipes for its standard streams, as a site does. It cannot seek in those."""

import contextlib
import os
from dataclasses import dataclass
from typing import IO

from golfbench.run.confine import BOOT

_LARGEST_PIPE = 1 << 20


@dataclass(frozen=True)
class Piping:
    source: bool = False  # the source is in no file: the record's `piped` command runs it
    missing: tuple[str, ...] = ()  # modules that such a source cannot import, if it is Python
    packages: bool = False  # it can import third-party packages

    @property
    def variables(self) -> dict[str, str]:
        return {
            "PYTHONPATH": str(BOOT / "piped"),
            "GOLF_MISSING": " ".join(self.missing),
            "GOLF_PACKAGES": "1" * self.packages,
        }


class Pipes(contextlib.ExitStack):
    """Feeds a child its input, and copies its two outputs into files."""

    def __init__(self) -> None:
        super().__init__()
        self.theirs = self.enter_context(contextlib.ExitStack())  # to close once the child has them
        self.outputs: dict[int, IO[bytes]] = {}  # by our end, until the child closes its own
        self.inputs: dict[int, memoryview] = {}  # what is yet to be written
        self._input = self.enter_context(contextlib.ExitStack())

    def feeding(self, data: bytes) -> int:
        """The child's end of a pipe that carries this."""
        theirs, ours = os.pipe()
        self.theirs.callback(os.close, theirs)
        self._input.callback(os.close, ours)
        os.set_blocking(ours, False)
        self.inputs[ours] = memoryview(data)
        self.pump()
        return theirs

    def filling(self, file: IO[bytes]) -> int:
        """The child's end of a pipe that leads into this file."""
        ours, theirs = os.pipe()
        self.theirs.callback(os.close, theirs)
        self.callback(os.close, ours)
        os.set_blocking(ours, False)
        self.outputs[ours] = file
        return theirs

    def pump(self) -> None:
        """Move what can be moved without blocking. One call empties a pipe."""
        for descriptor, data in list(self.inputs.items()):
            try:
                self.inputs[descriptor] = data[os.write(descriptor, data) :]
            except BlockingIOError:
                continue
            except BrokenPipeError:
                self.inputs[descriptor] = data[:0]
            if not self.inputs[descriptor]:
                self.inputs.clear()
                self._input.close()
        for descriptor, file in list(self.outputs.items()):
            with contextlib.suppress(BlockingIOError):
                if not file.write(os.read(descriptor, _LARGEST_PIPE)):
                    del self.outputs[descriptor]
