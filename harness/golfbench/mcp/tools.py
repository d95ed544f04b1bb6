"""The tools. Their docstrings and their arguments' descriptions are for the assistant."""

import asyncio
import contextlib
import time
from typing import Annotated, Any, Literal

from mcp.server.mcpserver import Context
from pydantic import Field

from golfbench.base.dialects import DEFAULT_LANGUAGE, version_of
from golfbench.base.errors import GolfError, InputError
from golfbench.base.text import clip, count
from golfbench.live import encoding, languages
from golfbench.live.client import OnEvent, TaskPool, in_background
from golfbench.live.faults import explained
from golfbench.live.folders import MAX_SOURCE, Workspace
from golfbench.live.messages import CaseList, Event, Judged, Rules, Standing, Submitted, ToolReply
from golfbench.mcp import bounds, replies, sources
from golfbench.mcp.standings import Standings

_PAGE = 50  # problems
_MOST_CALLS, _MOST_SEARCHES = 8, 2  # at once, each with a process; others wait
_LONGEST_SHORTENED = sources.LONGEST // 2  # packing for characters may double the bytes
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


def _keeping(notes: list[str]) -> OnEvent:
    def hear(event: Event) -> None:
        if event["event"] == "note":
            notes.append(event["text"])

    return hear


class Tools:
    def __init__(self, workspace: Workspace, pool: TaskPool) -> None:
        self._workspace, self._pool, self._standings = workspace, pool, Standings(workspace, pool)
        self._calls = asyncio.Semaphore(_MOST_CALLS)
        self._searches = asyncio.Semaphore(_MOST_SEARCHES)
        self._publishing: asyncio.Task[str] | None = None

    async def _call(self, task: str, problem: str, notes: list[str], /, **arguments: Any) -> Any:
        async with self._calls:
            bounds.require_inside(self._workspace, problem)
            return await self._pool.call(task, problem, _keeping(notes), **arguments)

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
        notes: list[str] = []
        page: CaseList = await self._call("list_cases", problem, notes, start=start - 1)
        if start > max(1, page["total"]):
            raise InputError(f"start: {problem} lists only {count(page['total'], 'case')}")
        if start > 1:
            return replies.joined(replies.cases(page, start))
        question = await self._call("question", problem, notes)
        rules: Rules = await self._call("rules", problem, notes)
        lines = [*replies.question(question, rules), replies.best(await self._standing(problem))]
        lines += replies.cases(page, start)
        if rules["reference_text"]:
            language = rules["reference_language"]
            where = "" if language["native"] else f", in {language['title']}"
            lines += [f"The reference{where}:", sources.readable(rules["reference_text"])]
        return replies.joined([*lines, replies.notes(notes)])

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
        draft, notes = sources.taken(source), list[str]()
        judged: Judged = await self._call("check", problem, notes, dialect=dialect, **draft)
        verdict = replies.verdict(judged, await self._standing(problem))
        return judged, replies.joined([verdict, replies.notes(notes)])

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
        notes: list[str] = []
        ran = await self._call("run", problem, notes, **given, **sources.taken(source))
        return replies.joined([replies.ran(ran), replies.notes(notes)])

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
        only `submit` stores it.
        """
        dialect = bounds.dialect(self._workspace, language, python)
        if dialect and not version_of(dialect):
            raise InputError(languages.PYTHON_ONLY)
        text = sources.taken(source)["text"]
        if len(encoding.to_bytes(text)) > _LONGEST_SHORTENED:
            raise InputError(f"source: over {_LONGEST_SHORTENED:,} bytes; use `golf shorten`")
        before, verdict = await self._checked(problem, source, dialect)
        if before["verdict"] != "pass":
            return f"{verdict}\nNothing was shortened, since the source must be right first."
        options, notes = {"text": text, "dialect": before["dialect"], "pack": pack}, list[str]()
        async with self._searches:
            found = await self._search(context, problem, seconds, notes, options)
        if steps := found["steps"]:
            shorter = steps[-1]["after"]  # it is judged again as the assistant will send it
            after, said = await self._checked(problem, sources.written(shorter), before["dialect"])
            if after["verdict"] == "pass":
                lines = [said, found["summary"][0], sources.shown(shorter), replies.notes(notes)]
                return replies.joined(lines)
        verdict = await self.check(problem, source, python)  # the search may have refuted it
        return replies.joined([verdict, "Nothing shorter was found.", replies.notes(notes)])

    async def _search(
        self,
        context: Context[None, Any],
        problem: str,
        budget: float,
        notes: list[str],
        options: dict[str, Any],
    ) -> ToolReply:
        status, start = "Searching", time.monotonic()

        def hear(event: Event) -> None:
            nonlocal status
            _keeping(notes)(event)
            if event["event"] == "step":
                unit, text = event["step"]["unit"], event["step"]["after"]
                status = f"{encoding.counts(text)[unit]:,} {unit} so far"

        worker = self._pool.new(background=True)
        search = in_background(worker.call("shorten", problem, hear, budget=budget, **options))
        try:
            while not search.done():
                spent = time.monotonic() - start
                await context.report_progress(spent, max(spent, budget), status)
                await asyncio.wait([search], timeout=1)
            reply: ToolReply = search.result()
            return reply
        finally:
            search.cancel()
            self._pool.end(worker)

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
        notes: list[str] = []
        standing: Standing = await self._call("ranking", problem, notes)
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
                    unpacked = await self._call("unpack", problem, notes, text=text)
                    lines += ["It unpacks to:", sources.shown(unpacked["text"].rstrip("\n"))]
        return replies.joined([*lines, replies.notes(notes)])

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
        draft, notes = sources.taken(source), list[str]()
        receipt: Submitted = await self._call("submit", problem, notes, **entry, **draft)
        stored, fits = receipt["outcome"] != "refused", receipt["verdict"] == "pass"
        published = await self._published() if stored else ""
        said = clip(receipt["said"], 600) if stored or fits else "Not stored."
        if fits and not receipt["deep"]:
            notes.append("the deep check ran out of time, so fewer inputs were tried")
        verdict = replies.verdict(receipt, await self._standing(problem))
        return replies.joined([said, verdict, published, replies.notes(notes)])

    async def _published(self) -> str:
        """Write the leaderboard, and say if that fails or is slow."""

        async def publish() -> str:
            try:
                await self._pool.call("publish", "", None)
            except (GolfError, OSError) as error:
                return f"leaderboard.md is not updated: {clip(explained(error), 400)}"
            return ""

        if self._publishing:
            self._publishing.cancel()  # this one does all that it would have done
        self._publishing = task = in_background(publish())
        await asyncio.wait([task], timeout=_PUBLISHING)
        if task.done() and not task.cancelled():
            return task.result()
        return "leaderboard.md is still being written."
