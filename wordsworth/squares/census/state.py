"""What a census knows so far, and the checkpoint that keeps it.

The format is in docs/formats.md.
"""

import dataclasses
from typing import NamedTuple

from wordsworth import storage
from wordsworth.grid import Grid
from wordsworth.lexicon import Lexicon
from wordsworth.lexicon.lexicon import bundled_offensive
from wordsworth.puzzles.entries import entries_of
from wordsworth.squares.census.shapes import Shape, ShapeCount, facing, shape_name, wide
from wordsworth.squares.checkpoint import Bookmark, Envelope, Fields
from wordsworth.squares.query import Query
from wordsworth.squares.vocabulary import Vocabulary
from wordsworth.validation import instance_of, whole_number


class Count(NamedTuple):
    """The grids found so far of a shape, which stands for its transpose too."""

    found: int
    grids: tuple[Grid, ...]  # all of them while they are few, and otherwise none
    bookmark: Bookmark | None  # None once the count is finished


def with_shape(query: Query, shape: Shape) -> Query:
    return dataclasses.replace(query, pattern=Grid.empty(shape))


class CensusState:
    """Each change is one assignment, so it is fit to save wherever Ctrl-C comes."""

    def __init__(self, lexicon: Lexicon, query: Query, *, is_clean: bool) -> None:
        """If `is_clean`, a best grid has none of a bundled list's offensive words."""
        self.lexicon, self._query = lexicon, query
        self._offensive = bundled_offensive(lexicon) if is_clean else frozenset()
        self.counts: dict[Shape, Count] = {}  # by the wide one of a shape and its transpose
        self.best: dict[Shape, Grid | None] = {}  # None where every grid is offensive

    def query_for_best(self, shape: Shape) -> Query:
        return with_shape(self._query, shape).without_offensive(self._offensive)

    def counted(self, shape: Shape) -> ShapeCount | None:
        """What there is to report of a shape, once its count is finished."""
        count = self.counts.get(wide(shape))
        if count is None or count.bookmark:
            return None
        return ShapeCount(*shape, count.found, self.best.get(shape))

    def is_finished(self, shape: Shape) -> bool:
        counted = self.counted(shape)
        return counted is not None and (counted.count == 0 or shape in self.best)

    def envelope(self, path: storage.StrPath) -> Envelope:
        query = self._query.describe()
        del query["pattern"], query["letters"]
        return Envelope(path, "census-checkpoint", self.lexicon, {"query": query})

    def fields(self) -> Fields:
        shapes = [self._describe(shape) for shape in sorted(self.counts)]
        return {"clean_best": bool(self._offensive), "shapes": shapes}

    def _describe(self, shape: Shape) -> Fields:
        found, grids, bookmark = self.counts[shape]
        best = [grid for each, grid in self.best.items() if wide(each) == shape]
        return {
            "rows": shape[0],
            "columns": shape[1],
            "count": found,
            "grids": list(map(str, grids)),
            "best": [str(grid) for grid in best if grid],
            "only_offensive": None in best,
            "bookmark": bookmark.describe() if bookmark else None,
        }

    def load(self, file: Envelope) -> None:
        if not (saved := file.saved):
            return
        self.lexicon = file.lexicon
        with storage.fields_of(file.path):
            was_clean = instance_of("the field clean_best", saved.get("clean_best", False), bool)
            for each in instance_of("the field shapes", saved["shapes"], list):
                self._load_shape(each, was_clean=was_clean)

    def _load_shape(self, saved: Fields, *, was_clean: bool) -> None:
        query = with_shape(self._query, (saved["rows"], saved["columns"]))
        shape = query.pattern.shape
        if shape != wide(shape) or shape in self.counts:
            raise ValueError(f"{shape_name(shape)} is out of place")
        bookmark = None
        if saved["bookmark"] is not None:
            bookmark = Bookmark.load(saved["bookmark"], self.lexicon, query)
        most = 0 if bookmark and not bookmark.last else None  # nothing is found before a task is
        found = whole_number("a count", saved["count"], 0, most)
        grids, best = (self._grids_in(saved[field], query) for field in ("grids", "best"))
        if len(grids) not in (0, found) or any(grid.shape != shape for grid in grids):
            raise ValueError(f"its grids of {shape_name(shape)} do not match their count")
        if best and (bookmark or not found):
            raise ValueError(f"it has a best grid of {shape_name(shape)} too soon")
        self.counts[shape] = Count(found, grids, bookmark)
        if was_clean and not self._offensive:
            return  # an offensive grid may beat those
        is_clean = self.query_for_best(shape).is_clean
        self.best |= {grid.shape: grid for grid in best if is_clean(str(facing(grid, shape)))}
        if instance_of("the field only_offensive", saved.get("only_offensive", False), bool):
            self.best |= dict.fromkeys([shape, shape[::-1]])

    def _grids_in(self, saved: object, query: Query) -> tuple[Grid, ...]:
        grids = tuple(map(Grid.parse, instance_of("a field of grids", saved, list)))
        vocabulary = Vocabulary(self.lexicon, query)
        entries = entries_of(query.pattern, diagonals=query.diagonals)
        for grid in grids:
            turned = facing(grid, query.pattern.shape)
            if turned.shape != query.pattern.shape or not all(
                entry.read(turned) in vocabulary for entry in entries
            ):
                raise ValueError(f"{grid} is not a grid of its shape and words")
        return grids
