"""`Problem(packages=...)`. Nothing is downloaded: a fetch makes a stand-in for a conda prefix."""

import asyncio
import shutil
import sys
import types
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from golfbench import Problem, api
from golfbench.base.errors import InputError, JudgeError
from golfbench.problem.validate import mistakes
from golfbench.run import fetch, interpreters, packagenames, packages, selftest
from support.helpers import DOUBLE

# What the stand-in for conda-forge has: each package's files.
CHANNEL = {
    "golf-twice": {"golf_twice.py": "def twice(n): return 2 * n"},
    "golf-renamed": {"other.py": "", "golf_renamed-1.0.dist-info/top_level.txt": "other\n"},
    "golf-broken": {"golf_broken.py": "raise OSError('no display')"},
    "golf-program": {"golf_program/README": ""},
}
USES_IT = "from golf_twice import*;f=lambda n:twice(n)"


@pytest.fixture
def downloads(monkeypatch, tmp_path, usual_python):
    """The names asked for in each download. A prefix is the usual interpreter, relocated."""
    monkeypatch.setenv("GOLF_CACHE", str(tmp_path / "cache"))
    monkeypatch.delenv("GOLF_NO_FETCH", raising=False)
    asked = []

    def download(target, *names):
        asked.append(names)
        usual = interpreters.find(target.name.partition("-")[0])
        library = target / "lib" / usual.library.name
        (library / "site-packages").mkdir(parents=True)
        (library / "dist-packages").symlink_to("site-packages")  # where Debian's build looks
        (target / "bin").mkdir()
        shutil.copy(usual.executable, target / "bin/python")
        for each in usual.library.iterdir():
            if not each.name.endswith("-packages"):
                (library / each.name).symlink_to(each)
        for each in usual.library.parent.glob("*.so*"):
            (target / "lib" / each.name).symlink_to(each)
        for name in names:
            if name not in CHANNEL:
                raise JudgeError(f"it has no package named {name}")
            for path, text in CHANNEL[name].items():
                (library / "site-packages" / path).parent.mkdir(exist_ok=True)
                (library / "site-packages" / path).write_text(text)

    # Confinement does not follow the links out of the prefix, so allow what they lead to.
    usual = [interpreters.find(version).library.parent for version in "23"]
    monkeypatch.setattr(packages.confine, "_SYSTEM", (*packages.confine._SYSTEM, *usual))
    monkeypatch.setattr(fetch, "_download", download)
    return asked


def no_processes(monkeypatch):
    monkeypatch.setattr(packages, "run_program", None)
    monkeypatch.setattr(interpreters, "subprocess", None)


def test_packages_arrive_once_in_the_same_series(shop, python, downloads, monkeypatch):
    shop.problem(DOUBLE + ", packages=['golf-twice', 'math']")
    assert shop.judge(USES_IT, python).passed
    assert downloads == [("golf-twice",)]
    no_processes(monkeypatch)
    monkeypatch.setenv("GOLF_NO_FETCH", "1")
    assert shop.judge("import json;f=lambda n:n*2", python).passed  # it is no allow-list
    found = packages.find(python, ["golf-twice", "math"])
    assert found.series == interpreters.find(python).series


def test_nothing_is_fetched_for_an_interpreter_that_has_them(downloads, monkeypatch):
    own = packages.find("3", ["golf-twice", "golf-renamed"])
    monkeypatch.setenv("GOLF_PYTHON3", str(own.executable))
    assert packages.find("3", ["golf_twice"]).executable == own.executable
    assert len(downloads) == 1


def test_a_changed_package_voids_cached_verdicts(shop, downloads):
    shop.problem(DOUBLE + ", packages=['golf-twice']")
    assert shop.judge(USES_IT).passed
    site = packages.find("3", ["golf-twice"]).library / "site-packages"
    (site / "new").write_text("twice = abs")
    (site / "new").replace(site / "golf_twice.py")
    assert shop.judge(USES_IT).kind == "wrong"


@pytest.mark.parametrize(
    ("name", "cause"),
    [
        ("golf-absent", "it has no package named golf-absent"),
        ("golf-broken", r"cannot be imported in confinement \(OSError: no display\)"),
        ("golf-program", "golf_program is a folder with no __init__.py"),
    ],
)
def test_a_package_that_cannot_be_had_is_the_judges_fault(name, cause, downloads):
    with pytest.raises(JudgeError, match=f"lacks {name}, from the problem's `packages`.*{cause}"):
        api.check("lambda n:n", Problem(examples=[((1,), 1)], packages=[name]))


def test_fetching_can_be_turned_off(downloads, monkeypatch):
    monkeypatch.setenv("GOLF_NO_FETCH", "1")
    with pytest.raises(JudgeError, match=r"lacks golf-twice, from .* GOLF_NO_FETCH"):
        packages.find("3", ["math", "golf-twice"])
    assert downloads == []


def test_half_a_fetch_is_not_used_and_two_at_once_are_one(downloads, monkeypatch):
    with monkeypatch.context() as patch:
        patch.delitem(CHANNEL, "golf-twice")
        with pytest.raises(JudgeError):
            fetch.fetch("2", ["golf-twice"])
    assert packages.installed("2", ["golf-twice"]) is None
    with ThreadPoolExecutor() as pool:
        assert len(set(pool.map(fetch.fetch, "22", [["golf-twice"]] * 2))) == 1
    assert len(downloads) == 2


def test_doctor_fetches_only_what_an_entry_needs(shop, downloads, monkeypatch):
    monkeypatch.setattr(selftest, "guards", lambda interpreter: [])
    shop.problem(DOUBLE + ", packages=['golf-twice']")
    shop.entry("a", USES_IT)
    shop.problem(DOUBLE + ", packages=['golf-renamed']", "q")
    said = {each.check.split(":")[0]: each.state for each in api.doctor(workspace=shop.root)}
    assert said["Python 3 with golf-twice"] == "ok"
    assert said["no Python 3 with golf-renamed yet; it is fetched when an entry needs it"] == "note"
    assert downloads == [("golf-twice",)]


def test_conda_forge_is_asked_for_its_own_spelling(monkeypatch):
    solved = []

    async def query(channels, platforms, names, recursive):
        return [[name for name in names if name in ("more-itertools", "scikit-learn")]]

    async def solve(channels, specs, **_):
        solved.extend(specs)

    async def install(*_, **__):
        pass

    rattler = types.SimpleNamespace(
        solve=solve,
        install=install,
        Platform=type("Platform", (str,), {"current": str}),
        Gateway=lambda cache_dir: types.SimpleNamespace(query=query),
        VirtualPackage=types.SimpleNamespace(detect=list),
    )
    monkeypatch.setitem(sys.modules, "rattler", rattler)
    target = Path("cache/pythons/3.12-abc")
    names = [packagenames.on_conda_forge(name) for name in ("More_Itertools", "sklearn")]
    asyncio.run(fetch._install(target, names))
    assert solved == ["python 3.12.* *_cp*", "more-itertools", "scikit-learn"]
    with pytest.raises(LookupError, match="no package named numpyy"):
        asyncio.run(fetch._install(target, ["numpyy"]))


@pytest.mark.parametrize(
    "given",
    ["numpy", None, [1], [""], ["numpy>=2"], ["a b"], ["a::b"], ["../a"], ["-a"], ["a.conda"]],
)
def test_names_stay_names(given):
    (mistake,) = mistakes(Problem(packages=given))
    assert mistake.startswith("packages ")


def test_new_takes_packages(shop):
    with pytest.raises(InputError, match="--package has 'a=1'"):
        api.new("p", workspace=shop.root, packages=("a=1",))
    api.new("p", workspace=shop.root, packages=("numpy", "ruamel.yaml"))
    assert 'packages=["numpy", "ruamel.yaml"]' in (shop.root / "solutions/p/problem.py").read_text()


def test_the_hint_is_for_a_package_that_the_problem_does_not_name(python):
    source = "import golf_absent;f=abs"
    result = api.check(source, Problem(examples=[((1,), 1)]), python=python)
    assert 'add "golf_absent" to `packages=[...]`' in result.details[-1]
    assert packagenames.hint(result.message, ["golf-absent"]) == ""
    assert packagenames.hint("ImportError: No module named statistics", []) == ""
    assert packagenames.hint("ModuleNotFoundError: No module named 'numpy.x'", []) == ""
