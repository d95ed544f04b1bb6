"""Let in only this user's browser. It stands before every route and socket.

The token is in the path, not in a cookie, since browsers send a cookie to every port of a host.
"""

import secrets
from urllib.parse import parse_qs

from starlette.datastructures import Headers, MutableHeaders
from starlette.responses import PlainTextResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

MAX_REQUEST = 16 << 20  # the longest source, twice, with every byte escaped in JSON
_POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self' 'unsafe-inline'; img-src data:; "
    "connect-src 'self' ws://{host}; base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
)


class Guard:
    """The application behind it sees paths without the token."""

    def __init__(self, app: ASGIApp, token: str, port: int) -> None:
        self._app, self._token = app, token
        ends = [f":{port}", *[""] * (port == 80)]
        self._hosts = {name + end for name in ("127.0.0.1", "localhost") for end in ends}

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "lifespan":
            return await self._app(scope, receive, send)
        headers = Headers(scope=scope)
        if refusal := self._refusal(scope, headers):
            if scope["type"] == "websocket":
                return await send({"type": "websocket.close"})  # which is a 403
            response = PlainTextResponse(*refusal, headers={"connection": "close"})
            return await response(scope, receive, send)

        async def send_with_policy(message: Message) -> None:
            if message["type"] == "http.response.start":
                added = MutableHeaders(scope=message)
                added["content-security-policy"] = _POLICY.format(host=headers["host"])
                added["referrer-policy"] = "no-referrer"
                added["x-content-type-options"] = "nosniff"
                added["cross-origin-resource-policy"] = "same-origin"
            await send(message)

        path = scope["path"].removeprefix(f"/{self._token}") or "/"
        return await self._app({**scope, "path": path}, receive, send_with_policy)

    def _refusal(self, scope: Scope, headers: Headers) -> tuple[str, int] | None:
        hosts = headers.getlist("host")
        if len(hosts) != 1 or hosts[0] not in self._hosts:
            return "The workbench answers only to 127.0.0.1 and localhost, on its own port.", 403
        if any(origin != f"http://{hosts[0]}" for origin in headers.getlist("origin")):
            return "The workbench answers only its own pages.", 403
        in_query = parse_qs(scope["query_string"].decode("latin-1")).get("token", [""])[0]
        in_path = scope["path"].removeprefix("/").partition("/")[0]
        if not any(map(self._is_token, (in_query, in_path))):
            return "Open the address that `golf serve` printed. It changes at each start.", 403
        length = headers.get("content-length", "0")
        if not length.isdecimal() or len(length) > 12 or int(length) > MAX_REQUEST:
            return f"A request may have at most {MAX_REQUEST >> 20} MiB.", 413
        return None

    def _is_token(self, text: str) -> bool:
        return secrets.compare_digest(text.encode(errors="replace"), self._token.encode())
