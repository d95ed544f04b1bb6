"""The language that a user asks for with `--python` and `--language`, and with a file's suffix.

What is *asked* is a dialect, or `ANY_PYTHON`, or None if the options leave it open.
"""

from pathlib import Path

from golfbench.base import dialects
from golfbench.base.errors import InputError
from golfbench.run import suffixes
from golfbench.run.interpreters import check_version
from golfbench.run.languages import Language, Languages, known

ANY_PYTHON = dialects.DEFAULT_LANGUAGE


def asked(python: str | None, language: str | None) -> str | None:
    """Both options as one word. Only `resolved` can tell whether a workspace has its language."""
    if python and known().spelt(python):
        remedy = f"use 2, 3 or one such as 3.12, or else --language {python}"
        raise InputError(f"{python!r} is not a Python version: {remedy}")
    python = check_version(python) if python else None
    if not language:
        return python
    if dialects.version_of(language):
        raise InputError(f"{language!r} is not a language; did you mean --python {language}?")
    found = known().spelt(language)
    if found and found.native:
        return python or ANY_PYTHON
    version = dialects.version_of(known().in_folder(language.casefold().replace(" ", "")))
    if python and not f"{python}.".startswith(f"{version}."):
        raise InputError(f"--python {python} and --language {language} disagree; give only one")
    return python or version or language


def resolved(languages: Languages, word: str | None) -> str | None:
    """With a language's own name for any of its spellings."""
    return word if word == ANY_PYTHON else languages.checked(word) if word else None


def admits(word: str | None, dialect: str) -> bool:
    """`word` has been resolved."""
    return word in (None, dialect, dialects.language_of(dialect))


def language_for(languages: Languages, path: Path, word: str | None) -> Language:
    """That of a file. An option decides where no record has the suffix."""
    if not (word := resolved(languages, word)):
        return suffixes.language_of(languages, path) or languages.of(ANY_PYTHON)
    wanted, own = languages.of(word), languages.with_suffix(path.suffix)
    if own and own.name != wanted.name:
        option = f"--python {word}" if dialects.version_of(word) else f"--language {word}"
        raise InputError(f"{path}: its suffix says {own.title}, but {option} says {wanted.title}")
    return wanted
