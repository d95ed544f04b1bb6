"""golf search"""

import contextlib
import math
import re
import time
from pathlib import Path
from typing import Any

import click

from golfbench import __version__
from golfbench.base import settings, values
from golfbench.base.errors import InputError
from golfbench.cli import common
from golfbench.search import engines, reading, shapes, template
from golfbench.search.driver import NO_LIMIT, Search
from golfbench.search.expression import PRECEDENCE, Dialect
from golfbench.search.space import Space
from golfbench.search.table import MATCHES, GoalTable
from golfbench.search.templated import Pattern, TemplateSpace
from golfbench.store.cache import Cache

_OPEN_ENDED_BUDGET = 45
_SAVE_EVERY = 5
_LOADING, _AFTER_COMPILING = 3, 2  # seconds
_SPAN = r"(-?[0-9]{1,18})(?:\.\.(-?[0-9]{1,18}))?"


@click.command("search")
@click.argument("source", metavar="TABLE")
@click.option("--match", type=click.Choice(MATCHES), default="exact", show_default=True)
@click.option("--bound", type=click.IntRange(1, 1 << 30), help="For classes: values are below it.")
@click.option("--template", "text", metavar="T", help="A shape, with constants $K and holes ?.")
@click.option("--range", "ranges", multiple=True, metavar="K=1..99", help="By default, 0..999.")
@click.option("--hole-length", type=click.IntRange(1, 6), default=4, show_default=True)
@click.option("--operators", metavar="'+ * % u~'", help="For the free search; `all` for all.")
@click.option("--literals", metavar="1..40,99", default="1..40", show_default=True)
@click.option("--no-shapes", is_flag=True, help="Leave out the built-in templates.")
@click.option("--python", type=click.Choice(["2", "3"]), default="3", show_default=True)
@click.option(
    "--precedence",
    type=click.Choice(list(PRECEDENCE)),
    default="if",
    metavar="OP",
    help="It must bind as tightly as this operator, or `atom`; else brackets are counted.",
)
@click.option("--max-length", type=click.IntRange(1, NO_LIMIT))
@common.budget_option(None)
@click.option("--memory", type=click.IntRange(16), default=800, show_default=True, metavar="MIB")
@click.option("--bits", type=click.IntRange(8, 62), help="How large free values may grow.")
@click.option("--fresh", is_flag=True, help="Start again, rather than resume.")
@common.scheduler_option
@common.json_option
def command(source: str, match: str, bound: int | None, **options: Any) -> int:
    """Find the shortest expressions for TABLE: a CSV file, or rows such as 'x,goal 1,2 2,5'.

    With neither --template nor --max-length, the budget is 45 s unless you give another.
    """
    start = time.monotonic()
    folder = common.chosen_folder()
    if folder and len(source) < 200 and not Path(source).exists() and (folder / source).is_file():
        source = str(folder / source)
    if bound and match != "classes":
        common.say("note: --bound has no effect without --match classes")
    table, notes = reading.load(source, match, bound)
    for note in notes:
        if "header" not in note:
            common.say(f"note: {note}")
    dialect = Dialect(int(options["python"]), PRECEDENCE[options["precedence"]])
    spaces = _spaces(table, dialect, options)
    engines.require_extra("cluster" if options["scheduler"] else "search")
    open_ended = not options["text"] and not options["max_length"]
    budget = options["budget"] or (_OPEN_ENDED_BUDGET if open_ended else math.inf)
    search = Search(table, dialect, spaces, options["max_length"] or NO_LIMIT)
    search.on_hit = lambda text: common.status_above(
        f"{len(text):3}  {text}   ({time.monotonic() - start:.1f} s)"
    )
    interrupted = _run(search, repr((__version__, spaces, search.longest)), start + budget, options)
    _report(search, table)
    return 0 if search.hits else 130 if interrupted else 1


def _span(text: str, option: str) -> range:
    match = re.fullmatch(_SPAN, text.strip())
    if not match or not (span := range(int(match[1]), int(match[2] or match[1]) + 1)):
        raise InputError(f"{option}: {text!r} is not a number, or a rising range such as 1..99")
    return span


def _spaces(table: GoalTable, dialect: Dialect, options: dict[str, Any]) -> list[Space]:
    if options["text"] is not None:
        if options["operators"] or options["literals"] != "1..40":
            common.say("note: --operators and --literals have no effect on a template")
        return [TemplateSpace(table, dialect, (_pattern(table, dialect, options),))]
    if options["ranges"]:
        raise InputError("--range needs --template; --literals is for the free search")
    from golfbench.search.free import DEFAULT_OPERATORS, OPERATORS, FreeSpace

    words = (options["operators"] or " ".join(DEFAULT_OPERATORS)).replace(",", " ").split()
    words = [{"/": "//", "~": "u~"}.get(word, word) for word in words]
    if unknown := set(words) - {*OPERATORS, "all"}:
        raise InputError(f"--operators: no {min(unknown)!r}; choose from {' '.join(OPERATORS)}")
    spans = [_span(part, "--literals") for part in options["literals"].split(",") if part.strip()]
    if sum(map(len, spans)) > 100_000 or any(s[0] < 0 or s[-1] >> 30 for s in spans):
        raise InputError("--literals: give at most 100,000, each from 0 to 2**30")
    literals = tuple(sorted({each for span in spans for each in span}))
    operators = tuple(each for each in OPERATORS if each in words or "all" in words)
    memory, bits = options["memory"] << 20, options["bits"] or 0
    spaces: list[Space] = [FreeSpace(table, dialect, operators, literals, memory, bits)]
    # The shapes have operators and literals of their own, so a choice of those rules them out.
    if not (options["no_shapes"] or options["operators"] or options["literals"] != "1..40"):
        spaces.append(TemplateSpace(table, dialect, shapes.family(table)))
    return spaces


def _pattern(table: GoalTable, dialect: Dialect, options: dict[str, Any]) -> Pattern:
    parsed = template.parse(options["text"], table.names, dialect.python)
    if parsed.lookup and table.match == "classes":
        raise InputError("--match classes looks for an index; leave its table out of the template")
    if len(parsed.unknowns) > 6:
        raise InputError("the template has more than 6 unknowns, which no machine can search")
    ranges = {}
    for text in options["ranges"]:
        name, _, span = text.partition("=")
        name = "$" + name.strip().removeprefix("$")
        if name not in (*parsed.unknowns, parsed.lookup and parsed.lookup.name):
            raise InputError(f"--range {text}: the template has no {name}")
        ranges[name] = _span(span, f"--range {name[1:]}")
    return Pattern(parsed, tuple(ranges.items()), options["hole_length"])


def _run(search: Search, key: str, deadline: float, options: dict[str, Any]) -> bool:
    """Search, saving now and then. Returns whether it was interrupted."""
    cache, saved = Cache(settings.user_cache() / "searches"), time.monotonic()
    if state := not options["fresh"] and cache.get(key):
        common.say("Resuming an earlier search; --fresh starts again.")
        search.resume(**values.loads(state))

    start, compiling = saved, False
    may_compile = options["text"] is None and not options["scheduler"] and not state

    def tick() -> bool:
        nonlocal saved, compiling, deadline
        if may_compile and not search.begun and not search.hits:
            # To stop now would find nothing, and leave the next search to compile again.
            deadline = max(deadline, time.monotonic() + (_AFTER_COMPILING if compiling else 0.2))
            if not compiling and time.monotonic() - start > _LOADING:
                compiling = True
                common.status_above("Compiling for this processor: about 20 s, and only once.")
        if time.monotonic() - saved > _SAVE_EVERY:
            saved = time.monotonic()
            cache.put(key, values.dumps(search.state()))
        common.status(lambda: _progress(search, engine.cores, deadline))
        return time.monotonic() > deadline

    address = options["scheduler"]
    with contextlib.suppress(KeyboardInterrupt):
        try:
            with engines.cluster(address) if address else engines.threads() as engine:
                search.run(engine.executor, engine.cores + 1, math.inf, engine.chunk, tick)
        finally:
            common.status(str)
            cache.put(key, values.dumps(search.state()) if search.unfinished else "")
        return False
    return True


def _progress(search: Search, cores: int, deadline: float) -> str:
    length, now, whole = search.outlook()
    left = min(whole / cores, deadline - time.monotonic())
    overall = f", {left:,.0f} s in all" if left < 1e7 else ""
    return f"length {length}: about {now / cores:,.0f} s left{overall}"


def _report(search: Search, table: GoalTable) -> None:
    if search.hits:
        common.say(f"Shortest found, {search.longest} characters:")
    for text in search.hits:
        common.say(f"     {text}")
    for sentence in ["Nothing found."] * (not search.hits) + search.covered():
        common.say(sentence)
    misses = [] if search.hits else search.misses
    for miss in misses:
        rows = [
            " ".join(f"{n}={v}" for n, v in zip(table.names, table.rows[row], strict=True))
            + f" gives {'an error' if miss.values[row] is None else values.show(miss.values[row])}"
            for row in miss.rows[:4]
        ]
        more = "; ..." * (miss.failing > 4)
        fails = f"fails {miss.failing} of {len(table.rows)} rows"
        common.say(f"Near miss: {miss.text}  {fails}: {'; '.join(rows)}{more}")
    if search.unfinished:
        common.say("Not finished: the same command resumes it.")
    common.emit(
        results=[{"expression": text, "bytes": len(text)} for text in search.hits],
        exhausted=search.exhausted,
        covered=search.covered(),
        misses=[
            {"expression": m.text, "bytes": m.length, "rows": [table.rows[row] for row in m.rows]}
            for m in misses
        ],
    )
