"""A Census, and its reports. A grid holds only letters and /, so nothing needs escaping."""

import json
import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from wordsworth.grid import Grid
from wordsworth.squares.census.shapes import Shape, ShapeCount, shape_name
from wordsworth.storage import StrPath, figures
from wordsworth.text import capital
from wordsworth.validation import file_path

KIND, VERSION = "census", 1
_CARDS = "display:flex;flex-wrap:wrap;align-items:flex-start;gap:1em 2em;margin-top:1em"


@dataclass(frozen=True)
class Census:
    """The grids of each shape. `print` shows it as a table, and it draws itself in notebooks.

    `census[rows, columns]` is one shape's `ShapeCount`, and so is `census[side]` for a square.
    Iterating gives the `shapes`.

    Attributes:
        shapes: Each shape, by rows and then by columns.
    """

    shapes: tuple[ShapeCount, ...]

    def to_json(self) -> str:
        """Every shape, in the format wordsworth-census."""
        return as_json(self.shapes)

    def to_csv(self) -> str:
        """A row for each shape: rows, columns, count and best."""
        lines = [
            f"{each.rows},{each.columns},{each.count},{each.best or ''}\n" for each in self.shapes
        ]
        return "".join(["rows,columns,count,best\n", *lines])

    def save_heatmap(self, path: StrPath) -> None:
        """Draw the counts, coloured on a log scale. This needs the plot extra.

        Args:
            path: The file to write, ending in .png or .svg.
        """
        path = file_path("path", path)
        heights, widths, counts = _laid_out(self.shapes)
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

    def __getitem__(self, size: int | tuple[int, int]) -> ShapeCount:
        return {(each.rows, each.columns): each for each in self.shapes}[Grid.empty(size).shape]

    def __iter__(self) -> Iterator[ShapeCount]:
        return iter(self.shapes)

    def __len__(self) -> int:
        return len(self.shapes)

    def __str__(self) -> str:
        shown = _without_transposes(self.shapes)
        table = [("shape", "grids", "most familiar")]
        table += [
            (shape_name((s.rows, s.columns)), f"{s.count:,}", str(s.best or "")) for s in shown
        ]
        width = max(len(count) for _, count, _ in table)
        lines = [f"{name:5}  {count:>{width}}  {best}".rstrip() for name, count, best in table]
        if len(shown) < len(self.shapes):
            lines.append("A shape's transpose has the same count.")
        return "\n".join(lines)

    def __rich__(self) -> str:
        return str(self)

    def _repr_html_(self) -> str:
        """The counts, and under them the best grids."""
        heights, widths, counts = _laid_out(self.shapes)
        most = max(counts.values())

        def cell(shape: Shape) -> str:
            if shape not in counts:
                return "<td></td>"
            # See-through, so that the notebook's own ink shows on it in a light or a dark theme.
            colour = f"rgba(29,145,192,{0.6 * _depth(counts[shape], most):.2f})"
            return f'<td style="text-align:right;background:{colour}">{counts[shape]:,}</td>'

        lines = ["<th>rows \\ columns</th>" + "".join(f"<th>{columns}</th>" for columns in widths)]
        for rows in heights:
            lines.append(f"<th>{rows}</th>" + "".join(cell((rows, columns)) for columns in widths))
        table = "".join(f"<tr>{line}</tr>" for line in lines)
        cards = "".join(map(_card, _without_transposes(self.shapes)))
        return f'<div><table>{table}</table><div style="{_CARDS}">{cards}</div></div>'


def as_json(shapes: Sequence[ShapeCount], unfinished: Sequence[Shape] = ()) -> str:
    document = {
        "format": f"wordsworth-{KIND}",
        "version": VERSION,
        "shapes": [vars(each) | {"best": str(each.best) if each.best else None} for each in shapes],
        "unfinished": [{"rows": rows, "columns": columns} for rows, columns in unfinished],
    }
    return json.dumps(document, ensure_ascii=False, indent=2) + "\n"


def _without_transposes(shapes: Sequence[ShapeCount]) -> list[ShapeCount]:
    """For the eye: a tall shape says nothing new if its transpose is there too."""
    present = {(each.rows, each.columns) for each in shapes}
    return [s for s in shapes if s.rows <= s.columns or (s.columns, s.rows) not in present]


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


def _card(shape: ShapeCount) -> str:
    if not shape.best:
        return ""
    letters = "\n".join(" ".join(map(capital, row)) for row in shape.best.rows)
    return f'<div><b>{shape.rows}×{shape.columns}</b><pre style="margin:0">{letters}</pre></div>'
