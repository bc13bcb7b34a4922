"""Wordsworth in OpenSpiel. Importing this registers "wordsworth" and "wordsworth_solo"."""

import random
from collections.abc import Callable
from typing import Any

import numpy as np

from wordsworth.adapters import encoding
from wordsworth.extras import import_extra
from wordsworth.game.letters import letter_chances
from wordsworth.game.lines import lines_of
from wordsworth.game.rules import Rules, as_rules
from wordsworth.game.state import Game
from wordsworth.grid import cell_name
from wordsworth.kernels.engine import MAX_PLAYERS
from wordsworth.strategies.protocol import take_turn
from wordsworth.strategies.registry import Spec, make_strategy
from wordsworth.validation import python_seed

__all__ = ["StrategyBot", "make_game"]

pyspiel: Any = import_extra("pyspiel", "openspiel")

_PARAMETERS = {
    "words": "standard",
    "size": 5,
    "points": "",  # such as 3:3 4:4 5:10
    "scoring": "best",
    "random_first": False,
    "open_grids": False,
    "follow_row": False,
    "die": "uniform",
}


def _game_type(*, solo: bool) -> Any:
    kind = pyspiel.GameType
    return kind(
        short_name="wordsworth_solo" if solo else "wordsworth",
        long_name="Wordsworth against a die" if solo else "Wordsworth",
        dynamics=kind.Dynamics.SEQUENTIAL,
        chance_mode=kind.ChanceMode.EXPLICIT_STOCHASTIC,
        information=kind.Information.PERFECT_INFORMATION
        if solo
        else kind.Information.IMPERFECT_INFORMATION,
        utility=kind.Utility.GENERAL_SUM if solo else kind.Utility.ZERO_SUM,
        reward_model=kind.RewardModel.TERMINAL,
        max_num_players=1 if solo else MAX_PLAYERS,
        min_num_players=1 if solo else 2,
        provides_information_state_string=True,
        provides_information_state_tensor=False,
        provides_observation_string=True,
        provides_observation_tensor=True,
        parameter_specification=_PARAMETERS | ({} if solo else {"players": 2}),
    )


class WordsworthGame(pyspiel.Game):  # type: ignore[misc]
    usual_players = 2

    def __init__(self, params: dict[str, Any] | None = None, rules: Rules | None = None) -> None:
        self.rules = rules = rules or self._rules_from(params or {})
        solo, lines = rules.players == 1, lines_of(rules)
        top_score = 2 * rules.size * sum(w.points for w in lines.counted(-1))
        info = pyspiel.GameInfo(
            num_distinct_actions=encoding.action_count(rules),
            max_chance_outcomes=len(rules.alphabet),
            num_players=rules.players,
            min_utility=0.0 if solo else -1.0,
            max_utility=float(top_score) if solo else 1.0,
            utility_sum=None if solo else 0.0,
            max_game_length=rules.size**2 * rules.players,
        )
        super().__init__(_game_type(solo=solo), info, params or {})

    def _rules_from(self, params: dict[str, Any]) -> Rules:
        options: dict[str, Any] = {"players": self.usual_players} | _PARAMETERS | params
        pairs = (pair.partition(":") for pair in options["points"].split())
        options["points"] = {int(length): int(points) for length, _, points in pairs}
        return Rules(lexicon=options.pop("words"), **options)

    def new_initial_state(self) -> "WordsworthState":
        return WordsworthState(self)

    def max_chance_nodes_in_history(self) -> int:
        return self.rules.callers.count(None)

    def make_py_observer(self, iig_obs_type: Any = None, params: Any = None) -> "_Observer":
        perfect_recall = bool(iig_obs_type and iig_obs_type.perfect_recall)
        return _Observer(self.rules, perfect_recall=perfect_recall)


class SoloGame(WordsworthGame):
    usual_players = 1


def make_game(rules: Rules) -> Any:
    """The OpenSpiel game for any rules, including those that no parameter string can give.

    Args:
        rules: The variant to play.
    """
    return WordsworthGame(rules=as_rules(rules))


class WordsworthState(pyspiel.State):  # type: ignore[misc]
    """Cloning deep-copies `game`, whose rules, and so its lexicon, copy as themselves."""

    def __init__(self, spiel_game: WordsworthGame) -> None:
        super().__init__(spiel_game)
        self.game = Game(spiel_game.rules, manual_die=True)

    def current_player(self) -> Any:
        if self.game.is_over:
            return pyspiel.PlayerId.TERMINAL
        return pyspiel.PlayerId.CHANCE if self.game.to_move is None else self.game.to_move

    def is_terminal(self) -> bool:
        return self.game.is_over

    def returns(self) -> list[float]:
        return encoding.rewards(self.game)

    def chance_outcomes(self) -> list[tuple[int, float]]:
        return list(enumerate(letter_chances(self.game.rules.die, self.game.rules.lexicon)))

    def _legal_actions(self, player: int) -> list[int]:
        return encoding.legal_actions(self.game)

    def _apply_action(self, action: int) -> None:
        if self.game.to_move is None:
            self.game.roll(self.game.rules.alphabet[action])
        else:
            encoding.apply_action(self.game, action)

    def _action_to_string(self, player: int, action: int) -> str:
        if player == pyspiel.PlayerId.CHANCE:
            return self.game.rules.alphabet[action]
        letter, cell = encoding.from_action(action, self.game.rules)
        return f"{letter} {cell_name(cell)}"

    def resample_from_infostate(self, player: int, sampler: Callable[[], float]) -> Any:
        """A state that looks the same to a player, with the hidden letters in random cells."""
        rules, rng = self.game.rules, random.Random(sampler())
        if rules.open_grids:
            return self.clone()
        state = self.get_game().new_initial_state()
        for index, (seat, letter, cell) in enumerate(self.game.moves):
            if state.is_chance_node():
                state.apply_action(rules.alphabet.index(letter))
            if seat != player:
                cells = state.game.view(seat).legal_cells
                if rules.follow_row and rules.callers[index // rules.players] == seat:
                    cells = [other for other in cells if other[0] == cell[0]] or cells
                cell = rng.choice(cells)
            state.apply_action(encoding.to_action(letter, cell, rules))
        if state.is_chance_node() and not self.is_chance_node():
            state.apply_action(rules.alphabet.index(self.game.calls[-1].letter))
        return state

    def __str__(self) -> str:
        calls = "".join(call.letter for call in self.game.calls)
        return " ".join([*map(str, self.game.grids), calls])


class _Observer:
    def __init__(self, rules: Rules, *, perfect_recall: bool) -> None:
        shape, self._perfect_recall = encoding.observation_shape(rules), perfect_recall
        self.tensor = np.zeros(np.prod(shape), np.float32)
        self.dict = {"observation": self.tensor.reshape(shape)}

    def set_from(self, state: WordsworthState, player: int) -> None:
        self.tensor[:] = encoding.observation(state.game.view(player)).reshape(-1)

    def string_from(self, state: WordsworthState, player: int) -> str:
        game, view = state.game, state.game.view(player)
        parts = [player, view.grid, "".join(call.letter for call in view.calls), game.to_move]
        parts += [*view.called_rows, *view.visible_grids.values()]
        if self._perfect_recall:
            seen = (move for move in game.moves if move.seat == player or game.rules.open_grids)
            parts += [cell_name(move.cell) for move in seen]
        return " ".join(map(str, parts))


class StrategyBot(pyspiel.Bot):  # type: ignore[misc]
    """One of our strategies as an OpenSpiel bot. It sees only its own seat's view.

    Args:
        spec: A class or a name, as for `make_strategy`.
        seed: Makes its games repeatable.
    """

    def __init__(self, spec: Spec, *, seed: int | None = None) -> None:
        super().__init__()
        self._spec, self._rng = spec, random.Random(python_seed(seed))
        self.restart()

    def restart(self) -> None:
        self._strategy = make_strategy(self._spec, seed=self._rng.getrandbits(32))

    def restart_at(self, state: WordsworthState) -> None:
        self.restart()

    def step(self, state: WordsworthState) -> int:
        game = state.game.copy()
        take_turn(self._strategy, game)
        return encoding.to_action(game.moves[-1].letter, game.moves[-1].cell, game.rules)


pyspiel.register_game(_game_type(solo=False), WordsworthGame)
pyspiel.register_game(_game_type(solo=True), SoloGame)
