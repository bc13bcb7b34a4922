"""A game between people, with the computer in any other seats."""

import copy
import os
import random
from dataclasses import KW_ONLY, InitVar, dataclass, field
from pathlib import Path
from typing import Any

from wordsworth import storage
from wordsworth.analysis.discrepancies import discrepancy
from wordsworth.analysis.hints import Hint, hint, usual_rollouts
from wordsworth.engine.beliefs.calls import predict_calls
from wordsworth.engine.observation import observe
from wordsworth.engine.store import Models
from wordsworth.errors import IllegalMoveError, InputError
from wordsworth.game import records
from wordsworth.game.letters import letter_chances
from wordsworth.game.lines import lines_of
from wordsworth.game.rules import Rules
from wordsworth.game.view import Move
from wordsworth.grid import Cell, Grid, cell_name
from wordsworth.session.departures import Departures
from wordsworth.session.seating import Seating
from wordsworth.strategies.base import give_model
from wordsworth.strategies.protocol import take_turn
from wordsworth.strategies.registry import make_strategy
from wordsworth.tournament.referee import prepare_strategies

# docs/game.md gives each level's typical score.
LEVELS = {
    "beginner": "amateur:skill=0.15",
    "easy": "amateur:skill=0.57",
    "casual": "amateur:skill=0.82",
    "hard": "greedy",
    "expert": "expert:rollouts=10000",
    "rival": "rival:rollouts=10000",
}
USUAL_LEVEL = "casual"
AMATEURS = ("beginner", "easy", "casual")  # which need no learned values
SEARCHERS = ("expert", "rival")  # which take `seconds`
PERSON = "you"  # the name of someone who plays alone against the computer


def fresh_seed() -> int:
    return int.from_bytes(os.urandom(4), "big")


@dataclass
class Session:
    """Whoever changes one must `save` it."""

    rules: Rules
    players: tuple[str, ...]  # people's names, and levels or strategies
    seed: int
    path: Path | None
    _: KW_ONLY
    people: tuple[int, ...]  # their seats
    paper: bool = False  # people's cells are stand-ins
    paper_grids: dict[int, Grid] = field(default_factory=dict)  # as typed in at the end
    seating: Seating | None = None
    departures: Departures = field(default_factory=Departures)
    # A Game takes placings in seat order. These are by seat, and wait for their turn in it.
    early: dict[int, Cell] = field(default_factory=dict)
    # Until it is prepared, it waits for no training.
    models: Models = field(default_factory=lambda: Models(skip_training=True, quiet=True))
    moves: InitVar[tuple[Move, ...]] = ()

    def __post_init__(self, moves: tuple[Move, ...]) -> None:
        if self.paper and (self.rules.open_grids or self.rules.follow_row):
            raise InputError("`paper` cannot be used with `open_grids` or `follow_row`")
        self.is_saved = bool(self.path and moves)  # as far as the last try knows
        self.replay(moves)
        self.saved_grids = self.grids  # to tell which a save changes

    def replay(self, moves: tuple[Move, ...]) -> None:
        self.game = records.GameRecord(self.rules, self.players, moves).replay()

    def copy(self) -> "Session":
        other = copy.copy(self)
        other.game = self.game.copy()
        return other

    @property
    def record(self) -> records.GameRecord:
        return records.GameRecord(self.rules, self.players, self.game.moves, self.seed)

    @property
    def opponents(self) -> set[str]:
        """The levels or strategies that the computer plays as."""
        return {name for seat, name in enumerate(self.players) if seat not in self.people}

    @property
    def substitute(self) -> str:
        """The level that plays for somebody who has left."""
        return next((level for level in LEVELS if level in self.opponents), USUAL_LEVEL)

    @property
    def present(self) -> set[int]:
        """The people who make their own moves."""
        return set(self.people) - self.departures.absent

    @property
    def is_over(self) -> bool:
        return self.game.is_over or self.departures.ended

    @property
    def to_move(self) -> int | None:
        return None if self.is_over else self.game.to_move

    @property
    def movers(self) -> list[int]:
        """The seats that may move now. People need not wait to place, if grids are hidden."""
        if self.to_move is None:
            return []
        if self.game.pending_letter is None or self.rules.open_grids or len(self.people) == 1:
            return [self.to_move]
        seats = range(self.rules.players)
        return [seat for seat in seats if self.turn_of(seat) < len(self.game.calls)]

    @property
    def awaits_computer(self) -> bool:
        """Whether the next step is its move, or the die's. It never plays on alone."""
        return not self.is_over and bool(self.present) and self.game.to_move not in self.present

    @property
    def grids(self) -> tuple[Grid, ...]:
        """With the letters that were placed early."""
        grids, letter = [*self.game.grids], self.game.pending_letter or ""
        for seat, cell in self.early.items():
            grids[seat] = grids[seat].with_letter(cell, letter)
        return tuple(grids)

    def turn_of(self, seat: int) -> int:
        """How many letters a seat has written."""
        return self.rules.size**2 - len(self.grids[seat].empty_cells)

    def save(self) -> None:
        if self.seating:
            before, self.saved_grids = dict(enumerate(self.saved_grids)), self.grids
            changed = [seat for seat, grid in enumerate(self.grids) if grid != before.get(seat)]
            self.seating = self.seating.revised(changed)
        self.is_saved = False
        if self.path:
            # Whoever opened the game has cleared its drafts already.
            with storage.atomic_write(self.path, tidy=False) as file:
                file.write(records.header_line(self.rules, **self._header_fields()))
                file.write(records.game_line(self.record))
            self.is_saved = True

    def _header_fields(self) -> dict[str, Any]:
        fields: dict[str, Any] = {"paper": self.paper, "people": self.people}
        if self.paper_grids:
            fields["paper_grids"] = {seat: str(grid) for seat, grid in self.paper_grids.items()}
        if self.seating:
            fields["seating"] = self.seating._asdict()
        if self.departures != Departures():
            fields["departures"] = self.departures._asdict()
        if self.early:
            fields["early"] = self.early
        return fields

    def prepare(self, models: Models) -> None:
        """Let the computers get ready now, rather than in the middle of a turn."""
        self.models = models
        if self.opponents and not self.is_over:
            strategies = [LEVELS.get(name, name) for name in sorted(self.opponents)]
            with models.answering():
                prepare_strategies(strategies, self.rules, models)

    def step(self, seconds: float | None = None) -> None:
        """Roll the die or make the computer's move, whichever is due."""
        # Seeded by the move, so that undoing or resuming cannot buy a different answer.
        rng = random.Random(f"{self.seed} {len(self.game.moves)}")
        if self.game.to_move is None:
            chances = letter_chances(self.rules.die, self.rules.lexicon)
            self.game.roll(rng.choices(self.rules.alphabet, chances)[0])
            return
        name = self.substitute if self.to_move in self.people else self.players[self.game.to_move]
        limit = {"seconds": seconds} if name in SEARCHERS else {}
        try:
            with self.models.answering():
                strategy = make_strategy(LEVELS.get(name, name), seed=rng.getrandbits(32), **limit)
                give_model(strategy, self.rules, self.models)
                take_turn(strategy, self.game)
        except Exception as error:
            raise InputError(f"{name} failed: {type(error).__name__}: {error}") from error
        self._place_the_early()

    def catch_up(self, moves: tuple[Move, ...]) -> None:
        """Take on the moves of a copy that has gone further."""
        placed = {move.seat for move in moves[len(self.game.moves) :]}
        self.early = {seat: cell for seat, cell in self.early.items() if seat not in placed}
        self.replay(moves)
        self._place_the_early()

    def move(self, letter: str | None, cell: Cell | None) -> None:
        """For the person to move, call a letter or, with None, place the pending one."""
        assert self.game.to_move in self.people
        cell = cell or self.game.view(self.game.to_move).legal_cells[0]
        if letter is None:
            self.game.place(cell)
        else:
            self.game.call(letter, cell)
        self._place_the_early()

    def place_early(self, seat: int, cell: Cell) -> None:
        """For a person who would otherwise wait while earlier seats place the same letter."""
        if seat not in self.people or seat not in self.movers[1:]:
            raise IllegalMoveError(f"seat {seat} has no letter to place ahead of its turn")
        if cell not in self.game.view(seat).legal_cells:
            raise IllegalMoveError(f"the letter cannot go in {cell_name(cell)}")
        self.early = self.early | {seat: cell}

    def _place_the_early(self) -> None:
        self.early = dict(self.early)  # copies share it
        while (seat := self.game.to_move) is not None and seat in self.early:
            self.game.place(self.early.pop(seat))

    def leave(self, seat: int) -> None:
        """The computer stands in for a person, until they `come_back`."""
        self.departures = self.departures.after_leaving(seat, self.turn_of(seat))

    def come_back(self, seat: int) -> None:
        self.departures = self.departures.after_returning(seat, self.turn_of(seat))

    def resign(self, seat: int) -> None:
        """The seat cannot win. The game goes on if a person still has somebody to play."""
        resigned = (*self.departures.resigned, seat)
        self.departures = self.departures._replace(resigned=resigned)
        self.leave(seat)
        if self.rules.players - len(resigned) < 2 or len(resigned) == len(self.people):
            self.end()

    def end(self) -> None:
        """The grids are scored as they stand."""
        self.departures = self.departures._replace(ended=True)

    def last_choice(self, seat: int) -> int | None:
        """The index of the move that `undo` would take back. On paper, only calls count.

        Among several people it must be the very last, or it would gain from what came after.
        """
        if self.early:
            return None
        moves, callers = self.game.moves, self.rules.callers
        earliest = 0 if len(self.people) == 1 else max(len(moves) - 1, 0)
        for index in reversed(range(earliest, len(moves))):
            chosen = not self.paper or callers[index // self.rules.players] == seat
            if moves[index].seat == seat and chosen:
                return index
        return None

    def undo(self, seat: int) -> Move:
        """Take back a person's last move, and all after it."""
        moves, index = self.game.moves, self.last_choice(seat)
        if index is None and len(self.people) > 1:
            raise InputError("you can take back a move only until somebody else has moved")
        if index is None:
            raise InputError("there is no move of yours to take back")
        self.replay(moves[:index])
        return moves[index]

    def hints(self, seat: int, seconds: float | None = None) -> list[Hint]:
        """For the seat to move, from its view alone. It takes no longer than any `seconds`."""
        view, letter = self.game.view(seat), self.game.pending_letter
        heard = observe(view, letter).calls_by_others()
        return hint(
            view.grid,
            letter=letter,
            row=view.called_rows[-1] if letter and view.called_rows else None,
            seat=seat,
            frequencies=predict_calls(heard, self.rules.lexicon),
            rules=self.rules,
            rollouts=usual_rollouts(self.rules),
            seconds=seconds,
            model=self.models.get(self.rules),
        )

    def hand_in(self, seat: int, grid: Grid) -> None:
        """Take a person's finished grid from paper, if it fits the calls."""
        lines_of(self.rules).cells(grid)
        if flaw := discrepancy(grid, self.game.grids[seat]):
            raise InputError(f"those are not the letters called: it {flaw}")
        self.paper_grids = self.paper_grids | {seat: grid}
