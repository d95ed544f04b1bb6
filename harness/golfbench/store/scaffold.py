"""Lay out a new workspace."""

from pathlib import Path

from golfbench.errors import JudgeError
from golfbench.files import write_atomic

_PACKAGE = Path(__file__).parents[1]
_LINES = {
    ".gitattributes": ["solutions/** -text", "leaderboard.md -text"],
    ".gitignore": [".golf/", ".hypothesis/", "__pycache__/"],
}


def create(root: Path, examples: bool) -> list[Path]:
    """Add what is missing, overwrite nothing, and return what was written."""
    try:
        (root / "solutions").mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise JudgeError(f"cannot make {root / 'solutions'}: {error.strerror}") from None
    files: dict[Path, bytes] = {}
    for name, lines in _LINES.items():
        old = (root / name).read_bytes() if (root / name).exists() else b""
        if missing := [line for line in map(str.encode, lines) if line not in old.splitlines()]:
            gap = b"\n" if old and not old.endswith(b"\n") else b""
            files[root / name] = old + gap + b"\n".join(missing) + b"\n"
    new = {root / "solutions/.gitkeep": b""}
    if examples:
        new = {root / "solutions" / name: data for name, data in _examples().items()}
    files |= {path: data for path, data in new.items() if not path.exists()}
    for path, data in files.items():
        write_atomic(path, data, durable=False)
    return list(files)


def _examples() -> dict[Path, bytes]:
    """From the wheel or, in an editable install, from the checkout."""
    folder = _PACKAGE / "examples"
    if not folder.is_dir():
        folder = _PACKAGE.parents[1] / "solutions"
    return {
        path.relative_to(folder): path.read_bytes()
        for path in sorted(folder.rglob("*"))
        if path.is_file() and "__pycache__" not in path.relative_to(folder).parts
    }
