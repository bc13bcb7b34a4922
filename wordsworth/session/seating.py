"""Who holds each seat of a game in a browser."""

import hashlib
from collections.abc import Collection
from typing import Any, NamedTuple

from wordsworth.errors import InputError
from wordsworth.validation import instance_of, whole_number


class Seating(NamedTuple):
    """It keeps only digests of the seats' tokens, so a saved game can be passed around."""

    digests: tuple[str | None, ...]  # by seat; None for a computer, or while nobody has joined
    revision: int = 0  # rises with every save, so that no two states of a game share one
    changed: tuple[int, ...] = ()  # by seat, the revision at which its grid last changed
    host: str | None = None  # the digest of whoever opened the room
    invited: tuple[str, ...] = ()  # the digests of those who have yet to accept a rematch
    follows: str | None = None  # the room of the game that this is a rematch of
    rematch: str | None = None  # the next game's room

    @classmethod
    def from_json(cls, saved: dict[str, Any], players: int) -> "Seating":
        digests = instance_of("the seats' digests", saved["digests"], list)
        invited = instance_of("the field invited", saved.get("invited", []), list)
        host, follows, rematch = saved.get("host"), saved.get("follows"), saved["rematch"]
        for text in [*digests, *invited, host, follows, rematch]:
            if text is not None:
                instance_of("a digest or a room", text, str)
        revision = whole_number("the revision", saved["revision"], 0)
        listed = instance_of("the field changed", saved.get("changed", [revision] * players), list)
        changed = tuple(whole_number("a grid's revision", each, 0, revision) for each in listed)
        if not len(digests) == len(changed) == players:
            raise InputError(f"its seating is not for {players} players")
        return cls(tuple(digests), revision, changed, host, tuple(invited), follows, rematch)

    def seat_of(self, token: str) -> int | None:
        digest = digest_of(token)
        return self.digests.index(digest) if digest in self.digests else None

    def is_invited(self, seat: int) -> bool:
        return self.digests[seat] in self.invited

    def is_current(self, seat: int, revision: int) -> bool:
        """Whether a seat's grid is as it was then. Others may have written in theirs."""
        return self.changed[seat] <= revision <= self.revision

    def revised(self, changed_seats: Collection[int]) -> "Seating":
        revision, before = self.revision + 1, dict(enumerate(self.changed))
        changed = tuple(
            revision if seat in changed_seats else before.get(seat, revision)
            for seat in range(len(self.digests))
        )
        return self._replace(revision=revision, changed=changed)


def digest_of(token: str) -> str:
    return hashlib.sha256(token.encode()).hexdigest()
