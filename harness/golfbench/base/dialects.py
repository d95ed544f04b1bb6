"""A dialect says what runs a source: a version of Python, such as "3.12", or another language.

An entry's folder names its dialect: `python3.12` or `ruby`.
"""

import re

from golfbench.base.settings import PYTHON_VERSION

DEFAULT_LANGUAGE = "python"  # of a dialect that is only a version, and of a file with no suffix
LANGUAGE_NAME = re.compile(rf"(?!{DEFAULT_LANGUAGE}.|records$)[a-z][a-z0-9_+-]{{0,39}}")


def version_of(dialect: str) -> str:
    return dialect if PYTHON_VERSION.fullmatch(dialect) else ""


def language_of(dialect: str) -> str:
    return DEFAULT_LANGUAGE if version_of(dialect) else dialect


def is_other_language(dialect: str) -> bool:
    """False for Python, also where the dialect is empty since its version is to be guessed."""
    return bool(dialect) and not version_of(dialect)


def folder_of(dialect: str) -> str:
    return language_of(dialect) + version_of(dialect)


def fields(dialect: str) -> dict[str, str]:
    """As records and results give it. `python` is empty for another language."""
    return {"language": language_of(dialect), "python": version_of(dialect)}


def joined(language: str, python: str) -> str:
    """The dialect that `fields` gave these for. Raises ValueError if there is none."""
    dialect = python or language
    is_named = LANGUAGE_NAME.fullmatch(language) and dialect != DEFAULT_LANGUAGE
    if not is_named or (language_of(dialect), version_of(dialect)) != (language, python):
        raise ValueError("it names no language or Python version")
    return dialect
