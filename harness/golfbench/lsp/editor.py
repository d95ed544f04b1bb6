"""The editor, as the server sees it: what it can do, and how to tell its user something."""

import asyncio
import contextlib
import uuid
from collections.abc import AsyncIterator, Callable

from lsprotocol import types
from pygls.lsp.server import LanguageServer
from pygls.workspace import PositionCodec

from golfbench import __version__
from golfbench.live.messages import Event


class Editor(LanguageServer):
    def __init__(self) -> None:
        # Whole texts, because editors disagree on whether a lone carriage return ends a line.
        super().__init__("golf", __version__, types.TextDocumentSyncKind.Full)
        self._noted = set[str]()

    @property
    def units(self) -> PositionCodec:
        return self.workspace.position_codec

    @property
    def checks_versions(self) -> bool:
        """Can it refuse an edit that was made for an older text?"""
        can = self.client_capabilities.workspace
        return bool(can and can.workspace_edit and can.workspace_edit.document_changes)

    def show(self, text: str, kind: types.MessageType = types.MessageType.Info) -> None:
        self.window_show_message(types.ShowMessageParams(kind, text))

    def hear(self, event: Event) -> None:
        """Show each of the judge's notes, but not again at each key."""
        if event["event"] == "note" and event["text"] not in self._noted:
            self._noted.add(event["text"])
            self.show(event["text"], types.MessageType.Warning)

    @contextlib.asynccontextmanager
    async def working(
        self, title: str, on_cancel: Callable[[], None] | None = None
    ) -> AsyncIterator[Callable[[str], None]]:
        """Yields a function that reports how the work is going."""
        if not ((can := self.client_capabilities.window) and can.work_done_progress):
            yield lambda text: None
            return
        bars, token = self.work_done_progress, uuid.uuid4().hex
        await asyncio.shield(bars.create_async(token))  # or pygls would not expect the answer
        bars.begin(token, types.WorkDoneProgressBegin(title=title, cancellable=bool(on_cancel)))
        if on_cancel:
            bars.tokens[token].add_done_callback(lambda _: on_cancel())
        try:
            yield lambda text: bars.report(token, types.WorkDoneProgressReport(message=text))
        finally:
            bars.end(token, types.WorkDoneProgressEnd())
