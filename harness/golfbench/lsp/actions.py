"""The code actions on a buffer, and the commands behind them."""

import asyncio
import contextlib

from lsprotocol import types

from golfbench.base.dialects import is_other_language
from golfbench.base.errors import GolfError
from golfbench.live.client import in_background
from golfbench.live.faults import explained
from golfbench.live.languages import PYTHON_ONLY
from golfbench.live.messages import Step, Submitted
from golfbench.lsp import wording
from golfbench.lsp.buffers import Buffer
from golfbench.lsp.searches import BRIEF, Search
from golfbench.lsp.text import as_held, whole

Menu = list[types.CodeAction | types.Command]

SHORTEN, SUBMIT = "golf.shorten", "golf.submit"
_KIND = types.CodeActionKind.RefactorRewrite
_MOST_OFFERED = 5
_MENU_WAIT = 2  # seconds
_FOLLOW_UP = 10  # seconds of search after the brief one
_COMMAND_WAIT = 5  # seconds; some editors freeze until a command has answered


async def offered(buffer: Buffer, context: types.CodeActionContext, budget: float) -> Menu:
    """A request that the user made starts a search, unless this text has had one."""
    if context.only and not any(f"{_KIND.value}.".startswith(f"{kind}.") for kind in context.only):
        return []
    if context.trigger_kind != types.CodeActionTriggerKind.Automatic:
        with contextlib.suppress(TimeoutError):
            async with asyncio.timeout(_MENU_WAIT):
                await _judged(buffer)
                passed = buffer.passed
                if passed and passed["language"]["native"] and not buffer.current_searches():
                    brief = buffer.search(passed, BRIEF, quiet=True)
                    in_background(_follow_up(buffer, brief, min(budget, _FOLLOW_UP)))
                    await asyncio.wait([brief.task])
    if not (passed := buffer.passed):
        return []
    actions: Menu = [
        types.CodeAction(wording.offer(step, passed), _KIND, edit=_edit(buffer, step))
        for step in buffer.steps()[:_MOST_OFFERED]
    ]
    size = wording.amount(wording.length(passed), passed["unit"])
    titles = {
        SHORTEN: f"Look for shorter code for {budget:g} s",
        SUBMIT: f"Submit {size} as {buffer.place['problem']}/{buffer.place['name']}",
    }
    if not passed["language"]["native"]:
        del titles[SHORTEN]
    for name, title in () if context.only else titles.items():
        actions.append(types.Command(title, name, arguments=[buffer.uri]))
    return actions


async def _follow_up(buffer: Buffer, brief: Search, budget: float) -> None:
    """One long search would not do: it has no step judged in its first second."""
    await asyncio.wait([brief.task])
    await _judged(buffer)
    if buffer.passed and not brief.stopped:
        buffer.search(buffer.passed, budget, quiet=True)


async def _judged(buffer: Buffer) -> None:
    with contextlib.suppress(TimeoutError):
        async with asyncio.timeout(_COMMAND_WAIT):
            while not buffer.judging.done():  # each edit replaces the task
                await asyncio.wait([buffer.judging])


def _edit(buffer: Buffer, step: Step) -> types.WorkspaceEdit:
    """Where it can, it names the version, so that the editor refuses it after another edit."""
    new = as_held(step["after"], buffer.text) or buffer.text
    edit = types.TextEdit(whole(buffer.text, buffer.editor.units), new)
    if not buffer.editor.checks_versions:
        return types.WorkspaceEdit(changes={buffer.uri: [edit]})
    document = types.OptionalVersionedTextDocumentIdentifier(buffer.uri, buffer.version)
    return types.WorkspaceEdit(document_changes=[types.TextDocumentEdit(document, [edit])])


async def shorten(buffer: Buffer, budget: float) -> None:
    """It answers once the search has begun."""
    if await _is_golf(buffer):
        if is_other_language(buffer.place["dialect"]):
            buffer.editor.show(PYTHON_ONLY, types.MessageType.Error)
        elif buffer.passed:
            buffer.search(buffer.passed, budget, quiet=False)
        else:
            text = "The code must pass before it can be shortened."
            buffer.editor.show(text, types.MessageType.Error)


async def submit(buffer: Buffer) -> None:
    """A slow one goes on after the answer."""
    text = buffer.text
    if buffer.place["problem"] or await _is_golf(buffer):
        await asyncio.wait([in_background(_submit(buffer, text))], timeout=_COMMAND_WAIT)


async def _is_golf(buffer: Buffer) -> bool:
    await _judged(buffer)
    if not buffer.place["problem"]:
        text = buffer.place["hint"] or "This file is no entry or draft."
        buffer.editor.show(text, types.MessageType.Error)
    return bool(buffer.place["problem"])


async def _submit(buffer: Buffer, text: str) -> None:
    editor, pool, place = buffer.editor, buffer.home.pool, buffer.place
    entry = {"text": text, "name": place["name"], "dialect": place["dialect"], "tidy": True}
    try:
        async with editor.working("Submitting"):
            reply: Submitted = await pool.call("submit", place["problem"], editor.hear, **entry)
            if reply["outcome"] == "refused":
                return editor.show(wording.receipt(reply), types.MessageType.Error)
            editor.show(wording.receipt(reply))
            if fault := await pool.publish(editor.hear):
                editor.show(fault, types.MessageType.Error)
    except (GolfError, OSError) as error:
        editor.show(f"Not stored: {explained(error)}", types.MessageType.Error)
    return None
