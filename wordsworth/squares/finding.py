"""A Finding: one run of a search for some grids, with what it found and why it found no more."""

import dataclasses
import math
import time
from contextlib import closing
from functools import cached_property, partial

from wordsworth.errors import InputError
from wordsworth.lexicon.lexicon import amend, amendments_of, bundled_offensive, unamended
from wordsworth.squares.merit import ranked_anywhere, with_fallback
from wordsworth.squares.options import mention_unscored
from wordsworth.squares.query import Query
from wordsworth.squares.request import Request
from wordsworth.squares.search import WHOLE, Progress, Ranked, SearchEvents, first_grids, until
from wordsworth.squares.vocabulary import Vocabulary
from wordsworth.text import counted
from wordsworth.validation import boolean, kernel_seed, real_number, whole_number

# To learn whether offensive words would make more grids: this long, or this share of the search.
SECOND_LOOK_SECONDS, SECOND_LOOK_SHARE = 3.0, 0.1
UNPROVEN = "stopped early: this is the best so far, and is unproven"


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
        seconds: float | None = None,
        clean: bool | None = None,
    ) -> None:
        counts = {"limit": limit, "best": best, "random": random}
        ways = [way for way, count in counts.items() if count is not None]
        if len(ways) > 1:
            raise InputError(f"`{ways[0]}` and `{ways[1]}` cannot be used together")
        if seed is not None and random is None:
            raise InputError("`seed` goes with `random`")
        self.way = ways[0] if ways else None
        self.count = whole_number(self.way, counts[self.way], 0) if self.way else None
        self.seed, self.varied = checked_seed(seed), boolean("varied", varied)
        self.seconds = math.inf if seconds is None else real_number("seconds", seconds, 1e-3, 1e9)
        # Unless told otherwise, grids that are chosen for someone have no offensive word.
        self.is_clean = clean is None and bool(self.way or self.varied)


def checked_seed(seed: int | None) -> int:
    return kernel_seed(None) if seed is None else whole_number("seed", seed, 0)


class Finding:
    def __init__(self, request: Request, selection: Selection) -> None:
        if request.shard != WHOLE and (selection.varied or selection.way in ("best", "random")):
            keyword = "varied" if selection.varied else selection.way
            raise InputError(f"`shard` cannot be used with `{keyword}`")
        if selection.way == "best" and request.query.min_score is None:  # which has said it
            mention_unscored(request.lexicon, request.query.lengths, "`best`")
        self.request, self.selection = request, selection
        self.found, self.is_out_of_time = 0, False
        self.leaders: tuple[Ranked, ...] = ()  # the best so far, which have yet to be given
        self._query = request.query  # less the words that it may not use, or has used
        if selection.is_clean:
            self._query = request.query.without_offensive(bundled_offensive(request.lexicon))
        self._wordless: set[str] = set()  # varied grids with only words that were asked for
        self._deadline = 0.0
        self._seconds: float | None = None  # that it took, once it has ended

    def events(self) -> SearchEvents:
        """Run it. The time allowed counts from the first event that is asked for."""
        started = time.monotonic()
        self._deadline = started + self.selection.seconds
        with closing(self._select()) as events:
            for event in events:
                if isinstance(event, str):
                    self.found, self.leaders = self.found + event.count("\n"), ()
                else:
                    self.leaders = event.leaders
                    self.is_out_of_time |= event.is_out_of_time
                yield event
        self._seconds = time.monotonic() - started

    def _select(self) -> SearchEvents:
        selection, deadline = self.selection, self._deadline
        if selection.count == 0:
            return
        if selection.varied:
            yield from self._varied()
        elif selection.count:
            yield from self._pick(self._query, selection.count, selection.seed, deadline)
        else:
            yield from until(self.request.search("all").grids(), deadline)

    def _varied(self) -> SearchEvents:
        """Find one grid at a time, each without the words of those before."""
        selection, wordless = self.selection, self._wordless  # which would be found again
        while self.found != selection.count:
            share_ends = self._deadline
            if selection.way == "best" and selection.count:  # it would use all the time that it got
                now = time.monotonic()
                share_ends = now + (self._deadline - now) / (selection.count - self.found)
            lines: list[str] = []
            count, seed = 2 * len(wordless) + 1, selection.seed + self.found
            with closing(self._pick(self._query, count, seed, share_ends)) as events:
                for event in events:
                    if isinstance(event, str):
                        lines += [line for line in event.splitlines() if line not in wordless]
                    else:
                        yield event._replace(leaders=()) if wordless else event
            if not lines:
                return
            for line in lines:
                yield f"{line}\n"
                words = set(self._query.words_in(line)) - self._query.asked_for
                if words or self.found == selection.count:
                    self._query = dataclasses.replace(self._query, spent=self._query.spent | words)
                    break
                wordless.add(line)

    def _pick(self, query: Query, count: int, seed: int, improving_ends: float) -> SearchEvents:
        request, way = self.request, self.selection.way
        if way == "best":
            return self._best(query, count, improving_ends)
        if request.shard != WHOLE:  # fewer words would make other tasks, and so another shard
            events = _without_offensive(request.search("some").grids(), query)
        else:
            search = request.search("some", query)
            events = search.sample(count, seed) if way == "random" else search.grids()
        return first_grids(until(events, self._deadline), count)

    def _best(self, query: Query, count: int, improving_ends: float) -> SearchEvents:
        """Start as `limit` does, so that there is a grid to give as soon as it would have one."""
        scout, search = self.request.search("some", query), self.request.search("best", query)
        if type(scout) is type(search):
            scout = search  # which then goes on from what it has built and learned
        with closing(until(scout.grids(), self._deadline)) as events:
            for event in events:
                if isinstance(event, str):
                    break
                yield event._replace(fraction=None)
            else:
                return
        vocabulary = Vocabulary(self.request.lexicon, query)
        rank = partial(ranked_anywhere, query=query, vocabulary=vocabulary)
        first = list(map(rank, event.splitlines()[:count]))
        improving = with_fallback(search.best(count), first, count)
        yield from until(improving, improving_ends)

    @property
    def reason(self) -> str | None:
        """Why it gave no grid, or fewer or worse than were asked for. None while it runs."""
        if self.is_out_of_time and self.selection.way == "best" and (self.found or self.leaders):
            return UNPROVEN
        if self.is_out_of_time:
            grids = counted(self.found, "grid")
            return f"stopped after {self.selection.seconds:g} s with {grids}: there may be more"
        has_ended = self._seconds is not None
        return self._shortfall if has_ended and self.request.shard == WHOLE else None

    @cached_property
    def _shortfall(self) -> str | None:
        selection, grids = self.selection, counted(self.found, "grid")
        if self.found == selection.count or (self.found and not selection.count):
            return None
        assert self._seconds is not None
        deadline = time.monotonic() + selection.seconds - self._seconds
        allowance = max(SECOND_LOOK_SECONDS, SECOND_LOOK_SHARE * self._seconds)
        are_more = self._offensive_words_make_more(min(deadline, time.monotonic() + allowance))
        if are_more:
            more = f"only {grids}: the others need" if self.found else "every grid needs"
            return f"{more} offensive words, which `clean=False` allows"
        if are_more is None:
            fewer = f"only {grids}" if self.found else "found no grid"
            return f"{fewer} without offensive words: `clean=False` searches with them too"
        if not self.found:
            return why_no_grid(self.request, deadline)
        if selection.varied:
            return f"only {grids}: every other one shares a word with those"
        return None if selection.way == "limit" else f"only {grids} in all"

    def _offensive_words_make_more(self, deadline: float) -> bool | None:
        """None if there is no time to tell."""
        lexicon = self.request.lexicon
        house = amendments_of(lexicon)
        if not (house.clean or self._query.offensive):
            return False
        whole = self.request.on(amend(unamended(lexicon), house._replace(clean=False)))
        query = dataclasses.replace(self._query, offensive=frozenset())
        # It finds these again.
        known = len(self._wordless) if self.selection.varied else self.found
        with closing(until(whole.search("some", query).grids(), deadline)) as events:
            for event in events:
                if isinstance(event, str) and (known := known - event.count("\n")) < 0:
                    return True
                if isinstance(event, Progress) and event.is_out_of_time:
                    return None
        return False


def why_no_grid(request: Request, deadline: float = math.inf) -> str:
    from wordsworth.squares.diagnosis import why_nothing_fits  # most searches start faster without

    reason = why_nothing_fits(request.lexicon, request.query, deadline)
    return f"no grid exists: {reason or 'the whole search found none; try a larger word list'}"


def _without_offensive(events: SearchEvents, query: Query) -> SearchEvents:
    with closing(events):
        for event in events:
            if isinstance(event, Progress) or not query.offensive:
                yield event
            else:
                lines = filter(query.is_clean, event.splitlines())
                yield "".join(f"{line}\n" for line in lines) or Progress(None)
