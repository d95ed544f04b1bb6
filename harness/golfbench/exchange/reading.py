"""The programs in a post or a link, each with its language and its claimed score."""

import contextlib
import re
from collections.abc import Iterator
from dataclasses import dataclass, field, replace

from golfbench.base.errors import InputError
from golfbench.base.text import clip, source_encoding, source_text
from golfbench.exchange import links, post, sections
from golfbench.exchange.headers import UNNAMED_FLAGS, Header
from golfbench.exchange.permalink import Permalink
from golfbench.exchange.sections import Section
from golfbench.judge.verdict import score
from golfbench.run.languages import Languages, default, known

MAX_POST = 4 << 20
MAX_LINKS = 200
UNKNOWN = " is not a known language"


@dataclass(frozen=True)
class PostedProgram:
    source: bytes
    header: Header
    unscored: bytes = b""  # the header field of its link, which runs first and is not scored


@dataclass(frozen=True)
class Skipped:
    what: str
    kind: str  # language, diff, link, empty, flags or repeat; in an export also problem or failing
    reason: str


@dataclass
class Reading:
    programs: list[PostedProgram] = field(default_factory=list)
    skipped: list[Skipped] = field(default_factory=list)

    def skip(self, header: Header, kind: str, reason: str) -> None:
        self.skipped.append(Skipped(clip(header.text, 80) or "no header", kind, reason))

    def add(self, program: PostedProgram) -> None:
        header = program.header
        if header.language and not header.record:
            self.skip(header, "language", f"{clip(header.language, 40)}{UNKNOWN}")
        elif not program.source:
            self.skip(header, "empty", "no code was found")
        elif scores := _run_together(program):
            cause = f"a revision diff has run {scores[0]} and {scores[1]} together, and their code"
            self.skip(header, "diff", f"{cause}; copy the revision itself")
        elif any(_repeats(program, earlier) for earlier in self.programs):
            self.skip(header, "repeat", "the same program came earlier")
        else:
            self.programs.append(program)


def read_link(url: str, languages: Languages | None = None) -> Reading:
    reading = Reading()
    reading.add(_linked(links.read(url), Header("link"), languages or known()))
    return reading


def read_post(text: str, languages: Languages | None = None) -> Reading:
    """`languages` are a workspace's, and by default those that are shipped."""
    reading, languages = Reading(), languages or known()
    parts = sections.split(text, languages)
    if len({url for part in parts for url in part.links}) > MAX_LINKS:
        raise InputError(f"it has more than {MAX_LINKS} links; import it in parts")
    if len(parts) > 1:
        parts[0].blocks.clear()  # a page has the question above its answers
    above = Header()
    for section in parts:
        header = section.header
        if not header.language:
            header = replace(
                header,
                language=above.language,
                python=above.python,
                record=above.record,
                flags=header.flags or above.flags,
            )
        permalinks = []
        for url in dict.fromkeys(section.links):
            try:
                permalinks.append(links.read(url))
            except InputError as error:
                reading.skipped.append(Skipped(clip(url, 60), "link", str(error)))
        linked = [_linked(link, header, languages) for link in permalinks]
        programs = list(_programs(section, header, linked))
        for program in programs:
            reading.add(program)
        if not programs and header.claimed is not None:
            reading.add(PostedProgram(b"", header))
        above = programs[0].header if programs and header.text else header
    return reading


def _programs(
    section: Section, header: Header, linked: list[PostedProgram]
) -> Iterator[PostedProgram]:
    """A section's programs. Under a header there is one; other blocks explain or test it."""
    shown = [program for block in section.blocks for program in _shown(block, header, linked)]
    if not header.text:
        yield from linked or (next(_shown(block, header, [])) for block in section.blocks)
    elif options := shown + linked:
        fitting = (each for each in options if score(each.source, header.unit) == header.claimed)
        yield next(fitting, options[0])


def _linked(link: Permalink, header: Header, languages: Languages) -> PostedProgram:
    record, python = links.language_of(link, languages)
    if not header.language:
        language = record.title if record else link.language or "a link with no language"
        header = replace(header, language=language, record=record)
    if record == header.record:
        named = [flag for flag in header.flags if flag != UNNAMED_FLAGS or not link.flags]
        flags = tuple(dict.fromkeys([*named, *link.flags]))
        header = replace(header, python=header.python or python, flags=flags)
    return PostedProgram(link.code, header, link.header)


def _shown(block: str, header: Header, linked: list[PostedProgram]) -> Iterator[PostedProgram]:
    """The sources that a code block may stand for, likeliest first.

    A link's bytes come first, since a page may lose some.
    """
    for program in linked:
        forms = (
            post.shown(program.source),
            post.escaped(program.source),
            source_text(program.source),
        )
        if _visible_characters(block) in map(_visible_characters, forms):
            yield program
    if linked:
        header = linked[0].header
    spaced = block.replace("\xa0", " ")
    tabbed = re.sub(r"(?m)^(?: {4})+", lambda indent: "\t" * (len(indent[0]) // 4), spaced)
    trimmed = re.sub(r"(?m)(?<![ \t])[ \t]+$", "", spaced)
    inline = re.sub(r"\A(`+) ?(.+?) ?\1\Z", r"\2", block) if len(block) < 500 else block
    for text in dict.fromkeys((block, spaced, tabbed, trimmed, inline)):
        data = text.encode(errors="replace")
        with contextlib.suppress(ValueError):
            yield PostedProgram(text.encode(source_encoding(data)), header)
        yield PostedProgram(data, header)


def _visible_characters(text: str) -> str:
    return "".join(filter(str.isprintable, text)).replace(" ", "")


def _repeats(program: PostedProgram, earlier: PostedProgram) -> bool:
    one, other = program.header, earlier.header
    alike = (one.record or default()) == (other.record or default())
    versions = {one.python, other.python} - {None}
    return program.source == earlier.source and alike and len(versions) < 2


def _run_together(program: PostedProgram) -> tuple[int, int] | None:
    """The old and new scores, if a revision diff has joined them into one number, such as 8785."""
    header, length = program.header, len(program.source)
    numbers = [str(header.claimed or 0)]
    if header.claimed and score(program.source, header.unit) > header.claimed:
        numbers += re.findall(r"\b\d{4,12}\b", header.text)  # as in `8787 85 bytes`
    for digits in numbers:
        for cut in sorted(range(2, len(digits) - 1), key=lambda cut: abs(2 * cut - len(digits))):
            old, new = int(digits[:cut]), int(digits[cut:])
            low, high = sorted((old, new))
            fits = high <= 5 * low and low <= 2 * length <= 6 * (old + new)
            if fits and digits[cut] != "0" and int(digits) >= 3 * length:
                return old, new
    return None
