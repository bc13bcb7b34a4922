"""A Finding: one run of a search for some grids, with what it found and why it found no more."""

import dataclasses
import math
import sys
import time
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import closing
from functools import cached_property, partial
from typing import TypedDict

from wordsworth.errors import InputError
from wordsworth.grid import EMPTY
from wordsworth.lexicon.lexicon import amend, amendments_of, bundled_offensive, unamended
from wordsworth.lexicon.options import UNSCORED
from wordsworth.squares.merit import described, ranked_anywhere, room_above
from wordsworth.squares.options import Ranking, mention_unscored
from wordsworth.squares.query import Query
from wordsworth.squares.request import Request
from wordsworth.squares.search import WHOLE, Progress, Ranked, SearchEvents, first_grids, until
from wordsworth.squares.vocabulary import Vocabulary
from wordsworth.text import counted
from wordsworth.validation import boolean, kernel_seed, real_number, whole_number

# To learn whether offensive words would make more grids: this long, or this share of the search.
SECOND_LOOK_SECONDS, SECOND_LOOK_SHARE = 3.0, 0.1
WORDS_IN_VAIN = 100  # in grids that a series refuses: a search is then worth starting afresh
STEPS_FOR_EVERYDAY = 30_000  # without a fill: about a second in a large grid
UNPROVEN = "stopped early: this is the best so far, and is unproven"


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
        improving_seconds: float = math.inf,
    ) -> None:
        """After `improving_seconds`, `best` gives the best so far, as soon as it has any."""
        counts = {"limit": limit, "best": best, "random": random}
        ways = [way for way, count in counts.items() if count is not None]
        if len(ways) > 1:
            raise InputError(f"`{ways[0]}` and `{ways[1]}` cannot be used together")
        self.way = ways[0] if ways else None
        for keyword in keywords_for_the_best(ranking or Ranking(), tries):
            if self.way is None:
                self.way, counts["best"] = "best", 1
            elif self.way != "best":
                raise InputError(f"`{keyword}` goes with `best`, and not with `{self.way}`")
        if seed is not None and self.way not in ("random", "best"):
            raise InputError("`seed` goes with `random` or `best`")
        self.count = whole_number(self.way, counts[self.way], 0) if self.way else None
        self.seed = 0 if seed is None and self.way == "best" else checked_seed(seed)
        self.tries = None if tries is None else whole_number("tries", tries, 1)
        self.improving_seconds = improving_seconds
        self.max_uses = None if max_uses is None else whole_number("max_uses", max_uses, 1)
        if boolean("varied", varied):
            if max_uses not in (None, 1):
                raise InputError("`varied` and `max_uses` cannot be used together")
            self.max_uses = 1
        self.seconds = math.inf if seconds is None else real_number("seconds", seconds, 1e-3, 1e9)
        # Unless told otherwise, grids that are chosen for someone have no offensive word.
        self.is_clean = clean is None and bool(self.way or self.max_uses)


def keywords_for_the_best(ranking: Ranking, tries: int | None) -> list[str]:
    """Those that were given, of the ones that ask for the best grid by themselves."""
    given = {**ranking._asdict(), "tries": tries}
    return [keyword for keyword, value in given.items() if value is not None]


def checked_seed(seed: int | None) -> int:
    return kernel_seed(None) if seed is None else whole_number("seed", seed, 0)


class Series:
    """Grids of which no two have the same set of answers, and no word is in more than so many.

    A word that was asked for may be in them all.
    """

    def __init__(self, query: Query, max_uses: int | None) -> None:
        self._query, self._max_uses = query, max_uses
        self._sets: set[frozenset[str]] = set()
        self._uses: Counter[str] = Counter()
        self.spent: frozenset[str] = frozenset()

    def _answers_in(self, line: str) -> frozenset[str]:
        return frozenset(self._query.words_in(self._query.shown(line)))

    def admits(self, line: str) -> bool:
        answers = self._answers_in(line)
        return answers not in self._sets and answers.isdisjoint(self.spent)

    def add(self, line: str) -> None:
        self._sets.add(answers := self._answers_in(line))
        self._uses.update(word for word in answers - self._query.asked_for if EMPTY not in word)
        self.spent |= {word for word in answers if self._uses[word] == self._max_uses}


class Finding:
    def __init__(self, request: Request, selection: Selection) -> None:
        if request.shard != WHOLE and (selection.max_uses or selection.way in ("best", "random")):
            keyword = {None: selection.way, 1: "varied"}.get(selection.max_uses, "max_uses")
            raise InputError(f"`shard` cannot be used with `{keyword}`")
        if selection.way == "best" and request.query.min_score is None:  # which has said it
            mention_unscored(request.lexicon, request.query.lengths, "`best`")
        self.request, self.selection = request, selection
        self.found, self.is_out_of_time = 0, False
        self.leaders: Sequence[Ranked] = ()  # the best so far, which have yet to be given
        self._top = Progress(None)  # the last word on the first grid, of a search for the best
        self._query = request.query  # less the words that it may not use, or has used
        if selection.is_clean:
            self._query = request.query.without_offensive(bundled_offensive(request.lexicon))
        is_one_fill = selection.count == 1 and selection.way != "random"
        is_a_series = selection.max_uses or (self._query.max_shared and not is_one_fill)
        self._series = Series(self._query, selection.max_uses) if is_a_series else None
        self._deadline = self._improving_ends = 0.0
        self._seconds: float | None = None  # that it took, once it has ended

    def events(self) -> SearchEvents:
        """Run it. The time allowed counts from the first event that is asked for."""
        started = time.monotonic()
        self._deadline = started + self.selection.seconds
        self._improving_ends = min(self._deadline, started + self.selection.improving_seconds)
        with closing(self._select()) as events:
            for event in events:
                if isinstance(event, str):
                    self.found, self.leaders = self.found + event.count("\n"), ()
                else:
                    self.leaders = event.leaders
                    if event.leaders and not self.found:
                        self._top = event
                    self.is_out_of_time |= event.is_out_of_time
                yield event
        self._seconds = time.monotonic() - started

    def _select(self) -> SearchEvents:
        selection, deadline = self.selection, self._deadline
        if selection.count == 0:
            return
        if self._series:
            yield from self._in_series(self._series)
        elif selection.count:
            yield from self._pick(
                self._query, selection.count, selection.seed, self._improving_ends
            )
        else:
            yield from until(self.request.search("all").grids(), deadline)

    def _in_series(self, series: Series) -> SearchEvents:
        """Take what a search gives, and now and then start another without the spent words."""
        selection, is_best = self.selection, self.selection.way == "best"
        wanted = 1 if is_best else sys.maxsize
        # Fills at random keep to everyday words until those run out, or stop coming.
        floor = UNSCORED if self._query.max_shared and selection.way == "random" else None
        while self.found != selection.count:
            self._query = dataclasses.replace(self._query, spent=series.spent)
            before, offered, refused = self.found, 0, 0
            query = dataclasses.replace(self._query, floor=floor)
            events = self._pick(query, wanted, selection.seed + before, self._share_ends())
            if floor:
                events = _while_grids_come(events)
            with closing(events):
                for event in _line_by_line(events):
                    if isinstance(event, Progress):
                        is_next = event.leaders and series.admits(event.leaders[0].line)
                        leaders = [event.leaders[0]] if is_next else []
                        share = self.found / selection.count if selection.count else None
                        yield event._replace(fraction=share, leaders=leaders)
                        continue
                    offered += 1
                    if series.admits(event):
                        series.add(event)
                        yield f"{event}\n"
                    else:
                        refused += len(self._query.entries)
                    is_stale = series.spent != self._query.spent and refused >= WORDS_IN_VAIN
                    if is_stale or self.found == selection.count:
                        break
                else:
                    if floor and not self.is_out_of_time:
                        floor = None
                    elif not is_best or (self.found == before and offered < wanted):
                        return
            if is_best and (self.found == before or series.spent == self._query.spent):
                wanted = 2 * wanted + 1  # the best are those that it has given

    def _share_ends(self) -> float:
        """A search for the best would use all the time that it got."""
        now, left = time.monotonic(), (self.selection.count or 1) - self.found
        return now + (self._improving_ends - now) / max(left, 1)

    def _pick(self, query: Query, count: int, seed: int, improving_ends: float) -> SearchEvents:
        request, way = self.request, self.selection.way
        if way == "best":
            return self._best(query, count, seed, improving_ends)
        if request.shard != WHOLE:  # fewer words would make other tasks, and so another shard
            events = _without_offensive(request.search("some").grids(), query)
        else:
            search = request.search("some", query)
            events = search.sample(count, seed) if way == "random" else search.grids()
        return first_grids(until(events, self._deadline), count)

    def _best(self, query: Query, count: int, seed: int, improving_ends: float) -> SearchEvents:
        """Start as `limit` does, so that there is a grid to give as soon as it would have one."""
        tries = self.selection.tries
        scout = self.request.search("some", query)
        search = self.request.search("better" if tries else "best", query)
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
        yield from until(search.best(count, first, seed), improving_ends, tries or math.inf)

    @property
    def is_past_deadline(self) -> bool:
        """Without `tries`, nothing else cuts a search short."""
        return not self.selection.tries or time.monotonic() > self._deadline

    @property
    def is_proven(self) -> bool:
        """Whether a search for the best has run to its end, and found some."""
        return bool(self._top.leaders) and self._seconds is not None and not self.is_out_of_time

    @property
    def account(self) -> str | None:
        """Of a search for the best: what its first grid has, and how much more one could have."""
        if not self._top.leaders:
            return None
        merit, bound = self._top.leaders[0].merit, self._top.bound
        has = described(merit, self._query)
        if self.is_proven or bound == merit:
            return f"proven best: {has}"
        return f"best so far: {has}" + (f"; {room_above(merit, bound)}" if bound else "")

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
        if selection.max_uses == 1:
            return f"only {grids}: every other one shares a word with those"
        if selection.max_uses:
            return f"only {grids}: any other would use a word more than {selection.max_uses} times"
        return None if selection.way == "limit" else f"only {grids} in all"

    def _offensive_words_make_more(self, deadline: float) -> bool | None:
        """None if there is no time to tell."""
        lexicon = self.request.lexicon
        house = amendments_of(lexicon)
        if not (house.clean or self._query.offensive):
            return False
        whole = self.request.on(amend(unamended(lexicon), house._replace(clean=False)))
        query = dataclasses.replace(self._query, offensive=frozenset())
        known = self.found  # which it finds again
        with closing(until(whole.search("some", query).grids(), deadline)) as events:
            for event in events:
                if isinstance(event, str) and self._series:
                    if any(map(self._series.admits, event.splitlines())):
                        return True
                elif isinstance(event, str) and (known := known - event.count("\n")) < 0:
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


def _line_by_line(events: SearchEvents) -> Iterator[str | Progress]:
    for event in events:
        yield from event.splitlines() if isinstance(event, str) else [event]


def _while_grids_come(events: SearchEvents) -> SearchEvents:
    steps = last_found_at = 0
    with closing(events):
        for event in events:
            yield event
            if isinstance(event, str):
                last_found_at = steps
            elif (steps := event.steps) > last_found_at + STEPS_FOR_EVERYDAY:
                return
