"""Results, and how they are shown: as tables, as JSON and CSV, and as a picture."""

import csv
import html
import io
import json
import math
from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import zip_longest
from typing import Any, NamedTuple

from wordsworth import storage
from wordsworth.game.display import NO_MATHEMATICS
from wordsworth.game.saved_rules import rules_for_report
from wordsworth.intervals import Interval, has_bounds
from wordsworth.storage import figures
from wordsworth.text import counted, printable
from wordsworth.tournament.summary import ForfeitCount, Summary, Tally
from wordsworth.validation import file_path, instance_of

MOST_FORFEIT_REASONS = 10
VERSION = 1


@dataclass(frozen=True)
class Results(Summary):
    """The figures of a match or a tournament. Notebooks and `rich.print` show them as tables.

    Attributes:
        rules: The rules of its games.
        seed: The seed of its games.
        standings: Each strategy against all the others, best first. Self-play is left out,
            unless there is nothing else.
        pairings: Each strategy against each opponent.
        by_seat: Each seat, whoever sat in it.
        forfeits: Who forfeited games, and why.
        first_game: The first game that was played.
        games_from_file: How many of the games were read from `save`.
    """

    games_from_file: int = field(default=0, compare=False)

    def pairing(self, strategy: str, opponent: str) -> Tally:
        """One strategy's games against another.

        Args:
            strategy: Its name, as it was entered.
            opponent: The other's name; several are joined by " + ", and "the die" is one too.

        Raises:
            KeyError: If they did not meet.
        """
        names = instance_of("strategy", strategy, str), instance_of("opponent", opponent, str)
        return {(tally.strategy, tally.opponent): tally for tally in self.pairings}[names]

    def to_json(self) -> str:
        """All the figures, in the format wordsworth-results."""
        document = {
            "format": "wordsworth-results",
            "version": VERSION,
            "rules": rules_for_report(self.rules),
            "seed": self.seed,
            "standings": [_fields(tally) for tally in self.standings],
            "pairings": [_fields(tally) for tally in self.pairings],
            "by_seat": [_fields(tally) for tally in self.by_seat],
            "forfeits": forfeit_fields(self.forfeits),
        }
        return json.dumps(document, indent=2) + "\n"

    def to_csv(self) -> str:
        """A row for each of the standings, then for each pairing."""
        return csv_of([_fields(tally) for tally in self.standings + self.pairings])

    def save_heatmap(self, path: storage.StrPath) -> None:
        """Draw mean scores and win rates side by side. This needs the plot extra.

        Args:
            path: The file to write, ending in .png or .svg.
        """
        _draw_heatmap(self, file_path("path", path))

    def _repr_html_(self) -> str:
        tables = (html_table(*table) for table in _tables_of(self))
        return html_page(*tables, html_forfeits(self.forfeits))

    def __rich__(self) -> Any:
        from rich import box  # slow to import
        from rich.console import Group, RenderableType
        from rich.table import Column, Table
        from rich.text import Text

        parts: list[RenderableType] = []
        for (first, *headings), rows in _tables_of(self):
            columns = (Column(Text(heading), justify="right", no_wrap=True) for heading in headings)
            names = Column(first, overflow="fold")
            table = Table(
                names, *columns, box=box.SIMPLE_HEAD, show_edge=False, padding=(0, 1, 0, 0)
            )
            for name, *cells in rows:
                table.add_row(Text(printable(name)), *cells)
            parts += ["", table] if parts else [table]
        return Group(*parts, *(Text(printable(line)) for line in forfeit_lines(self.forfeits)))


class TextTable(NamedTuple):
    """The first column has names, and the others figures."""

    headings: list[str]
    rows: list[list[str]]


def _tables_of(results: Summary) -> list[TextTable]:
    tables = [_tallies(results.standings, "strategy")]
    if len(results.pairings) == len(results.standings) ** 2 > 1:
        tables.append(_cross_table(results))
    elif len(results.by_seat) > 1:
        tables.append(_tallies(results.by_seat, "by seat"))
    return tables


def forfeit_lines(forfeits: Sequence[ForfeitCount]) -> list[str]:
    lines = [
        f"{name} forfeited {counted(games, 'game')}: {reason}"
        for name, reason, games in forfeits[:MOST_FORFEIT_REASONS]
    ]
    if more := sum(forfeit.games for forfeit in forfeits[MOST_FORFEIT_REASONS:]):
        lines.append(f"and {more} more: the JSON report has them all")
    return lines


def _plus_minus(interval: Interval | None, digits: int) -> str:
    if not interval:
        return "-"
    error = f" ±{interval.high - interval.value:.{digits}f}" if has_bounds(interval) else ""
    return f"{interval.value:.{digits}f}{error}"


def _percentage(share: Interval | None) -> str:
    if not share:
        return "-"
    bounds = f" ({100 * share.low:.0f}-{100 * share.high:.0f})" if has_bounds(share) else ""
    return f"{share.value:.1%}{bounds}"


def _tallies(tallies: Sequence[Tally], first: str) -> TextTable:
    won = "won (95%)" if any(tally.games > 1 for tally in tallies) else "won"
    rows = [
        [
            tally.strategy,
            _plus_minus(tally.score, 1),
            f"{tally.wins}-{tally.draws}-{tally.losses}" if tally.share else "-",
            _percentage(tally.share),
            _plus_minus(tally.rating, 0),
            f"{1000 * tally.seconds_per_move:.2f}",
        ]
        for tally in tallies
    ]
    return TextTable([first, "score", "W-D-L", won, "rating", "ms/move"], rows)


def _cross_table(results: Summary) -> TextTable:
    names = [tally.strategy for tally in results.standings]
    tallies = {(tally.strategy, tally.opponent): tally for tally in results.pairings}
    rows = []
    for number, name in enumerate(names, 1):
        scores = (tallies[name, opponent].score for opponent in names)
        rows.append([f"{number} {name}", *(f"{s.value:.1f}" if s else "-" for s in scores)])
    return TextTable(["mean score against", *map(str, range(1, len(names) + 1))], rows)


def _escaped(text: str) -> str:
    return html.escape(printable(text))


def html_page(*pieces: str) -> str:
    return f'<div class="{NO_MATHEMATICS}">{"".join(pieces)}</div>'


def html_paragraph(text: str) -> str:
    return f"<p>{_escaped(text)}</p>"


def html_table(headings: Sequence[str], rows: Sequence[Sequence[str]]) -> str:
    head = f"<thead>{_html_row('th', headings)}</thead>" if headings else ""
    return f"<table>{head}<tbody>{''.join(_html_row('td', row) for row in rows)}</tbody></table>"


def _html_row(tag: str, texts: Sequence[str]) -> str:
    sides = ["left"] + ["right"] * (len(texts) - 1)
    cells = (
        f'<{tag} style="text-align:{side}">{_escaped(text)}</{tag}>'
        for side, text in zip(sides, texts, strict=True)
    )
    return f"<tr>{''.join(cells)}</tr>"


def html_forfeits(counts: Sequence[ForfeitCount]) -> str:
    """A line for each reason, which unfolds to its traceback."""
    tracebacks = [count.traceback for count in counts[:MOST_FORFEIT_REASONS]]
    pieces = []
    for line, traceback in zip_longest(forfeit_lines(counts), tracebacks):
        if traceback:
            stack = "\n".join(map(_escaped, traceback.splitlines()))
            summary = f"<summary>{_escaped(line)}</summary>"
            pieces.append(f"<details>{summary}<pre>{stack}</pre></details>")
        else:
            pieces.append(html_paragraph(line))
    return "".join(pieces)


def interval_fields(name: str, interval: Interval | None) -> dict[str, float | None]:
    figures = interval or [math.nan] * 3
    values = [round(figure, 4) if math.isfinite(figure) else None for figure in figures]
    return dict(zip((name, f"{name}_low", f"{name}_high"), values, strict=True))


def forfeit_fields(forfeits: Sequence[ForfeitCount]) -> list[dict[str, Any]]:
    return [forfeit._asdict() | {"traceback": forfeit.traceback} for forfeit in forfeits]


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
        row |= interval_fields(name, interval)
    return row | {"ms_per_move": round(1000 * tally.seconds_per_move, 4)}


def csv_of(rows: Sequence[dict[str, Any]]) -> str:
    text = io.StringIO()
    writer = csv.DictWriter(text, list(rows[0]), lineterminator="\n")
    writer.writeheader()
    writer.writerows({key: _inert(value) for key, value in row.items()} for row in rows)
    return text.getvalue()


def _inert(value: object) -> object:
    """Keep a spreadsheet from running a name as a formula."""
    if not isinstance(value, str):
        return value
    is_formula = value.lstrip().startswith(("=", "+", "-", "@"))
    return f"'{printable(value)}" if is_formula else printable(value)


def _draw_heatmap(results: Summary, path: storage.StrPath) -> None:
    """Mean scores and win rates, strategy against strategy."""
    rows = [tally.strategy for tally in results.standings]
    opponents = {str(tally.opponent) for tally in results.pairings}
    columns = [name for name in rows if name in opponents] + sorted(opponents - set(rows))
    size = (2 * (0.46 * len(columns) + 2), 0.42 * len(rows) + 1.9)
    figure = figures.check(path)(figsize=size, layout="constrained")
    tallies = {(tally.strategy, tally.opponent): tally for tally in results.pairings}
    panels = (
        ("Mean score", "score", 1, "YlGnBu", None),
        ("Games won, %", "share", 100, "RdBu", 100),
    )
    for axes, (title, measure, scale, colours, top) in zip(
        figure.subplots(1, 2), panels, strict=True
    ):
        intervals = [[getattr(tallies.get((r, c)), measure, None) for c in columns] for r in rows]
        values = [[scale * i.value if i else math.nan for i in row] for row in intervals]
        image = axes.imshow(values, cmap=colours, vmin=0, vmax=top)
        axes.set_title(f"{title}, row against column", fontsize=11)
        labels = {"parse_math": False}  # a $ in a name is not mathematics
        axes.set_yticks(range(len(rows)), map(printable, rows), **labels)
        axes.set_xticks(
            range(len(columns)), map(printable, columns), rotation=40, ha="right", **labels
        )
        for y, row in enumerate(values):
            for x, value in enumerate(row):
                if not math.isnan(value):
                    figures.label_cell(image, (y, x), value, f"{value:.0f}")
    figures.save(figure, path)
