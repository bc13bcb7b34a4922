"""A Finding: one run of a search for some grids, with what it found and why it found no more."""

import dataclasses
import math
import time
from collections import Counter
from collections.abc import Generator, Iterator, Sequence
from contextlib import closing
from functools import cached_property, partial
from typing import NamedTuple

from wordsworth.errors import InputError
from wordsworth.grid import EMPTY
from wordsworth.lexicon.lexicon import amend, amendments_of, bundled_offensive, unamended
from wordsworth.lexicon.options import UNSCORED
from wordsworth.squares.merit import described, ranked_anywhere, room_above
from wordsworth.squares.options import mention_unscored
from wordsworth.squares.query import Query
from wordsworth.squares.request import Request, needs_the_enumerator
from wordsworth.squares.search import WHOLE, Progress, Ranked, SearchEvents, first_grids, until
from wordsworth.squares.selection import Selection
from wordsworth.squares.vocabulary import Vocabulary
from wordsworth.text import counted

# To learn whether offensive words would make more grids: this long, or this share of the search.
SECOND_LOOK_SECONDS, SECOND_LOOK_SHARE = 3.0, 0.1
# In grids that a series refuses: a search is then worth starting afresh. A draw must count again.
WORDS_IN_VAIN, WORDS_IN_VAIN_A_DRAW = 100, 10_000
SHARE_TO_COUNT = 0.3  # of the time allowed, for a draw
STEPS_FOR_EVERYDAY = 30_000  # without a fill: about a second in a large grid
UNEVEN = "there are too many grids to count, so the draw is not exactly uniform"
UNPROVEN = "stopped early: this is the best so far, and is unproven"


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


class Turn(NamedTuple):
    """What one search gave to a series."""

    offered: int
    is_cut_short: bool
    has_ended: bool


class Finding:
    def __init__(self, request: Request, selection: Selection) -> None:
        if request.shard != WHOLE and (selection.max_uses or selection.way in ("best", "random")):
            keyword = {None: selection.keyword, 1: "varied"}.get(selection.max_uses, "max_uses")
            raise InputError(f"`shard` cannot be used with `{keyword}`")
        if selection.way == "best" and request.query.misses:
            raise InputError(f"`misses` cannot be used with `{selection.keyword}`")
        if selection.tries and (keyword := needs_the_enumerator(request.query)):
            raise InputError(f"`tries` cannot be used with {keyword}")
        if selection.way == "best" and request.query.min_score is None:  # which has said it
            mention_unscored(request.lexicon, request.query.lengths, "`best`")
        self.request, self.selection = request, selection
        self.found, self.is_uneven = 0, False
        self.stopped_by: str | None = None  # the keyword of the limit that cut it short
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
        self._improving_ends = started + self.selection.improving_seconds
        with closing(self._select()) as events:
            for event in events:
                if isinstance(event, str):
                    self.found, self.leaders = self.found + event.count("\n"), ()
                else:
                    self.leaders = event.leaders
                    if event.leaders and not self.found:
                        self._top = event
                    self.stopped_by = event.stopped_by or self.stopped_by
                    self.is_uneven |= event.is_uneven
                yield event
        self._seconds = time.monotonic() - started

    def _select(self) -> SearchEvents:
        selection, deadline = self.selection, self._deadline
        if selection.count == 0:
            return
        if self._series:
            yield from self._in_series(self._series)
        elif selection.count:
            count, ends = selection.count, self._improving_ends
            events = self._pick(selection.way, self._query, count, selection.seed, ends)
            yield from first_grids(events, count)
        elif deadline < math.inf:
            yield from until(self.request.search("all").likeliest_first(), deadline)
        else:
            yield from self.request.search("all").grids()

    def _in_series(self, series: Series) -> SearchEvents:
        """Take what a search gives, and now and then start another without the spent words."""
        selection, way = self.selection, self.selection.way
        # Without a limit on uses, one search gives all the best. Half may be transposes.
        of_the_best = 1 if selection.max_uses else 2 * (selection.count or 0)
        # Fills at random keep to everyday words until those run out, or stop coming.
        floor = UNSCORED if self._query.max_shared and way == "random" else None
        while self.found != selection.count:
            self._query = dataclasses.replace(self._query, spent=series.spent)
            before, query = self.found, dataclasses.replace(self._query, floor=floor)
            wanted = of_the_best if way == "best" else self._left
            events = self._pick(way, query, wanted, selection.seed + before, self._share_ends())
            turn = yield from self._offer(series, _while_grids_come(events) if floor else events)
            is_stuck = self.found == before
            if turn.is_cut_short and time.monotonic() > self._deadline:
                return
            if turn.is_cut_short and is_stuck:
                way = "limit"  # the time for making them better has run out
            elif turn.has_ended and floor:
                floor = None
            elif turn.has_ended and (way != "best" or (is_stuck and turn.offered < wanted)):
                return
            elif way == "best" and (is_stuck or series.spent == self._query.spent):
                of_the_best = 2 * of_the_best + 1  # the best are those that it has given

    def _offer(self, series: Series, events: SearchEvents) -> Generator[str | Progress, None, Turn]:
        """Pass on the grids that a series admits, until it is full or they have gone stale."""
        count, offered, refused, is_cut_short = self.selection.count, 0, 0, False
        with closing(events):
            for event in _line_by_line(events):
                if isinstance(event, Progress):
                    is_cut_short |= event.stopped_by is not None
                    is_next = event.leaders and series.admits(event.leaders[0].line)
                    leaders = [event.leaders[0]] if is_next else []
                    share = self.found / count if count else None
                    yield event._replace(fraction=share, leaders=leaders)
                    continue
                offered += 1
                if series.admits(event):
                    series.add(event)
                    yield f"{event}\n"
                else:
                    refused += len(self._query.entries)
                is_a_draw = self.selection.way == "random" and not self.is_uneven
                patience = WORDS_IN_VAIN_A_DRAW if is_a_draw else WORDS_IN_VAIN
                if self.found == count or (
                    series.spent != self._query.spent and refused >= patience
                ):
                    return Turn(offered, is_cut_short, has_ended=False)
        return Turn(offered, is_cut_short, has_ended=True)

    def _share_ends(self) -> float:
        """A search for the best would use all the time that it got."""
        now, searches = time.monotonic(), self._left if self.selection.max_uses else 1
        return now + (self._improving_ends - now) / searches

    @property
    def _left(self) -> int:
        return max(1, (self.selection.count or 0) - self.found)

    def _pick(
        self, way: str | None, query: Query, count: int, seed: int, improving_ends: float
    ) -> SearchEvents:
        """So many of the best; or in another way all, of which so many are likely to be read."""
        request = self.request
        if way == "best":
            return self._best(query, count, seed, improving_ends)
        if way == "random":
            from wordsworth.squares.drawing import draw  # most searches start faster without

            events = draw(request, query, count, seed, self.selection.seconds * SHARE_TO_COUNT)
        elif request.shard != WHOLE:  # fewer words would make other tasks, and so another shard
            events = _without_offensive(request.search("some").likeliest_first(), query)
        else:
            events = request.search("some", query).likeliest_first()
        return until(events, self._deadline)

    def _best(self, query: Query, count: int, seed: int, improving_ends: float) -> SearchEvents:
        """Start as `limit` does, so that there is a grid to give as soon as it would have one."""
        tries = self.selection.tries
        scout = self.request.search("some", query)
        search = self.request.search("best in so many tries" if tries else "best", query)
        if type(scout) is type(search):
            scout = search  # which then goes on from what it has built and learned
        with closing(until(scout.likeliest_first(), self._deadline)) as events:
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
    def is_proven(self) -> bool:
        """Whether a search for the best has run to its end, and found some."""
        return bool(self._top.leaders) and self._seconds is not None and not self.stopped_by

    @property
    def account(self) -> str | None:
        """Of a search for the best: what its first grid has, and how much more one could have."""
        if not self._top.leaders:
            return None
        merit, bound = self._top.leaders[0].merit, self._top.bound
        has = described(merit, self._query)
        if self.is_proven or bound == merit or self._query.pattern.is_full:
            return f"proven best: {has}"
        return f"best so far: {has}" + (f"; {room_above(merit, bound)}" if bound else "")

    @property
    def reason(self) -> str | None:
        """Why it gave no grid, or fewer or worse than were asked for. None while it runs."""
        if self.stopped_by and self.selection.way == "best" and (self.found or self.leaders):
            return UNPROVEN
        if self.stopped_by:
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
        with closing(until(whole.search("some", query).likeliest_first(), deadline)) as events:
            for event in events:
                if isinstance(event, str) and self._series:
                    if any(map(self._series.admits, event.splitlines())):
                        return True
                elif isinstance(event, str) and (known := known - event.count("\n")) < 0:
                    return True
                if isinstance(event, Progress) and event.stopped_by:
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
