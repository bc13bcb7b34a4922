"""A Selection: how many of a query's grids are wanted, and which."""

import math
from typing import TypedDict

from wordsworth.errors import InputError
from wordsworth.squares.options import Ranking
from wordsworth.validation import boolean, kernel_seed, real_number, whole_number


class Amount(TypedDict):
    """How many grids are wanted, and which: the keywords of a Selection that users give."""

    limit: int | None
    best: int | None
    random: int | None
    seed: int | None
    varied: bool
    max_uses: int | None
    seconds: float | None
    tries: int | None


class Selection:
    """All the grids, or a `count` of them that are picked in some `way`."""

    def __init__(
        self,
        *,
        limit: int | None = None,
        best: int | None = None,
        random: int | None = None,
        seed: int | None = None,
        varied: bool = False,
        max_uses: int | None = None,
        seconds: float | None = None,
        tries: int | None = None,
        clean: bool | None = None,
        ranking: Ranking | None = None,
    ) -> None:
        counts = {"limit": limit, "best": best, "random": random}
        ways = [way for way, count in counts.items() if count is not None]
        if len(ways) > 1:
            raise InputError(f"`{ways[0]}` and `{ways[1]}` cannot be used together")
        self.way = ways[0] if ways else None
        self.keyword = self.way  # that chose it
        for keyword in _keywords_for_the_best(ranking or Ranking(), tries):
            if self.way is None:
                self.way, self.keyword, counts["best"] = "best", keyword, 1
            elif self.way != "best":
                raise InputError(f"`{keyword}` goes with `best`, and not with `{self.way}`")
        if seed is not None and self.way not in ("random", "best"):
            raise InputError("`seed` goes with `random` or `best`")
        self.count = whole_number(self.way, counts[self.way], 0) if self.way else None
        self.seed = 0 if seed is None and self.way == "best" else checked_seed(seed)
        self.tries = None if tries is None else whole_number("tries", tries, 1)
        self.max_uses = None if max_uses is None else whole_number("max_uses", max_uses, 1)
        if boolean("varied", varied):
            if max_uses not in (None, 1):
                raise InputError("`varied` and `max_uses` cannot be used together")
            self.max_uses = 1
        self.seconds = math.inf if seconds is None else real_number("seconds", seconds, 1e-3, 1e9)
        self.improving_seconds = self.seconds  # `best` then gives the best so far, once it has any
        # Unless told otherwise, grids that are chosen for someone have no offensive word.
        self.is_clean = clean is None and bool(self.way or self.max_uses)


def _keywords_for_the_best(ranking: Ranking, tries: int | None) -> list[str]:
    """Those that were given, of the ones that ask for the best grid by themselves."""
    given = {**ranking._asdict(), "tries": tries}
    return [keyword for keyword, value in given.items() if value is not None]


def checked_seed(seed: int | None) -> int:
    return kernel_seed(None) if seed is None else whole_number("seed", seed, 0)
