"""leaderboard.md: a pure function of the ranking."""

import html
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from urllib.parse import quote

from golfbench.base.text import clip, count, fenced, source_text, visible
from golfbench.base.values import show
from golfbench.board.packed import inside
from golfbench.problem.model import Published
from golfbench.run.languages import Languages
from golfbench.workflow.judging import Judgement
from golfbench.workflow.ranking import STAR, RankedEntry, Ranking, by_language, totals
from golfbench.workflow.status import EntryStatus

SIGNATURE = "Written by `golf rank`"
_LEGEND = f"""\
{SIGNATURE}; edits here are lost. Ties share a rank, and whoever got there first is
listed first. **Time** is the mean for one case. **Reach** is the largest size answered rightly
within a second.
{STAR}"""


def escape(text: str) -> str:
    """Escape Markdown and HTML, for a table cell or a heading."""
    plain = html.escape(visible(text, keep=""), quote=False)
    return re.sub(r"[\\`*_\[\]|~$]|^[#+-]", lambda match: "\\" + match[0], plain)


def render(tables: Sequence[Ranking]) -> str:
    blocks = ["# Leaderboard", _LEGEND]
    if len(tables) > 2:
        blocks += _summary(tables)
    for table in tables:
        blocks += _problem(table)
    return "\n\n".join(filter(None, blocks)) + "\n"


def _grid(header: Sequence[str], rows: Iterable[Sequence[object]], numeric: set[int]) -> str:
    rule = ["--:" if column in numeric else "---" for column in range(len(header))]
    return "\n".join(f"| {' | '.join(map(str, cells))} |" for cells in (header, rule, *rows))


def _summary(tables: Sequence[Ranking]) -> Iterator[str]:
    sums = totals(tables)
    several = len(sums) > 1
    total = ", ".join(f"{sums[unit]:,}" + f" {unit}" * several for unit in sums)
    solved = sum(bool(table.rows) for table in tables)
    yield f"**Total: {total}** over {solved} of {count(len(tables), 'problem')}."
    bests = [f"Best in {unit}" for unit in sums] if several else ["Best"]
    rows = (
        (escape(table.info.name), *(_blank(table.shortest(unit)) for unit in sums), len(table.rows))
        for table in tables
    )
    yield _grid(("Problem", *bests, "Entries"), rows, set(range(1, len(sums) + 2)))
    if len(languages := by_language(tables)) > 1:
        yield "Those are the bests in any language. Each language's total is of what it solves:"
        yield _language_totals(languages, list(sums), tables[0].info.languages)


def _language_totals(
    tables: Mapping[str, Sequence[Ranking]], units: Sequence[str], languages: Languages
) -> str:
    rows = (
        (escape(languages.title(name)), len(own), *(_blank(totals(own).get(u)) for u in units))
        for name, own in tables.items()
    )
    header = ("Language", "Solved", *map(str.capitalize, units))
    return _grid(header, rows, set(range(1, len(header))))


def _blank(length: int | None) -> object:
    return "" if length is None else length


def _language(result: Judgement) -> str:
    return escape(result.info.languages.title(result.entry.dialect))


def _link(result: Judgement) -> str:
    entry = result.entry
    suffix = result.info.languages.of(entry.dialect).suffix
    path = f"solutions/{entry.problem}/{entry.folder}/{entry.name}{suffix}"
    return f"[{escape(entry.name)}]({quote(path, errors='surrogateescape')})"


def _lengths(table: Ranking, row: RankedEntry) -> Iterator[str]:
    """With both scores, only the best in each is bold."""
    for unit in table.units:
        bold = len(table.units) == 1 or row.length(unit) == table.shortest(unit)
        yield f"**{row.length(unit)}**" if bold else str(row.length(unit))


def _best(unit: str, row: RankedEntry) -> str:
    return f"Best in {unit}: **{row.length(unit)}**, {_link(row.status.result)}."


def _cells(table: Ranking, row: RankedEntry) -> Sequence[object]:
    result, credit = row.status.result, row.credit
    note = "" if inside(result.verdict.source, result.entry) is None else " (packed)"
    note += " (longer than its last accepted version)" if row.status.regression else ""
    return (
        row.rank,
        *_lengths(table, row),
        _link(result) + " ★" * row.unbeaten + note,
        _language(result),
        escape(credit.technique),
        escape(credit.byline),
        row.time or ("untimed" if table.timed else ""),
        row.reach,
        escape(row.checked),
    )


def _problem(table: Ranking) -> Iterator[str]:
    info = table.info
    unit = info.unit.capitalize()
    yield f"## {escape(info.title)}"
    yield info.statement
    if info.both_scores:
        yield " ".join(_best(*each) for each in table.best.items())
    header = ("Rank", *map(str.capitalize, table.units), "Entry", "Language", "Technique", "Author")
    header += ("Time", "Reach", "Checked")
    figures = ("Rank", "Bytes", "Chars", "Time", "Reach")
    numeric = {column for column, name in enumerate(header) if name in figures}
    conventions = [row.status.result.verdict.convention for row in table.rows]
    cells = [list(_cells(table, row)) for row in table.rows]
    if any(conventions):
        header += ("Convention",)
        cells = [[*row, escape(words)] for row, words in zip(cells, conventions, strict=True)]
    yield _grid(header, cells, numeric) if table.rows else "No entry passes."
    for language, own in table.by_language.items() if table.mixed else ():
        yield f"### Ranking in {escape(info.languages.title(language))}"
        yield _in_language(own)
    if info.published:
        yield "### Published records"
        rows = (_published(table, each) for each in sorted(info.published, key=lambda r: r.bytes))
        yield _grid((unit, "Language", "Technique", "Credit"), rows, {0})
    if table.rows:
        yield "### Code"
    for row in table.rows:
        result = row.status.result
        name = f"{escape(result.entry.name)}, {_language(result)}"
        lengths = ", ".join(f"{row.length(each)} {each}" for each in table.units)
        if (source := inside(result.verdict.source, result.entry)) is None:
            source = result.verdict.source
        else:
            name += f". Packed. The source inside has {count(len(source), 'byte')}:"
        yield f"**{lengths}**: {name}"
        highlight = info.languages.of(result.entry.dialect).highlight
        yield fenced(source_text(source), highlight)
    if table.failing:
        yield "### Failing, not ranked"
        header_of_failures = ("Entry", "Language", "Verdict", "Call", "Expected", "Got")
        yield _grid(header_of_failures, map(_failure, table.failing), set())


def _in_language(table: Ranking) -> str:
    """A short table, since the overall one has the details."""

    def cells(row: RankedEntry) -> Iterator[object]:
        result = row.status.result
        yield row.rank
        yield from _lengths(table, row) if table.info.both_scores else [result.score]
        yield from (_link(result) + " ★" * row.unbeaten, _language(result))
        yield escape(row.credit.author)

    header = ("Rank", *map(str.capitalize, table.units), "Entry", "Language", "Author")
    rows = (list(cells(row)) for row in table.rows)
    return _grid(header, rows, set(range(len(table.units) + 1)))


def _published(table: Ranking, record: Published) -> Sequence[object]:
    language = table.published_title(record)
    return (record.bytes, *map(escape, (language, record.technique, record.credit)))


def _failure(status: EntryStatus) -> Sequence[object]:
    result, verdict = status.result, status.result.verdict
    example = verdict.counterexample
    # Show only what is the same on every run and every patch release, so that the file is stable.
    got = verdict.message.partition(":")[0]
    if (example and verdict.kind == "wrong") or (example and verdict.kind == "differs" and not got):
        got = show(example.got, 80)
    expected = show(example.expected, 80) if example else ""
    cells = (clip(verdict.call, 1000), expected, "" if verdict.kind == "flaky" else got)
    return (_link(result), _language(result), verdict.kind, *map(escape, cells))
