"""Where a search's jobs run: this machine's threads, or a Dask cluster."""

import contextlib
import logging
import math
import time
from collections.abc import Iterator
from concurrent.futures import CancelledError, Executor, ThreadPoolExecutor
from dataclasses import dataclass
from typing import Any

from golfbench.base import events, extras, settings
from golfbench.base.errors import JudgeError

_CLUSTER_CHUNK = 1.5  # seconds; below that, the scheduler's round trips begin to count
_ASK_EVERY = 1  # seconds


@dataclass
class Engine:
    executor: Executor
    cores: int
    chunk: float = 0.0

    def slots(self) -> int:
        """How many jobs can run now. Call it while waiting, so that a lost cluster is noticed."""
        return self.cores


@contextlib.contextmanager
def threads(cores: int | None = None) -> Iterator[Engine]:
    """Run jobs on threads, which use several cores because the kernels release the GIL."""
    executor = ThreadPoolExecutor(cores := cores or settings.jobs(), "search")
    try:
        yield Engine(executor, cores)
    finally:
        executor.shutdown(wait=False, cancel_futures=True)


class Cluster(Engine):
    """A connection to a Dask scheduler. Dask reruns the jobs of a worker that dies."""

    def __init__(self, client: Any, address: str) -> None:
        self._client, self._address = client, address
        self._slots, self._asked = -1, -math.inf
        if (threads := max(client.nthreads().values(), default=0)) > 1:
            events.note(f"a worker at {address} has {threads} threads, so it runs {threads} jobs")
        super().__init__(client.get_executor(pure=False), max(1, self.slots()), _CLUSTER_CHUNK)

    def slots(self) -> int:
        if self._client.status != "running":
            raise OSError
        if time.monotonic() > self._asked + _ASK_EVERY:
            slots = sum(self._client.nthreads().values())
            if not slots and self._slots:
                how = f"`dask worker {self._address} --nworkers auto --nthreads 1` starts some"
                events.note(f"the scheduler has no workers, so this waits for one; {how}")
            self._slots, self._asked = slots, time.monotonic()
        return self._slots


@contextlib.contextmanager
def cluster(address: str) -> Iterator[Cluster]:
    extras.require_extra("cluster")
    import distributed

    # The client logs a traceback for each fault that we report in a line.
    logging.getLogger("distributed.client").disabled = True
    try:
        client = distributed.Client(address, timeout=10)
    except (OSError, ValueError) as error:
        raise JudgeError(f"no Dask scheduler answers at {address}: {error}") from None
    try:
        yield Cluster(client, address)
    except (ImportError, distributed.KilledWorker) as error:
        cause = f"every worker needs this version of golfbench, with its extras ({error})"
        raise JudgeError(f"the cluster at {address} failed: {cause}") from None
    except Exception as error:
        if client.status == "running" and not isinstance(error, CancelledError | OSError):
            raise
        raise JudgeError(f"the Dask scheduler at {address} has stopped answering") from None
    finally:
        with contextlib.suppress(OSError):
            client.close(timeout=2)
