import gc
import math
import os
import signal
import sys
import warnings

import pytest
from hypothesis import settings

from golfbench.base.settings import jobs
from golfbench.run.parallel import LIBC
from support import launcher, pythons
from support.browsers import chromium, firefox, page, pytest_runtest_call  # noqa: F401
from support.helpers import Shop
from support.serving import edit, server  # noqa: F401

# Many containers set this. Each of the hundreds of `golf` runs would compile the package again.
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
sys.dont_write_bytecode = False
# A shell's background job ignores Ctrl-C, and so would the commands that tests interrupt.
signal.signal(signal.SIGINT, signal.default_int_handler)

settings.register_profile(
    "seeded", derandomize=True, database=None, deadline=None, max_examples=100
)
settings.load_profile("seeded")


if not os.environ.get("GOLF_PYTHON3") and (lean := pythons.lean()):
    os.environ["GOLF_PYTHON3"] = lean

# Work on several cores forks the test's process, at a cost in proportion to its memory. These
# hooks keep it small for as long as they can.
LARGE = "workflow/test_references", "api/test_api", "tools/", "search/"  # their tests load numba


def pytest_collection_modifyitems(items):
    def place(item):
        return max(n * item.nodeid.startswith(f"tests/{path}") for n, path in enumerate(LARGE, 1))

    items.sort(key=place)


def pytest_sessionstart():
    """Tests need the compiled parts, and must leave no compiler running."""
    from golfbench.search.free import KERNELS
    from golfbench.tools.pack.deflate import ENCODER

    ENCODER.compiling()  # side by side with the other
    KERNELS.wait()
    ENCODER.wait()


def pytest_collection_finish():
    if "numba" in sys.modules:
        warnings.warn("import what needs numba inside a test, not above it", stacklevel=1)
    # Spare the garbage collector the modules and tests, which last to the end anyway.
    gc.freeze()
    gc.set_threshold(20_000)


@pytest.hookimpl(optionalhook=True)
def pytest_xdist_auto_num_workers():
    """One more than the cores, since a test that waits for a limit or a page uses none."""
    return jobs() + 1


@pytest.fixture(scope="module", autouse=True)
def _give_back_memory():
    yield
    gc.collect()
    if hasattr(LIBC, "malloc_trim"):
        LIBC.malloc_trim(0)


@pytest.fixture(scope="session", autouse=True)
def _usual_environment():
    launcher.ENVIRONMENT.update(launcher.environment())


@pytest.fixture(autouse=True)
def _faults_in_tools_fail_the_test(monkeypatch, request):
    """A tool that has a result survives an internal error, which would then go unseen."""
    if "faults_are_survived" not in request.fixturenames:
        monkeypatch.setattr(
            "golfbench.base.events.described", lambda error: pytest.fail(repr(error))
        )


@pytest.fixture
def faults_are_survived():
    pass


@pytest.fixture
def guesses(monkeypatch):
    """After `guesses(n)`, `shorten` makes about so many whatever the load, and `fill` at most."""
    return lambda count: monkeypatch.setenv("GOLF_GUESSES", str(count))


@pytest.fixture
def no_starter(monkeypatch):
    """The test's process forks each entry itself, so its patches apply up to the `exec`."""
    monkeypatch.setattr("golfbench.run.starter.FORKS_FIRST", math.inf)


@pytest.fixture
def shop(tmp_path):
    return Shop(tmp_path / "work space é")


@pytest.fixture(params=["2", "3"])
def python(request):
    return request.param


@pytest.fixture
def usual_python(monkeypatch):
    """Entries run on the Python 3 that a user would get, and not on `pythons.lean()`."""
    monkeypatch.delenv("GOLF_PYTHON3", raising=False)


@pytest.fixture(autouse=True)
def few_repeats(monkeypatch):
    """A passing program in another language would take up to 55 more processes in each test."""
    monkeypatch.setattr("golfbench.judge.chance._TOP_UP_SECONDS", 0.03)
