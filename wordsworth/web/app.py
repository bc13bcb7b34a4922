"""The server and its routes. docs/browser.md lists them."""

import asyncio
import io
import json
import logging
import re
import socket
from collections.abc import Awaitable, Callable, Collection
from pathlib import Path
from typing import Any

import segno
import uvicorn
from starlette.applications import Starlette
from starlette.exceptions import HTTPException
from starlette.middleware import Middleware
from starlette.requests import ClientDisconnect, Request
from starlette.responses import JSONResponse, Response
from starlette.routing import Route

from wordsworth.errors import IllegalMoveError, InputError, WordsworthError
from wordsworth.grid import Cell
from wordsworth.parallel.lanes import BusyError
from wordsworth.session.guests import Menu, Order, seating_of, take_seat
from wordsworth.session.rooms import NoRoomError, Room, Rooms
from wordsworth.session.wording import as_sentence
from wordsworth.validation import instance_of, refuse, whole_number
from wordsworth.web import views
from wordsworth.web.addresses import Guard, Site, is_this_computer

MOST_CONNECTIONS = 800
SECONDS_TO_STOP = 3
LONGEST_BODY = 2048
POLL_SECONDS = 20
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
    NoRoomError: 404,
    IllegalMoveError: 409,
    BusyError: 429,
}
Endpoint = Callable[[Request], Awaitable[Response]]
RoomEndpoint = Callable[[Request, Room], Awaitable[Response]]


class Server(uvicorn.Server):
    def __init__(self, menu: Menu, site: Site) -> None:
        # Now and then, asyncio would warn of an "unknown child process" as it ends the workers.
        logging.getLogger("asyncio").setLevel(logging.ERROR)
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
    api = _Api(menu, rooms, site)

    def in_room(method: str, path: str, endpoint: RoomEndpoint) -> Route:
        async def visit(request: Request) -> Response:
            async with rooms.visit(request.path_params["room"]) as room:
                return await endpoint(request, room)

        return Route(f"/api/games/{{room}}{path}", visit, methods=[method])

    files = [file for file in STATIC.iterdir() if file.suffix in MEDIA_TYPES]
    routes = [
        Route("/api/menu", api.show_menu),
        Route("/api/games", api.start, methods=["POST"]),
        in_room("GET", "", api.show),
        in_room("POST", "/seats", api.join),
        in_room("POST", "/moves", api.move),
        in_room("POST", "/undo", api.undo),
        in_room("POST", "/rematch", api.rematch),
        in_room("GET", "/hints", api.hints),
        in_room("GET", "/review", api.review),
        in_room("GET", "/invitation", api.invitation),
        in_room("GET", "/invitation.svg", api.qr_code),
        Route("/", _static(STATIC / "index.html")),
        *(Route(f"/{file.name}", _static(file)) for file in files),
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


async def _refuse(_: Request, error: Exception) -> Response:
    if isinstance(error, HTTPException):
        status, message = error.status_code, error.detail
    elif isinstance(error, WordsworthError):
        status, message = STATUSES.get(type(error), 503), str(error)
    else:
        status, message = 400, "the request was cut short"
    return JSONResponse({"error": as_sentence(message.replace("`", ""))}, status)


class _Api:
    def __init__(self, menu: Menu, rooms: Rooms, site: Site) -> None:
        self._menu, self._rooms, self._site = menu, rooms, site

    async def show_menu(self, request: Request) -> Response:
        asked: dict[str, Any] = {
            name: request.query_params.get(name) for name in ("words", "scoring")
        }
        asked["size"] = _number_in_query(request, "size")
        order = Order(**{name: value for name, value in asked.items() if value is not None})
        return JSONResponse(await asyncio.to_thread(views.menu_view, self._menu, order))

    async def start(self, request: Request) -> Response:
        fields = await _fields_in(request, optional=["name", *Order._fields])
        name = fields.pop("name", "")
        session = await asyncio.to_thread(self._menu.new_session, Order(**fields))
        token = take_seat(session, name)
        room = await self._rooms.create(session)
        return JSONResponse({"room": room.name, "token": token}, 201)

    async def show(self, request: Request, room: Room) -> Response:
        """With `after`, it waits a while for the game to move on from that revision."""
        if (revision := _number_in_query(request, "after")) is not None:
            await room.wait_for_change(revision, POLL_SECONDS)
        return JSONResponse(views.room_view(room, _seat_if_any(request, room)))

    async def join(self, request: Request, room: Room) -> Response:
        fields = await _fields_in(request, optional=["name"])
        token = await room.join(fields.get("name", ""))
        return JSONResponse({"room": room.name, "token": token}, 201)

    async def move(self, request: Request, room: Room) -> Response:
        seat = _seat_in(request, room)
        fields = await _fields_in(request, required=["revision", "letter", "row", "column"])
        letter = instance_of("letter", fields["letter"], str)
        cell = _cell_in(fields, room.session.rules.size)
        await room.move(seat, whole_number("revision", fields["revision"], 0), letter, cell)
        return JSONResponse(views.room_view(room, seat))

    async def undo(self, request: Request, room: Room) -> Response:
        seat = _seat_in(request, room)
        fields = await _fields_in(request, required=["revision"])
        await room.undo(seat, whole_number("revision", fields["revision"], 0))
        return JSONResponse(views.room_view(room, seat))

    async def rematch(self, request: Request, room: Room) -> Response:
        _seat_in(request, room)
        await _fields_in(request)
        return JSONResponse({"room": await room.rematch(self._rooms.create)})

    async def hints(self, request: Request, room: Room) -> Response:
        hints = await room.hints(_seat_in(request, room))
        return JSONResponse({"hints": [hint._asdict() for hint in hints]})

    async def review(self, request: Request, room: Room) -> Response:
        review = await room.review(_seat_in(request, room))
        return JSONResponse(views.review_view(review, room.session.rules))

    async def invitation(self, request: Request, room: Room) -> Response:
        link = self._link(request, room)
        return JSONResponse({"link": link, "reachesFriends": not self._site.bound.is_loopback})

    async def qr_code(self, request: Request, room: Room) -> Response:
        image = io.BytesIO()
        segno.make_qr(self._link(request, room)).save(image, "svg", light="white", omitsize=True)
        return Response(image.getvalue(), media_type=MEDIA_TYPES[".svg"])

    def _link(self, request: Request, room: Room) -> str:
        host = request.headers["host"]
        for_friends = self._site.friends_url if is_this_computer(host) else None
        return f"{for_friends or f'http://{host}/'}#{room.name}"


async def _fields_in(
    request: Request, *, required: Collection[str] = (), optional: Collection[str] = ()
) -> dict[str, Any]:
    # Another site's form can send any type but this one.
    if request.headers.get("content-type", "").partition(";")[0].strip() != "application/json":
        raise HTTPException(415, "a request must be application/json")
    body = b""
    async for chunk in request.stream():
        body += chunk
        if len(body) > LONGEST_BODY:
            raise HTTPException(413, f"a request has at most {LONGEST_BODY} bytes")
    try:
        fields = json.loads(body)
    except (ValueError, RecursionError):
        raise InputError("the request is not JSON") from None
    if not isinstance(fields, dict):
        refuse("the request", "a JSON object", fields)
    if unknown := fields.keys() - {*required, *optional}:
        raise InputError(f"the request has an unknown field, {min(unknown)!r}")
    if missing := set(required) - fields.keys():
        raise InputError(f"the request lacks {min(missing)}")
    return fields


def _number_in_query(request: Request, name: str) -> int | None:
    text = request.query_params.get(name)
    if text is not None and not re.fullmatch("[0-9]{1,9}", text):
        refuse(name, "a whole number", text)
    return None if text is None else int(text)


def _cell_in(fields: dict[str, Any], size: int) -> Cell:
    row, column = (whole_number(name, fields[name], 0, size - 1) for name in ("row", "column"))
    return row, column


def _seat_if_any(request: Request, room: Room) -> int | None:
    token = request.headers.get("authorization", "").removeprefix("Bearer ")
    return seating_of(room.session).seat_of(token)


def _seat_in(request: Request, room: Room) -> int:
    seat = _seat_if_any(request, room)
    if seat is None:
        raise HTTPException(403, "you have no seat in this game")
    return seat
