"""Speak the protocol on standard input and output, and pass each message to its buffer."""

import asyncio
import contextlib
import functools
import os
import threading
from pathlib import Path
from typing import Any

from lsprotocol import types
from pygls.exceptions import JsonRpcInvalidParams
from pygls.io_ import StdoutWriter, run_async
from pygls.uris import to_fs_path

from golfbench.live import languages
from golfbench.live.client import become_server
from golfbench.live.folders import litter
from golfbench.lsp import actions
from golfbench.lsp.buffers import Buffer
from golfbench.lsp.editor import Editor
from golfbench.lsp.homes import Home
from golfbench.lsp.text import changed

_LONGEST_BUDGET = 7 * 24 * 3600
_LIBRARIES = "site-packages", "node_modules"


class OpenFiles:
    """The editor's buffers that may be golf, and their workspaces."""

    def __init__(self, folder: Path, budget: float) -> None:
        self.editor, self._stop = Editor(), asyncio.Event()
        self._homes: dict[Path, Home] = {}
        self._running: list[asyncio.Task[None]] = []  # one for each home
        self._folder, self._budget = folder, budget
        self._buffers: dict[str, Buffer] = {}
        feature, command = self.editor.feature, self.editor.command
        # pygls marks each handler with attributes, which a bound method cannot take.
        feature(types.TEXT_DOCUMENT_DID_OPEN)(functools.partial(self._open))
        feature(types.TEXT_DOCUMENT_DID_CHANGE)(functools.partial(self._change))
        feature(types.TEXT_DOCUMENT_DID_SAVE)(functools.partial(self._save))
        feature(types.TEXT_DOCUMENT_DID_CLOSE)(functools.partial(self._close))
        feature(types.TEXT_DOCUMENT_CODE_ACTION)(functools.partial(self._actions))
        feature(types.SHUTDOWN)(functools.partial(self.close))
        command(actions.SHORTEN)(functools.partial(self._shorten))
        command(actions.SUBMIT)(functools.partial(self._submit))

    def _roots(self) -> list[Path]:
        workspace = self.editor.workspace
        uris = [workspace.root_uri, *(each.uri for each in workspace.folders.values())]
        roots = [Path(path) for uri in uris if uri and (path := to_fs_path(uri))]
        named = [] if self._folder == Path() else [self._folder]
        return [each.resolve() for each in named + roots]

    def _locate(self, item: types.TextDocumentItem) -> tuple[Path, Path] | None:
        """A source file's workspace, and its path from there.

        Judging runs a problem.py, so a workspace must be one that the user has opened, if the
        editor or `golf -C` names any folder at all.
        """
        roots = self._roots()
        if is_untitled := item.uri.startswith("untitled:"):
            file = (roots[0] if roots else Path.cwd()) / "draft.py"
        elif not (file := Path(to_fs_path(item.uri) or "")).is_absolute():
            return None
        folder = next((each for each in file.parents if (each / "solutions").is_dir()), None)
        if not folder:
            return None
        known = languages.readable(folder)
        if is_untitled and (language := known.spelt(item.language_id)):
            file = file.with_suffix(language.suffix)
        if not known.with_suffix(file.suffix):
            return None
        root, path = folder.resolve(), file.relative_to(folder)
        is_open = any(root.is_relative_to(each) or each.is_relative_to(root) for each in roots)
        is_foreign = any(litter(part) or part in _LIBRARIES for part in path.parts)
        return (root, path) if (is_open or not roots) and not is_foreign else None

    def _home(self, root: Path) -> Home:
        if root not in self._homes:
            home = self._homes[root] = Home(self.editor, root)
            work = home.run(functools.partial(self._refresh, home), self._stop)
            self._running.append(asyncio.create_task(work))
        return self._homes[root]

    async def close(self, _: None = None) -> None:
        """End every process. Some editors kill the server as soon as `shutdown` has answered."""
        self._stop.set()
        await asyncio.gather(*self._running)

    def _refresh(self, home: Home, problems: set[str]) -> None:
        """A file that has no problem may have one now."""
        home.forget(problems)
        for buffer in self._buffers.values():
            if buffer.home is home and buffer.place["problem"] in {*problems, ""}:
                buffer.judge_again()

    def _open(self, params: types.DidOpenTextDocumentParams) -> None:
        item = params.text_document
        if old := self._buffers.pop(item.uri, None):
            old.close()
        if found := self._locate(item):
            self._buffers[item.uri] = Buffer(self.editor, item, self._home(found[0]), found[1])

    def _change(self, params: types.DidChangeTextDocumentParams) -> None:
        if buffer := self._buffers.get(params.text_document.uri):
            text = buffer.text
            for change in params.content_changes:
                text = changed(text, self.editor.units, change)
            buffer.edit(text, params.text_document.version)

    def _save(self, params: types.DidSaveTextDocumentParams) -> None:
        """A problem may read files outside solutions/, where no change is watched for."""
        saved = self._buffers.get(params.text_document.uri)
        if not saved or not saved.place["problem"]:
            for buffer in self._buffers.values():
                self._refresh(buffer.home, {buffer.place["problem"]})

    def _close(self, params: types.DidCloseTextDocumentParams) -> None:
        if buffer := self._buffers.pop(params.text_document.uri, None):
            buffer.close()

    async def _actions(self, params: types.CodeActionParams) -> actions.Menu:
        buffer = self._buffers.get(params.text_document.uri)
        return await actions.offered(buffer, params.context, self._budget) if buffer else []

    def _named(self, arguments: tuple[Any, ...]) -> Buffer:
        """The buffer that a command's first argument names, or else the only one that is golf."""
        golf = [uri for uri, each in self._buffers.items() if each.place["problem"]]
        uri = arguments[0] if arguments else golf[0] if len(golf) == 1 else None
        if not isinstance(uri, str) or uri not in self._buffers:
            raise JsonRpcInvalidParams("give the URI of an open source file in a workspace")
        return self._buffers[uri]

    async def _shorten(self, *arguments: Any) -> None:
        budget = arguments[1] if len(arguments) > 1 else self._budget
        if type(budget) not in (int, float) or not 0 < budget <= _LONGEST_BUDGET:
            raise JsonRpcInvalidParams("the budget must be a number of seconds, up to a week")
        await actions.shorten(self._named(arguments), budget)

    async def _submit(self, *arguments: Any) -> None:
        await actions.submit(self._named(arguments))


def _standard_input() -> asyncio.StreamReader:
    """It may be a file, which asyncio cannot read. pygls's own thread would outlast a signal."""
    reader, loop = asyncio.StreamReader(), asyncio.get_running_loop()

    def read() -> None:
        with contextlib.suppress(RuntimeError):  # the loop has ended
            with contextlib.suppress(OSError):
                while data := os.read(0, 1 << 16):
                    loop.call_soon_threadsafe(reader.feed_data, data)
            loop.call_soon_threadsafe(reader.feed_eof)

    threading.Thread(target=read, daemon=True).start()
    return reader


class _Output(StdoutWriter):
    """Standard output, kept for the protocol. Whatever else is printed goes to standard error."""

    def __init__(self) -> None:
        super().__init__(os.fdopen(os.dup(1), "wb"))
        os.dup2(2, 1)

    def write(self, data: bytes) -> None:
        with contextlib.suppress(BrokenPipeError, ValueError):  # the editor has gone
            super().write(data)


def run(folder: Path, budget: float) -> int:
    """Returns the exit status. `folder` is that of `golf -C`."""
    return asyncio.run(_serve(folder, budget))


async def _serve(folder: Path, budget: float) -> int:
    files, reader = OpenFiles(folder, budget), _standard_input()
    protocol = files.editor.protocol
    protocol.set_writer(_Output())
    become_server(reader.feed_eof)
    try:
        with contextlib.suppress(asyncio.IncompleteReadError):
            await run_async(threading.Event(), reader, protocol)
    except SystemExit as exit:  # from pygls, at the message `exit`
        return int(exit.code or 0)
    finally:
        await files.close()
    return 0
