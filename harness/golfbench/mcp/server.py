"""Serve the tools on standard input and output, until the client leaves."""

import asyncio
import inspect
import os
from pathlib import Path
from typing import Any

from mcp.server.mcpserver import Context, MCPServer
from mcp.server.mcpserver.exceptions import ToolError
from mcp.types import CallToolResult, InputRequiredResult, TextContent, ToolAnnotations
from pydantic import ValidationError

from golfbench import __version__
from golfbench.base.errors import InputError
from golfbench.base.text import clip
from golfbench.live.client import TaskPool, become_server, in_background
from golfbench.live.faults import explained
from golfbench.live.folders import Workspace
from golfbench.mcp import bounds
from golfbench.mcp.tools import Tools, with_notes

_INSTRUCTIONS = """\
golfbench judges code golf on real interpreters. A source is Python, unless `language` names \
another of those that `read_problem` lists. Read a problem, write a source, and \
`check` every change: trust only the judge for a verdict or a length. Then `shorten` it if it is \
Python, and \
`submit` the best. Unless a problem's rules say otherwise, a source is a function (a bare \
lambda will do) that returns or prints its answer, or a program that reads stdin or argv, and \
its score is its bytes. A final newline is not counted. A source that is not plain text is \
written `base64:...`, and every tool takes it in that form. Only the user can add or change a \
problem, with `golf new` and `golf edit`, or add a language."""
_LONGEST_ERROR = 1000  # characters


class _Server(MCPServer[None]):
    async def call_tool(
        self, name: str, arguments: dict[str, Any], context: Context[None, Any] | None = None
    ) -> CallToolResult | InputRequiredResult:
        """Any fault is one short message. The SDK would ignore a misspelt argument."""
        known = {tool.name: tool.input_schema["properties"] for tool in await self.list_tools()}
        try:
            if name in known and (unknown := arguments.keys() - known[name]):
                takes = ", ".join(known[name])
                raise InputError(f"{name} has no argument {min(unknown)!r}; it takes {takes}")
            return await super().call_tool(name, arguments, context)
        except (InputError, ToolError) as error:
            text = clip(_cause(error), _LONGEST_ERROR)
            return CallToolResult(content=[TextContent(type="text", text=text)], is_error=True)


def _cause(error: Exception) -> str:
    if isinstance(cause := error.__cause__, ValidationError):
        return "; ".join(f"{each['loc'][0]}: {each['msg']}" for each in cause.errors())
    return explained(cause if isinstance(cause, Exception) else InputError(error))


def _server(tools: Tools) -> _Server:
    server = _Server(
        "golfbench",
        instructions=_INSTRUCTIONS,
        version=__version__,
        log_level=None,
        subscriptions=False,
    )
    reads = ToolAnnotations(read_only_hint=True, open_world_hint=False)
    adds = ToolAnnotations(
        read_only_hint=False, destructive_hint=False, idempotent_hint=True, open_world_hint=False
    )
    readers = tools.list_problems, tools.read_problem, tools.check, tools.run, tools.shorten
    for tool in (*readers, tools.ranking, tools.submit):
        server.add_tool(
            with_notes(tool),
            description=" ".join((inspect.getdoc(tool) or "").split()),
            annotations=adds if tool == tools.submit else reads,
            structured_output=False,  # clients would give the assistant each reply twice
        )
    return server


def run(folder: Path) -> None:
    workspace = Workspace.containing(folder)
    bounds.require_confinement()
    asyncio.run(_serve(workspace))


async def _serve(workspace: Workspace) -> None:
    become_server((signalled := asyncio.Event()).set)
    async with TaskPool(workspace.root).running() as pool:
        serving = in_background(_speak(_server(Tools(workspace, pool))))
        ends = serving, in_background(signalled.wait())
        await asyncio.wait(ends, return_when=asyncio.FIRST_COMPLETED)
    if signalled.is_set():
        os._exit(0)  # the SDK's thread is waiting for input, and Python would wait for it
    serving.result()


async def _speak(server: _Server) -> None:
    try:
        await server.run_stdio_async()
    except* BrokenPipeError:
        pass  # the client has left
