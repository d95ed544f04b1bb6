"""Let in only this user's browser. It checks every request and socket.

The token is in the path, not in a cookie, since browsers send a cookie to every port of a host.
"""

import secrets
import time
from urllib.parse import parse_qs

from starlette.datastructures import Headers, MutableHeaders
from starlette.responses import PlainTextResponse, RedirectResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

MAX_REQUEST = 16 << 20  # the longest source, twice, with every byte escaped in JSON
_TICKET_SECONDS = 60
_NO_TOKEN = (
    "Open the address that `golf serve` printed. It changes at each start. Your drafts are safe."
)
_SPENT = (
    "This link works once, for a minute. Open the address that `golf serve` printed. If you did not"
    " use the link and others use this machine, restart `golf serve`, with --no-open."
)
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
        self._ticket, self._expiry = "", 0.0

    def issue_ticket(self) -> str:
        """`/?ticket=...` leads to the address with the token, once and soon."""
        self._ticket, self._expiry = secrets.token_urlsafe(24), time.monotonic() + _TICKET_SECONDS
        return self._ticket

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if time.monotonic() > self._expiry:
            self._ticket = ""
        headers = Headers(scope=scope)
        if refusal := self._refusal(scope, headers):
            if scope["type"] == "websocket":
                return await send({"type": "websocket.close"})  # which is a 403
            response = PlainTextResponse(*refusal, headers={"connection": "close"})
            return await response(scope, receive, send)
        if self._has_ticket(scope):
            self._ticket = ""
            onward = RedirectResponse(f"/{self._token}/", 303, {"cache-control": "no-store"})
            return await onward(scope, receive, send)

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
        in_path = scope["path"].removeprefix("/").partition("/")[0]
        has_token = any(_same(each, self._token) for each in (_query(scope, "token"), in_path))
        if not has_token and not self._has_ticket(scope):
            return _SPENT if _query(scope, "ticket") else _NO_TOKEN, 403
        length = headers.get("content-length", "0")
        if not length.isdecimal() or len(length) > 12 or int(length) > MAX_REQUEST:
            return f"A request may have at most {MAX_REQUEST >> 20} MiB.", 413
        return None

    def _has_ticket(self, scope: Scope) -> bool:
        return scope["type"] == "http" and _same(_query(scope, "ticket"), self._ticket)


def _query(scope: Scope, name: str) -> str:
    query: str = scope["query_string"].decode("latin-1")
    return parse_qs(query).get(name, [""])[0]


def _same(text: str, secret: str) -> bool:
    return bool(secret) and secrets.compare_digest(text.encode(errors="replace"), secret.encode())
