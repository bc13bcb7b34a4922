"""A game between people, with the computer in any other seats."""

import copy
import hashlib
import os
import random
from dataclasses import KW_ONLY, InitVar, dataclass, field
from pathlib import Path
from typing import Any, NamedTuple

from wordsworth import storage
from wordsworth.analysis.discrepancies import discrepancy
from wordsworth.analysis.hints import Hint, hint, usual_rollouts
from wordsworth.engine.beliefs.calls import predict_calls
from wordsworth.engine.observation import observe
from wordsworth.engine.store import Models
from wordsworth.errors import InputError
from wordsworth.game import records
from wordsworth.game.letters import letter_chances
from wordsworth.game.lines import lines_of
from wordsworth.game.rules import Rules
from wordsworth.game.view import Move
from wordsworth.grid import Cell, Grid
from wordsworth.strategies.base import give_model
from wordsworth.strategies.protocol import take_turn
from wordsworth.strategies.registry import make_strategy
from wordsworth.tournament.referee import prepare_strategies
from wordsworth.validation import instance_of, whole_number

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


class Seating(NamedTuple):
    """It keeps only digests of the seats' tokens, so a saved game can be passed around."""

    digests: tuple[str | None, ...]  # by seat; None for a computer, or while nobody has joined
    revision: int = 0  # rises with every save, so that no two states of a game share one
    rematch: str | None = None  # the next game's room

    @classmethod
    def from_json(cls, saved: dict[str, Any]) -> "Seating":
        digests = instance_of("the seats' digests", saved["digests"], list)
        for text in [*digests, saved["rematch"]]:
            if text is not None:
                instance_of("a digest or a room", text, str)
        revision = whole_number("the revision", saved["revision"], 0)
        return cls(tuple(digests), revision, saved["rematch"])

    def seat_of(self, token: str) -> int | None:
        digest = _digest(token)
        return self.digests.index(digest) if digest in self.digests else None

    def with_token(self, seat: int, token: str) -> "Seating":
        digests = (*self.digests[:seat], _digest(token), *self.digests[seat + 1 :])
        return self._replace(digests=digests)


def _digest(token: str) -> str:
    return hashlib.sha256(token.encode()).hexdigest()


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
    # Until it is prepared, it waits for no training.
    models: Models = field(default_factory=lambda: Models(skip_training=True, quiet=True))
    moves: InitVar[tuple[Move, ...]] = ()

    def __post_init__(self, moves: tuple[Move, ...]) -> None:
        if self.paper and (self.rules.open_grids or self.rules.follow_row):
            raise InputError("`paper` cannot be used with `open_grids` or `follow_row`")
        self.is_saved = bool(self.path and moves)  # as far as the last try knows
        self.replay(moves)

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
    def awaits_computer(self) -> bool:
        """Whether the next step is its move, or the die's."""
        return not self.game.is_over and self.game.to_move not in self.people

    def save(self) -> None:
        if self.seating:
            self.seating = self.seating._replace(revision=self.seating.revision + 1)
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
        return fields

    def prepare(self, models: Models) -> None:
        """Let the computers get ready now, rather than in the middle of a turn."""
        self.models = models
        if self.opponents and not self.game.is_over:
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
        name = self.players[self.game.to_move]
        limit = {"seconds": seconds} if name in SEARCHERS else {}
        try:
            with self.models.answering():
                strategy = make_strategy(LEVELS.get(name, name), seed=rng.getrandbits(32), **limit)
                give_model(strategy, self.rules, self.models)
                take_turn(strategy, self.game)
        except Exception as error:
            raise InputError(f"{name} failed: {type(error).__name__}: {error}") from error

    def move(self, letter: str | None, cell: Cell | None) -> None:
        """For the person to move, call a letter or, with None, place the pending one."""
        assert self.game.to_move in self.people
        cell = cell or self.game.view(self.game.to_move).legal_cells[0]
        if letter is None:
            self.game.place(cell)
        else:
            self.game.call(letter, cell)

    def last_choice(self, seat: int) -> int | None:
        """The index of the move that `undo` would take back. On paper, only calls count.

        Among several people it must be the very last, or it would gain from what came after.
        """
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
