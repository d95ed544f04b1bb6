"""Install CPython, a problem's packages and other languages from conda-forge into the cache."""

import os
import re
import shutil
import subprocess
import sys
from collections.abc import Sequence
from pathlib import Path

from golfbench.base import settings
from golfbench.base.errors import JudgeError
from golfbench.base.events import Event, emit
from golfbench.base.files import digest, locked
from golfbench.run.parallel import die_with

# A conda prefix cannot be renamed into place, so a marker, written last, says that it is whole.
_COMPLETE = "golfbench-complete"
_TOOLCHAINS = "toolchains"  # the folder for prefixes that hold no Python of ours
# Entries cannot write bytecode, so each would otherwise pay to compile what it imports.
_COMPILE = """\
import compileall, re, sysconfig
tests = re.compile("/site-packages/.*/tests/")
compileall.compile_dir(sysconfig.get_path("purelib"), 20, rx=tests, quiet=2)
"""


def prefix(version: str, packages: Sequence[str] = ()) -> Path:
    """Each set of packages has a prefix of its own, so none changes once it is whole."""
    suffix = f"-{digest(*packages)[:12]}" if packages else ""
    return settings.user_cache() / "pythons" / f"{'2.7' if version == '2' else version}{suffix}"


def fetched(version: str, packages: Sequence[str] = ()) -> Path | None:
    target = prefix(version, packages)
    return target / "bin/python" if (target / _COMPLETE).exists() else None


def needs_intel_build(version: str) -> bool:
    """conda-forge builds for Apple silicon from 3.8 on. Rosetta 2 runs the older ones."""
    major, _, minor = version.partition(".")
    old = major == "2" or int(minor or 8) < 8
    return old and sys.platform == "darwin" and os.uname().machine == "arm64"


def fetch(version: str, packages: Sequence[str] = ()) -> Path:
    target = prefix(version, packages)
    extras = f" with {', '.join(packages)}" if packages else ""
    _ensure(target, f"CPython {_version(target)}{extras}", packages)
    return target / "bin/python"


def toolchain(package: str) -> Path:
    """The prefix that holds this package, which may name a version: "lua 5.4.*"."""
    _ensure(target := _toolchain_prefix(package), package, [package])
    return target


def fetched_toolchain(package: str) -> Path | None:
    target = _toolchain_prefix(package)
    return target if (target / _COMPLETE).exists() else None


def _toolchain_prefix(package: str) -> Path:
    name = package if re.fullmatch(r"\w[\w-]*", package) else digest(package)
    return settings.user_cache() / _TOOLCHAINS / name


def _ensure(target: Path, what: str, packages: Sequence[str]) -> None:
    try:
        target.parent.mkdir(parents=True, exist_ok=True)
        with locked(target.parent):
            if not (target / _COMPLETE).exists():
                what = f"{what} from conda-forge into {target}"
                emit(Event("fetch", f"Fetching {what} (GOLF_NO_FETCH=1 turns this off)"))
                shutil.rmtree(target, ignore_errors=True)
                _download(target, *packages)
                (target / _COMPLETE).touch()
    except OSError as error:
        raise JudgeError(f"{target} cannot be written ({error.strerror})") from None


def _is_python(target: Path) -> bool:
    return target.parent.name != _TOOLCHAINS


def _version(target: Path) -> str:
    return target.name.partition("-")[0]


def _download(target: Path, *packages: str) -> None:
    """Run rattler in a process of its own: its threads do not survive our forks."""
    run = subprocess.run(
        [sys.executable, "-P", "-m", __name__, str(target), str(os.getpid()), *packages],
        stdin=subprocess.DEVNULL,
        capture_output=True,
        text=True,
        errors="replace",
    )
    if run.returncode:
        cause = run.stdout.strip().rstrip(":") or f"exit status {run.returncode}"
        raise JudgeError(f"fetching it from conda-forge failed ({cause})")


async def _install(target: Path, packages: Sequence[str] = ()) -> None:
    import rattler

    cache, version = target.parent.parent / "conda", _version(target)
    is_old = _is_python(target) and needs_intel_build(version)
    intel = rattler.Platform("osx-64") if is_old else None
    gateway = rattler.Gateway(cache_dir=cache / "index")

    async def spelling(name: str) -> str:
        """conda-forge tells - from _, which PyPI and `import` do not."""
        platforms = [intel or rattler.Platform.current(), rattler.Platform("noarch")]
        for each in dict.fromkeys([name, name.replace("_", "-"), name.replace("-", "_")]):
            if any(await gateway.query(["conda-forge"], platforms, [each], recursive=False)):
                return each
        raise LookupError(f"it has no package named {name}")

    specs = list(packages)
    if _is_python(target):
        specs = [f"python {version}.* *_cp*" if version != "2.7" else "python 2.7.*"]
        specs += [await spelling(name) for name in packages]
    records = await rattler.solve(
        ["conda-forge"],
        specs,
        platforms=[intel, rattler.Platform("noarch")] if intel else None,
        gateway=gateway,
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
        asyncio.run(_install(Path(sys.argv[1]), sys.argv[3:]))
        if sys.argv[3:] and _is_python(Path(sys.argv[1])):
            # In place of this process, so that it too dies with the command.
            python = f"{sys.argv[1]}/bin/python"
            os.execv(python, [python, "-E", "-s", "-c", _COMPILE])
    except Exception as error:
        print(str(error).strip().partition("\n")[0] or type(error).__name__, flush=True)
        status = 1
    os._exit(status)  # rattler's threads can crash an orderly shutdown
