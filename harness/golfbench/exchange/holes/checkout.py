"""Find each hole's description, cases and judge in the site's configuration and Go source.

No Go is run. What is not written in one of the known ways makes a hole unsupported.
"""

import dataclasses
import functools
import json
import re
import tomllib
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from golfbench.base.decoding import decode
from golfbench.base.errors import InputError
from golfbench.base.files import read_limited
from golfbench.exchange.holes import description
from golfbench.generators import Site
from golfbench.problem.casefiles.casefile import MAX_BYTES
from golfbench.problem.casefiles.hole import HoleCases, Test

_SETTINGS = "config/data/holes.toml"
_NEEDED = (_SETTINGS, "config/hole-answers", "hole/play.go", "hole/fixed-tests")
_INHERITED = ("data", "preamble", "synopsis")
_IN_IDS = {" -": "-", " ": "-", ";": "-", "\u2013": "-", "#": "-sharp", "+": "p"}
_TABLE = re.compile(r'case ((?:"[^"]+",?\s*)+):\s*answers = (.+)')
# How the site runs a table, by the expression that it uses, without its separator.
_RUNS = {
    "outputTests(shuffle(T))": "whole",
    "outputTests(T, shuffle(T))": "twice",
    "outputMultirunTests(T)": "halves",
}
_MODES = {
    (False, None): None,
    (True, None): "code.golf-any-case",
    (False, "\n"): "code.golf-any-order",
    (False, "\n\n"): "code.golf-any-order-paragraphs",
}


class UnsupportedError(Exception):
    """Why one hole cannot be judged here."""


@dataclass(frozen=True)
class Hole:
    id: str
    title: str
    statement: str
    cases: HoleCases | None  # None for the quine
    keywords: dict[str, Any] = field(default_factory=dict)
    site: Site | None = None  # if the site generates its cases


def hole_id(name: str) -> str:
    name = re.sub("[!(),\u2019?]", "", name)
    return re.sub(" -|[ ;\u2013#+]", lambda match: _IN_IDS[match[0]], name).lower()


def _text(path: Path) -> str:
    return decode(read_limited(path, MAX_BYTES)).text


class Checkout:
    def __init__(self, root: Path) -> None:
        if missing := [name for name in _NEEDED if not (root / name).exists()]:
            raise InputError(
                f"{root}: not a checkout of code.golf's source; it has no {missing[0]}"
            )
        self.root = root
        self.settings = dict(sorted(self._settings(), key=lambda pair: pair[0]))
        self._sources = list(map(_text, sorted((root / "hole").glob("*.go"))))
        found = _TABLE.findall(_text(root / "hole/play.go"))
        self._tables = {name: how for names, how in found for name in re.findall('"(.+?)"', names)}

    def _settings(self) -> Iterator[tuple[str, dict[str, Any]]]:
        path = self.root / _SETTINGS
        try:
            holes = tomllib.loads(_text(path))
            for name, hole in holes.items():
                yield hole_id(name), {**hole, "name": name}
                for variant in hole.get("variants", ()):
                    inherited = {key: hole[key] for key in _INHERITED if key in hole}
                    yield hole_id(variant["name"]), inherited | variant
        except tomllib.TOMLDecodeError as error:
            raise InputError(f"{path}: {error}") from None
        except (TypeError, KeyError):
            raise InputError(f"{path}: it is not a table of holes") from None
        if not holes:
            raise InputError(f"{path}: it lists no holes")

    def named(self, word: str) -> str:
        """The id of the hole with this id, name, alias or former id."""
        if (wanted := hole_id(word)) in self.settings:
            return wanted
        for name, hole in self.settings.items():
            if wanted in (*hole.get("aliases", ()), *hole.get("redirects", ())):
                return name
        import difflib

        near = difflib.get_close_matches(wanted, self.settings, 1)
        hint = f"; did you mean {near[0]}?" if near else ""
        raise InputError(f"{self.root}: there is no hole {word!r}{hint}")

    def hole(self, name: str) -> Hole:
        """Raises UnsupportedError."""
        settings = self.settings[name]
        judge = self._source_of("judge", name)
        if judge and "return run.Code" in judge:
            return Hole(name, settings["name"], self._statement(settings), None, {"quine": True})
        any_case, delimiter = settings.get("case-fold"), settings.get("multiset-item-delimiter")
        if judge:
            cases, mode = self._with_alternatives(name, judge), None
        elif (bool(any_case), delimiter) not in _MODES or (
            delimiter and "output-delimiter" in settings
        ):
            raise UnsupportedError("its way of comparing items in any order is not known here")
        else:
            cases, mode = self._cases(name), _MODES[bool(any_case), delimiter]
        statement = self._statement(settings, cases.output or "")
        keywords = {"compare": mode} if mode else {}
        site = self.site(name) if cases.generated else None
        return Hole(name, settings["name"], statement, cases, keywords, site)

    def site(self, name: str) -> Site:
        """For a hole whose cases are generated."""
        source = self._source_of("answerFunc", name) or ""
        others = sorted(set(re.findall(r'fixedTests\("([\w-]+)"\)', source)) - {name})
        own, borrowed = (
            [test for each in names for test in self._tests(each) if any(test)]
            for names in ([name], others)
        )
        return Site(source, self._words, own, borrowed)

    @functools.cached_property
    def _words(self) -> list[str]:
        path = self.root / "hole/words.txt"
        return _text(path).split() if path.exists() else []

    def _source_of(self, function: str, name: str) -> str | None:
        return next((text for text in self._sources if f'{function}("{name}"' in text), None)

    def _cases(self, name: str) -> HoleCases:
        if how := self._tables.get(name):
            separator, plain = _separated(how)
            if not (runs := _RUNS.get(plain.replace("fixedTests(hole.ID)", "T").strip())):
                raise UnsupportedError(f"its table is run in a way that is not known here: {how}")
            if not (tests := self._tests(name)):
                raise UnsupportedError(f"hole/fixed-tests/{name}.txt is missing or empty")
            return HoleCases(tests=tests, separator=separator, runs=runs)
        if source := self._source_of("answerFunc", name):
            return HoleCases(separator=_separated(source)[0], generated=True)
        path = self.root / f"config/hole-answers/{name.replace('√2', 'root-2')}.txt"
        if not path.is_file() or not (output := _text(path).removesuffix("\n")).strip():
            raise UnsupportedError("the checkout has no answer, table or generator for it")
        return HoleCases(output)

    def _with_alternatives(self, name: str, source: str) -> HoleCases:
        """The one known kind of judge takes any of a table's answers to each test."""
        table = re.search(r'fixedTests\("(.+?)"\)', source)
        any_case = re.search(r"(?s)oneOfPerOutputJudge\(.*\}, (true|false)\)", source)
        if not (table and any_case and "outputMultirunTests" in source):
            raise UnsupportedError("it has a judge of its own, in Go")
        if table[1] not in (name, name.removesuffix("-inverse")) or not self._tests(table[1]):
            raise UnsupportedError(f"its judge uses the table {table[1]} in a way not known here")
        tests = [(a, b) if table[1] == name else (b, a) for a, b in self._tests(table[1])]
        cases = HoleCases(
            tests=tests, runs="halves", alternatives=True, any_case=any_case[1] == "true"
        )
        return dataclasses.replace(
            cases, separator=self.settings[name].get("output-delimiter", "\n")
        )

    def _tests(self, name: str) -> list[Test]:
        """Lines of input start with `<`, and of output with `>`. Any other line ends a test."""
        path = self.root / f"hole/fixed-tests/{name}.txt"
        tests: list[Test] = []
        sides = {"<": "", ">": ""}
        for line in [*_text(path).removesuffix("\n").split("\n"), ""] if path.is_file() else ():
            if (side := line[:1]) in sides:
                sides[side] += "\n" * bool(sides[side]) + line[1:].removeprefix(" ")
            else:
                tests.append((sides["<"], sides[">"]))
                sides = dict.fromkeys(sides, "")
        return tests if any(map(any, tests)) else []

    def _statement(self, settings: dict[str, Any], answer: str = "") -> str:
        try:
            data = json.loads(settings.get("data", "{}"))
        except (ValueError, TypeError):
            data = {}
        fields = {"Name": settings["name"], "Answer": answer, "DataMap": data}
        template = str(settings.get("preamble") or settings.get("synopsis", ""))
        return description.markdown(description.filled(template, fields))


def _separated(code: str) -> tuple[str, str]:
    """What Go code puts between two answers, and the code as if that were the usual newline."""
    if not (call := re.search(r'outputTestsWithSep\("((?:\\n)+)", ', code)):
        return "\n", code
    return call[1].replace("\\n", "\n"), code.replace(call[0], "outputTests(")
