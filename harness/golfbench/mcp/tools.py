"""The tools. Their docstrings and their arguments' descriptions are for the assistant."""

import asyncio
import contextlib
import functools
from collections.abc import Awaitable, Callable
from contextvars import ContextVar
from typing import Annotated, Any, Literal

from mcp.server.mcpserver import Context
from pydantic import Field

from golfbench.base.dialects import DEFAULT_LANGUAGE, is_other_language
from golfbench.base.errors import InputError
from golfbench.base.text import clip, count
from golfbench.live import encoding, languages
from golfbench.live.client import TaskPool, in_background
from golfbench.live.folders import MAX_SOURCE, Workspace
from golfbench.live.messages import CaseList, Event, Judged, Rules, Standing, Step, Submitted
from golfbench.live.toolcalls import ToolCall
from golfbench.mcp import bounds, replies, sources
from golfbench.mcp.standings import Standings

_PAGE = 50  # problems
_MOST_CALLS, _MOST_SEARCHES = 8, 2  # at once, each with a process; others wait
_LONGEST_SHORTENED = sources.LONGEST // 2  # packing for characters may double the bytes
_CHECKING = 10  # seconds that `shorten` may take beyond its `seconds`; half are for the last checks
_PUBLISHING = 5  # seconds that a reply waits for leaderboard.md

ProblemName = Annotated[str, Field(max_length=255)]
Source = Annotated[str, Field(min_length=1, description="The code itself, not a path.")]
# Not any version, each of which would be downloaded. A problem may name its own.
Python = Annotated[Literal["2", "3"] | None, Field(description="By default, it is guessed.")]
Language = Annotated[
    str | None, Field(max_length=40, description="One that `read_problem` lists, such as perl.")
]
Input = Annotated[str, Field(max_length=MAX_SOURCE)]
Start = Annotated[int, Field(ge=1)]


_notes: ContextVar[list[str]] = ContextVar("notes")  # the judge's, during one call of a tool


def with_notes(tool: Callable[..., Awaitable[str]]) -> Callable[..., Awaitable[str]]:
    @functools.wraps(tool)
    async def call(**arguments: Any) -> str:
        _notes.set(notes := list[str]())
        return replies.joined([await tool(**arguments), replies.notes(notes)])

    return call


def _hear(event: Event) -> None:
    if event["event"] == "note":
        _notes.get().append(event["text"])


def _status(steps: list[Step]) -> str:
    if not steps:
        return "Searching"
    unit = steps[-1]["unit"]
    return f"{encoding.length(steps[-1]['after'], unit):,} {unit} so far"


class Tools:
    def __init__(self, workspace: Workspace, pool: TaskPool) -> None:
        self._workspace, self._pool, self._standings = workspace, pool, Standings(workspace, pool)
        self._calls = asyncio.Semaphore(_MOST_CALLS)
        self._searches = asyncio.Semaphore(_MOST_SEARCHES)
        self._publishing: asyncio.Task[str] | None = None

    async def _call(self, task: str, problem: str, /, **arguments: Any) -> Any:
        async with self._calls:
            bounds.require_inside(self._workspace, problem)
            return await self._pool.call(task, problem, _hear, **arguments)

    async def _standing(self, problem: str) -> Standing | str:
        async with self._calls:
            return (await self._standings.of([problem]))[problem]

    async def list_problems(self, containing: ProblemName = "", start: Start = 1) -> str:
        """The workspace's problems, each with its best length. `containing` filters by name."""
        every = bounds.problems(self._workspace)
        names = [name for name in every if containing.casefold() in name.casefold()]
        async with self._calls:
            found = await self._standings.of(names[start - 1 :][:_PAGE])
        more = f"; start={start + _PAGE} gives more" if len(names) >= start + _PAGE else ""
        rows = (replies.listed(*each) for each in found.items())
        return replies.joined([f"{count(len(names), 'problem')}{more}.", *rows])

    async def read_problem(self, problem: ProblemName, start: Start = 1) -> str:
        """A problem's statement, rules, best length and first cases, as `arguments -> answer`.

        With `start`, only the cases from that number on.
        """
        page: CaseList = await self._call("list_cases", problem, start=start - 1)
        if start > max(1, page["total"]):
            raise InputError(f"start: {problem} lists only {count(page['total'], 'case')}")
        if start > 1:
            return replies.joined(replies.cases(page, start))
        question = await self._call("question", problem)
        rules: Rules = await self._call("rules", problem)
        lines = [*replies.question(question, rules), replies.best(await self._standing(problem))]
        lines += replies.cases(page, start)
        if rules["reference_text"]:
            language = rules["reference_language"]
            where = "" if language["native"] else f", in {language['title']}"
            lines += [f"The reference{where}:", sources.readable(rules["reference_text"])]
        return replies.joined(lines)

    async def check(
        self, problem: ProblemName, source: Source, python: Python = None, language: Language = None
    ) -> str:
        """Judge a source, and store nothing.

        The reply starts with PASS or FAIL, and has the counterexample, the length and the gap to
        the best entry.
        """
        dialect = bounds.dialect(self._workspace, language, python)
        return (await self._checked(problem, source, dialect))[1]

    async def _checked(self, problem: str, source: str, dialect: str) -> tuple[Judged, str]:
        judged: Judged = await self._call(
            "check", problem, dialect=dialect, **sources.taken(source)
        )
        return judged, replies.verdict(judged, await self._standing(problem))

    async def run(
        self,
        problem: ProblemName,
        source: Source,
        arguments: Annotated[Input, Field(description='As in a call: 4, "ab" * 9')] = "",
        stdin: Annotated[Input, Field(description="Run it as a program on this text.")] = "",
        python: Python = None,
        language: Language = None,
    ) -> str:
        """Run a source on one input, and see what it returns and prints.

        It is for debugging: only `check` gives a verdict. On a grid problem, `arguments` may be a
        case's number.
        """
        dialect = bounds.dialect(self._workspace, language, python)
        given = {"arguments": arguments, "stdin": stdin, "dialect": dialect, "trusted": False}
        return replies.ran(await self._call("run", problem, **given, **sources.taken(source)))

    async def shorten(
        self,
        context: Context[None, Any],
        problem: ProblemName,
        source: Source,
        seconds: Annotated[float, Field(gt=0, le=300, description="How long to search.")] = 20,
        pack: Annotated[bool, Field(description="Also compress it, if that is shorter.")] = False,
        python: Python = None,
        language: Language = None,
    ) -> str:
        """Search for a shorter form of Python that passes, by golfing tricks and synthesis.

        It keeps the algorithm, so try others yourself. The judge has passed what it returns, but
        only `submit` stores it. It replies within `seconds` + 10, all checks and waiting included.
        """
        dialect = bounds.dialect(self._workspace, language, python)
        if is_other_language(dialect):
            raise InputError(languages.PYTHON_ONLY)
        text = sources.taken(source)["text"]
        if len(encoding.to_bytes(text)) > _LONGEST_SHORTENED:
            raise InputError(f"source: over {_LONGEST_SHORTENED:,} bytes; use `golf shorten`")
        search, now = ToolCall(self._pool), asyncio.get_running_loop().time
        start, end = now(), now() + seconds + _CHECKING

        async def shortened() -> str:
            before, verdict = await self._checked(problem, source, dialect)
            if before["verdict"] != "pass":
                return f"{verdict}\nNothing was shortened, since the source must be right first."
            options = {"text": text, "dialect": before["dialect"], "pack": pack}
            async with self._searches:
                left = end - now()
                budget = min(seconds, max(left - _CHECKING / 2, left / 2))
                found = await search.reply("shorten", problem, _hear, budget=budget, **options)
            if search.steps:
                shorter = search.steps[-1]["after"]  # it is judged again as it will be sent
                after, said = await self._checked(
                    problem, sources.written(shorter), before["dialect"]
                )
                if after["verdict"] == "pass":
                    return replies.joined([said, found["summary"][0], sources.shown(shorter)])
                search.steps = []
            verdict = await self.check(problem, source, python)  # the search may have refuted it
            return f"{verdict}\nNothing shorter was found."

        search.start(shortened())
        try:
            while now() < end:
                spent = now() - start
                await context.report_progress(spent, max(spent, seconds), _status(search.steps))
                if (await asyncio.wait([search.task], timeout=min(1, end - now())))[0]:
                    return str(search.task.result())
        finally:
            search.task.cancel()
        if not search.steps:
            return "The time ran out, and nothing was shortened. Give more `seconds`."
        lead = "The time ran out before the last checks. This passed the first; `check` it again:"
        return f"{lead}\n{sources.shown(search.steps[-1]['after'])}"

    async def ranking(
        self,
        problem: ProblemName,
        entry: Annotated[ProblemName, Field(description="Show only this entry's source.")] = "",
        language: Language = None,
    ) -> str:
        """A problem's entries, shortest first, and the source of the best.

        It ranks all languages together, or only the one that `language` names.
        """
        only = None
        if language:
            dialect = bounds.dialect(self._workspace, language, None) or DEFAULT_LANGUAGE
            only = languages.facts(self._workspace.languages, dialect)
        standing: Standing = await self._call("ranking", problem)
        rows = [row for row in standing["rows"] if entry in ("", row["name"], replies.entry(row))]
        rows = [row for row in rows if not only or row["language"]["name"] == only["name"]]
        if entry and not rows:
            raise InputError(f"{problem} has no entry {entry!r}; without `entry`, all are listed")
        lines = [] if entry else [*replies.ranking(standing, rows, only)]
        if rows and (entry or rows[0]["ranks"]):
            fails = "" if rows[0]["ranks"] else f", which fails ({rows[0]['verdict']})"
            text = rows[0]["text"]
            lines += [f"{replies.entry(rows[0])}{fails}:", sources.shown(text)]
            if rows[0]["language"]["native"] and not (sources.is_plain(text) and text.isascii()):
                with contextlib.suppress(InputError):  # it is not packed
                    unpacked = await self._call("unpack", problem, text=text)
                    lines += ["It unpacks to:", sources.shown(unpacked["text"].rstrip("\n"))]
        return replies.joined(lines)

    async def submit(
        self,
        problem: ProblemName,
        source: Source,
        name: Annotated[str, Field(min_length=1, max_length=60)] = "best",
        technique: Annotated[str, Field(max_length=200, description="Its idea, in brief.")] = "",
        python: Python = None,
        language: Language = None,
    ) -> str:
        """Give a source the deep check (up to 30 s), and if it passes, store it as entry ai-NAME.

        An entry is never replaced by a longer source; give another approach another name. Where a
        problem has only cases and no reference, the first entry becomes its reference, so submit
        a plain, surely right source first.
        """
        bounds.require_inside(self._workspace)  # the leaderboard is made from every problem
        dialect = bounds.dialect(self._workspace, language, python)
        entry = {"name": bounds.own_name(name, dialect), "technique": technique, "dialect": dialect}
        draft = sources.taken(source)
        receipt: Submitted = await self._call("submit", problem, **entry, **draft)
        stored, fits = receipt["outcome"] != "refused", receipt["verdict"] == "pass"
        published = await self._published() if stored else ""
        said = clip(receipt["said"], 600) if stored or fits else "Not stored."
        if fits and not receipt["deep"]:
            _notes.get().append("the deep check ran out of time, so fewer inputs were tried")
        verdict = replies.verdict(receipt, await self._standing(problem))
        return replies.joined([said, verdict, published])

    async def _published(self) -> str:
        """Write the leaderboard, and say if that fails or is slow."""

        if self._publishing:
            self._publishing.cancel()  # this one does all that it would have done
        self._publishing = task = in_background(self._pool.publish())
        await asyncio.wait([task], timeout=_PUBLISHING)
        if task.done() and not task.cancelled():
            return clip(task.result(), 450)
        return "leaderboard.md is still being written."
