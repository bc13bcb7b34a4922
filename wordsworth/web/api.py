"""The routes under /api, which the pages use. docs/browser.md lists them."""

import asyncio
import json
import re
import secrets
from collections.abc import Awaitable, Callable, Collection, Coroutine
from functools import partial
from typing import Any

from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import JSONResponse, Response
from starlette.routing import Route

from wordsworth.errors import InputError
from wordsworth.session import lobby
from wordsworth.session.menu import Menu, Order
from wordsworth.session.room import Room, seat_in
from wordsworth.session.rooms import Rooms
from wordsworth.session.state import USUAL_LEVEL, Session
from wordsworth.validation import instance_of, one_of, refuse, whole_number
from wordsworth.web import views
from wordsworth.web.addresses import Site, is_this_computer

LONGEST_BODY = 2048
POLL_SECONDS = 20
# It is given the request's token. Unless it has another answer, that is the game as it now stands.
RoomEndpoint = Callable[[Request, Room, str], Awaitable[Response | None]]


class Api:
    def __init__(self, menu: Menu, rooms: Rooms, site: Site) -> None:
        self._menu, self._rooms, self._site = menu, rooms, site

    def routes(self) -> list[Route]:
        return [
            Route("/api/menu", self._show_menu),
            Route("/api/games", self._start, methods=["POST"]),
            Route("/api/games/{room}/summary", self._summary),
            self._in_room("GET", "", _wait),
            self._in_room("POST", "/seats", _join),
            self._in_room("POST", "/lobby", _arrange),
            self._in_room("POST", "/moves", _move),
            self._in_room("POST", "/undo", _undo),
            self._in_room("POST", "/hand-over", _hand_over),
            self._in_room("POST", "/leave", _plain(Room.leave)),
            self._in_room("POST", "/return", _plain(Room.come_back)),
            self._in_room("POST", "/resign", _plain(Room.resign)),
            self._in_room("POST", "/end", _plain(Room.end)),
            self._in_room("POST", "/rematch", self._rematch),
            self._in_room("GET", "/hints", _hints),
            self._in_room("GET", "/review", _review),
            self._in_room("GET", "/invitation", self._invitation),
            self._in_room("GET", "/own-link", self._own_link),
        ]

    def _in_room(self, method: str, path: str, endpoint: RoomEndpoint) -> Route:
        async def visit(request: Request) -> Response:
            token = _token_in(request)
            async with self._rooms.visit(request.path_params["room"]) as room:
                room.presence.see(token)
                answer = await endpoint(request, room, token)
                return answer or JSONResponse(views.room_view(room, token))

        return Route(f"/api/games/{{room}}{path}", visit, methods=[method])

    async def _show_menu(self, request: Request) -> Response:
        asked: dict[str, Any] = {
            name: request.query_params.get(name) for name in ("words", "scoring")
        }
        asked["size"] = _number_in_query(request, "size")
        order = Order(**{name: value for name, value in asked.items() if value is not None})
        return JSONResponse(await asyncio.to_thread(views.menu_view, self._menu, order))

    async def _start(self, request: Request) -> Response:
        fields = await _fields_in(request, optional=["name", *Order._fields])
        name, token = fields.pop("name", ""), _fresh_token()
        session = await asyncio.to_thread(self._menu.new_session, Order(**fields))
        lobby.join(session, name, token)
        room = await self._rooms.create(session)
        return JSONResponse({"room": room.name, "token": token}, 201)

    async def _summary(self, request: Request) -> Response:
        session, saved_at = await self._rooms.glance(request.path_params["room"])
        seat = seat_in(session, _token_in(request))
        return JSONResponse(views.summary_view(session, seat, saved_at))

    async def _rematch(self, request: Request, room: Room, token: str) -> Response:
        level = (await _fields_in(request, optional=["level"])).get("level")
        return JSONResponse({"room": await self._rooms.rematch(room, token, level)})

    async def _invitation(self, request: Request, room: Room, _: str) -> Response:
        return self._link(request, room.name)

    async def _own_link(self, request: Request, room: Room, token: str) -> Response:
        """The token comes after the #, which a browser sends to no server."""
        seat_in(room.session, token)
        return self._link(request, f"{room.name}/{token}")

    def _link(self, request: Request, fragment: str) -> Response:
        host = request.headers["host"]
        for_friends = self._site.friends_url if is_this_computer(host) else None
        link = f"{for_friends or f'http://{host}/'}#{fragment}"
        reaches_others = bool(for_friends) or not is_this_computer(host)
        return JSONResponse(views.link_view(link, reaches_others=reaches_others))


async def _wait(request: Request, room: Room, token: str) -> None:
    """With `after`, it waits a while for the game to move on from that revision."""
    if (revision := _number_in_query(request, "after")) is not None:
        await _while_connected(request, room.wait_for_change(token, revision, POLL_SECONDS))


async def _join(request: Request, room: Room, token: str) -> Response:
    """A page makes its own token and keeps it first, so a lost reply loses no seat."""
    fields, token = await _fields_in(request, optional=["name"]), token or _fresh_token()
    await room.join(token, fields.get("name", ""))
    return JSONResponse({"room": room.name, "token": token}, 201)


async def _arrange(request: Request, room: Room, token: str) -> None:
    fields = await _fields_in(request, required=["revision", "change"], optional=["seat", "level"])
    seat, level = fields.get("seat"), fields.get("level", USUAL_LEVEL)
    changes: dict[str, Callable[[Session], None]] = {
        "free": partial(lobby.free_seat, seat=seat),
        "computer": partial(lobby.add_computer, level=level, seat=seat),
        "start": lobby.start_with_fewer,
        "cancel": Session.end,
    }
    change = changes[one_of("change", fields["change"], [*changes])]
    await room.arrange(token, _revision_in(fields), change)


async def _move(request: Request, room: Room, token: str) -> None:
    fields = await _fields_in(request, required=["revision", "letter", "row", "column"])
    letter, last = instance_of("letter", fields["letter"], str), room.session.rules.size - 1
    row, column = (whole_number(name, fields[name], 0, last) for name in ("row", "column"))
    await room.move(token, _revision_in(fields), letter, (row, column))


async def _undo(request: Request, room: Room, token: str) -> None:
    await room.undo(token, _revision_in(await _fields_in(request, required=["revision"])))


async def _hand_over(request: Request, room: Room, token: str) -> None:
    fields = await _fields_in(request, required=["seat"])
    await room.hand_over(token, whole_number("seat", fields["seat"], 0))


def _plain(act: Callable[[Room, str], Awaitable[None]]) -> RoomEndpoint:
    async def endpoint(request: Request, room: Room, token: str) -> None:
        await _fields_in(request)
        await act(room, token)

    return endpoint


async def _hints(_: Request, room: Room, token: str) -> Response:
    return JSONResponse({"hints": [hint._asdict() for hint in await room.hints(token)]})


async def _review(request: Request, room: Room, token: str) -> Response:
    """It waits a while for more steps than `after` to be done, or without that for them all."""
    reviewing, after = room.review(token), _number_in_query(request, "after")
    steps_done = reviewing.steps - 1 if after is None else after
    await _while_connected(request, reviewing.wait_beyond(steps_done, POLL_SECONDS))
    return JSONResponse(views.review_view(reviewing, room.session.rules))


async def _while_connected(request: Request, wait: Coroutine[Any, Any, None]) -> None:
    """A browser that has gone, or reloaded, must not go on counting as a visitor."""

    async def disconnection() -> None:
        while (await request.receive())["type"] != "http.disconnect":
            pass

    tasks = [asyncio.create_task(wait), asyncio.create_task(disconnection())]
    try:
        done, _ = await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED)
    finally:
        for task in tasks:
            task.cancel()
    for task in done:
        task.result()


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


def _revision_in(fields: dict[str, Any]) -> int:
    return whole_number("revision", fields["revision"], 0)


def _token_in(request: Request) -> str:
    return request.headers.get("authorization", "").removeprefix("Bearer ")


def _fresh_token() -> str:
    return secrets.token_hex(24)
