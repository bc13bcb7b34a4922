from functools import lru_cache

from wordsworth.engine.cache import cached_tables
from wordsworth.engine.search import plans
from wordsworth.game.letters import DICE, Die
from wordsworth.game.lines import lines_of
from wordsworth.game.rules import Rules
from wordsworth.game.scoring import refuse_blocks
from wordsworth.game.view import View
from wordsworth.grid import EMPTY, Cell, Grid
from wordsworth.validation import one_of


class Fixed:
    """Calls the same letters into the same cells every game, and fills the rest from the end.

    plan: a grid from `wordsworth plan`. Without one it searches for the best, once.
    letters: the calls to plan against, uniform or english.
    """

    def __init__(
        self, *, seed: int | None = None, plan: str | None = None, letters: Die = "uniform"
    ) -> None:
        self.plan = None if plan is None else Grid.parse(str(plan))
        self.letters = one_of("letters", letters, DICE)

    def prepare(self, rules: Rules) -> None:
        for seat in range(rules.players):
            self._plan(rules, seat)

    def _plan(self, rules: Rules, seat: int) -> Grid:
        if self.plan is None:
            return _best_plan(rules, seat, self.letters)
        refuse_blocks(self.plan)
        lines_of(rules).cells(self.plan)  # checks its size and its letters
        return self.plan

    def call(self, view: View) -> tuple[str, Cell]:
        plan, cells = self._plan(view.rules, view.seat), view.legal_cells
        cell = next((cell for cell in cells if plan[cell] != EMPTY), cells[0])
        return plan[cell] if plan[cell] != EMPTY else view.rules.alphabet[0], cell

    def place(self, view: View, letter: str) -> Cell:
        plan, cells = self._plan(view.rules, view.seat), view.legal_cells
        return next((cell for cell in reversed(cells) if plan[cell] == EMPTY), cells[-1])


@lru_cache(maxsize=16)
def _best_plan(rules: Rules, seat: int, letters: Die) -> Grid:
    def search() -> list[bytes]:
        return [str(plans.plan(rules, seat=seat, frequencies=letters, threads=1).grid).encode()]

    name = f"plan-{lines_of(rules).digest}-{rules.callers.count(seat)}-{letters}"
    return Grid.parse(bytes(cached_tables(name, search)[0]).decode())
