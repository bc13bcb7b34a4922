"""What the heatmaps share: matplotlib, and the files that it writes."""

from pathlib import Path
from typing import Any

from wordsworth.errors import InputError, import_extra
from wordsworth.storage.paths import StrPath
from wordsworth.storage.writing import atomic_write, check_writable


def check(path: StrPath) -> Any:
    """Refuse now what could not be drawn after long work. Returns matplotlib's Figure."""
    if Path(path).suffix.lower() not in (".png", ".svg"):
        raise InputError(f"a heatmap's file must end in .png or .svg, not {path}")
    check_writable(path)
    return import_extra("matplotlib.figure", "plot").Figure


def label_cell(image: Any, cell: tuple[int, int], value: float, text: str) -> None:
    """Write in a (row, column), in an ink that shows on the colour of its value."""
    row, column = cell
    ink = "white" if sum(image.to_rgba(value)[:3]) < 1.5 else "black"
    image.axes.text(column, row, text, ha="center", va="center", color=ink)


def save(figure: Any, path: StrPath) -> None:
    with atomic_write(path) as file:
        figure.savefig(file, format=Path(path).suffix[1:].lower(), dpi=100)
