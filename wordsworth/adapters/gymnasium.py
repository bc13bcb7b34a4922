"""One seat of many games as a Gymnasium vector environment. Importing this registers it."""

import warnings
from typing import Any, ClassVar, Literal, get_args

import numpy as np
from numpy.typing import ArrayLike, NDArray

from wordsworth.adapters import encoding
from wordsworth.adapters.opponents import Opponents
from wordsworth.errors import IllegalMoveError, InputError, WordsworthError, import_extra
from wordsworth.game.batch import MOST_GAMES, Games, one_for_each
from wordsworth.game.letters import Die
from wordsworth.game.rules import Rules, as_rules
from wordsworth.game.state import checked_letter
from wordsworth.game.view import View
from wordsworth.grid import as_cell
from wordsworth.strategies.protocol import Strategy, ask_for_call
from wordsworth.strategies.registry import Spec, built_in_name, resolved
from wordsworth.strategies.specs import is_instance
from wordsworth.validation import boolean, one_of, whole_number

__all__ = ["WordsworthEnv", "WordsworthVectorEnv"]

_gymnasium = import_extra("gymnasium", "gymnasium")
Env: Any = _gymnasium.Env
VectorEnv: Any = _gymnasium.vector.VectorEnv

Reward = Literal["score", "win"]
Arrays = dict[str, NDArray[Any]]

# The strategies that Games can play by itself, in all games at once.
DICE: dict[str | None, Die] = {"random": "uniform", "english-random": "english"}
IGNORED_MASK = (
    "an action was outside the action_mask, so a random legal move was made in its place;"
    ' info["illegal_action"] says where, and strict=True refuses such actions'
)


class WordsworthVectorEnv(VectorEnv):  # type: ignore[misc]
    """A learner's seat in many games, which all end on the same step and start again on the next.

    The attribute `games` is the `Games`, for their grids, scores and `move_values`.

    Args:
        num_envs: How many games.
        rules: By default the usual ones.
        opponent: A strategy, as for `make_strategy`, that plays every other seat. By default it is
            "english-random". That and "random" are by far the fastest.
        seat: The learner's.
        reward: At the end, its "score"; or "win", which for two is 1, 0 for a draw, or -1.
        strict: An illegal action raises IllegalMoveError, and changes nothing. Gymnasium's own
            tools ignore masks, so by default it warns, and a random legal move takes its place.
        observe_rows: Under `follow_row`, add the announced rows to the observation.
        render_mode: "ansi" makes `render` return each game's grids as text.
    """

    metadata: ClassVar = {
        "render_modes": ["ansi"],
        "render_fps": 4,
        "autoreset_mode": _gymnasium.vector.AutoresetMode.NEXT_STEP,
    }

    def __init__(
        self,
        num_envs: int = 1,
        *,
        rules: Rules | None = None,
        opponent: Spec | None = None,
        seat: int = 0,
        reward: Reward = "score",
        strict: bool = False,
        observe_rows: bool = False,
        render_mode: str | None = None,
    ) -> None:
        self.num_envs = whole_number("num_envs", num_envs, 1, MOST_GAMES)
        self.rules = rules = as_rules(rules)
        self.seat = whole_number("seat", seat, 0, rules.players - 1)
        self.render_mode = one_of("render_mode", render_mode, (None, "ansi"))
        self._reward = one_of("reward", reward, get_args(Reward))
        self._strict = boolean("strict", strict)
        self._observe_rows = boolean("observe_rows", observe_rows)
        if reward == "win" and rules.players == 1:
            raise InputError('a game for one player has nobody to "win" against')
        if opponent is None and rules.players > 1:
            opponent = "english-random"
        if opponent is not None and self.num_envs > 1 and is_instance(resolved(opponent)):
            raise InputError(
                "one instance cannot play many games at once: give its class as the `opponent`,"
                " or a function that makes one"
            )
        self._opponents = None if opponent is None else Opponents(opponent, rules)
        self._die = DICE.get(built_in_name(opponent)) if isinstance(opponent, str) else None
        self._strategies: dict[int, list[Strategy]] = {}  # by seat, and then by game
        self._games: Games | None = None

        spaces = encoding.spaces(_gymnasium.spaces, rules, observe_rows=self._observe_rows)
        self.single_observation_space, self.single_action_space = spaces
        batched = (_gymnasium.vector.utils.batch_space(each, self.num_envs) for each in spaces)
        self.observation_space, self.action_space = batched

    @property
    def games(self) -> Games:
        if self._games is None:
            raise WordsworthError("no games are under way: reset the environment")
        return self._games

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Arrays, Arrays]:
        """A seed settles the die and the opponents, in these games and those that follow."""
        if options and not np.all(options.get("reset_mask", True)):
            raise InputError("the games are in step with each other, so all must be reset together")
        super().reset(seed=seed if seed is None else whole_number("seed", seed, 0))
        self._games = Games(self.num_envs, self.rules, seed=self.np_random.integers(2**63))
        if self._opponents and not self._die:
            others = [seat for seat in range(self.rules.players) if seat != self.seat]
            seeds = self.np_random.integers(2**32, size=(len(others), self.num_envs)).tolist()
            self._strategies = {
                seat: list(map(self._opponents.make, by_game))
                for seat, by_game in zip(others, seeds, strict=True)
            }
        self._play_opponents()
        return self._observe(), {}

    def step(
        self, actions: ArrayLike
    ) -> tuple[Arrays, NDArray[np.float64], NDArray[np.bool_], NDArray[np.bool_], Arrays]:
        """After the games' last step, this ignores `actions` and starts new ones."""
        rewards = np.zeros(self.num_envs)
        info: Arrays = {}
        if self.games.is_over:
            self.reset()
        else:
            info |= self._act(one_for_each("actions", actions, self.num_envs).astype(np.int64))
            self._play_opponents()
        if self.games.is_over:
            scores = self.games.scores()
            by_seat = scores if self._reward == "score" else encoding.wins(scores)
            rewards[:], info["score"] = by_seat[:, self.seat], scores[:, self.seat]
        info |= {f"_{key}": np.ones(self.num_envs, bool) for key in info}  # which games have it
        terminated = np.full(self.num_envs, self.games.is_over)
        return self._observe(), rewards, terminated, np.zeros_like(terminated), info

    def render(self) -> tuple[str, ...] | None:
        if self.render_mode is None:
            return None
        seats = range(self.rules.players)
        return tuple(
            encoding.side_by_side([self.games.view(game, seat).grid for seat in seats])
            for game in range(self.num_envs)
        )

    def _observe(self) -> Arrays:
        planes = encoding.observations(self.games, self.seat, observe_rows=self._observe_rows)
        return {"observation": planes, "action_mask": encoding.action_masks(self.games)}

    def _act(self, actions: NDArray[np.int64]) -> Arrays:
        """Returns the info."""
        games, pending = self.games, self.games.pending_letters
        letters, cells = np.divmod(actions, self.rules.size**2)
        legal = (letters >= 0) & (letters < len(self.rules.alphabet))
        legal &= games.legal_cells[np.arange(len(games)), cells]
        if pending is not None:
            legal &= letters == pending
        if not legal.all():
            if self._strict:
                game = legal.argmin()
                raise IllegalMoveError(f"action {actions[game]} is not legal in game {game}")
            warnings.warn(IGNORED_MASK, stacklevel=3)
            letters = np.where(legal, letters, games.random_letters())
            cells = np.where(legal, cells, games.random_cells())
        self._move(letters, cells)
        return {"illegal_action": ~legal}

    def _move(self, letters: ArrayLike, cells: ArrayLike) -> None:
        if self.games.pending_letters is None:
            self.games.call(letters, cells)
        else:
            self.games.place(cells)

    def _play_opponents(self) -> None:
        games = self.games
        while (seat := games.to_move) is not None and seat != self.seat:
            if not self._die:
                self._play_strategies(seat)
            elif games.pending_letters is None:
                games.call(games.random_letters(self._die), games.random_cells())
            else:
                games.place(games.random_cells())

    def _play_strategies(self, seat: int) -> None:
        assert self._opponents
        games, self._games = self.games, None  # if this is cut short, they cannot go on
        calling = games.pending_letters is None
        with self._opponents.moving(seat):
            actions = [
                _ask(strategy, games.view(game, seat), calling=calling)
                for game, strategy in enumerate(self._strategies[seat])
            ]
        self._games = games
        self._move(*np.divmod(actions, self.rules.size**2))


def _ask(strategy: Strategy, view: View, *, calling: bool) -> int:
    if calling:
        letter, cell = ask_for_call(strategy, view)
    else:
        cell = strategy.place(view, letter := view.calls[-1].letter)
    if (cell := as_cell(cell)) not in view.legal_cells:
        raise IllegalMoveError(f"{cell} is not a legal cell")
    return encoding.to_action(checked_letter(letter, view.rules), cell, view.rules)


class WordsworthEnv(Env):  # type: ignore[misc]
    """One game at a time. It takes the keywords of `WordsworthVectorEnv`."""

    metadata: ClassVar = {
        key: WordsworthVectorEnv.metadata[key] for key in ("render_modes", "render_fps")
    }

    def __init__(self, **options: Any) -> None:
        self._vector = vector = WordsworthVectorEnv(1, **options)
        self.render_mode = vector.render_mode
        self.observation_space = vector.single_observation_space
        self.action_space = vector.single_action_space

    @property
    def games(self) -> Games:
        return self._vector.games

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Arrays, dict[str, Any]]:
        super().reset(seed=seed)
        observation, _ = self._vector.reset(seed=self.np_random.integers(2**63))
        return _only(observation), {}

    def step(self, action: int) -> tuple[Arrays, float, bool, bool, dict[str, Any]]:
        if self._vector.games.is_over:
            raise IllegalMoveError("the game is over: reset the environment")
        observation, rewards, terminated, _, info = self._vector.step(action)
        plain = {key: values.item() for key, values in info.items() if not key.startswith("_")}
        return _only(observation), rewards.item(), terminated.item(), False, plain

    def render(self) -> str | None:
        texts = self._vector.render()
        return texts[0] if texts else None


def _only(batch: Arrays) -> Arrays:
    return {key: values[0] for key, values in batch.items()}


_gymnasium.register(
    "Wordsworth-v0",
    entry_point=f"{__name__}:WordsworthEnv",
    vector_entry_point=f"{__name__}:WordsworthVectorEnv",
)
