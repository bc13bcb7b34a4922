"""A Request: a checked query, where to run it, and which of the two searches suits it.

The enumerator is far the quicker while every row crosses every column. Once blocks cut the grid
into regions, its fixed order keeps filling one region again for a failure in another, and the
filler wins by as much.
"""

import copy
import dataclasses
import math
from collections import Counter
from contextlib import AbstractContextManager
from typing import Literal

from wordsworth.errors import InputError
from wordsworth.grid import BLOCK
from wordsworth.kernels import enumeration
from wordsworth.lexicon import Lexicon
from wordsworth.lexicon.lexicon import tiers_of
from wordsworth.parallel.opening import checked_executor, open_pool
from wordsworth.parallel.pool import Executor, Pool, worker_count
from wordsworth.squares.options import (
    Filling,
    QueryOptions,
    Ranking,
    make_query,
    with_lists_by_direction,
)
from wordsworth.squares.query import Query
from wordsworth.squares.search import WHOLE, Search, Shard, checked_shard

# What a search is wanted for. "some" is the first few grids.
Goal = Literal["count", "all", "some", "best", "best in so many tries"]

# The most entries for which the enumerator is quicker at going through every grid.
MOST_ENTRIES_TO_LIST = 24
# From this mean length of entry, it is quicker at finding even one, if no line is cut in two.
LONG_ENTRIES = 6.6
LONG_FOR_A_THEME = 6  # from here, it is quicker at fitting preferred words into an open grid
MOST_ENTRIES_WITH_MISSES = 32
MOST_PLACEMENTS = 2000  # of the included words: the enumerator prepares each before it starts


class Request:
    def __init__(
        self,
        lexicon: Lexicon,
        options: QueryOptions,
        *,
        threads: int | None,
        executor: Executor | str | None,
        shard: Shard | None,
        filling: Filling | None = None,
        ranking: Ranking | None = None,
    ) -> None:
        self.lexicon, lists = with_lists_by_direction(lexicon, options)
        query = make_query(self.lexicon, options, filling, ranking)
        self.query = dataclasses.replace(query, lists=lists) if lists else query
        self.threads, self.shard = worker_count("threads", threads), checked_shard(shard)
        self._executor = checked_executor(executor)
        if self.shard != WHOLE:
            self._refuse_if_only_fillable("`shard`")
        if keywords := needs_the_enumerator(self.query):
            self.refuse_unless_it_has_tasks(keywords)
        _check_lists(self.query)
        if self.query.misses and len(self.query.entries) > MOST_ENTRIES_WITH_MISSES:
            raise InputError(f"`misses` is for grids of up to {MOST_ENTRIES_WITH_MISSES} entries")

    def on(self, lexicon: Lexicon) -> "Request":
        """The same, on a list with the same spelling."""
        other = copy.copy(self)
        other.lexicon = lexicon
        return other

    def search(self, goal: Goal, query: Query | None = None) -> Search:
        """The quicker one for the request's query, or for one that narrows it."""
        # Each is imported only if it is chosen, since start-up is most of a short search.
        query = query or self.query
        if self.shard == WHOLE and suits_filler(goal, query):
            from wordsworth.squares.filler.search import FillerSearch

            filler = FillerSearch(self.lexicon, query, self.open_pool)
            if goal != "count" or has_many_placements(query) or beyond_the_enumerator(query):
                return filler
            _, has_few = filler.count_briefly()
            if has_few:  # many are quicker enumerated
                return filler
        from wordsworth.squares.enumerator.search import EnumeratorSearch

        return EnumeratorSearch(self.lexicon, query, self.open_pool, self.shard)

    def open_pool(self, shared: object) -> AbstractContextManager[Pool]:
        return open_pool(shared, self.threads, self._executor)

    def refuse_unless_it_has_tasks(self, keyword: str) -> None:
        self._refuse_if_only_fillable(keyword)
        if self.query.blocks is not None:
            raise InputError(f"{keyword} cannot be used with `blocks`: give a `pattern` of them")

    def _refuse_if_only_fillable(self, keyword: str) -> None:
        if cause := beyond_the_enumerator(self.query):
            raise InputError(f"{keyword} cannot be used with {cause}")


def _check_lists(query: Query) -> None:
    for entry in query.entries if query.lists and not query.misses else ():
        length, words = len(entry.cells), query.lists.get(entry.direction)
        if words is None or length in query.brought_lengths or query.is_trusted(entry):
            continue
        if not tiers_of(words, length):
            raise InputError(
                f"{words.name} has no word of {length} letters to go {entry.direction}"
            )


def beyond_the_enumerator(query: Query) -> str | None:
    causes = {
        f"a side of more than {enumeration.MAX_SIDE}": max(query.pattern.shape)
        > enumeration.MAX_SIDE,
        "bars": query.puzzle and query.puzzle.bars,
        "a rebus": query.rebus,
        "`max_shared`": query.max_shared,
    }
    return next((cause for cause, holds in causes.items() if holds), None)


def needs_the_enumerator(query: Query) -> str | None:
    """Any keywords that the filler cannot keep to."""
    if query.misses:
        return "`misses`"
    return "`across` or `down`" if query.lists else None


def suits_filler(goal: Goal, query: Query) -> bool:
    """The fewer grids are wanted, the more queries do."""
    if needs_the_enumerator(query):
        return False
    if beyond_the_enumerator(query) or goal == "best in so many tries":
        return True
    if query.blocks is not None:
        return goal != "count"
    if goal == "best" and query.prefer and max(query.lengths) < LONG_FOR_A_THEME:
        return True
    if BLOCK not in str(query.pattern):
        return False
    if len(query.entries) > MOST_ENTRIES_TO_LIST or has_many_placements(query):
        return True
    if goal in ("count", "all"):
        return False
    if query.has_regions:
        return True
    lengths = [len(entry.cells) for entry in query.entries]
    return goal == "some" and sum(lengths) < LONG_ENTRIES * len(lengths)


def has_many_placements(query: Query) -> bool:
    homes = Counter(len(entry.cells) for entry in query.entries)
    is_open = BLOCK not in str(query.pattern)  # and so most placements clash at once
    return not is_open and math.prod(homes[len(word)] for word in query.include) > MOST_PLACEMENTS
