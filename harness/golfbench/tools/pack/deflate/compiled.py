"""The encoder's kernels compiled by numba, with a twin for each function of `kernels.py`."""

import functools
from collections.abc import Iterable
from types import FunctionType
from typing import Any

import numba
import numpy as np

from golfbench.tools.pack.deflate import ENCODER, kernels, sizing
from golfbench.tools.pack.deflate.kernels import Array, Rows, Shorts

_TYPES = {int: numba.int64, float: numba.float64, bytes: numba.typeof(b"")}
_TYPES |= {Array: numba.int32[::1], Rows: numba.int32[:, ::1], Shorts: numba.int16[::1]}
_OPTIONS: dict[str, Any] = {"error_model": "numpy", "_nrt": False, "no_cfunc_wrapper": True}
_unsigned = np.uint64  # an index that cannot be negative lets a loop be vectorised


def array(items: Iterable[int]) -> Array:
    return np.fromiter(items, np.int32)


def scratch(size: int) -> Array:
    return np.empty(size, np.int32)


def scratch_rows(count: int, size: int) -> Rows:
    return np.empty((count, size), np.int32)


def scratch_shorts(size: int) -> Shorts:
    return np.empty(size, np.int16)


def fill(items: Array, start: int, stop: int, value: int) -> None:
    for at in range(start, stop):
        items[_unsigned(at)] = value


def fill_shorts(items: Shorts, stop: int, value: int) -> None:
    for at in range(stop):
        items[_unsigned(at)] = value


def least_sum(a: Array, b: Array, shift: int, start: int, stop: int) -> int:
    least = np.int32(1 << 30)
    for at in range(start, stop):
        least = min(least, np.int32(a[_unsigned(at)] + b[_unsigned(at + shift)]))
    return int(least)


def relax(costs: Shorts, source: int, target: int, size: int, price: int) -> None:
    here, there, step = costs[source:], costs[target:], np.int16(price)
    for at in range(size):
        there[_unsigned(at)] = min(there[_unsigned(at)], np.int16(here[_unsigned(at)] + step))


@functools.cache
def load() -> Any:
    """`sizing.build`, compiled. Only it is cached, since its code holds that of its callees."""
    return _typed(ENCODER.jit(_copy(sizing.build), **_OPTIONS))


def _copy(function: Any) -> FunctionType:
    """A copy of a kernel that sees compiled kernels, and arrays for lists."""
    scope = dict(function.__globals__)
    for name in function.__code__.co_names:
        if isinstance(value := scope.get(name), list):
            scope[name] = array(value)
        elif isinstance(value, FunctionType):
            scope[name] = _callee(globals()[name] if value is vars(kernels).get(name) else value)
    copy = FunctionType(function.__code__, scope)
    copy.__annotations__ = function.__annotations__
    return copy


@functools.cache
def _callee(function: FunctionType) -> Any:
    options: dict[str, Any] = {**_OPTIONS, "no_cpython_wrapper": True}
    callee = numba.njit(**options)(_copy(function))
    return callee if ENCODER.cached() else _typed(callee)


def _typed(kernel: Any) -> Any:
    """Compile it for the types in its annotations alone, and not again for each constant."""
    kinds = [kind for name, kind in kernel.py_func.__annotations__.items() if name != "return"]
    kernel.compile(tuple(_TYPES[kind] for kind in kinds))
    kernel.disable_compile()
    return kernel
