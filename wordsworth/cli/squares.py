"""wordsworth squares"""

from contextlib import closing

import click

from wordsworth.cli.options import refuse_together
from wordsworth.cli.squares_options import (
    Amount,
    Running,
    amount_options,
    query_options,
    running_options,
)
from wordsworth.cli.squares_output import (
    Destination,
    Write,
    grids_on_a_screen,
    output_options,
    text_writer,
)
from wordsworth.cli.terminal import (
    INTERRUPTED,
    NOTHING_FOUND,
    ProgressBar,
    duration,
    note,
    with_flags,
)
from wordsworth.cli.word_options import word_options
from wordsworth.lexicon import Lexicon
from wordsworth.squares.events import Progress, Ranked, SearchEvents, lines_of
from wordsworth.squares.options import QueryOptions
from wordsworth.squares.request import Request
from wordsworth.squares.selection import Selection
from wordsworth.squares.shards import WHOLE
from wordsworth.text import counted


@click.command("squares")
@query_options
@word_options
@amount_options
@output_options
@running_options
def command(
    query: QueryOptions,
    lexicon: Lexicon,
    amount: Amount,
    destination: Destination,
    running: Running,
) -> int:
    """Find word squares and fill crosswords: grids whose rows and columns are all words."""
    _refuse_contradictions(amount, running.checkpoint, destination)
    request = Request(
        lexicon, query, threads=running.threads, executor=running.executor, shard=running.shard
    )
    if amount.estimate:
        _estimate(request, amount.seed)
        return 0
    selection = amount.selection()
    if amount.count:
        _count(request, running.checkpoint, destination.path)
        return 0
    if running.checkpoint:
        with request.checkpoint(running.checkpoint, destination.path, destination.style) as saved:
            _drain(request.resume(saved), SearchState(saved.count))
        return _conclude(request, SearchState(saved.count), selection, destination)

    screenful = None
    if selection.count is None and destination.is_puzzle:
        selection = amount.selection(limit=1)
    elif selection.count is None and destination.is_screen:
        screenful = grids_on_a_screen(request, destination.style)
        selection = amount.selection(limit=screenful)
    state = _list(request, selection, destination)
    if state.found == screenful:
        note("That is one screenful. For better words, try --best 3 --distinct --clean.")
        note("For the rest: --output FILE, | less, --limit N or --count.")
    return _conclude(request, state, selection, destination)


def _refuse_contradictions(amount: Amount, checkpoint: str | None, to: Destination) -> None:
    """Among the flags that choose what the command does. The library checks all the others."""
    only_some = {
        "--limit": amount.limit,
        "--best": amount.best,
        "--random": amount.random,
        "--varied": amount.varied,
        "--seconds": amount.seconds is not None,
    }
    for flag, given in only_some.items():
        refuse_together({"--count": amount.count, flag: given})
        refuse_together({"--estimate": amount.estimate, "--checkpoint": checkpoint, flag: given})
    refuse_together({"--estimate": amount.estimate, "--output": to.path})
    if checkpoint and not (amount.count or to.path):
        raise click.UsageError("--checkpoint needs --count or --output FILE")
    if to.is_puzzle and (checkpoint or amount.count):
        raise click.UsageError(
            f"a file of --format {to.style} holds one grid: use --limit, --best or --random"
        )


class SearchState:
    """How far a search has got."""

    def __init__(self, found: int = 0) -> None:
        self.found = found
        self.leaders: tuple[Ranked, ...] = ()  # the best so far, not yet written
        self.is_out_of_time = self.is_interrupted = False


def _drain(
    events: SearchEvents, state: SearchState, write: Write | None = None, *, on_screen: bool = False
) -> None:
    """Run a search to its end under a progress bar. Its grids are counted, or else written."""
    with ProgressBar("Searching") as bar, closing(events):
        for event in events:
            if isinstance(event, str):
                assert write
                if on_screen:
                    bar.hide()
                state.leaders = ()
                write(event)
                state.found += event.count("\n")
            else:
                state.found += 0 if write else event.found
                state.leaders = event.leaders
                state.is_out_of_time |= event.is_out_of_time
                bar.update(event.fraction, _status_of(event, state.found))


def _status_of(progress: Progress, found: int) -> str:
    status = counted(found, "grid")
    if progress.leaders:
        lowest, total = progress.leaders[0].merit
        status = f"best: lowest {lowest}, sum {total:,}"
    return f"{progress.steps:,} tries, {status}" if progress.steps else status


def _count(request: Request, checkpoint: str | None, path: str | None) -> None:
    state = SearchState()
    with text_writer(path) as write:
        if checkpoint:
            with request.checkpoint(checkpoint) as saved:
                state.found = saved.count
                _drain(request.resume(saved), state)
        else:
            _drain(request.count(), state)
        write(f"{state.found}\n")
    if state.found == 0 and request.shard == WHOLE and (reason := _why_none(request)):
        note(reason)


def _list(request: Request, selection: Selection, destination: Destination) -> SearchState:
    events, state = request.find(selection), SearchState()
    with destination.open(request, selection.count) as write:
        try:
            _drain(events, state, write, on_screen=destination.is_screen)
        except KeyboardInterrupt:
            if selection.way != "best" or not (state.leaders or state.found):
                raise
            state.is_interrupted = True
            write(lines_of(state.leaders))
            state.found += len(state.leaders)
        if request.shard != WHOLE:
            write("")  # shards' files get joined, so an empty one is a result
    return state


def _conclude(
    request: Request, state: SearchState, selection: Selection, destination: Destination
) -> int:
    """Say what the grids themselves do not, and give the exit status."""
    grids = counted(state.found, "grid")
    if state.found and destination.is_puzzle and destination.path:
        first, *more = destination.paths_for(selection.count or 1)[: state.found]
        note(f"{first} to {more[-1]} hold {grids}" if more else f"{first} holds {grids}")
    elif state.found and destination.path:
        note(f"{destination.path} holds {grids}")

    if state.found and selection.way == "best" and (state.is_out_of_time or state.is_interrupted):
        note("stopped early: this is the best so far, and is unproven")
    elif state.is_out_of_time:
        note(f"stopped after {selection.seconds:g} s with {grids}: there may be more")
    elif state.found == 0 and request.shard == WHOLE:
        reason = _why_none(request) or "the whole search found none; try a larger word list"
        note(f"no grid exists: {reason}")
    elif selection.varied and selection.count and state.found < selection.count:
        note(f"only {grids}: every other one shares a word with those")
    elif selection.way in ("best", "random") and state.found != selection.count:
        note(f"only {grids} in all")

    if state.is_interrupted:
        return INTERRUPTED
    return 0 if state.found or request.shard != WHOLE else NOTHING_FOUND


def _why_none(request: Request) -> str | None:
    from wordsworth.squares.diagnosis import why_nothing_fits  # most searches start faster without

    reason = why_nothing_fits(request.lexicon, request.query)
    return with_flags(reason, command) if reason else None


def _estimate(request: Request, seed: int | None) -> None:
    grids, cpu_seconds, share_searched = request.estimate(seed)

    def time_on(threads: int) -> str:
        value, low, high = (duration(seconds / threads) for seconds in cpu_seconds)
        return f"{value}  (95%: {low} to {high})"

    print(f"grids     {grids.value:,.0f}  (95%: {grids.low:,.0f} to {grids.high:,.0f})")
    print(f"CPU time  {time_on(1)}")
    print(f"time      {time_on(request.threads)} on {counted(request.threads, 'thread')}")
    note(f"from a sample of {100 * share_searched:.3g}% of the search")
