"""Languages are records: ours in `languages.toml` here, a workspace's in the one at its root."""

import functools
import re
import tomllib
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any, NamedTuple

from golfbench.base import dialects
from golfbench.base.errors import InputError
from golfbench.base.files import read_limited
from golfbench.base.settings import PYTHON_VERSION

FILE = "languages.toml"
DRIVERS = Path(__file__).with_name("drivers")
PROGRAM = "entry"  # what a compiler's output is called
_MOST_BYTES = 1 << 20
_NAMES = "executable", "prefix", "file", "source", "program", "drivers"
_BOTH = "compile", "command"
_IN_BRACES = re.compile(r"{(\w+)}")

Words = tuple[str, ...]
Table = tuple[tuple[str, str], ...]  # not a dict, so that a language can be hashed


class Language(NamedTuple):  # a dataclass of this size would slow the start of every command
    """One record. docs/languages.md describes the fields."""

    name: str
    suffix: str
    executable: str
    title: str = ""
    package: str = ""
    version: Words = ()
    command: Words = ("{executable}", "{file}")
    compile: Words = ()
    piped: Words = ()  # the command where a site keeps the source in no file
    multiline: str = ""  # a pattern whose first group is a string that may hold raw newlines
    sample: str = ""  # a program that must work
    lacks: str = ""  # a pattern for what a site refuses in a source
    errors: Words = ()  # patterns with the groups `message` and `line`; the earliest wins
    noise: str = ""  # a pattern for what is left out of a traceback
    out_of_memory: str = ""  # a pattern for that error
    unbuffered: Table = ()  # variables under which output is written at once
    readable: Words = ("{prefix}/lib",)
    variables: Table = ()
    reserves: bool = False  # it maps far more memory than it uses
    reads: Table = ()  # patterns, by "stdin" and "argv"; without one, any source may read that
    driver: Words = ()  # the command that calls functions; without one, entries are programs
    spelling: Table = ()  # how its values are written, in a call that is shown or in a link
    bigints: str = ""  # a source or an error like this wants its second kind of integer
    chance: str = "(?i)rand|shuffle|time|clock|getpid"  # a source like this may draw on chance
    clock: str = ""  # a source like this reads the clock
    varies: str = ""  # one like this may draw on chance without naming it; by default, any may
    hints: Table = ()  # advice, by a pattern for a failure's message, a NUL and the source
    aliases: Words = ()
    highlight: str = ""
    comment: str = ""
    heading: str = ""  # its name in the header of a post, if that is not its title
    posted_as: str = ""  # a pattern for its names there; by default, a spelling and any version
    tio: Words = ()  # its ids at Try It Online: links are written for the first, and read for all
    ato: Words = ()  # and at Attempt This Online
    flags: Words = ()  # whose effect an entry has here: links have them, and posts may ask for them
    tio_flags: str = "options"  # the field of a TIO link that holds them
    link_header: str = ""  # what a link runs before an entry
    naming: Words = ()  # ways to give a function a name in a link; see exchange/footers.py
    footer: Table = ()  # templates for the calls there
    native: bool = False  # golfbench's runner, tracers and tools are written in it
    sites: tuple[tuple[str, "Language"], ...] = ()  # what it becomes under a site's rules

    @property
    def file(self) -> str:
        """What a source is called while it runs."""
        return f"entry{self.suffix}"

    def is_called(self, word: str) -> bool:
        """By its name, title or alias, in any letter case."""
        return word.casefold() in map(str.casefold, (self.name, self.title, *self.aliases))

    @property
    def setting(self) -> str:
        """The variable that names the executable, such as GOLF_RUBY."""
        return "GOLF_" + re.sub(r"\W", "_", self.name.upper())

    @property
    def has_functions(self) -> bool:
        return self.native or bool(self.driver)

    @property
    def only_programs(self) -> str:
        """The refusal, where a function is wanted of a language that has no driver."""
        return f"a function is wanted here, but {self.title} entries can only be programs"

    def hint(self, message: str, source: str) -> str:
        """Advice for a source that failed with this message, if the record has any."""
        text = f"{message}\0{source}"
        return next((advice for pattern, advice in self.hints if re.search(pattern, text)), "")

    def under(self, rules: str | None) -> "Language":
        return dict(self.sites).get(rules or "", self)


class Languages(NamedTuple):
    by_name: Mapping[str, Language]

    def of(self, dialect: str) -> Language:
        if found := self.by_name.get(dialects.language_of(dialect)):
            return found
        raise InputError(f"{dialect!r} is not a known language: {self._advice}")

    def spelt(self, word: str) -> Language | None:
        return next((each for each in self.by_name.values() if each.is_called(word)), None)

    def with_suffix(self, suffix: str) -> Language | None:
        return next((each for each in self.by_name.values() if each.suffix == suffix.lower()), None)

    def in_folder(self, folder: str) -> str:
        """The dialect of the entries in a folder of this name, or else empty."""
        version = folder.removeprefix(dialects.DEFAULT_LANGUAGE)
        if version != folder:
            return dialects.version_of(version)
        return folder if folder in self.by_name else ""

    def checked(self, dialect: str) -> str:
        """The dialect that a user means: a Python version, or any spelling of a language."""
        if PYTHON_VERSION.fullmatch(dialect):
            return dialect
        if found := self.spelt(dialect):
            return "3" if found.native else found.name
        if found_in_folder := self.in_folder(dialect.casefold()):
            return found_in_folder
        if not dialect[:1].isalpha():
            raise InputError(f"{dialect!r} is not a Python version: use 2, 3, or one such as 3.12")
        raise InputError(f"{dialect!r} is not a known language: {self._advice}")

    def title(self, dialect: str) -> str:
        """Such as "Python 3.12" or "Ruby"."""
        found = self.by_name.get(dialects.language_of(dialect))
        return f"{found.title if found else dialect} {dialects.version_of(dialect)}".rstrip()

    @property
    def _advice(self) -> str:
        return f"use one of {', '.join(self.by_name)}, or add a record to the workspace's {FILE}"


def names(command: Iterable[str], name: str) -> bool:
    """Does the command have this name in braces?"""
    return any(f"{{{name}}}" in word for word in command)


def filled(template: str, **values: str) -> str:
    """A record's template, with each of these names in braces replaced."""
    return _IN_BRACES.sub(lambda match: values.get(match[1], match[0]), template)


def known(root: Path | None = None) -> Languages:
    """The shipped languages, and those of the workspace at `root` as its file is now."""
    if root is None or not (path := root / FILE).is_file():
        return _shipped()
    return _with_own(path, read_limited(path, _MOST_BYTES))


def default() -> Language:
    return _shipped().by_name[dialects.DEFAULT_LANGUAGE]


@functools.cache
def _shipped_records() -> dict[str, Any]:
    return tomllib.loads(Path(__file__).with_name(FILE).read_text("utf-8"))


@functools.cache
def _shipped() -> Languages:
    return Languages({name: _parse(name, each) for name, each in _shipped_records().items()})


@functools.lru_cache(8)
def _with_own(path: Path, data: bytes) -> Languages:
    """A record with a shipped language's name changes only the fields that it gives."""
    from golfbench.base.decoding import decode

    found = dict(_shipped().by_name)
    try:
        for key, record in tomllib.loads(decode(data).text).items():
            name = key.casefold()
            if not isinstance(record, dict):
                raise ValueError(f"{key} is outside any record; begin one with a line like [lua]")
            if "native" in record or (name in found and found[name].native):
                raise ValueError(f"[{key}]: Python's record cannot be changed or copied")
            found[name] = _parse(name, _shipped_records().get(name, {}) | record)
            _check(found[name])
        for each in found.values():
            if (first := Languages(found).with_suffix(each.suffix)) and first != each:
                raise ValueError(f"[{each.name}]: {each.suffix} is the suffix of {first.title}")
    except ValueError as error:
        raise InputError(f"{path}: {error}") from None
    return Languages(found)


def _parse(name: str, record: dict[str, Any]) -> Language:
    if not dialects.LANGUAGE_NAME.fullmatch(name):
        rule = "use letters, digits and _ + -, and neither `records` nor a start of `python`"
        raise ValueError(f"[{name}] cannot be the name of a language: {rule}")
    own = {key: value for key, value in record.items() if key != "sites"}
    kinds = {key: kind for key, kind in Language.__annotations__.items() if key != "name"}
    fields: dict[str, Any] = {"title": name.capitalize(), "highlight": name, "executable": name}
    for key, value in own.items():
        if key not in kinds:
            raise ValueError(f"[{name}]: {key} is no field; there are {', '.join(kinds)}")
        if value != "" or key not in fields:  # a title, say, cannot be empty
            fields[key] = _field(f"[{name}]: {key}", kinds[key], value)
    fields["suffix"] = "." + fields.get("suffix", "").lower().removeprefix(".")
    if not re.fullmatch(r"\.[\w+]+", fields["suffix"]):
        raise ValueError(f'[{name}] needs a suffix for its files, such as suffix = ".lua"')
    if fields.get("compile"):
        fields.setdefault("command", ("{program}",))
    sites = record.get("sites", {})
    if not isinstance(sites, dict) or not all(isinstance(each, dict) for each in sites.values()):
        raise ValueError(f'[{name}]: sites must hold records, such as [{name}.sites."code.golf"]')
    changed = tuple((site, _parse(name, own | each)) for site, each in sites.items())
    return Language(name, **fields, sites=changed)


def _check(language: Language) -> None:
    """Raises ValueError for a workspace's record that could not work. Tests check ours."""
    label = f"[{language.name}]"
    commands = {"command": language.command, "compile": language.compile, "piped": language.piped}
    commands["driver"] = language.driver
    for field, words in commands.items():
        if words and not words[0].startswith(("{executable}", "{prefix}", "{program}", "/")):
            raise ValueError(f'{label}: {field} must start with "{{executable}}" or a whole path')
        if unknown := [n for n in _IN_BRACES.findall(" ".join(words)) if n not in _NAMES]:
            advice = ", ".join(f"{{{each}}}" for each in _NAMES)
            raise ValueError(f"{label}: {field} has {{{unknown[0]}}}; there are {advice}")
    if language.compile and not all(names(commands[each], "program") for each in _BOTH):
        raise ValueError(f"{label}: both compile and command must name {{program}}")
    if not language.compile and not any(names(language.command, n) for n in ("file", "source")):
        raise ValueError(f"{label}: command must name the {{file}} to run")
    if strays := dict(language.reads).keys() - {"stdin", "argv"}:
        raise ValueError(f"{label}: reads has {min(strays)}; there are stdin and argv")
    of_source = (
        language.lacks,
        language.multiline,
        language.posted_as,
        language.bigints,
        language.chance,
        language.clock,
        language.varies,
        *dict(language.reads).values(),
    )
    of_errors = language.noise, language.out_of_memory, *language.errors, *dict(language.hints)
    for pattern in (*of_source, *of_errors):
        try:
            re.compile(pattern.encode()) if pattern in of_source else re.compile(pattern)
        except re.error as error:
            raise ValueError(f"{label}: {pattern!r} is no regular expression ({error})") from None
    for _, changed in language.sites:
        _check(changed)


def _field(label: str, kind: object, value: object) -> object:
    if re.search(r"(?<!\\)\\x00", repr(value)):
        raise ValueError(f"{label} holds a NUL character")
    if kind == Words and isinstance(value, list) and all(isinstance(v, str) for v in value):
        return tuple(value)
    if kind == Table and isinstance(value, dict) and {*map(type, value.values())} <= {str}:
        return tuple(value.items())
    if type(value) is kind:
        return value
    wanted: dict[object, str] = {
        Words: "a list of strings",
        Table: "a table of strings",
        bool: "true or false",
    }
    raise ValueError(f"{label} must be {wanted.get(kind, 'a string')}")
