"""Wordsworth in OpenSpiel. Importing this registers "wordsworth" and "wordsworth_solo"."""

import random
from collections.abc import Callable, Iterable
from typing import Any

from wordsworth.adapters import encoding, spiel_parameters
from wordsworth.adapters.spiel_observers import Observer, Scope
from wordsworth.errors import InputError, import_extra
from wordsworth.game.letters import letter_chances
from wordsworth.game.rules import USUAL_PLAYERS, Rules, as_rules
from wordsworth.game.state import Game
from wordsworth.game.view import Move
from wordsworth.grid import cell_name
from wordsworth.kernels.engine import MAX_PLAYERS
from wordsworth.strategies.protocol import take_turn
from wordsworth.strategies.registry import Spec, make_strategy
from wordsworth.validation import boolean, python_seed

__all__ = ["StrategyBot", "make_game"]

pyspiel: Any = import_extra("pyspiel", "openspiel")


def _game_type(*, solo: bool, has_die: bool = True, has_secrets: bool = True) -> Any:
    """What is registered must allow for any parameters. A game itself says what it has."""
    kind, players = pyspiel.GameType, {} if solo else {"players": USUAL_PLAYERS}
    return kind(
        short_name="wordsworth_solo" if solo else "wordsworth",
        long_name="Wordsworth against a die" if solo else "Wordsworth",
        dynamics=kind.Dynamics.SEQUENTIAL,
        chance_mode=kind.ChanceMode.EXPLICIT_STOCHASTIC
        if has_die
        else kind.ChanceMode.DETERMINISTIC,
        information=kind.Information.IMPERFECT_INFORMATION
        if has_secrets and not solo
        else kind.Information.PERFECT_INFORMATION,
        utility=kind.Utility.GENERAL_SUM if solo else kind.Utility.ZERO_SUM,
        reward_model=kind.RewardModel.TERMINAL,
        max_num_players=1 if solo else MAX_PLAYERS,
        min_num_players=1 if solo else 2,
        provides_information_state_string=True,
        # There is one, but rl_environment would then default to it, and change its shapes.
        provides_information_state_tensor=False,
        provides_observation_string=True,
        provides_observation_tensor=True,
        parameter_specification=spiel_parameters.DEFAULTS | players,
    )


class WordsworthGame(pyspiel.Game):  # type: ignore[misc]
    usual_players = USUAL_PLAYERS

    def __init__(self, params: dict[str, Any] | None = None, rules: Rules | None = None) -> None:
        given = spiel_parameters.DEFAULTS | {"players": self.usual_players} | (params or {})
        self.rules = rules = rules or spiel_parameters.rules_from(given)
        self.observe_rows = bool(given["observe_rows"])
        solo, (least, most) = rules.players == 1, encoding.reward_range(rules)
        has_die = None in rules.callers
        info = pyspiel.GameInfo(
            num_distinct_actions=encoding.action_count(rules),
            max_chance_outcomes=len(rules.alphabet) if has_die else 0,
            num_players=rules.players,
            min_utility=least,
            max_utility=most,
            utility_sum=None if solo else 0.0,
            max_game_length=rules.size**2 * rules.players,
        )
        parameters = spiel_parameters.parameters_of(rules, observe_rows=self.observe_rows)
        game_type = _game_type(solo=solo, has_die=has_die, has_secrets=not rules.open_grids)
        super().__init__(game_type, info, parameters)

    def new_initial_state(self) -> "WordsworthState":
        return WordsworthState(self)

    def max_chance_nodes_in_history(self) -> int:
        return self.rules.callers.count(None)

    def make_py_observer(self, iig_obs_type: Any = None, params: Any = None) -> Observer:
        if isinstance(iig_obs_type, dict):  # OpenSpiel's C++ leaves out a missing type
            iig_obs_type, params = None, iig_obs_type
        if params:
            raise InputError(f"the game's observers take no parameters, but were given {params}")
        scope = Scope()
        if kind := iig_obs_type:
            scope = Scope(kind.public_info, kind.private_info.name, kind.perfect_recall)
        return Observer(self.rules, scope, observe_rows=self.observe_rows)

    def __reduce__(self) -> tuple[Any, ...]:
        # OpenSpiel's own pickling would lose the attributes, and need this module imported first.
        kind = SoloGame if self.rules.players == 1 else WordsworthGame
        return kind, (self.get_parameters(),)

    def __repr__(self) -> str:
        return f"<OpenSpiel game of {self.rules!r}>"  # str() may hold a whole word list


class SoloGame(WordsworthGame):
    usual_players = 1


def make_game(rules: Rules, *, observe_rows: bool = False) -> Any:
    """The OpenSpiel game for any rules. `pyspiel.load_game(str(game))` gives it back.

    Args:
        rules: The variant to play.
        observe_rows: Under `follow_row`, add the announced rows to the observation tensor.
    """
    return WordsworthGame({"observe_rows": boolean("observe_rows", observe_rows)}, as_rules(rules))


def state_of(spiel_game: WordsworthGame, game: Game) -> "WordsworthState":
    return _state_after(spiel_game, _actions(game, game.moves))


def _actions(game: Game, moves: Iterable[Move]) -> list[int]:
    """The history of a game with the same calls as `game`, and these moves in place of its own."""
    rules, actions = game.rules, [encoding.to_action(*move[1:], game.rules) for move in moves]
    for turn, call in reversed(list(enumerate(game.calls))):
        if call.seat is None:
            actions.insert(turn * rules.players, rules.alphabet.index(call.letter))
    return actions


def _state_after(spiel_game: WordsworthGame, actions: Iterable[int]) -> "WordsworthState":
    state = spiel_game.new_initial_state()
    for action in actions:
        state.apply_action(action)
    return state


class _Transient:
    """Holds a state's Game. OpenSpiel deep-copies it to clone, and pickles it to serialise.

    It pickles as empty, so that a stored state is its history alone, with none of our classes'
    insides and no second copy of the word list.
    """

    def __init__(self, game: Game | None = None) -> None:
        self.game = game

    def __deepcopy__(self, memo: dict[int, object]) -> "_Transient":
        return _Transient(self.game and self.game.copy())

    def __reduce__(self) -> tuple[Any, ...]:
        return _Transient, ()


class WordsworthState(pyspiel.State):  # type: ignore[misc]
    def __init__(self, spiel_game: WordsworthGame) -> None:
        super().__init__(spiel_game)
        self._held = _Transient()

    @property
    def game(self) -> Game:
        """The Game, for its views and scores."""
        if self._held.game is None:
            game = Game(self.get_game().rules, manual_die=True)
            for action in self.history():
                encoding.apply_action(game, action)
            self._held.game = game
        return self._held.game

    def current_player(self) -> Any:
        if self.game.is_over:
            return pyspiel.PlayerId.TERMINAL
        return pyspiel.PlayerId.CHANCE if self.game.to_move is None else self.game.to_move

    def is_terminal(self) -> bool:
        return self.game.is_over

    def returns(self) -> list[float]:
        return encoding.rewards(self.game)

    def chance_outcomes(self) -> list[tuple[int, float]]:
        chances = letter_chances(self.game.rules.die, self.game.rules.lexicon)
        return list(enumerate(chances))

    def _legal_actions(self, player: int) -> list[int]:
        return encoding.legal_actions(self.game)

    def _apply_action(self, action: int) -> None:
        encoding.apply_action(self.game, action)

    def _action_to_string(self, player: int, action: int) -> str:
        if player == pyspiel.PlayerId.CHANCE:
            return self.game.rules.alphabet[action]
        letter, cell = encoding.from_action(action, self.game.rules)
        return f"{letter} {cell_name(cell)}"

    def resample_from_infostate(self, player: int, sampler: Callable[[], float]) -> Any:
        """A state that looks the same to a player, with the hidden letters in random cells."""
        game, seed = self.game, random.Random(sampler()).getrandbits(63)
        view = game.view(player)
        guess, known = Game.from_view(view, seed=seed), {player, *view.visible_grids}
        # Unlike a view, a player knows the order of the moves they saw, and whose turn it is.
        pairs = zip(game.moves, guess.moves, strict=False)
        moves = [move if move.seat in known else guessed for move, guessed in pairs]
        return _state_after(self.get_game(), _actions(game, moves))

    def __reduce__(self) -> tuple[Any, ...]:
        return _state_after, (self.get_game(), self.history())

    def __copy__(self) -> Any:
        return self.clone()

    def __deepcopy__(self, memo: dict[int, object]) -> Any:
        return self.clone()

    def __str__(self) -> str:
        calls = "".join(call.letter for call in self.game.calls)
        return " ".join([*map(str, self.game.grids), calls])


class StrategyBot(pyspiel.Bot):  # type: ignore[misc]
    """One of our strategies as an OpenSpiel bot. It sees only its own seat's view.

    Args:
        spec: The strategy, as for `make_strategy`.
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


# These must be classes. OpenSpiel drops them after Python has shut down, which a function cannot
# survive: the process would abort as it exits.
pyspiel.register_game(_game_type(solo=False), WordsworthGame)
pyspiel.register_game(_game_type(solo=True), SoloGame)
