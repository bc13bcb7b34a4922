"""Every fill of a query, in the order found or at random."""

import math
from collections.abc import Iterator

from wordsworth.lexicon import Lexicon
from wordsworth.lexicon.scores import UNSCORED
from wordsworth.squares.events import Progress, SearchEvents
from wordsworth.squares.filling.portfolio import STEPS_A_TURN, Portfolio
from wordsworth.squares.filling.puzzles import USUAL_NOISE, Tables
from wordsworth.squares.query import Query

RANDOM_NOISE = 3.0
# Every restart is remembered, and costs a little ever after. So the first this many fills at
# random get a restart each, and later ones share.
FRESH_STARTS = 256
MOST_EVERYDAY_FILLS = 1000
EVERYDAY_TURNS_WITH_BLOCKS = 24
SHORT_SEARCH = 20_000  # steps


def all_fills(tables: Tables, seed: int | None = None) -> SearchEvents:
    """Those of everyday words come first, for as long as they come easily."""
    everyday: set[str] = set()
    if min(tables.vocabulary.sizes_by_score(), default=UNSCORED) < UNSCORED:
        turns = 1 if tables.query.blocks is None else EVERYDAY_TURNS_WITH_BLOCKS
        found_at = tables.steps
        for text in _fills(tables, seed, lowest=UNSCORED):
            if text:
                everyday.update(text.splitlines())
                found_at = tables.steps
            yield text or Progress(None, steps=tables.steps)
            is_stuck = tables.steps >= found_at + turns * STEPS_A_TURN
            if is_stuck or len(everyday) >= MOST_EVERYDAY_FILLS:
                break
    for text in _fills(tables, seed):
        if fresh := [line for line in text.splitlines() if line not in everyday]:
            yield "\n".join(fresh) + "\n"
        yield Progress(None, steps=tables.steps)


def _fills(tables: Tables, seed: int | None, lowest: int | None = None) -> Iterator[str]:
    """Each turn's lines. With a seed it restarts after a fill, so that the next is unlike it."""
    portfolio = Portfolio(tables, seed or 0, USUAL_NOISE if seed is None else RANDOM_NOISE, lowest)
    found = 0
    for attempt in portfolio.turns():
        most = 1 + (found if seed is None else found // FRESH_STARTS)
        text = attempt.lines(most) if attempt else ""
        if attempt and text:
            attempt.patience = math.inf
            found += text.count("\n")
            if seed is not None:
                attempt.filler.restart()
        yield text


def count_briefly(lexicon: Lexicon, query: Query) -> tuple[int, bool]:
    """The number of fills that a short search finds, and whether those are all."""
    tables, count = Tables(lexicon, query), 0
    for text in _fills(tables, seed=None):
        count += text.count("\n")
        if tables.steps > SHORT_SEARCH:
            return count, False
    return count, True
