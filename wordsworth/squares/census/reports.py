"""A census as text, a heatmap or HTML. A grid holds only letters and /, so none is escaped."""

import json
import math
from collections.abc import Sequence

from wordsworth.squares.census.shapes import Shape, ShapeCount, shape_name
from wordsworth.storage import StrPath, figures
from wordsworth.text import capital

KIND, VERSION = "census", 1
_CARDS = "display:flex;flex-wrap:wrap;align-items:flex-start;gap:1em 2em;margin-top:1em"


def as_json(shapes: Sequence[ShapeCount], unfinished: Sequence[Shape] = ()) -> str:
    document = {
        "format": f"wordsworth-{KIND}",
        "version": VERSION,
        "shapes": [vars(each) | {"best": str(each.best) if each.best else None} for each in shapes],
        "unfinished": [{"rows": rows, "columns": columns} for rows, columns in unfinished],
    }
    return json.dumps(document, ensure_ascii=False, indent=2) + "\n"


def as_csv(shapes: Sequence[ShapeCount]) -> str:
    lines = [f"{each.rows},{each.columns},{each.count},{each.best or ''}\n" for each in shapes]
    return "".join(["rows,columns,count,best\n", *lines])


def _without_transposes(shapes: Sequence[ShapeCount]) -> list[ShapeCount]:
    """For the eye: a tall shape says nothing new if its transpose is there too."""
    present = {(each.rows, each.columns) for each in shapes}
    return [s for s in shapes if s.rows <= s.columns or (s.columns, s.rows) not in present]


def as_table(shapes: Sequence[ShapeCount]) -> str:
    shown = _without_transposes(shapes)
    table = [("shape", "grids", "most familiar")]
    table += [(shape_name((s.rows, s.columns)), f"{s.count:,}", str(s.best or "")) for s in shown]
    width = max(len(count) for _, count, _ in table)
    lines = [f"{name:5}  {count:>{width}}  {best}".rstrip() for name, count, best in table]
    if len(shown) < len(shapes):
        lines.append("A shape's transpose has the same count.")
    return "".join(f"{line}\n" for line in lines)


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
    """The counts, and under them the best grids."""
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
    cards = "".join(map(_card, _without_transposes(shapes)))
    return f'<div><table>{table}</table><div style="{_CARDS}">{cards}</div></div>'


def _card(shape: ShapeCount) -> str:
    if not shape.best:
        return ""
    letters = "\n".join(" ".join(map(capital, row)) for row in shape.best.rows)
    return f'<div><b>{shape.rows}×{shape.columns}</b><pre style="margin:0">{letters}</pre></div>'
