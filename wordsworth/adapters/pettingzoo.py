"""Wordsworth as a PettingZoo AEC environment."""

import random
from typing import Any, ClassVar

import numpy as np

from wordsworth.adapters import encoding
from wordsworth.extras import import_extra
from wordsworth.game.rules import Rules, as_rules
from wordsworth.game.state import Game
from wordsworth.validation import one_of

__all__ = ["env"]

AECEnv: Any = import_extra("pettingzoo", "pettingzoo").AECEnv
_spaces = import_extra("gymnasium.spaces", "pettingzoo")
_wrappers = import_extra("pettingzoo.utils.wrappers", "pettingzoo")


def env(rules: Rules | None = None, *, render_mode: str | None = None) -> Any:
    """Make an AEC environment, whose agents are player_0 and up.

    `env.unwrapped.game` is the Game, for its views and scores.

    Args:
        rules: By default the usual ones.
        render_mode: "ansi" makes `render` return the grids as text; "human" prints every move.
    """
    return _wrappers.OrderEnforcingWrapper(WordsworthEnv(rules, render_mode))


class WordsworthEnv(AECEnv):  # type: ignore[misc]
    metadata: ClassVar = {
        "name": "wordsworth_v0",
        "render_modes": ["ansi", "human"],
        "is_parallelizable": False,
    }

    def __init__(self, rules: Rules | None, render_mode: str | None) -> None:
        super().__init__()
        self.rules = rules = as_rules(rules)
        self.render_mode = one_of("render_mode", render_mode, (None, "ansi", "human"))
        self.possible_agents = [f"player_{seat}" for seat in range(rules.players)]
        actions, shape = encoding.action_count(rules), encoding.observation_shape(rules)
        self.action_spaces = {agent: _spaces.Discrete(actions) for agent in self.possible_agents}
        self.observation_spaces = {
            agent: _spaces.Dict(
                observation=_spaces.Box(0, 1, shape, np.int8),
                action_mask=_spaces.Box(0, 1, (actions,), np.int8),
            )
            for agent in self.possible_agents
        }
        self._rng = random.Random()

    def observation_space(self, agent: str) -> Any:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> Any:
        return self.action_spaces[agent]

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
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

    def observe(self, agent: str) -> dict[str, Any]:
        seat = self.possible_agents.index(agent)
        mask = np.zeros(encoding.action_count(self.rules), np.int8)
        if seat == self.game.to_move:
            mask[encoding.legal_actions(self.game)] = 1
        return {"observation": encoding.observation(self.game.view(seat)), "action_mask": mask}

    def step(self, action: int | None) -> None:
        """An illegal action raises IllegalMoveError, and changes nothing."""
        if self.game.is_over:
            self._was_dead_step(action)
            return
        encoding.apply_action(self.game, -1 if action is None else action)
        if self.game.to_move is None:
            self.rewards = dict(zip(self.agents, encoding.rewards(self.game), strict=True))
            self.terminations = dict.fromkeys(self.agents, True)
            self.infos = {
                a: {"score": s} for a, s in zip(self.agents, self.game.scores, strict=True)
            }
            self._accumulate_rewards()
        self.agent_selection = self.possible_agents[self.game.to_move or 0]
        if self.render_mode == "human":
            self.render()

    def render(self) -> str | None:
        rows = zip(*(grid.rows for grid in self.game.grids), strict=True)
        text = "\n".join("   ".join(row) for row in rows)
        if self.render_mode == "human":
            print(text, end="\n\n")
        return text if self.render_mode == "ansi" else None

    def close(self) -> None:
        """There is nothing to release."""
