"""What the others will call, and what their hidden grids hold. Here is the base of all that."""

from abc import ABC, abstractmethod
from typing import NamedTuple

from wordsworth._core import NO_LETTER
from wordsworth.engine.model import Model
from wordsworth.engine.observation import Observation
from wordsworth.game.rules import Rules
from wordsworth.game.view import Call
from wordsworth.kernels import engine


class Turn(NamedTuple):
    """A call, in the kernels' terms."""

    number: int
    caller: int | None
    letter: int
    row: int


class Tracker(ABC):
    """Follows one seat a call at a time. It catches up from any view, so it survives undo."""

    def __init__(self, seat: int, seed: int, rules: Rules, model: Model) -> None:
        self.seat, self.seed, self.rules, self.model = seat, seed, rules, model
        self.turns: list[Turn] = []
        self._seen: tuple[tuple[Call, ...], tuple[int | None, ...]] = (), ()  # calls and rows
        self._start()

    def catch_up(self, observation: Observation) -> None:
        calls, rows = observation.view.calls, observation.view.called_rows
        if calls == self._seen[0] and rows == self._seen[1]:
            return
        if (calls[: len(self.turns)], rows[: len(self.turns)]) != self._seen:
            self._start()
        index = self.rules.alphabet.index
        for number in range(len(self.turns), len(calls)):
            row = rows[number] if rows else None
            letter = index(calls[number].letter)
            turn = Turn(number, calls[number].seat, letter, engine.ANY if row is None else row)
            self.follow(turn, observation)
            self.turns.append(turn)
        self._seen = calls, rows

    def its_calls(self) -> tuple[int, ...]:
        return tuple([turn.letter for turn in self.turns if turn.caller == self.seat])

    def only_grid(self, cells: bytes) -> engine.Particles:
        return engine.Particles(self.rules.size, len(self.rules.alphabet), {cells: 1})

    def empty_grid(self) -> engine.Particles:
        return self.only_grid(bytes([NO_LETTER]) * self.rules.size**2)

    def _start(self) -> None:
        self.turns, self._seen = [], ((), ())
        self.begin()

    @abstractmethod
    def begin(self) -> None:
        """Forget everything."""

    @abstractmethod
    def follow(self, turn: Turn, observation: Observation) -> None:
        """Take in the next call. The observation may be a later one."""
