"""Results as a picture: mean scores and win rates, strategy against strategy."""

import math
from pathlib import Path
from typing import Any

from wordsworth import storage
from wordsworth.errors import InputError
from wordsworth.extras import import_extra
from wordsworth.text import printable
from wordsworth.tournament.summary import Summary


def check(path: storage.StrPath) -> Any:
    """Refuse now what could not be drawn after the games. Returns matplotlib's Figure."""
    if Path(path).suffix.lower() not in (".png", ".svg"):
        raise InputError(f"a heatmap's file must end in .png or .svg, not {path}")
    storage.check_writable(path)
    return import_extra("matplotlib.figure", "plot").Figure


def save(results: Summary, path: storage.StrPath) -> None:
    rows = [tally.strategy for tally in results.standings]
    opponents = {str(tally.opponent) for tally in results.pairings}
    columns = [name for name in rows if name in opponents] + sorted(opponents - set(rows))
    size = (2 * (0.46 * len(columns) + 2), 0.42 * len(rows) + 1.9)
    figure = check(path)(figsize=size, layout="constrained")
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
                    ink = "white" if sum(image.to_rgba(value)[:3]) < 1.5 else "black"
                    axes.text(x, y, f"{value:.0f}", ha="center", va="center", color=ink)
    with storage.atomic_write(path) as file:
        figure.savefig(file, format=Path(path).suffix[1:].lower(), dpi=100)
