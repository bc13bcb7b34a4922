"""Results as terminal tables, JSON and CSV."""

import csv
import io
import json
from collections.abc import Sequence
from typing import Any

from rich import box
from rich.console import Group, RenderableType
from rich.table import Column, Table
from rich.text import Text

from wordsworth.game.records import rules_to_json
from wordsworth.intervals import Interval
from wordsworth.text import printable
from wordsworth.tournament.results import Results, Tally

VERSION = 1
MOST_FORFEIT_REASONS = 10


def _fields(tally: Tally) -> dict[str, Any]:
    row: dict[str, Any] = {
        name: getattr(tally, name)
        for name in ("strategy", "opponent", "games", "wins", "draws", "losses", "forfeits")
    }
    intervals = {
        "score": tally.score,
        "share": tally.share,
        "win_rate": tally.rate(tally.wins),
        "draw_rate": tally.rate(tally.draws),
        "loss_rate": tally.rate(tally.losses),
        "rating": tally.rating,
    }
    for name, interval in intervals.items():
        values = [round(value, 4) for value in interval] if interval else [None] * 3
        row.update(zip((name, f"{name}_low", f"{name}_high"), values, strict=True))
    return row | {"ms_per_move": round(1000 * tally.seconds_per_move, 4)}


def as_json(results: Results) -> str:
    document = {
        "format": "wordsworth-results",
        "version": VERSION,
        "rules": rules_to_json(results.rules) | {"lexicon": results.rules.lexicon.name},
        "seed": results.seed,
        "standings": [_fields(tally) for tally in results.standings],
        "pairings": [_fields(tally) for tally in results.pairings],
        "by_seat": [_fields(tally) for tally in results.by_seat],
        "forfeits": [forfeit._asdict() for forfeit in results.forfeits],
    }
    return json.dumps(document, indent=2) + "\n"


def as_csv(results: Results) -> str:
    """The standings, which have no opponent, then the pairings."""
    rows = [_fields(tally) for tally in results.standings + results.pairings]
    text = io.StringIO()
    writer = csv.DictWriter(text, list(rows[0]), lineterminator="\n")
    writer.writeheader()
    writer.writerows({key: _inert(value) for key, value in row.items()} for row in rows)
    return text.getvalue()


def _inert(value: object) -> object:
    """Keep a spreadsheet from running a name as a formula."""
    if not isinstance(value, str):
        return value
    return "'" * value.lstrip().startswith(("=", "+", "-", "@")) + printable(value)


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


def _cross_table(results: Results) -> Table:
    names = [tally.strategy for tally in results.standings]
    table = _table([str(number) for number in range(1, len(names) + 1)], "mean score against")
    for number, name in enumerate(names, 1):
        scores = (results.pairing(name, opponent).score for opponent in names)
        cells = (f"{score.value:.1f}" if score else "-" for score in scores)
        table.add_row(Text(f"{number} {printable(name)}"), *cells)
    return table


def as_tables(results: Results) -> RenderableType:
    parts: list[RenderableType] = [_tallies(results.standings, "strategy")]
    if len(results.pairings) == len(results.standings) ** 2 > 1:
        parts += ["", _cross_table(results)]
    elif len(results.by_seat) > 1:
        parts += ["", _tallies(results.by_seat, "by seat")]
    for name, reason, games in results.forfeits[:MOST_FORFEIT_REASONS]:
        parts.append(Text(printable(f"{name} forfeited {games} game{'s' * (games > 1)}: {reason}")))
    if more := results.forfeits[MOST_FORFEIT_REASONS:]:
        parts.append(f"and {sum(forfeit.games for forfeit in more)} more: see --format json")
    return Group(*parts)
