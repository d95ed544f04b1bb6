"""Lay out a new workspace."""

import json
import re
import sys
from importlib import metadata
from pathlib import Path

from golfbench.base.errors import JudgeError
from golfbench.base.files import write_atomic
from golfbench.base.settings import PACKAGE

_LINES = {
    ".gitattributes": ["solutions/** -text", "leaderboard.md -text"],
    ".gitignore": [".golf/", ".hypothesis/", "__pycache__/"],
}
_WORKFLOW = """\
name: golf
on: [push, pull_request]
permissions:
  contents: read
jobs:
  rank:
    runs-on: ubuntu-latest
    env:
      # Where pip finds golfbench, such as git+https://HOST/OWNER/golfbench.
      # Write it here, or set the repository variable of this name.
      GOLFBENCH_SOURCE: ${{ vars.GOLFBENCH_SOURCE || 'ORIGIN' }}
      GOLF_STRICT: "1"
    steps:
      - uses: actions/checkout@v7
        with:
          persist-credentials: false
      - uses: actions/setup-python@v7
        with:
          python-version: "%d.%d"
      - run: pip install "${GOLFBENCH_SOURCE:?set it to the URL of golfbench}"
      - run: golf rank --check
""" % sys.version_info[:2]  # noqa: UP031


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
    new[root / ".github/workflows/golf.yml"] = _WORKFLOW.replace("ORIGIN", _origin()).encode()
    files |= {path: data for path, data in new.items() if not path.exists()}
    for path, data in files.items():
        write_atomic(path.resolve(), data, durable=False)
    return list(files)


def _examples() -> dict[Path, bytes]:
    """From the wheel or, in an editable install, from the checkout."""
    folder = PACKAGE / "examples"
    if not folder.is_dir():
        folder = PACKAGE.parents[1] / "solutions"
    return {
        path.relative_to(folder): path.read_bytes()
        for path in sorted(folder.rglob("*"))
        if path.is_file() and "__pycache__" not in path.relative_to(folder).parts
    }


def _origin() -> str:
    """The git URL that we were installed from, if others can reach it and it holds no secret."""
    try:
        record = json.loads(metadata.distribution("golfbench").read_text("direct_url.json") or "{}")
        if re.fullmatch(r"https://[\w./~-]+", record["url"]):
            return f"git+{record['url']}@{record['vcs_info']['commit_id']}"
    except (metadata.PackageNotFoundError, LookupError, ValueError):
        pass
    return ""
