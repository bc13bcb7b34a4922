"""Which of the two searches suits a query. Both give the same grids.

The batch search fills entries in one order, hundreds of grids at a time. That is far the quicker
while every row crosses every column. Once blocks cut the grid into regions, a fixed order keeps
filling one region again for a failure in another, and the filler wins by as much.
"""

import math
from collections import Counter

from wordsworth.grid import BLOCK
from wordsworth.squares.query import Query

# The most entries for which the batch search is quicker at going through every grid.
MOST_ENTRIES_TO_LIST = 24
# From this mean length of entry, it is quicker at finding even one, if no line is cut in two.
LONG_ENTRIES = 6.6
MOST_PLACEMENTS = 2000  # of the included words: the batch search prepares each before it starts


def filler_finds_some(query: Query) -> bool:
    """Whether it is the one to find the first few grids, or some at random."""
    if filler_finds_best(query):
        return True
    lengths = [len(entry.cells) for entry in query.entries]
    return BLOCK in str(query.pattern) and sum(lengths) < LONG_ENTRIES * len(lengths)


def filler_finds_best(query: Query) -> bool:
    lines = query.pattern.rows + query.pattern.columns
    return filler_lists(query) or any(BLOCK in line.strip(BLOCK) for line in lines)


def filler_lists(query: Query) -> bool:
    is_large = len(query.entries) > MOST_ENTRIES_TO_LIST and BLOCK in str(query.pattern)
    return is_large or query.blocks is not None or has_many_placements(query)


def has_many_placements(query: Query) -> bool:
    homes = Counter(len(entry.cells) for entry in query.entries)
    is_open = BLOCK not in str(query.pattern)  # and so most placements clash at once
    return not is_open and math.prod(homes[len(word)] for word in query.include) > MOST_PLACEMENTS
