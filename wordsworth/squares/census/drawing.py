"""A census as a picture, with rows down the side and columns across: a heatmap, or HTML."""

import math
from collections.abc import Sequence

from wordsworth.squares.census.reports import without_transposes
from wordsworth.squares.census.shapes import Shape, ShapeCount
from wordsworth.storage import StrPath, figures
from wordsworth.text import capital

_CARDS = "display:flex;flex-wrap:wrap;align-items:flex-start;gap:1em 2em;margin-top:1em"


def _laid_out(shapes: Sequence[ShapeCount]) -> tuple[list[int], list[int], dict[Shape, int]]:
    """The numbers of rows, the numbers of columns, and each shape's count."""
    counts = {(each.rows, each.columns): each.count for each in shapes}
    return sorted({s.rows for s in shapes}), sorted({s.columns for s in shapes}), counts


def _depth(count: int, most: int) -> float:
    """How dark a count is, from 0 to 1. Counts span many powers of ten, and 1 must not look 0."""
    return (1 + math.log10(count)) / (1 + math.log10(most)) if count else 0.0


def abbreviated(count: int) -> str:
    """Such as 9999, 54.3k or 1.79M."""
    if count < 10_000:
        return str(count)
    rounded = float(f"{count:.3g}")
    for suffix, unit in (("k", 1e3), ("M", 1e6), ("G", 1e9), ("T", 1e12)):
        if rounded < 1000 * unit:
            return f"{rounded / unit:g}{suffix}"
    return f"{count:.0e}"


def save_heatmap(shapes: Sequence[ShapeCount], path: StrPath) -> None:
    heights, widths, counts = _laid_out(shapes)
    most = max(counts.values())
    size = max(0.7 * len(widths) + 1, 3), 0.45 * len(heights) + 1.1
    figure = figures.check(path)(figsize=size, layout="constrained")
    axes = figure.subplots()
    depths = [
        [
            _depth(counts[rows, columns], most) if (rows, columns) in counts else math.nan
            for columns in widths
        ]
        for rows in heights
    ]
    image = axes.imshow(depths, cmap="YlGnBu", vmin=0, vmax=1, aspect="auto")
    axes.set(title="Grids of each shape", xlabel="columns", ylabel="rows")
    axes.set_xticks(range(len(widths)), widths)
    axes.set_yticks(range(len(heights)), heights)
    for (rows, columns), count in counts.items():
        cell = heights.index(rows), widths.index(columns)
        figures.label_cell(image, cell, _depth(count, most), abbreviated(count))
    figures.save(figure, path)


def as_html(shapes: Sequence[ShapeCount]) -> str:
    """The counts, and under them the best grids. Those hold only letters, so need no escaping."""
    heights, widths, counts = _laid_out(shapes)
    most = max(counts.values())

    def cell(shape: Shape) -> str:
        if shape not in counts:
            return "<td></td>"
        # See-through, so that the notebook's own ink shows on it in a light theme or a dark one.
        colour = f"rgba(29,145,192,{0.6 * _depth(counts[shape], most):.2f})"
        return f'<td style="text-align:right;background:{colour}">{counts[shape]:,}</td>'

    lines = ["<th>rows \\ columns</th>" + "".join(f"<th>{columns}</th>" for columns in widths)]
    for rows in heights:
        lines.append(f"<th>{rows}</th>" + "".join(cell((rows, columns)) for columns in widths))
    table = "".join(f"<tr>{line}</tr>" for line in lines)
    cards = "".join(map(_card, without_transposes(shapes)))
    return f'<div><table>{table}</table><div style="{_CARDS}">{cards}</div></div>'


def _card(shape: ShapeCount) -> str:
    if not shape.best:
        return ""
    letters = "\n".join(" ".join(map(capital, row)) for row in shape.best.rows)
    return f'<div><b>{shape.rows}×{shape.columns}</b><pre style="margin:0">{letters}</pre></div>'
