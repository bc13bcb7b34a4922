"""Where a server listens, the address that friends should use, and which requests get in."""

import ipaddress
import socket
from contextlib import suppress
from typing import NamedTuple
from urllib.parse import urlsplit

import ifaddr
from starlette.datastructures import Headers, MutableHeaders
from starlette.responses import PlainTextResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from wordsworth.errors import InputError

LOOPBACK = "127.0.0.1"
_IpAddress = ipaddress.IPv4Address | ipaddress.IPv6Address
_FAR_AWAY = ("192.0.2.1", 9)  # kept for examples, so no network has a route of its own to it
HEADERS = {
    "Content-Security-Policy": "default-src 'self'; base-uri 'none'; frame-ancestors 'none'",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
    "Cache-Control": "no-store",
}


class Site(NamedTuple):
    host: str  # as it was given
    bound: _IpAddress
    port: int

    @classmethod
    def of(cls, host: str, listener: socket.socket) -> "Site":
        address, port, *_ = listener.getsockname()
        return cls(host, ipaddress.ip_address(address), port)

    @property
    def own_url(self) -> str:
        """For a browser on this computer."""
        loopback = LOOPBACK if self.bound.version == 4 else "::1"
        return self._url(loopback if self.bound.is_unspecified else self.host)

    @property
    def friends_url(self) -> str | None:
        """None if no other device can reach the server."""
        if self.bound.is_loopback:
            return None
        host = _home_address() if self.bound.is_unspecified else self.host
        return self._url(host) if host else None

    def answers_to(self, host_header: str) -> bool:
        """Any other name could be a stranger's, pointed here to get round a browser's rules."""
        name = _name_in(host_header)
        if address := _as_address(name):
            return self.bound.is_unspecified or address == self.bound
        names = {"localhost", self.host}
        if not self.bound.is_loopback:
            machine = socket.gethostname()
            names |= {machine, f"{machine.partition('.')[0]}.local"}
        return name in map(str.lower, names)

    def _url(self, host: str) -> str:
        return f"http://[{host}]:{self.port}/" if ":" in host else f"http://{host}:{self.port}/"


def listen(host: str, port: int) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    if not host.strip():
        raise InputError("`host` is empty: for a home network, give 0.0.0.0")
    try:
        listener = socket.create_server(
            (host, port), family=family, backlog=1024, dualstack_ipv6=host == "::"
        )
    except (OSError, TypeError, ValueError) as error:
        cause = str(getattr(error, "strerror", None) or error).partition(" (while")[0]
        raise InputError(
            f"cannot listen on {host}, port {port}: {cause}; try another `port` or `host`"
        ) from None
    # Connections inherit this. asyncio sets it only on the sockets that it makes itself.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


def is_this_computer(host_header: str) -> bool:
    """Whether the address means another machine on every other device."""
    name = _name_in(host_header)
    address = _as_address(name)
    return address.is_loopback or address.is_unspecified if address else name == "localhost"


def _name_in(host_header: str) -> str:
    try:
        parts = urlsplit(f"//{host_header}")
        is_plain = parts.netloc == host_header and "@" not in host_header and parts.port != 0
    except ValueError:
        return ""
    return (parts.hostname or "") if is_plain else ""


def _as_address(name: str) -> _IpAddress | None:
    try:
        return ipaddress.ip_address(name)
    except ValueError:
        return None


def _home_address() -> str | None:
    """That of the default route or, on a network with none, the first that others could reach."""
    with suppress(OSError), socket.socket(type=socket.SOCK_DGRAM) as probe:
        probe.connect(_FAR_AWAY)  # chooses a route, and sends nothing
        return str(probe.getsockname()[0])
    own = [
        ipaddress.ip_address(each.ip)
        for adapter in ifaddr.get_adapters()
        for each in adapter.ips
        if isinstance(each.ip, str)  # IPv4
    ]
    return next((str(each) for each in own if not (each.is_loopback or each.is_link_local)), None)


class Guard:
    """Keeps other sites' pages out, and ours from loading anything from elsewhere."""

    def __init__(self, app: ASGIApp, site: Site) -> None:
        self._app, self._site = app, site

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                MutableHeaders(scope=message).update(HEADERS)
            await send(message)

        refusal = self._refusal(Headers(scope=scope)) if scope["type"] == "http" else None
        answer = PlainTextResponse(refusal, 403) if refusal else self._app
        await answer(scope, receive, send_with_headers)

    def _refusal(self, headers: Headers) -> str | None:
        host = headers.get("host", "")
        if not self._site.answers_to(host):
            return "This server does not go by that name: use the address that it printed."
        if headers.get("origin", f"http://{host}") != f"http://{host}":
            return "Requests from other sites are refused."
        return None
