"""From a part and its fill order to a kernel program, and from the kernel's output to text."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator
from itertools import product
from types import ModuleType

from wordsworth import kernels
from wordsworth._core import StopFlag
from wordsworth.grid import BLOCK, Grid
from wordsworth.kernels import enumeration
from wordsworth.puzzles.entries import ACROSS, offsets_of
from wordsworth.squares.enumerator.ordering import reading_orders
from wordsworth.squares.enumerator.tasks import Tasks
from wordsworth.squares.query import Query
from wordsworth.squares.search import Merit
from wordsworth.squares.transposes import drops_transposes, transposed_offsets, without_losers
from wordsworth.squares.vocabulary import Vocabulary

Sink = Callable[[str], object]  # takes whole lines; a true result ends the run
Share = tuple[int, int]  # the first number's piece, from 0, of so many
Range = tuple[int, int]  # start and stop


class TaskRunner:
    """Runs a part's tasks. Threads may share one."""

    def __init__(self, tasks: Tasks, query: Query, vocabulary: Vocabulary, *, scored: bool) -> None:
        self._tasks, self._query, self._vocabulary = tasks, query, vocabulary
        self._scored = scored
        self._pattern = pattern = tasks.part.pattern
        slots = tasks.part.slots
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
        self._idle: dict[ModuleType, list[enumeration.Enumerator]] = defaultdict(list)  # by build

        blocks = {cell for cell in Grid.empty(pattern.shape).empty_cells if pattern[cell] == BLOCK}
        self._has_blocks = bool(blocks)
        dropping = drops_transposes(query) and blocks == {(column, row) for row, column in blocks}
        # The kernel can tell whether a transpose qualifies by the fixed letters, but by no more.
        needs_words = query.diagonals or bool(query.classes) or query.trust_pattern
        self._kernel_drops = dropping and not needs_words
        self._python_drops = dropping and needs_words

    def _new_enumerator(self, build: ModuleType) -> enumeration.Enumerator:
        query, alphabet, split = self._query, self._vocabulary.alphabet, self._tasks.split
        program = build.Program(
            self._entries,
            self._tasks.order.steps,
            self._vocabulary.encode_line(self._pattern),
            bytes(transposed_offsets(self._pattern)),
            symmetric=query.symmetric,
        )
        stock = collation = None
        if query.letters is not None:
            left = Counter(query.letters)
            left.subtract(str(self._pattern))
            stock = [left[letter] for letter in alphabet]
        if self._kernel_drops:
            collation = [sorted(alphabet).index(letter) for letter in alphabet]
        constraints = build.Constraints(
            program,
            distinct=query.distinct,
            # In an open grid, a repeat in the first words is too rare to pay for looking.
            early=self._has_blocks,
            stock=stock,
            collation=collation,
            required=self._vocabulary.encode_line(query.pattern),
        )
        enumerator: enumeration.Enumerator = build.Enumerator(
            program,
            constraints,
            mirror_rule=split.mirror_rule if split.mirror else 0,
            merging=query.symmetric and not (self._scored or self._has_blocks or stock),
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
    ) -> int:
        """Count the tasks' grids, and list them if there is a sink.

        Grids that do not beat `floor()`, which is asked again after each chunk, may be left out.
        With `share`, only that piece of the words for the first entry after the task's is tried.
        """
        build = enumeration if sink else kernels.for_counting()
        try:
            enumerator = self._idle[build].pop()
        except IndexError:
            enumerator = self._new_enumerator(build)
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

        enumerator.constraints.set_floor(self._kernel_floor(floor()))
        ranges = (each for task in tasks for each in self._ranges(task, share))
        count = enumerator.run(ranges, stop, receive if sink or self._python_drops else None)
        self._idle[build].append(enumerator)
        return count - dropped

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
