"""Every fill of a query, in the order found or at random."""

import math

from wordsworth.lexicon import Lexicon
from wordsworth.squares.events import Progress, SearchEvents
from wordsworth.squares.filling.portfolio import Portfolio
from wordsworth.squares.filling.puzzles import USUAL_NOISE, Tables
from wordsworth.squares.query import Query

RANDOM_NOISE = 3.0
SHORT_SEARCH = 20_000  # steps
# Every restart is remembered, and costs a little ever after. So this many restarts give one grid
# each, the next as many give about two, and so on.
RESTARTS_A_DOUBLING = 256


def all_fills(tables: Tables, seed: int | None = None) -> SearchEvents:
    """With a seed, it starts afresh after each fill, so that the next is unlike it."""
    portfolio = Portfolio(tables, seed or 0, USUAL_NOISE if seed is None else RANDOM_NOISE)
    found = 0
    for attempt in portfolio.turns():
        most = 1 + (found if seed is None else found // RESTARTS_A_DOUBLING)
        if attempt and (text := attempt.lines(most)):
            attempt.patience = math.inf
            found += text.count("\n")
            if seed is not None:
                attempt.filler.restart()
            yield text
        yield Progress(None, steps=tables.steps)


def count_of_few(lexicon: Lexicon, query: Query) -> int | None:
    """How many fills there are, if a short search gets to the end of them."""
    count = 0
    for event in all_fills(Tables(lexicon, query)):
        if isinstance(event, str):
            count += event.count("\n")
        elif event.steps > SHORT_SEARCH:
            return None
    return count
