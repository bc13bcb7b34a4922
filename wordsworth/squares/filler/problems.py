"""From a query to the filler's terms, and from its output to text."""

import math
from collections import Counter
from collections.abc import Callable, Collection, Mapping, Sequence
from functools import cached_property, lru_cache
from itertools import chain
from typing import Any

from wordsworth._core import StopFlag
from wordsworth.grid import EMPTY, MAX_SIDE, Grid
from wordsworth.kernels import fill
from wordsworth.lexicon import Lexicon
from wordsworth.lexicon.alphabet import encode
from wordsworth.lexicon.options import NO_SCORE
from wordsworth.puzzles.entries import ACROSS, Entry, offsets_of
from wordsworth.squares.merit import merit_reader
from wordsworth.squares.query import Query
from wordsworth.squares.search import Merit, Ranked
from wordsworth.squares.transposes import drops_transposes, transposed_offsets, without_losers
from wordsworth.squares.vocabulary import Vocabulary

# The most familiar words are tried as if they left e to this power more ways to go on.
APPEAL = 3.0
USUAL_NOISE = 0.7
PROBLEMS_KEPT = 128
ANY_LETTER = 2**64 - 1
# What a word ends with, and what the same word may end with instead.
ENDINGS = [
    *(
        ("", ending)
        for ending in ("s", "es", "ed", "er", "ers", "est", "ing", "ings", "ly", "ness")
    ),
    *(("e", ending) for ending in ("ed", "er", "ers", "est", "ing", "ings")),
    *(("y", ending) for ending in ("ies", "ied", "ier", "iers", "iest", "ily", "iness")),
    *((last, 2 * last + ending) for last in "bdglmnprt" for ending in ("ed", "er", "est", "ing")),
]


class Tables:
    """A query's words, as the filler takes them. The problems of all its layouts share them."""

    def __init__(self, lexicon: Lexicon, query: Query) -> None:
        self._lexicon, self.query, self.vocabulary = lexicon, query, Vocabulary(lexicon, query)
        self.alphabet = self.vocabulary.alphabet
        self._tables: dict[int, fill.WordTable] = {}
        self.steps = 0  # that fillers have taken with these words, on the caller's thread
        self.problem_for = lru_cache(PROBLEMS_KEPT)(self._problem_for)

    def __reduce__(self) -> tuple[Any, ...]:
        return Tables, (self._lexicon, self.query)

    def _problem_for(self, layout: Grid) -> "Problem":
        query = self.query if self.query.blocks is None else self.query.laid_out(layout)
        return Problem(query, self)

    @cached_property
    def deviation(self) -> float:
        """How far a word's score commonly is from the mean for its length. It is never 0."""
        squares = count = 0.0
        for length, tiers in self.vocabulary.tiers.items():
            sizes = {score: len(words) for score, words in tiers.items()}
            total = sum(score * size for score, size in sizes.items())
            mean = total / max(self.vocabulary.count(length), 1)
            squares += sum(size * (score - mean) ** 2 for score, size in sizes.items())
            count += self.vocabulary.count(length)
        return math.sqrt(squares / count) if squares else 1.0

    @cached_property
    def _appeals(self) -> dict[int, float]:
        """By score. It goes by the share of words that score less, so that any scale will do."""
        sizes = self.vocabulary.sizes_by_score()
        appeals, below, total = {}, 0, sizes.total()
        for score in sorted(sizes):
            appeals[score] = APPEAL * below / total
            below += sizes[score]
        return appeals

    def __getitem__(self, length: int) -> fill.WordTable:
        if length not in self._tables:
            runs = self.vocabulary.ranking(length)
            letters = encode("".join("".join(words) for _, words in runs), self.alphabet)
            sizes = [(len(words), score, self._appeals[score]) for score, words in runs if words]
            table = fill.WordTable(letters, length, len(self.alphabet), sizes, len(runs[0][1]))
            self._tables.setdefault(length, table)  # threads must agree on one
        return self._tables[length]


class Problem:
    """One layout of blocks, ready for fillers. With `only`, other entries need not be words."""

    def __init__(self, query: Query, tables: Tables, only: Collection[Entry] | None = None) -> None:
        self.query, self.tables = query, tables
        self._vocabulary = vocabulary = tables.vocabulary
        strangers = [entry for entry in query.entries if self._is_beyond_question(entry)]
        self.entries = [
            e for e in query.entries if e not in strangers and (only is None or e in only)
        ]
        self.cells = [
            query.offsets_of(entry._replace(cells=tuple(map(query.canonical, entry.cells))))
            for entry in self.entries
        ]
        preferred = [entry for entry in strangers if query.typed[entry] in query.prefer]
        self._elsewhere = Merit(  # what the entries that the kernel does not see add to a fill's
            preferred=sum(len(entry.cells) * self._weight(entry) for entry in preferred),
            lowest=None,
            total=vocabulary.top_score * sum(map(self._weight, strangers)),
        )

        self._typed = trusted = [query.typed[entry] for entry in strangers]
        ranks = {word: vocabulary.rank(word) for word in query.include if word not in trusted}
        repeats = query.distinct and not query.max_shared and len(set(trusted)) < len(trusted)
        homeless = Counter(map(len, ranks)) - Counter(map(len, self.cells))
        self.is_possible = bool(query.start) and not (repeats or homeless or None in ranks.values())
        self._required = [(tables[len(w)], rank) for w, rank in ranks.items() if rank is not None]

    def _is_beyond_question(self, entry: Entry) -> bool:
        """A trusted entry has nothing to choose. The kernel needs one only to see it repeated."""
        if not self.query.is_trusted(entry):
            return False
        word = self.query.typed[entry]
        return bool(self.query.max_shared) or word not in self._vocabulary or len(word) > MAX_SIDE

    @cached_property
    def ranked(self) -> Callable[[str], Ranked]:
        return merit_reader(self.query, self._vocabulary)

    def _weight(self, entry: Entry) -> int:
        return 2 if self.query.symmetric and entry.direction == ACROSS else 1

    @cached_property
    def _kernel(self) -> fill.Problem:
        query, alphabet = self.query, self.tables.alphabet
        entries = [
            (self.tables[len(cells)], cells, self._weight(entry))
            for entry, cells in zip(self.entries, self.cells, strict=True)
        ]
        template = self._vocabulary.encode_line(str(query.pattern).replace(EMPTY, alphabet[0]))
        shown_size, template = len(template), template + bytes(len(query.tail[1:]))
        sources = list(range(len(template)))
        if query.symmetric:
            sources = list(map(min, sources, transposed_offsets(query.pattern)))
        stock = None if query.letters is None else [query.letters.count(k) for k in alphabet]
        kernel = fill.Problem(
            entries,
            template,
            sources,
            required=self._required,
            distinct=query.distinct,
            stock=stock,
            shown_size=shown_size,
        )
        if query.max_shared:
            encode = self._vocabulary.encode_word
            endings = [encode(ending) for pair in ENDINGS for ending in pair]
            kernel.bar_relatives(query.max_shared, endings, [*map(encode, self._typed)])
        kernel.hide(offsets_of(query.hidden, query.pattern))
        return kernel

    @cached_property
    def masks(self) -> list[int]:
        """For each character of the grid's line, the letters that the pattern allows there."""
        assert self.query.start
        grid, classes = self.query.start
        text = str(grid) + (self.query.tail or "\n")
        masks = [ANY_LETTER if cell == EMPTY else self._mask(cell) for cell in text]
        for offset, letters in zip(offsets_of(classes, grid), classes.values(), strict=True):
            masks[offset] &= self._mask(letters)
        return masks

    def _mask(self, letters: str) -> int:
        alphabet = self.tables.alphabet
        return sum(1 << alphabet.index(letter) for letter in letters if letter in alphabet)

    def masks_keeping(self, line: str, freed: Collection[int]) -> list[int]:
        """The letters of a fill, but for the cells at some offsets."""
        codes = self._vocabulary.encode_line(line)
        masks = [1 << code if code < len(self.tables.alphabet) else 0 for code in codes]
        masks += self.masks[len(masks) :]
        for offset in freed:
            masks[offset] = self.masks[offset]
        return masks

    def filler(
        self, seed: int, noise: float = USUAL_NOISE, masks: Sequence[int] | None = None
    ) -> fill.Filler:
        """The problem must be possible."""
        return fill.Filler(self._kernel, self.masks if masks is None else masks, seed, noise)

    def lines(self, filler: fill.Filler, steps: int, most: int) -> str:
        """Run a filler on, and return the wanted grids that it finds."""
        return self._wanted(filler.run(steps, most))

    def admits(self, line: str) -> bool:
        return self.filler(seed=0, masks=self.masks_keeping(line, ())).bounds() is not None

    def swept(
        self, filler: fill.Filler, width: int, tastes: Mapping[str, float], stop: StopFlag
    ) -> Ranked | None:
        """The fill that a beam finds in what a new filler has open."""
        line = self._wanted(fill.Beam(filler, width, tastes).run(stop)).rstrip("\n")
        return self.ranked(line) if line else None

    def _wanted(self, codes: bytes) -> str:
        text = self._vocabulary.decode_lines(codes)
        if drops_transposes(self.tables.query):
            return without_losers(text, self.tables.query, self._vocabulary)
        return text

    def set_floor(self, filler: fill.Filler, floor: Merit) -> None:
        """From now on the filler wants only what beats it."""
        lowest = NO_SCORE if floor.lowest is None else floor.lowest
        preferred = floor.preferred - self._elsewhere.preferred if self.query.prefer else None
        filler.set_floor(lowest, floor.total - self._elsewhere.total, floor.lowest, preferred)

    def bound_on(self, filler: fill.Filler) -> Merit | None:
        """None of a new filler's fills beats any one of its parts. None if it plainly has none."""
        if (bounds := filler.bounds()) is None:
            return None
        preferred, lowest, total = bounds
        return Merit(
            min(preferred, self._preferred_once_each) + self._elsewhere.preferred,
            min(lowest, self._vocabulary.top_score) if self.query.objective == "lowest" else None,
            total + self._elsewhere.total,
        )

    @cached_property
    def bound(self) -> Merit | None:
        return self.bound_on(self.filler(seed=0))

    @cached_property
    def _preferred_once_each(self) -> int:
        """The most preferred letters that there is room for, if no word may come twice."""
        homes = Counter(map(len, self.cells))
        if self.query.distinct:
            homes &= Counter(len(word) for word in self.query.prefer if word in self._vocabulary)
        return sum(homes.elements()) * max(map(self._weight, self.entries), default=1)

    @cached_property
    def offsets(self) -> list[int]:
        """Of the cells in its entries, but for the letters of a rebus."""
        return sorted({*chain(*self.cells)}.intersection(range(len(str(self.query.pattern)))))

    def _words_in(self, line: str) -> list[str]:
        line += self.query.tail
        return ["".join([line[cell] for cell in cells]) for cells in self.cells]

    def scores(self, line: str) -> list[int]:
        """Of a fill's words, by entry."""
        return list(map(self._vocabulary.score, self._words_in(line)))

    def cells_of_favourites(self, line: str) -> set[int]:
        entries = zip(self.cells, self._words_in(line), strict=True)
        return {cell for cells, word in entries if word in self.query.favoured for cell in cells}
