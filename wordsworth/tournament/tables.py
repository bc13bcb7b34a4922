"""Results as tables for the terminal."""

from collections.abc import Sequence

from rich import box
from rich.console import Group, RenderableType
from rich.table import Column, Table
from rich.text import Text

from wordsworth.intervals import Interval
from wordsworth.text import counted, printable
from wordsworth.tournament.summary import Summary
from wordsworth.tournament.tallies import Tally

MOST_FORFEIT_REASONS = 10


def _plus_minus(interval: Interval | None, digits: int) -> str:
    if not interval:
        return "-"
    return f"{interval.value:.{digits}f} ±{interval.high - interval.value:.{digits}f}"


def _table(headings: Sequence[str], first: str = "") -> Table:
    columns = (Column(Text(heading), justify="right", no_wrap=True) for heading in headings)
    name = Column(first, overflow="fold")
    return Table(name, *columns, box=box.SIMPLE_HEAD, show_edge=False, padding=(0, 1, 0, 0))


def _tallies(tallies: Sequence[Tally], first: str) -> Table:
    table = _table(["score", "W-D-L", "won (95%)", "rating", "ms/move"], first)
    for tally in tallies:
        share = tally.share
        table.add_row(
            Text(printable(tally.strategy)),
            _plus_minus(tally.score, 1),
            f"{tally.wins}-{tally.draws}-{tally.losses}" if share else "-",
            f"{share.value:.1%} ({100 * share.low:.0f}-{100 * share.high:.0f})" if share else "-",
            _plus_minus(tally.rating, 0),
            f"{1000 * tally.seconds_per_move:.2f}",
        )
    return table


def _cross_table(results: Summary) -> Table:
    names = [tally.strategy for tally in results.standings]
    table = _table([str(number) for number in range(1, len(names) + 1)], "mean score against")
    tallies = {(tally.strategy, tally.opponent): tally for tally in results.pairings}
    for number, name in enumerate(names, 1):
        scores = (tallies[name, opponent].score for opponent in names)
        cells = (f"{score.value:.1f}" if score else "-" for score in scores)
        table.add_row(Text(f"{number} {printable(name)}"), *cells)
    return table


def as_tables(results: Summary) -> RenderableType:
    parts: list[RenderableType] = [_tallies(results.standings, "strategy")]
    if len(results.pairings) == len(results.standings) ** 2 > 1:
        parts += ["", _cross_table(results)]
    elif len(results.by_seat) > 1:
        parts += ["", _tallies(results.by_seat, "by seat")]
    for name, reason, games in results.forfeits[:MOST_FORFEIT_REASONS]:
        parts.append(Text(printable(f"{name} forfeited {counted(games, 'game')}: {reason}")))
    if more := results.forfeits[MOST_FORFEIT_REASONS:]:
        parts.append(
            f"and {sum(forfeit.games for forfeit in more)} more: the JSON report has them all"
        )
    return Group(*parts)
