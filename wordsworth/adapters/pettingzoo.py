"""Wordsworth as a PettingZoo AEC environment."""

import random
from typing import Any, ClassVar

import numpy as np

from wordsworth.adapters import encoding
from wordsworth.adapters.opponents import Opponents
from wordsworth.errors import InputError, WordsworthError, import_extra
from wordsworth.game.rules import Rules, as_rules
from wordsworth.game.state import Game
from wordsworth.strategies.protocol import Strategy, take_turn
from wordsworth.strategies.registry import Spec
from wordsworth.validation import boolean, one_of, whole_number

__all__ = ["env"]

AECEnv: Any = import_extra("pettingzoo", "pettingzoo").AECEnv
_spaces = import_extra("gymnasium.spaces", "pettingzoo")
_wrappers = import_extra("pettingzoo.utils.wrappers", "pettingzoo")


def env(
    rules: Rules | None = None,
    *,
    opponent: Spec | None = None,
    seat: int | None = None,
    observe_rows: bool = False,
    render_mode: str | None = None,
) -> Any:
    """Make an AEC environment, whose agents are player_0 and up, by seat.

    `env.unwrapped.game` is the Game, for its views and scores.

    Args:
        rules: By default the usual ones.
        opponent: A strategy, as for `make_strategy`, that plays every seat but one. The learner in
            that seat is then the only agent.
        seat: The learner's, by default 0. It needs an `opponent`.
        observe_rows: Under `follow_row`, add the announced rows to the observation.
        render_mode: "ansi" makes `render` return the grids as text; "human" prints every step.
    """
    rules = as_rules(rules)
    if opponent is None and seat is not None:
        raise InputError("`seat` needs an `opponent`: without one, every seat is an agent")
    learners = [*range(rules.players)]
    if opponent is not None:
        learners = [whole_number("seat", 0 if seat is None else seat, 0, rules.players - 1)]
    table = WordsworthEnv(
        rules,
        learners,
        None if opponent is None else Opponents(opponent, rules),
        observe_rows=boolean("observe_rows", observe_rows),
        render_mode=one_of("render_mode", render_mode, (None, "ansi", "human")),
    )
    return _wrappers.OrderEnforcingWrapper(table)


class WordsworthEnv(AECEnv):  # type: ignore[misc]
    metadata: ClassVar = {
        "name": "wordsworth_v0",
        "render_modes": ["ansi", "human"],
        "is_parallelizable": False,
    }

    def __init__(
        self,
        rules: Rules,
        learners: list[int],
        opponents: Opponents | None,
        *,
        observe_rows: bool,
        render_mode: str | None,
    ) -> None:
        super().__init__()
        self.rules, self.render_mode = rules, render_mode
        self._opponents, self._observe_rows = opponents, observe_rows
        self._seats = {f"player_{seat}": seat for seat in learners}
        self.possible_agents = list(self._seats)
        self.observation_spaces, self.action_spaces = {}, {}
        for agent in self.possible_agents:
            spaces = encoding.spaces(_spaces, rules, observe_rows=observe_rows)
            self.observation_spaces[agent], self.action_spaces[agent] = spaces
        self._rng = random.Random()
        self._strategies: dict[int, Strategy] = {}

    def observation_space(self, agent: str) -> Any:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> Any:
        return self.action_spaces[agent]

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        """A seed settles the die and the opponents, in this game and those that follow."""
        if seed is not None:
            self._rng.seed(int(seed))
        self.game = Game(self.rules, seed=self._rng.getrandbits(63))
        self.agents = list(self.possible_agents)
        self.rewards = dict.fromkeys(self.agents, 0.0)
        self._cumulative_rewards = dict.fromkeys(self.agents, 0.0)
        self.terminations = dict.fromkeys(self.agents, False)
        self.truncations = dict.fromkeys(self.agents, False)
        self.infos: dict[str, dict[str, int]] = {agent: {} for agent in self.agents}
        self.agent_selection = self.agents[0]
        if self._opponents:
            self._strategies = {
                seat: self._opponents.make(self._rng.getrandbits(32))
                for seat in range(self.rules.players)
                if seat not in self._seats.values()
            }
        self._play_opponents()

    def observe(self, agent: str) -> dict[str, Any]:
        seat = self._seats[agent]
        mask = np.zeros(encoding.action_count(self.rules), np.int8)
        if seat == self.game.to_move:
            mask[encoding.legal_actions(self.game)] = 1
        planes = encoding.observation(self.game.view(seat), observe_rows=self._observe_rows)
        return {"observation": planes, "action_mask": mask}

    def step(self, action: int | None) -> None:
        """An illegal action raises IllegalMoveError, and changes nothing."""
        if self.game.is_over:
            self._was_dead_step(action)
            return
        if self.game.to_move in self._strategies:
            raise WordsworthError("an opponent has failed in this game: reset the environment")
        encoding.apply_action(self.game, -1 if action is None else action)
        self._play_opponents()
        if self.game.is_over:
            self._finish()
        else:
            self.agent_selection = f"player_{self.game.to_move}"
        if self.render_mode == "human":
            self.render()

    def _play_opponents(self) -> None:
        while self._opponents and (seat := self.game.to_move) in self._strategies:
            with self._opponents.moving(seat):
                take_turn(self._strategies[seat], self.game)

    def _finish(self) -> None:
        rewards, scores = encoding.rewards(self.game), self.game.scores
        self.rewards = {agent: rewards[seat] for agent, seat in self._seats.items()}
        self.infos = {agent: {"score": scores[seat]} for agent, seat in self._seats.items()}
        self.terminations = dict.fromkeys(self.agents, True)
        self._accumulate_rewards()
        self.agent_selection = self.agents[0]

    def render(self) -> str | None:
        text = encoding.side_by_side(self.game.grids)
        if self.render_mode == "human":
            print(text, end="\n\n")
        return text if self.render_mode == "ansi" else None

    def close(self) -> None:
        """There is nothing to release."""
