"""The strategy that plays the seats of an environment that are not the learner's."""

from collections.abc import Iterator
from contextlib import contextmanager

from wordsworth.engine.store import Models
from wordsworth.errors import InputError, WordsworthError
from wordsworth.game.rules import Rules
from wordsworth.strategies.protocol import Strategy
from wordsworth.strategies.registry import Spec, make_strategy


class Opponents:
    """Makes them, and keeps their model the same in every game."""

    def __init__(self, spec: Spec, rules: Rules) -> None:
        if rules.players == 1:
            raise InputError("a game for one player has no seat for an `opponent`")
        self._spec, self._models = spec, Models()
        strategy = self.make(seed=0)  # a bad name is refused now, and not at the first reset
        if hasattr(strategy, "prepare"):
            with self._models.answering():
                strategy.prepare(rules)

    def make(self, seed: int) -> Strategy:
        return make_strategy(self._spec, seed=seed)

    @contextmanager
    def moving(self, seat: int) -> Iterator[None]:
        """A failure is no forfeit, since free wins would spoil training unnoticed."""
        try:
            with self._models.answering():
                yield
        except Exception as error:  # an IllegalMoveError would seem to be the learner's
            raise WordsworthError(
                f"the opponent in seat {seat} failed: {type(error).__name__}: {error}"
            ) from error
