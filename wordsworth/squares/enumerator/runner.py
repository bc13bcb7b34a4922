"""From a part and its fill order to a kernel program, and from the kernel's output to text."""

import math
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from itertools import product
from types import ModuleType
from typing import NamedTuple

from wordsworth import kernels
from wordsworth._core import StopFlag
from wordsworth.grid import BLOCK, Grid
from wordsworth.kernels import enumeration
from wordsworth.puzzles.entries import ACROSS, offsets_of
from wordsworth.squares.enumerator.ordering import reading_orders, with_the_rest
from wordsworth.squares.enumerator.tasks import Tasks
from wordsworth.squares.query import Query
from wordsworth.squares.search import Band, Merit
from wordsworth.squares.transposes import drops_transposes, transposed_offsets, without_losers
from wordsworth.squares.vocabulary import Vocabulary

Sink = Callable[[str], object]  # takes whole lines; a true result ends the run
Share = tuple[int, int]  # the first number's piece, from 0, of so many
Range = tuple[int, int]  # start and stop


class Outcome(NamedTuple):
    grids: int
    work: int  # partial grids that were extended, which is the same on every processor


class TaskRunner:
    """Runs a part's tasks. Threads may share one."""

    def __init__(self, tasks: Tasks, query: Query, vocabulary: Vocabulary, *, scored: bool) -> None:
        self._tasks, self._query, self._vocabulary = tasks, query, vocabulary
        self._scored = scored
        self._pattern = pattern = tasks.part.pattern
        slots = tasks.part.slots + tasks.part.loose
        self._entries = [
            (
                slot.candidates.trie(tuple(slot.open_cells[cell] for cell in cells), scored=scored),
                offsets_of(slot.entry.cells, pattern),
                offsets_of(cells, pattern),
                2 if query.symmetric and slot.entry.direction == ACROSS else 1,
            )
            for slot, cells in zip(slots, reading_orders(slots, tasks.order.steps), strict=True)
        ]
        self._tries = [self._entries[index][0] for index in tasks.order.steps]
        self._programs: dict[ModuleType, enumeration.Program] = {}  # by build
        self._promises: dict[ModuleType, enumeration.Promises] = {}
        self._idle: dict[ModuleType, list[enumeration.Enumerator]] = defaultdict(list)

        blocks = {cell for cell in Grid.empty(pattern.shape).empty_cells if pattern[cell] == BLOCK}
        self._has_blocks = bool(blocks)
        dropping = drops_transposes(query) and blocks == {(column, row) for row, column in blocks}
        # The kernel can tell whether a transpose qualifies by the fixed letters, but by no more.
        needs_words = bool(query.diagonals or query.classes or query.trust_pattern or query.lists)
        self._kernel_drops = dropping and not needs_words
        self._python_drops = dropping and needs_words

    def _program(self, build: ModuleType) -> enumeration.Program:
        if build not in self._programs:
            steps, misses = self._tasks.order.steps, self._tasks.part.misses
            program = build.Program(
                self._entries,
                with_the_rest(steps, len(self._entries)) if misses else steps,
                self._vocabulary.encode_line(self._pattern),
                bytes(transposed_offsets(self._pattern)),
                symmetric=self._query.symmetric,
                misses=misses,
                steps=len(steps),
            )
            self._programs.setdefault(build, program)  # threads must agree on one
        return self._programs[build]

    @contextmanager
    def _enumerator(self, build: ModuleType) -> Iterator[enumeration.Enumerator]:
        try:
            enumerator = self._idle[build].pop()
        except IndexError:
            enumerator = self._new_enumerator(build)
        yield enumerator
        self._idle[build].append(enumerator)

    def _new_enumerator(self, build: ModuleType) -> enumeration.Enumerator:
        query, alphabet, split = self._query, self._vocabulary.alphabet, self._tasks.split
        stock = collation = None
        if query.letters is not None:
            left = Counter(query.letters)
            left.subtract(str(self._pattern))
            stock = [left[letter] for letter in alphabet]
        if self._kernel_drops:
            collation = [sorted(alphabet).index(letter) for letter in alphabet]
        constraints = build.Constraints(
            self._program(build),
            distinct=query.distinct,
            # In an open grid, a repeat in the first words is too rare to pay for looking.
            early=query.has_regions,
            stock=stock,
            collation=collation,
            required=self._vocabulary.encode_line(query.pattern),
        )
        cannot_merge = self._scored or self._has_blocks or stock or query.misses
        enumerator: enumeration.Enumerator = build.Enumerator(
            self._program(build),
            constraints,
            mirror_rule=split.mirror_rule if split.mirror else 0,
            merging=query.symmetric and not cannot_merge,
        )
        return enumerator

    def run(
        self,
        tasks: Iterable[int],
        stop: StopFlag,
        sink: Sink | None = None,
        *,
        floor: Callable[[], Merit | None] = lambda: None,
        share: Share | None = None,
        band: Band | None = None,
        in_any_order: bool = False,
    ) -> Outcome:
        """Count the tasks' grids, and list them if there is a sink.

        Grids that do not beat `floor()`, which is asked again after each chunk, may be left out.
        With `share`, only that piece of the words for the first entry after the task's is tried.
        A listing `in_any_order` may be quicker, but its order depends on the processor.
        """
        dropped = 0

        def receive(chunk: bytes) -> object:
            nonlocal dropped
            text = self._vocabulary.decode_lines(chunk)
            if self._python_drops:
                kept = without_losers(text, self._query, self._vocabulary)
                dropped += text.count("\n") - kept.count("\n")
                text = kept
            declined = sink(text) if sink and text else None
            enumerator.constraints.set_floor(self._kernel_floor(floor()))
            return declined

        build = enumeration if sink and not in_any_order else kernels.widest()
        with self._enumerator(build) as enumerator:
            enumerator.constraints.set_floor(self._kernel_floor(floor()))
            enumerator.keep_to(self._promises_in(build) if band else None, band)
            ranges = (each for task in tasks for each in self._ranges(task, share))
            before = enumerator.extended
            count = enumerator.run(ranges, stop, receive if sink or self._python_drops else None)
            return Outcome(count - dropped, enumerator.extended - before)

    def _promises_in(self, build: ModuleType) -> enumeration.Promises:
        if build not in self._promises:
            promises = build.Promises(self._program(build), self._tasks.sifted_step)
            self._promises.setdefault(build, promises)
        return self._promises[build]

    def grids_by_bethe(self) -> float:
        return math.exp(min(self._promises_in(enumeration).log_of_grids, 500))

    def survey(self, tasks: Iterable[int], stop: StopFlag) -> tuple[Counter[int], Counter[int]]:
        """Each task's highest promise, if it has any; and the partial grids of each promise."""
        highest, counts, build = Counter[int](), Counter[int](), kernels.widest()
        with self._enumerator(build) as enumerator:
            for task in tasks:
                enumerator.keep_to(self._promises_in(build), (0, 0))
                enumerator.run(self._ranges(task, None), stop)
                if found := enumerator.survey():
                    highest[task] = max(found)
                    counts.update(found)
        return highest, counts

    def _kernel_floor(self, floor: Merit | None) -> tuple[int | None, int] | None:
        """With preferred words, the tries hold those letters for scores, and a tie must pass."""
        if floor is None:
            return None
        return (None, floor.preferred - 1) if self._query.prefer else (floor.lowest, floor.total)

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


def _as_ranges(ranks: Iterable[int]) -> list[Range]:
    ranges: list[Range] = []
    for rank in ranks:
        if ranges and ranges[-1][1] == rank:
            ranges[-1] = ranges[-1][0], rank + 1
        else:
            ranges.append((rank, rank + 1))
    return ranges
