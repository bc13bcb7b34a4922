"""One person's game against the computer, saved after every move."""

import random
from collections import Counter
from dataclasses import KW_ONLY, dataclass
from pathlib import Path

from wordsworth import storage
from wordsworth.analysis.hints import Hint, hint
from wordsworth.engine.callers import predict_calls
from wordsworth.engine.situation import situation_of
from wordsworth.errors import InputError
from wordsworth.game import records
from wordsworth.game.letters import letter_chances
from wordsworth.game.lines import lines_of
from wordsworth.game.rules import Rules
from wordsworth.game.state import Move
from wordsworth.grid import Cell, Grid
from wordsworth.strategies.protocol import take_turn
from wordsworth.strategies.registry import make_strategy
from wordsworth.tournament.referee import prepare_strategies

PERSON = "you"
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


@dataclass
class Session:
    """With `paper`, the person's cells are stand-ins."""

    rules: Rules
    players: tuple[str, ...]  # PERSON, and levels or strategies
    seed: int
    path: Path | None
    _: KW_ONLY
    paper: bool
    moves: tuple[Move, ...] = ()

    def __post_init__(self) -> None:
        if self.players.count(PERSON) != 1:
            raise InputError(f"{self.path} is not a game from wordsworth play")
        if self.paper and (self.rules.open_grids or self.rules.follow_row):
            raise InputError("`paper` cannot be used with `open_grids` or `follow_row`")
        self.seat = self.players.index(PERSON)
        self._replay(self.moves)

    def _replay(self, moves: tuple[Move, ...]) -> None:
        self.game = records.GameRecord(self.rules, self.players, moves).replay()

    def prepare(self) -> None:
        """Let the computers get ready now, rather than in the middle of a turn."""
        if not self.game.is_over:
            names = dict.fromkeys(name for name in self.players if name != PERSON)
            prepare_strategies([LEVELS.get(name, name) for name in names], self.rules)

    def save(self) -> None:
        if self.path:
            record = records.GameRecord(self.rules, self.players, self.game.moves, self.seed)
            with storage.atomic_write(self.path) as file:
                file.write(records.header_line(self.rules, paper=self.paper))
                file.write(records.game_line(record))

    def advance(self) -> None:
        """Let the die and the computers move until it is the person's turn, or the end."""
        game = self.game
        while not game.is_over and game.to_move != self.seat:
            # Seeded by the move, so that undoing or resuming cannot buy a different answer.
            rng = random.Random(f"{self.seed} {len(game.moves)}")
            if game.to_move is None:
                chances = letter_chances(self.rules.die, self.rules.lexicon)
                game.roll(rng.choices(self.rules.alphabet, chances)[0])
            else:
                self._computer_moves(self.players[game.to_move], rng.getrandbits(32))
        self.save()

    def _computer_moves(self, name: str, seed: int) -> None:
        try:
            take_turn(make_strategy(LEVELS.get(name, name), seed=seed), self.game)
        except Exception as error:
            raise InputError(f"{name} failed: {type(error).__name__}: {error}") from error

    def move(self, letter: str | None, cell: Cell | None) -> None:
        """Call a letter or, with None, place the pending one."""
        cell = cell or self.game.view(self.seat).legal_cells[0]
        if letter is None:
            self.game.place(cell)
        else:
            self.game.call(letter, cell)
        self.save()

    def undo(self) -> Move | None:
        """Take back the person's last move, and all after it. On paper, only calls count."""
        moves, callers, players = self.game.moves, self.rules.callers, self.rules.players
        for index in reversed(range(len(moves))):
            chosen = not self.paper or callers[index // players] == self.seat
            if moves[index].seat == self.seat and chosen:
                self._replay(moves[:index])
                return moves[index]
        return None

    def hints(self) -> list[Hint]:
        view, letter = self.game.view(self.seat), self.game.pending_letter
        heard = situation_of(view, letter).calls_by_others()
        return hint(
            view.grid,
            letter=letter,
            row=view.called_rows[-1] if letter and view.called_rows else None,
            seat=self.seat,
            frequencies=predict_calls(heard, self.rules.lexicon),
            rules=self.rules,
        )

    def check_paper_grid(self, grid: Grid) -> None:
        """Check the person's finished grid against the calls."""
        called = Counter(call.letter for call in self.game.calls)
        written = Counter("".join(grid.rows))
        lines_of(self.rules).cells(grid)
        if written != called:
            extra, lacking = (
                " ".join(sorted(c.elements())) for c in (written - called, called - written)
            )
            raise InputError(
                f"those are not the letters called: it has {extra} in place of {lacking}"
            )
