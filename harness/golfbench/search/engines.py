"""Where a search's jobs run: this machine's threads, or a Dask cluster."""

import contextlib
import importlib.util
from collections.abc import Iterator
from concurrent.futures import Executor, ThreadPoolExecutor
from typing import NamedTuple

from golfbench.base import settings
from golfbench.base.errors import JudgeError

_EXTRAS = {"search": ("llvmlite", "numba"), "cluster": ("distributed",)}
_CLUSTER_CHUNK = 1.5  # seconds; below that, the scheduler's round trips begin to count


class Engine(NamedTuple):
    executor: Executor
    cores: int
    chunk: float = 0.0


def has_extra(extra: str) -> bool:
    return all(map(importlib.util.find_spec, _EXTRAS[extra]))


def require_extra(extra: str) -> None:
    if not has_extra(extra):
        command = f'pip install ".[{extra}]"'
        raise JudgeError(f"this needs the `{extra}` extra: in golfbench's folder, run {command}")


@contextlib.contextmanager
def threads(cores: int | None = None) -> Iterator[Engine]:
    """Run jobs on threads, which use several cores because the kernels release the GIL."""
    executor = ThreadPoolExecutor(cores := cores or settings.jobs(), "search")
    try:
        yield Engine(executor, cores)
    finally:
        executor.shutdown(wait=False, cancel_futures=True)


@contextlib.contextmanager
def cluster(address: str) -> Iterator[Engine]:
    """Run jobs on a Dask cluster. Dask reruns the jobs of a worker that dies."""
    require_extra("cluster")
    import distributed

    try:
        client = distributed.Client(address, timeout=10)
    except (OSError, ValueError) as error:
        raise JudgeError(f"no Dask scheduler answers at {address}: {error}") from None
    with client:
        cores = max(1, sum(client.nthreads().values()))
        try:
            yield Engine(client.get_executor(pure=False), cores, _CLUSTER_CHUNK)
        except (ImportError, distributed.KilledWorker) as error:
            cause = f"every worker needs this version of golfbench, with its extras ({error})"
            raise JudgeError(f"the cluster at {address} failed: {cause}") from None
