"""Who has left a game or resigned from it, and whether it was ended early."""

from collections.abc import Collection
from typing import Any, NamedTuple

from wordsworth.errors import InputError
from wordsworth.validation import boolean, instance_of, whole_number


class Absence(NamedTuple):
    """The turns, from 0, at which the computer stood in for a person."""

    seat: int
    start: int
    stop: int | None = None  # None until they are back


class Departures(NamedTuple):
    absences: tuple[Absence, ...] = ()
    resigned: tuple[int, ...] = ()
    ended: bool = False  # before the grids were full

    @classmethod
    def from_json(
        cls, saved: dict[str, Any], people: Collection[int], players: int
    ) -> "Departures":
        def person(seat: Any) -> int:
            if whole_number("a person's seat", seat, 0) not in people:
                raise InputError(f"no person has seat {seat}")
            return int(seat)

        def absence(seat: Any, start: Any, stop: Any) -> Absence:
            start = whole_number("an absence's start", start, 0)
            stop = None if stop is None else whole_number("an absence's stop", stop, start)
            return Absence(person(seat), start, stop)

        absences = instance_of("the field absences", saved["absences"], list)
        resigned = instance_of("the field resigned", saved["resigned"], list)
        departures = cls(
            tuple(absence(*each) for each in absences),
            tuple(map(person, resigned)),
            boolean("the field ended", saved["ended"]),
        )
        if len(set(departures.resigned)) == players:
            raise InputError("everyone has resigned, so nobody can have won")
        return departures

    @property
    def absent(self) -> set[int]:
        """The seats that the computer stands in for now."""
        return {each.seat for each in self.absences if each.stop is None}

    def was_absent(self, seat: int, turn: int) -> bool:
        return any(
            each.seat == seat and each.start <= turn and (each.stop is None or turn < each.stop)
            for each in self.absences
        )

    def after_leaving(self, seat: int, turn: int) -> "Departures":
        if seat in self.absent:
            return self
        return self._replace(absences=(*self.absences, Absence(seat, turn)))

    def after_returning(self, seat: int, turn: int) -> "Departures":
        closed = (
            each._replace(stop=turn) if each.seat == seat and each.stop is None else each
            for each in self.absences
        )
        return self._replace(absences=tuple(each for each in closed if each.start != each.stop))
