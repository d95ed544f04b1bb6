"""Languages, as the fronts show them."""

from pathlib import Path

from golfbench.base import dialects
from golfbench.base.errors import InputError
from golfbench.base.text import visible
from golfbench.live.messages import LanguageFacts, Standing, Target, Written
from golfbench.run.languages import Languages, known

PYTHON_ONLY = "Shorten, fill, pack and search work only on Python."


def readable(root: Path) -> Languages:
    """The workspace's languages, or ours while its file is broken. A check says what is wrong."""
    try:
        return known(root)
    except InputError:
        return known()


def listed(root: Path) -> list[LanguageFacts]:
    languages = readable(root)
    return [facts(languages, name) for name in languages.by_name]


def facts(languages: Languages, dialect: str) -> LanguageFacts:
    name = dialects.language_of(dialect)
    if not (found := languages.by_name.get(name)):  # a history outlasts its language's record
        return LanguageFacts(name=name, title=name, suffix="", highlight="", native=False)
    return LanguageFacts(
        name=name,
        title=visible(found.title, keep=""),
        suffix=found.suffix,
        highlight=found.highlight,
        native=found.native,
    )


def written(languages: Languages, dialect: str) -> Written:
    title = visible(languages.title(dialect), keep="")
    return Written(dialect=dialect, language=facts(languages, dialect), written_in=title)


def targets_in(standing: Standing, language: LanguageFacts) -> list[Target]:
    return [each for each in standing["targets"] if each["language"] in ("", language["name"])]


def qualifier(standing: Standing, language: LanguageFacts) -> str:
    """Such as " in Perl", for after "the best". Empty if no other language has a ranked entry."""
    return f" in {language['title']}" if standing["best_in"].keys() - {language["name"]} else ""
