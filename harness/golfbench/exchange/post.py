"""Write a Stack Exchange answer."""

import contextlib
import re
from collections.abc import Sequence
from dataclasses import replace

from golfbench.base.dialects import version_of
from golfbench.base.errors import InputError
from golfbench.base.text import count, fenced, source_text, visible
from golfbench.exchange import ato, tio
from golfbench.exchange.permalink import Permalink
from golfbench.judge.verdict import score
from golfbench.run.languages import FILE, Language, known
from golfbench.store.history import Credit


def escaped(source: bytes) -> str:
    return visible(source_text(source), keep="\n\t")


def _kept(source: bytes) -> str:
    """The unprintable characters that a post may hold unescaped. Packed sources have many."""
    text = source_text(source)
    if text.encode(errors="replace") != source:  # copied from a page, it would be other bytes
        return "\n\t"
    return "\n\t" + "".join(each for each in set(text) if each >= "\xa0")


def shown(source: bytes) -> str:
    return visible(source_text(source), _kept(source))


def write(
    link: Permalink,
    dialect: str,
    unit: str = "bytes",
    earlier: Sequence[bytes] = (),
    credit: Credit | None = None,
    convention: str = "",
    other_unit: str = "",
    language: Language | None = None,
) -> str:
    """The post's Markdown. Its code block may show escapes; its link holds the exact bytes.

    `language` is the dialect's record, by default the shipped one.
    """
    language = language or known().of(dialect)
    length = score(link.code, unit)
    longer = dict.fromkeys(old for each in earlier if (old := score(each, unit)) > length)
    struck = "".join(f"<s>{old}</s> " for old in longer)
    code = shown(link.code)
    title = f"{language.heading or language.title} {version_of(dialect)}".rstrip()
    header = f"# {_as_text(title)}, {struck}{_counted(link.code, unit)}"
    if other_unit:
        header += f" ({_counted(link.code, other_unit)})"
    parts = [header, fenced(code, language.highlight, _kept(link.code))]
    if linked := _linked(link, dialect, language):
        parts.append(linked)
    if convention:
        parts.append(f"Convention: {_as_text(convention)}.")
    if code != source_text(link.code):
        exact = "; the link has the exact bytes" if linked else ""
        parts.append(f"Unprintable characters are shown as escapes{exact}.")
    if credit and credit.origin:
        origin = f", <{credit.origin}>" if re.fullmatch(r"https?://[^\s<>]+", credit.origin) else ""
        parts.append(f"Credit: {_as_text(credit.author)}{visible(origin)}")
    return "\n\n".join(parts)


def _counted(source: bytes, unit: str) -> str:
    return count(score(source, unit), unit.removesuffix("s")).replace(",", "")


def _as_text(text: str) -> str:
    return re.sub(r"([\\`*_\[\]<>&~])", r"\\\1", visible(text, keep=""))


def _linked(link: Permalink, dialect: str, language: Language) -> str:
    """TIO's interpreters are older than the judge's, but for Python 2, so ATO is preferred."""
    has_ato = language.native or bool(language.ato)
    if version_of(dialect).startswith("2") or not has_ato:
        with contextlib.suppress(InputError):
            return f"[Try it online!]({url(link, dialect, 'tio', language)})"
    return f"[Attempt This Online!]({url(link, dialect, 'ato', language)})" if has_ato else ""


def url(link: Permalink, dialect: str, site: str, language: Language | None = None) -> str:
    language = language or known().of(dialect)
    if language.native:
        name = tio.language(dialect, link.code) if site == "tio" else ato.language(dialect)
    elif not (name := next(iter(language.tio if site == "tio" else language.ato), "")):
        advice = f'add {site} = ["ID"] to [{language.name}] in the workspace\'s {FILE}'
        raise InputError(f"{language.title} has no id at {site.upper()} for a link; {advice}")
    link = replace(link, language=name, flags=language.flags)
    return tio.write(link, language.tio_flags) if site == "tio" else ato.write(link)
