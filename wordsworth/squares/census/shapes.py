"""The shapes of a census: reading which are wanted, and what is reported of each."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import product

from wordsworth.errors import InputError
from wordsworth.grid import Grid
from wordsworth.kernels.enumeration import MAX_SIDE
from wordsworth.squares.query import Query
from wordsworth.validation import refuse, whole_number

Shape = tuple[int, int]  # rows, then columns
Sizes = str | int | range | Iterable[str | int | range | Shape]

DEFAULT_SIZES = "2-10"
_SIDES = r"\s*(\d{1,9})\s*(?:[-–]\s*(\d{1,9})\s*)?"
_SIZE = re.compile(f"{_SIDES}(?:[xX×]{_SIDES})?")


@dataclass(frozen=True)
class ShapeCount:
    """What a census found for one shape.

    Attributes:
        rows: How many rows its grids have.
        columns: How many columns.
        count: How many grids there are, as `count_squares` says.
        best: The most familiar, as `find_squares` gives for `best=1`; None if that gives none.
    """

    rows: int
    columns: int
    count: int
    best: Grid | None


def shape_name(shape: Shape) -> str:
    return "{}x{}".format(*shape)


def wide(shape: Shape) -> Shape:
    """Of a shape and its transpose, the one with the fewer rows."""
    return min(shape), max(shape)


def facing(grid: Grid, shape: Shape) -> Grid:
    """The grid if it has this shape, and otherwise its transpose."""
    return grid if grid.shape == shape else grid.transposed()


def shapes_of(sizes: Sizes) -> list[Shape]:
    """Each once, by rows and then by columns."""
    if isinstance(sizes, tuple) and len(sizes) == 2 and all(map(_is_number, sizes)):
        raise InputError(
            f"`sizes` is {sizes!r}, which could be a shape or a range:"
            " write a shape as '4x6' or [(4, 6)], and a range as '4-6'"
        )
    is_several = isinstance(sizes, Iterable) and not isinstance(sizes, str | bytes | range)
    items: Iterable[object] = sizes if is_several else [sizes]  # type: ignore[assignment]
    shapes = sorted({shape for item in items for shape in _shapes_in(item)})
    if not shapes:
        raise InputError("`sizes` has no shape in it")
    return shapes


def _is_number(item: object) -> bool:
    return hasattr(item, "__index__")


def _shapes_in(item: object) -> Iterable[Shape]:
    if isinstance(item, str):
        return [shape for text in item.split(",") for shape in _parsed(text)]
    if isinstance(item, range):
        sides = list(map(_side, item))
        return product(sides, sides)
    if isinstance(item, tuple | list) and len(item) == 2:
        return [(_side(item[0]), _side(item[1]))]
    if not _is_number(item):
        refuse("sizes", "text such as '2-10', a side, a range, or a list of those or shapes", item)
    return [(_side(item), _side(item))]


def _parsed(text: str) -> Iterator[Shape]:
    if not (found := _SIZE.fullmatch(text)):
        raise InputError(f"`sizes` has {text!r}, which is not a size such as 2-10, 5, 4x6 or 3x2-9")
    rows = _sides(found[1], found[2])
    return product(rows, _sides(found[3], found[4]) if found[3] else rows)


def _sides(first: str, last: str | None) -> range:
    least, most = _side(int(first)), _side(int(last or first))
    if least > most:
        raise InputError(f"`sizes` has {least}-{most}, which runs backwards: write {most}-{least}")
    return range(least, most + 1)


def _side(side: object) -> int:
    return whole_number("a side in `sizes`", side, 2, MAX_SIDE)


def shapes_for(query: Query, shapes: list[Shape]) -> list[Shape]:
    """Those for which the constraints have a meaning. One that fits none is a mistake."""
    if query.symmetric or query.diagonals:
        shapes = [(rows, columns) for rows, columns in shapes if rows == columns]
        if not shapes:
            keyword = "symmetric" if query.symmetric else "diagonals"
            raise InputError(f"`{keyword}` needs a square, but `sizes` has none")
    for word in query.include:
        if not any(len(word) in shape for shape in shapes):
            raise InputError(f"cannot include {word}: no shape has an entry of {len(word)} letters")
    return shapes
