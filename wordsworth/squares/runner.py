"""From a part and its fill order to a kernel program, and from the kernel's output to text."""

import codecs
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from itertools import product
from operator import itemgetter

from wordsworth._core import MAX_LETTERS, StopFlag
from wordsworth.grid import BLOCK, EMPTY, Cell, Grid, unchecked_grid
from wordsworth.kernels import enumeration
from wordsworth.squares.layout import ACROSS, DIAGONAL, offset_of
from wordsworth.squares.ordering import reading_orders
from wordsworth.squares.query import Query
from wordsworth.squares.tasks import Tasks
from wordsworth.squares.vocabulary import Vocabulary

Merit = tuple[int, int]  # a grid's lowest word score, and the sum of its word scores
Sink = Callable[[str], object]  # takes whole lines; a true result ends the run
Share = tuple[int, int]  # the first number's piece, from 0, of so many
Range = tuple[int, int]  # start and stop


class TaskRunner:
    """Runs a part's tasks. Threads may share one."""

    def __init__(self, tasks: Tasks, query: Query, vocabulary: Vocabulary, *, scored: bool) -> None:
        self._tasks, self._query, self._vocabulary = tasks, query, vocabulary
        self._pattern = pattern = tasks.part.pattern
        # The kernel's codes: letters, then the other characters of a line of output.
        self._characters = vocabulary.alphabet.ljust(MAX_LETTERS) + EMPTY + BLOCK + "/\n"
        slots = tasks.part.slots
        entries = [
            (
                slot.candidates.trie(tuple(slot.open_cells[cell] for cell in cells), scored=scored),
                self._offsets(slot.entry.cells),
                self._offsets(cells),
                2 if query.symmetric and slot.entry.direction == ACROSS else 1,
            )
            for slot, cells in zip(slots, reading_orders(slots, tasks.order.steps), strict=True)
        ]
        self._tries = [entries[index][0] for index in tasks.order.steps]
        template = self._encode(pattern)
        self._program = enumeration.Program(
            entries,
            tasks.order.steps,
            template,
            _transposed_offsets(pattern),
            symmetric=query.symmetric,
        )
        self._idle: list[enumeration.Enumerator] = []

        blocks = {cell for cell in Grid.empty(pattern.shape).empty_cells if pattern[cell] == BLOCK}
        self._has_blocks = bool(blocks)
        rows, columns = pattern.shape
        transposable = rows == columns and blocks == {(column, row) for row, column in blocks}
        self._drops_transposes = query.no_transposes and transposable and not query.symmetric

    def _offsets(self, cells: Iterable[Cell]) -> list[int]:
        return [offset_of(cell, self._pattern) for cell in cells]

    def _encode(self, grid: Grid) -> bytes:
        return bytes(map(self._characters.index, f"{grid}\n"))

    def _new_enumerator(self) -> enumeration.Enumerator:
        query, alphabet = self._query, self._vocabulary.alphabet
        stock = collation = None
        if query.letters is not None:
            left = Counter(query.letters)
            left.subtract(str(self._pattern))
            stock = [left[letter] for letter in alphabet]
        if self._drops_transposes and not query.diagonals:
            collation = [sorted(alphabet).index(letter) for letter in alphabet]
        constraints = enumeration.Constraints(
            self._program,
            distinct=query.distinct,
            # In an open grid, a repeat in the first words is too rare to pay for looking.
            early=self._has_blocks,
            stock=stock,
            collation=collation,
            required=self._encode(query.pattern),
        )
        return enumeration.Enumerator(
            self._program, constraints, mirroring=bool(self._tasks.split.mirror)
        )

    def run(
        self,
        tasks: Iterable[int],
        stop: StopFlag,
        sink: Sink | None = None,
        *,
        floor: Callable[[], Merit | None] = lambda: None,
        share: Share | None = None,
    ) -> int:
        """Count the tasks' grids, and list them if there is a sink.

        Grids that do not beat `floor()`, which is asked again after each chunk, are left out.
        With `share`, only that piece of the words for the first entry after the task's is tried.
        """
        try:
            enumerator = self._idle.pop()
        except IndexError:
            enumerator = self._new_enumerator()
        # With diagonals, a transpose is rarely a solution too, and that is settled here.
        filtering = self._drops_transposes and self._query.diagonals
        dropped = 0

        def receive(chunk: bytes) -> object:
            nonlocal dropped
            text = codecs.charmap_decode(chunk, "strict", self._characters)[0]
            if filtering:
                kept = [
                    line
                    for line in text.splitlines(keepends=True)
                    if not self._loses_to_transpose(line[:-1])
                ]
                dropped += text.count("\n") - len(kept)
                text = "".join(kept)
            declined = sink(text) if sink and text else None
            enumerator.constraints.set_floor(floor())
            return declined

        enumerator.constraints.set_floor(floor())
        ranges = (each for task in tasks for each in self._ranges(task, share))
        count = enumerator.run(ranges, stop, receive if sink or filtering else None)
        self._idle.append(enumerator)
        return count - dropped

    def _ranges(self, task: int, share: Share | None) -> Iterator[tuple[Range, ...]]:
        """A range of ranks for each step: once, unless the task's run suits another order."""
        steps = [
            _as_ranges(map(trie.rank, indexes))
            for trie, indexes in zip(self._tries, self._tasks.indexes(task), strict=False)
        ]
        if share:
            piece, pieces = share
            next_slot = self._tasks.part.slots[self._tasks.order.steps[len(steps)]]
            words = len(next_slot.candidates.words)
            steps.append([(words * piece // pieces, words * (piece + 1) // pieces)])
        return product(*steps)

    def _loses_to_transpose(self, line: str) -> bool:
        """Whether a grid's transpose comes first in the alphabet, and is a solution too."""
        query = self._query
        twin = str(unchecked_grid(line, query.pattern.shape[1]).transposed())
        pairs = zip(str(query.pattern), twin, strict=True)
        if twin >= line or any(wanted not in (EMPTY, found) for wanted, found in pairs):
            return False
        words = ["".join(itemgetter(*self._offsets(e.cells))(twin)) for e in query.entries]
        diagonals = (
            w for w, e in zip(words, query.entries, strict=True) if e.direction == DIAGONAL
        )
        return (
            all(word in self._vocabulary for word in diagonals)
            and set(query.include) <= set(words)
            and not (query.distinct and len(set(words)) < len(words))
        )


def _transposed_offsets(pattern: Grid) -> bytes:
    """For each character of a grid's line of text, where it is in the transpose's, if square."""
    offsets, (rows, columns) = bytearray(range(len(f"{pattern}\n"))), pattern.shape
    if rows == columns:
        for row, column in product(range(rows), repeat=2):
            offsets[offset_of((row, column), pattern)] = offset_of((column, row), pattern)
    return bytes(offsets)


def _as_ranges(ranks: Iterable[int]) -> list[Range]:
    ranges: list[Range] = []
    for rank in ranks:
        if ranges and ranges[-1][1] == rank:
            ranges[-1] = ranges[-1][0], rank + 1
        else:
            ranges.append((rank, rank + 1))
    return ranges
