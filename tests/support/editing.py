"""A real `golf lsp`, behind pytest-lsp's client, and its buffers as an editor keeps them."""

import asyncio
import itertools
import re

from lsprotocol import types
from pygls.protocol import default_converter
from pytest_lsp import LanguageClient
from pytest_lsp.client import DEFAULT_CLIENT_FEATURES, register_lsp_features

from support.helpers import DOUBLE, GOLF

PATIENCE = 60  # seconds
_NUMBERS = itertools.count(1)


async def until(condition):
    async with asyncio.timeout(PATIENCE):
        while not (result := condition()):
            await asyncio.sleep(0.01)
    return result


class Client(LanguageClient):
    """It keeps all the diagnostics that were ever published."""

    @classmethod
    async def started(cls, shop, words=("lsp",), capabilities=None, **place):
        client = cls(converter_factory=default_converter)
        client.shop, client.published = shop, []

        def keep(params):
            client.published.append(params)

        own = {types.TEXT_DOCUMENT_PUBLISH_DIAGNOSTICS: keep}
        register_lsp_features(client, DEFAULT_CLIENT_FEATURES | own)
        await client.start_io(*GOLF, *words, cwd=shop.root.parent)
        capabilities = capabilities or types.ClientCapabilities()
        await client.initialize_session(types.InitializeParams(capabilities, **place))
        return client

    @property
    def process(self):
        return self._server

    def problem(self, arguments=DOUBLE):
        """The name of a new problem, which no other test uses."""
        self.shop.problem(arguments, name := f"p{next(_NUMBERS)}")
        return name

    def open(self, path, text):
        return Buffer(self, (self.shop.root / path).as_uri(), text)

    def entry(self, text, problem=None):
        """A buffer that has no file yet, nor even a folder."""
        problem = problem or self.problem()
        buffer = self.open(f"solutions/{problem}/python3/mine.py", text)
        buffer.problem = problem
        return buffer

    async def says(self, words):
        return (await until(lambda: [each for each in self.messages if words in each.message]))[-1]


class Buffer:
    def __init__(self, client, uri, text):
        self.client, self.uri, self.text, self.version = client, uri, text, 1
        item = types.TextDocumentItem(uri, "python", self.version, text)
        client.text_document_did_open(types.DidOpenTextDocumentParams(item))

    def change(self, *changes):
        self.version += 1
        document = types.VersionedTextDocumentIdentifier(self.version, self.uri)
        self.client.text_document_did_change(types.DidChangeTextDocumentParams(document, changes))

    def type(self, text):
        self.text = text
        self.change(types.TextDocumentContentChangeWholeDocument(text))

    def close(self):
        document = types.TextDocumentIdentifier(self.uri)
        self.client.text_document_did_close(types.DidCloseTextDocumentParams(document))

    @property
    def published(self):
        return [each for each in self.client.published if each.uri == self.uri]

    def _latest(self):
        return [each for each in self.published[-1:] if each.version == self.version]

    async def shows(self, pattern):
        """Wait until this version's diagnostic matches."""

        def matching():
            shown = (one for each in self._latest() for one in each.diagnostics)
            return next((each for each in shown if re.match(pattern, each.message, re.S)), None)

        try:
            return await until(matching)
        except TimeoutError:
            raise AssertionError(self.published[-3:]) from None

    async def is_clear(self):
        await until(lambda: [each for each in self._latest() if not each.diagnostics])

    async def actions(self, **context):
        start = types.Position(0, 0)
        document, where = types.TextDocumentIdentifier(self.uri), types.Range(start, start)
        params = types.CodeActionParams(document, where, types.CodeActionContext([], **context))
        return list(await self.client.text_document_code_action_async(params))

    async def edits(self, **context):
        return [each for each in await self.actions(**context) if hasattr(each, "edit")]

    async def command(self, name, *more):
        params = types.ExecuteCommandParams(name, [self.uri, *more])
        await self.client.workspace_execute_command_async(params)
