"""The names of third-party packages: as a problem gives them, as imported, and on conda-forge."""

import re
import sys
from collections.abc import Iterable, Iterator

# No versions, channels, paths or addresses: conda would take any of those in place of a name.
_NAME = re.compile(r"[A-Za-z][A-Za-z0-9]*+(?>(?:[._-][A-Za-z0-9]++)*)")
_ARCHIVES = (".conda", ".tar.bz2", ".whl")
_MAX_LENGTH = 64
_MISSING = re.compile(r"(?:ModuleNotFoundError|ImportError): No module named '?([\w.]+)")

# Where the names differ by more than - for _: the module, conda-forge's name, and any others.
_RENAMED = (
    ("attr", "attrs"),
    ("bs4", "beautifulsoup4"),
    ("constraint", "python-constraint"),
    ("Crypto", "pycryptodome"),
    ("cv2", "py-opencv", "opencv", "opencv-python"),
    ("dateutil", "python-dateutil"),
    ("igraph", "python-igraph"),
    ("PIL", "pillow"),
    ("skimage", "scikit-image"),
    ("sklearn", "scikit-learn"),
    ("torch", "pytorch"),
    ("yaml", "pyyaml"),
    ("z3", "z3-solver"),
)
_ROWS = {name.lower(): row for row in _RENAMED for name in row}


def module(name: str) -> str:
    """What an entry most likely imports from this package."""
    return _ROWS[name.lower()][0] if name.lower() in _ROWS else name.replace("-", "_")


def on_conda_forge(name: str) -> str:
    return _ROWS[name.lower()][1] if name.lower() in _ROWS else name.lower()


def mistakes(packages: object) -> Iterator[str]:
    if not isinstance(packages, list | tuple):
        yield 'packages must be a list of names, such as ["numpy"]'
        return
    for name in packages:
        plain = isinstance(name, str) and len(name) <= _MAX_LENGTH and _NAME.fullmatch(name)
        if not plain or name.lower().endswith(_ARCHIVES):
            yield f'packages has {name!r}; give only a name, such as "numpy", with no version'


def hint(message: str, packages: Iterable[str]) -> str:
    """Advice for an entry that failed with this message; empty unless `packages` might help."""
    if not (missing := _MISSING.search(message)):
        return ""
    name = missing[1]
    named = {module(each).lower() for each in packages}
    # A dotted name is a missing part of a package that is there.
    if "." in name or name in sys.stdlib_module_names or name.lower() in named:
        return ""
    if any(mistakes([name])):
        return ""
    return f'if {name} is a third-party package, add "{name}" to `packages=[...]` in problem.py'
