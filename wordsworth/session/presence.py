"""Who is keeping the others waiting. It is kept in memory: a restart gives everyone time again."""

import time

from wordsworth.session.lobby import free_seats, seating_of, unfilled_seats
from wordsworth.session.seating import digest_of
from wordsworth.session.state import Session

# docs/browser.md states these limits.
AWAY_SECONDS = 15  # with no word from a seat's browser
GONE_SECONDS = 120  # likewise; a host may take this long to send the link from another app
SLOW_SECONDS = 180  # over one move


class Presence:
    def __init__(self, session: Session) -> None:
        self._opened = time.monotonic()
        self._seen: dict[str | None, float] = {}  # by digest, since seats move about in a lobby
        self._due_since: dict[tuple[int, int], float] = {}  # by seat and turn
        self.follow(session)

    def follow(self, session: Session) -> None:
        """To be told of every change."""
        self._session, now = session, time.monotonic()
        movers = [] if unfilled_seats(session) else session.movers
        due = [(seat, session.turn_of(seat)) for seat in movers if seat in session.present]
        self._due_since = {move: self._due_since.get(move, now) for move in due}

    def see(self, token: str) -> None:
        if seating_of(self._session).seat_of(token) is not None:
            self._seen[digest_of(token)] = time.monotonic()

    def missing(self) -> dict[int, str]:
        """By seat: "away" if its browser has gone, or else "slow" if its move is long overdue."""
        session, now = self._session, time.monotonic()
        if session.is_over or len(session.people) == 1:
            return {}
        slow = [seat for (seat, _), since in self._due_since.items() if now > since + SLOW_SECONDS]
        seated = session.present - set(free_seats(session))
        away = [seat for seat in seated if self._silence_of(seat) > AWAY_SECONDS]
        return dict.fromkeys(slow, "slow") | dict.fromkeys(away, "away")

    def is_gone(self, seat: int) -> bool:
        return self._silence_of(seat) > GONE_SECONDS

    def _silence_of(self, seat: int) -> float:
        digest = seating_of(self._session).digests[seat]
        return time.monotonic() - self._seen.get(digest, self._opened)
