"""Results as a picture: mean scores and win rates, strategy against strategy."""

import math

from wordsworth import storage
from wordsworth.storage import figures
from wordsworth.text import printable
from wordsworth.tournament.summary import Summary


def save(results: Summary, path: storage.StrPath) -> None:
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
