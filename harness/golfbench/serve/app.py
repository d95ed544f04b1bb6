"""The routes. Pages are fetched; everything that runs or writes goes over a page's socket."""

import importlib.util
from pathlib import Path
from typing import Any

from starlette.applications import Starlette
from starlette.requests import Request
from starlette.responses import FileResponse, HTMLResponse, RedirectResponse, Response
from starlette.routing import Mount, Route, WebSocketRoute
from starlette.staticfiles import StaticFiles
from starlette.websockets import WebSocket

from golfbench.base.files import digest
from golfbench.board.pages import SITE
from golfbench.live import languages
from golfbench.live.folders import MAX_SOURCE
from golfbench.serve import views
from golfbench.serve.guard import MAX_REQUEST
from golfbench.serve.tabs import Tab
from golfbench.serve.workbench import Workbench


def _codemirror() -> Path:
    """NiceGUI's build of it. NiceGUI itself is never imported."""
    spec = importlib.util.find_spec("nicegui")
    assert spec
    assert spec.origin
    return Path(spec.origin).parent / "elements/codemirror/dist"


def create(bench: Workbench) -> Starlette:
    settings = {
        "root": bench.root,
        "workspace": digest(str(bench.workspace.root)),
        "maxSource": MAX_SOURCE,
        "maxRequest": MAX_REQUEST,
    }

    def page(template: str, status: int = 200, /, **values: Any) -> Response:
        known = languages.listed(bench.workspace.root)
        its = {**settings, "draft": values.get("key"), "languages": known}
        text = views.page(template, root=bench.root, settings=its, **values)
        body = text.encode(errors="backslashreplace")
        return HTMLResponse(body, status, {"cache-control": "no-store"})

    async def problems(_: Request) -> Response:
        return page("problems.html", folder=bench.workspace.root.name, **bench.overview.shown())

    async def new(_: Request) -> Response:
        return page("new.html")

    async def problem(request: Request) -> Response:
        name = request.path_params["name"]
        bench.follow_renames([name])
        if key := request.query_params.get("draft"):  # from a page that may have an old name
            now = views.in_path(bench.folders.problem(key) or name)
            return RedirectResponse(f"{bench.root}problems/{now}")
        if not bench.has(name):
            return page("missing.html", 404, name=name)
        return page("editor.html", name=name, key=bench.folders.key(name))

    async def shared(request: Request) -> Response:
        return FileResponse(SITE / request.scope["path"].removeprefix("/"))

    async def socket(connection: WebSocket) -> None:
        await bench.attend(Tab(connection))

    routes = [
        Route("/", problems),
        Route("/new", new),
        Route("/problems/{name}", problem),
        Route("/style.css", shared),
        Route("/site.js", shared),
        WebSocketRoute("/socket", socket),
        Mount("/static", StaticFiles(directory=Path(__file__).with_name("static"))),
        Mount("/codemirror", StaticFiles(directory=_codemirror())),
    ]
    made = Starlette(routes=routes)
    made.router.redirect_slashes = False  # a redirect would leave out the token
    return made
