"""A Kattis problem package: which of its files are test data, and what its settings ask for."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from golfbench.base.decoding import decode
from golfbench.base.errors import InputError, bad_line
from golfbench.base.files import read_limited
from golfbench.base.values import show
from golfbench.rules.tokens import TokenComparison

METADATA = "problem.yaml"
LEAST_SECONDS = 1  # of a time limit that the site works out from a package's submissions
_GROUPS = ("sample", "secret")
# Folders beside those two, whose files test a package's validators and not an entry.
_VALIDATOR_TESTS = ("invalid_", "valid_output")
_GROUP_SETTINGS = ("testdata.yaml", "test_group.yaml")
_VALIDATOR_FOLDERS = ("output_validator", "output_validators")
_MAX_SETTINGS = 1 << 20
_USUAL_CODE_LIMIT = 128  # KiB

_VERSIONS = ("legacy", "legacy-icpc", "2023-07-draft", "2023-07", "2025-09-draft", "2025-09")
_KEYS = (
    "problem_format_version type name uuid version author credits source source_url license "
    "rights_owner embargo_until limits validation validator_flags grading scoring keywords "
    "languages allow_file_writing constants"
)
_LIMITS = (
    "time_limit memory output code time_multiplier time_multipliers time_safety_margin "
    "time_resolution compilation_time compilation_memory validation_time validation_memory "
    "validation_output validation_passes"
)
_NOT_INPUT_AND_OUTPUT = {
    "interactive": "the problem is interactive: a program talks to the package's validator",
    "multi-pass": "the problem is multi-pass: the package's validator makes a program's next input",
    "submit-answer": "the problem is submit-answer: it takes answers, not a program",
}

Settings = dict[Any, Any]


def tests_a_validator(file: Path, folder: Path) -> bool:
    """Is this file, somewhere below `folder`, in `data/invalid_input/` or the like?"""
    parents = (folder / parent for parent in file.relative_to(folder).parents[:-1])
    return any(
        parent.name.startswith(_VALIDATOR_TESTS)
        and any(parent.with_name(group).is_dir() for group in _GROUPS)
        for parent in parents
    )


def roots(folder: Path, files: Sequence[Path]) -> list[Path]:
    """The package that the folder is, or is test data of; else the packages among its files."""
    if (folder / METADATA).is_file():
        return [folder]
    real = folder.resolve()
    for parent in (real, *real.parents):
        if parent.name == "data" and parent.with_name(METADATA).is_file():
            return [parent.parent]
    return [f.parent for f in files if f.name == METADATA and f.with_name("data").is_dir()]


@dataclass(frozen=True)
class Package:
    """Its methods name the file at fault, whether they raise InputError or yield a cause."""

    root: Path
    settings: Settings

    @staticmethod
    def read(root: Path) -> "Package":
        return Package(root, _settings(root / METADATA))

    @property
    def metadata(self) -> Path:
        return self.root / METADATA

    def test_data(self, files: Sequence[Path], folder: Path) -> list[Path]:
        """Those of the files below `folder` that an entry is judged on."""
        groups = [self.root / "data" / group for group in _GROUPS]
        if any(group.is_dir() for group in groups):
            files = [f for f in files if any(map(self._own(f, folder).is_relative_to, groups))]
        # Beside an .ans file, an .out file is only an example for the statement.
        answered = {file.with_suffix(".out") for file in files if file.suffix == ".ans"}
        return [file for file in files if file not in answered]

    def unjudgeable(self) -> Iterator[str]:
        """Why no comparison of one output for each input could judge it."""
        for kind in self._kinds():
            if kind in _NOT_INPUT_AND_OUTPUT:
                yield f"{self.metadata}: {_NOT_INPUT_AND_OUTPUT[kind]}, which cannot be judged here"

    def custom_validator(self) -> Iterator[str]:
        places = [self.metadata] if "custom" in self._kinds() else []
        places += filter(_has_files, map(self.root.joinpath, _VALIDATOR_FOLDERS))
        for place in places[:1]:
            yield (
                f"{place}: the problem has a custom output validator, which is not run here; "
                "write problem.py by hand, with `cases` and a function for `compare`"
            )

    def unsupported(self, inputs: Sequence[Path], folder: Path) -> Iterator[str]:
        """What else would make a verdict here differ from the package's."""
        version = self.settings.get("problem_format_version") or "legacy"
        if version not in _VERSIONS:
            yield f"{self.metadata}: problem_format_version {show(version, 40)} is not supported"
        for kind in self._kinds():
            if kind not in ("pass-fail", "scoring", "default", "custom", "score"):
                yield f"{self.metadata}: the type or validation {kind!r} is not supported"
        if self.settings.get("allow_file_writing"):
            yield f"{self.metadata}: allow_file_writing is not supported: entries cannot write"
        included = [self.root / "include/default", *self.root.glob("include/python*")]
        for place in filter(_has_files, included):
            yield f"{place}: files that are included with each submission are not supported"
        if _has_files(place := self.root / "static_validator"):
            yield f"{place}: a static validator is not supported"
        for file, chain in self._settings_of(inputs, folder):
            if (place := file.with_suffix(".files")).is_dir():
                yield f"{place}: input that is given as files is not supported"
            for path, settings in chain:
                if settings.get("args"):
                    yield f"{path}: `args`, for a program's command line, is not supported"
                if settings.get("grading") == "custom":
                    yield f"{path}: a custom grader is not supported"

    def comparison(self, inputs: Sequence[Path], folder: Path) -> str:
        """The value of `compare` that its validator flags stand for."""
        common = _flags(self.settings, "validator_flags", self.metadata)
        found: dict[TokenComparison, tuple[Path, list[str]]] = {}
        for file, chain in self._settings_of(inputs, folder):
            flags = common
            for path, settings in chain:  # the nearest to the case comes last, and wins
                for key in ("output_validator_flags", "output_validator_args"):
                    if key in settings:
                        flags = common + _flags(settings, key, path)
            found.setdefault(TokenComparison.parse(flags), (file, flags))
        (first, flags), *others = found.values()
        for file, other in others:
            here, there = (" ".join(each) or "none" for each in (other, flags))
            raise InputError(
                f"{file}: its validator flags ({here}) differ from those of {first} ({there}), "
                "and a problem has one comparison; give `compare`, or only one group's folder"
            )
        return " ".join(["tokens", *flags])

    def languages(self) -> dict[str, Any]:
        """The languages that it allows, as a keyword of `Problem`, unless it allows all."""
        words = _words(self.settings, "languages", self.metadata)
        names = ("python" if each.startswith("python") else each for each in words)
        return {"languages": tuple(dict.fromkeys(names))} if words and "all" not in words else {}

    def limits(self, notes: list[str]) -> dict[str, Any]:
        """Its limits, as keywords of `Problem`."""
        given = self.settings.get("limits") or {}
        if not isinstance(given, dict):
            raise InputError(f"{self.metadata}: `limits` must be a map, such as {{memory: 512}}")
        for settings, known in ((self.settings, _KEYS), (given, _LIMITS)):
            for key in settings:
                if key not in known.split():
                    raise InputError(f"{self.metadata}: the key {show(key, 40)} is not supported")

        def limit(name: str, least: float, most: float) -> float:
            return _number(given[name], least, most, f"{self.metadata}: the limit `{name}`")

        keywords: dict[str, Any] = {}
        if "time_limit" in given:
            keywords["seconds"] = limit("time_limit", 0.001, 1e6)
        elif (file := self.root / ".timelimit").is_file():
            text = decode(read_limited(file, _MAX_SETTINGS)).text.strip()
            keywords["seconds"] = _number(text, 0.001, 1e6, f"{file}: the time limit")
        else:
            notes.append(
                "the package states no time limit; if the site allows more, give --seconds"
            )
        if "memory" in given:
            keywords["memory"] = int(limit("memory", 7, 1e9))
        if "output" in given:
            keywords["output"] = int(limit("output", 0.001, 1e6) * (1 << 20))
        if "code" in given:
            if limit("code", 0, 1e9) < _USUAL_CODE_LIMIT:
                cause = f"a `code` limit under {_USUAL_CODE_LIMIT} KiB is not supported"
                raise InputError(f"{self.metadata}: {cause}")
            notes.append(f"whatever the `code` limit, a source may have {_USUAL_CODE_LIMIT} KiB")
        if "scoring" in self._kinds():
            notes.append("there are no partial scores: an entry must pass every case")
        return keywords

    def _kinds(self) -> list[str]:
        """The legacy format says under `validation` much of what later ones say under `type`."""
        kinds = _words(self.settings, "type", self.metadata)
        if isinstance(validation := self.settings.get("validation"), dict):  # an early draft
            return [*kinds, *(str(kind) for kind, chosen in validation.items() if chosen)]
        return kinds + _words(self.settings, "validation", self.metadata)

    def _own(self, file: Path, folder: Path) -> Path:
        """The path of a file below `folder`, written as starting with `root`."""
        if file.is_relative_to(self.root) and self.root.is_relative_to(folder):
            return file
        return folder.resolve() / file.relative_to(folder)

    def _settings_of(
        self, inputs: Sequence[Path], folder: Path
    ) -> Iterator[tuple[Path, list[tuple[Path, Settings]]]]:
        """Each input, with the settings of its groups from the top down, and then its own."""
        known: dict[Path, Settings] = {}
        for file in inputs:
            own = self._own(file, folder)
            groups = [parent for parent in own.parents if parent.is_relative_to(self.root)]
            paths = [group / name for group in groups[::-1] for name in _GROUP_SETTINGS]
            paths.append(own.with_suffix(".yaml"))
            for path in paths:
                if path not in known:
                    known[path] = _settings(path) if path.is_file() else {}
            yield file, [(path, known[path]) for path in paths if known[path]]


def _has_files(folder: Path) -> bool:
    return folder.is_dir() and any(not each.name.startswith(".") for each in folder.iterdir())


def _settings(path: Path) -> Settings:
    import yaml

    text = decode(read_limited(path, _MAX_SETTINGS)).text
    try:
        settings = yaml.safe_load(text)
    except yaml.MarkedYAMLError as error:
        line = error.problem_mark.line + 1 if error.problem_mark else 1
        raise bad_line(path, line, f"this is not valid YAML: {error.problem}") from None
    except Exception as error:  # a bad date or tag raises whatever its constructor does
        cause = str(error).partition("\n")[0]
        raise InputError(f"{path}: this is not valid YAML: {cause}") from None
    if not isinstance(settings, dict | None):
        raise InputError(f"{path}: it must be a map of settings, such as `name: Hello`")
    return settings or {}


def _words(settings: Settings, key: str, path: Path) -> list[str]:
    """A setting that is a string of words, or a list of them."""
    value = settings.get(key)
    items = [] if value is None else value if isinstance(value, list) else [value]
    if not all(isinstance(item, str | int | float) for item in items):
        raise InputError(f"{path}: `{key}` must be a string or a list of strings")
    return [word for item in items for word in str(item).split()]


def _flags(settings: Settings, key: str, path: Path) -> list[str]:
    flags = _words(settings, key, path)
    try:
        TokenComparison.parse(flags)
    except ValueError as error:
        raise InputError(f"{path}: {key}: {error}") from None
    return flags


def _number(value: object, least: float, most: float, what: str) -> float:
    try:
        number = float(str(value)) if isinstance(value, int | float | str) else math.nan
    except ValueError:
        number = math.nan
    if not least <= number <= most:
        raise InputError(f"{what} must be a number from {least:g} to {most:,.0f}")
    return number
