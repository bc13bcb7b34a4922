"""The server: its pages, and how it answers what it refuses."""

import socket
from collections.abc import Awaitable, Callable
from pathlib import Path

import uvicorn
from starlette.applications import Starlette
from starlette.exceptions import HTTPException
from starlette.middleware import Middleware
from starlette.requests import ClientDisconnect, Request
from starlette.responses import JSONResponse, RedirectResponse, Response
from starlette.routing import Route

from wordsworth.errors import IllegalMoveError, InputError, WordsworthError
from wordsworth.parallel.lanes import BusyError
from wordsworth.session.menu import Menu
from wordsworth.session.room import NoSeatError
from wordsworth.session.rooms import ROOM_NAME, NoRoomError, Rooms
from wordsworth.session.wording import as_sentence
from wordsworth.web.addresses import Guard, Site
from wordsworth.web.api import Api

MOST_CONNECTIONS = 800
SECONDS_TO_STOP = 3
STATIC = Path(__file__).with_name("static")
# Not left to the system, whose type for scripts can be one that browsers refuse.
MEDIA_TYPES = {
    ".html": "text/html",
    ".css": "text/css",
    ".js": "text/javascript",
    ".svg": "image/svg+xml",
}
STATUSES: dict[type, int] = {
    InputError: 400,
    NoSeatError: 403,
    NoRoomError: 404,
    IllegalMoveError: 409,
    BusyError: 429,
}
_MISSING_PAGE = (STATIC / "missing.html").read_bytes()
Endpoint = Callable[[Request], Awaitable[Response]]


class Server(uvicorn.Server):
    def __init__(self, menu: Menu, site: Site) -> None:
        self._rooms = Rooms()
        config = uvicorn.Config(
            _make_app(menu, self._rooms, site),
            loop="asyncio",
            ws="none",
            lifespan="off",
            log_level="error",
            proxy_headers=False,
            limit_concurrency=MOST_CONNECTIONS,
            timeout_graceful_shutdown=SECONDS_TO_STOP,
        )
        super().__init__(config)

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        self._rooms.stop()  # or uvicorn would wait for the browsers that are waiting for a move
        await super().shutdown(sockets)
        self._rooms.close()


def _make_app(menu: Menu, rooms: Rooms, site: Site) -> Starlette:
    files = [file for file in STATIC.iterdir() if file.suffix in MEDIA_TYPES]
    routes = [
        *Api(menu, rooms, site).routes(),
        Route("/", _static(STATIC / "index.html")),
        *(Route(f"/{file.name}", _static(file)) for file in files),
        Route("/{path:path}", _stray),
    ]
    expected = (WordsworthError, HTTPException, ClientDisconnect)
    return Starlette(
        routes=routes,
        middleware=[Middleware(Guard, site=site)],
        exception_handlers=dict.fromkeys(expected, _refuse),
    )


def _static(file: Path) -> Endpoint:
    content = file.read_bytes()

    async def send(_: Request) -> Response:
        return Response(content, media_type=MEDIA_TYPES[file.suffix])

    return send


async def _stray(request: Request) -> Response:
    """Links get mangled on their way: they lose the #, or gain a sentence's punctuation."""
    path = request.path_params["path"]
    if path.startswith("api/"):
        raise HTTPException(404, "there is no such route")
    if room := ROOM_NAME.search(path.lower()):
        return RedirectResponse(f"/#{path[room.start() :]}", 303)  # the page tidies it
    if not any(map(str.isalnum, path)):
        return RedirectResponse("/", 303)
    return Response(_MISSING_PAGE, 404, media_type=MEDIA_TYPES[".html"])


async def _refuse(_: Request, error: Exception) -> Response:
    if isinstance(error, HTTPException):
        status, message = error.status_code, error.detail
    elif isinstance(error, WordsworthError):
        status, message = STATUSES.get(type(error), 503), str(error)
    else:
        status, message = 400, "the request was cut short"
    return JSONResponse({"error": as_sentence(message.replace("`", ""))}, status)
