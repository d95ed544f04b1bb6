"""One page's socket. A page sends {"do": NAME, ...}; with an "id", it is sent a reply."""

import asyncio
import contextlib
import inspect
import json
from collections.abc import Awaitable, Callable, Mapping
from typing import Any

from starlette.websockets import WebSocket, WebSocketDisconnect

from golfbench.api.calls import check_arguments
from golfbench.base.errors import InputError
from golfbench.live.client import in_background
from golfbench.live.faults import explained
from golfbench.live.messages import Data
from golfbench.serve.wording import for_page

Actions = Mapping[str, Callable[..., Awaitable[Data | None] | Data | None]]

_MOST_WAITING = 8  # requests of one page
_MOST_UNSENT = 1000  # messages to a page that has stopped reading


class Tab:
    def __init__(self, socket: WebSocket) -> None:
        self.query = socket.query_params
        self._socket, self._waiting = socket, 0
        self._unsent = asyncio.Queue[str]()
        self._writer: asyncio.Task[None] | None = None

    def send(self, kind: str, data: Mapping[str, Any]) -> None:
        if self._unsent.qsize() < _MOST_UNSENT:
            self._unsent.put_nowait(json.dumps({"kind": kind, **data}))
        elif self._writer:  # the page will reconnect, and is then sent the whole state
            self._writer.cancel()

    async def listen(self, actions: Actions) -> None:
        """Until the page goes. Actions start in the order in which they were sent."""
        await self._socket.accept()
        self._writer = in_background(self._write())
        try:
            while (message := await self._socket.receive())["type"] == "websocket.receive":
                self._act(actions, message.get("text") or "")
        finally:
            self._writer.cancel()

    async def _write(self) -> None:
        with contextlib.suppress(WebSocketDisconnect, RuntimeError, OSError):
            try:
                while True:
                    await self._socket.send_text(await self._unsent.get())
            finally:
                await self._socket.close()

    def _act(self, actions: Actions, text: str) -> None:
        number = None
        try:
            request = _parsed(text)
            number, name = request.pop("id", None), request.pop("do", None)
            if not isinstance(name, str) or name not in actions:
                raise InputError("the request is malformed: there is no such action")
            action = actions[name]
            if inspect.iscoroutinefunction(action) and self._waiting >= _MOST_WAITING:
                raise InputError(f"this page is already waiting for {_MOST_WAITING} requests")
            check_arguments(action, **request)
            outcome = action(**request)
        except Exception as error:
            return self.send("reply", {"id": number, "error": for_page(explained(error))})
        if inspect.isawaitable(outcome):
            self._waiting += 1
            in_background(self._reply(number, outcome))  # a submit outlasts its page
        elif number is not None:
            self.send("reply", {"id": number, **(outcome or {})})
        return None

    async def _reply(self, number: object, outcome: Awaitable[Data | None]) -> None:
        try:
            self.send("reply", {"id": number, **(await outcome or {})})
        except Exception as error:
            self.send("reply", {"id": number, "error": for_page(explained(error))})
        finally:
            self._waiting -= 1


def _parsed(text: str) -> Data:
    with contextlib.suppress(ValueError, RecursionError):
        if isinstance(request := json.loads(text), dict):
            return request
    raise InputError("the request is malformed: it is not a JSON object")
