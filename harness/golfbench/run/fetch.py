"""Install CPython from conda-forge into the user's cache."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

from golfbench.base import settings
from golfbench.base.errors import JudgeError
from golfbench.base.events import Event, emit
from golfbench.base.files import locked
from golfbench.run.parallel import die_with

# A conda prefix cannot be renamed into place, so a marker, written last, says that it is whole.
_COMPLETE = "golfbench-complete"


def prefix(version: str) -> Path:
    return settings.user_cache() / "pythons" / ("2.7" if version == "2" else version)


def fetched(version: str) -> Path | None:
    return prefix(version) / "bin/python" if (prefix(version) / _COMPLETE).exists() else None


def needs_intel_build(version: str) -> bool:
    """conda-forge builds for Apple silicon from 3.8 on. Rosetta 2 runs the older ones."""
    major, _, minor = version.partition(".")
    old = major == "2" or int(minor or 8) < 8
    return old and sys.platform == "darwin" and os.uname().machine == "arm64"


def fetch(version: str) -> Path:
    target = prefix(version)
    try:
        target.parent.mkdir(parents=True, exist_ok=True)
        with locked(target.parent):
            if not fetched(version):
                what = f"CPython {target.name} from conda-forge into {target}"
                emit(Event("fetch", f"Fetching {what} (GOLF_NO_FETCH=1 turns this off)"))
                shutil.rmtree(target, ignore_errors=True)
                _download(target)
                (target / _COMPLETE).touch()
    except OSError as error:
        raise JudgeError(f"{target} cannot be written ({error.strerror})") from None
    return target / "bin/python"


def _download(target: Path) -> None:
    """Run rattler in a process of its own: its threads do not survive our forks."""
    run = subprocess.run(
        [sys.executable, "-P", "-m", __name__, str(target), str(os.getpid())],
        stdin=subprocess.DEVNULL,
        capture_output=True,
        text=True,
        errors="replace",
    )
    if run.returncode:
        cause = run.stdout.strip() or f"exit status {run.returncode}"
        raise JudgeError(f"fetching it from conda-forge failed ({cause})")


async def _install(target: Path) -> None:
    import rattler

    cache = target.parent.parent / "conda"
    intel = rattler.Platform("osx-64") if needs_intel_build(target.name) else None
    records = await rattler.solve(
        ["conda-forge"],
        [f"python {target.name}.* *_cp*" if target.name != "2.7" else "python 2.7.*"],
        platforms=[intel, rattler.Platform("noarch")] if intel else None,
        gateway=rattler.Gateway(cache_dir=cache / "index"),
        virtual_packages=rattler.VirtualPackage.detect(),
    )
    await rattler.install(
        records, target, cache_dir=cache / "packages", platform=intel, show_progress=False
    )


if __name__ == "__main__":
    import asyncio

    die_with(int(sys.argv[2]))
    status = 0
    try:
        asyncio.run(_install(Path(sys.argv[1])))
    except Exception as error:
        print(str(error).strip().partition("\n")[0] or type(error).__name__, flush=True)
        status = 1
    os._exit(status)  # rattler's threads can crash an orderly shutdown
