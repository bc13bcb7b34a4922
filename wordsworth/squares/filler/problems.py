"""From a query to the filler's terms, and from its output to text."""

from collections import Counter
from collections.abc import Callable, Collection, Sequence
from functools import cached_property

from wordsworth.grid import EMPTY, MAX_SIDE
from wordsworth.kernels import fill
from wordsworth.lexicon import Lexicon
from wordsworth.lexicon.alphabet import encode
from wordsworth.puzzles.entries import ACROSS, Entry, offsets_of
from wordsworth.squares.merit import merit_reader
from wordsworth.squares.query import Query
from wordsworth.squares.search import Ranked
from wordsworth.squares.transposes import drops_transposes, transposed_offsets, without_losers
from wordsworth.squares.vocabulary import Vocabulary

# The most familiar words are tried as if they left e to this power more ways to go on.
APPEAL = 3.0
USUAL_NOISE = 0.7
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
        self.query, self.vocabulary = query, Vocabulary(lexicon, query)
        self.alphabet = self.vocabulary.alphabet
        self._tables: dict[int, fill.WordTable] = {}
        self.steps = 0  # that fillers have taken with these words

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
            tiers = self.vocabulary.tiers[length]
            letters = encode("".join(map("".join, tiers.values())), self.alphabet)
            sizes = [(len(words), score, self._appeals[score]) for score, words in tiers.items()]
            self._tables[length] = fill.WordTable(letters, length, len(self.alphabet), sizes)
        return self._tables[length]


class Problem:
    """One layout of blocks, ready for fillers. With `only`, other entries need not be words."""

    def __init__(self, query: Query, tables: Tables, only: Collection[Entry] | None = None) -> None:
        self.query, self._tables = query, tables
        self._vocabulary = vocabulary = tables.vocabulary
        strangers = [entry for entry in query.entries if self._is_beyond_question(entry)]
        self.entries = [
            e for e in query.entries if e not in strangers and (only is None or e in only)
        ]
        self.cells = [
            query.offsets_of(entry._replace(cells=tuple(map(query.canonical, entry.cells))))
            for entry in self.entries
        ]
        self.total_elsewhere = vocabulary.top_score * sum(map(self._weight, strangers))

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
        query, alphabet = self.query, self._tables.alphabet
        entries = [
            (self._tables[len(cells)], cells, self._weight(entry))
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
        alphabet = self._tables.alphabet
        return sum(1 << alphabet.index(letter) for letter in letters if letter in alphabet)

    def masks_keeping(self, line: str, freed: Collection[int]) -> list[int]:
        """The letters of a fill, but for the cells at some offsets."""
        codes = self._vocabulary.encode_line(line)
        masks = [1 << code if code < len(self._tables.alphabet) else 0 for code in codes]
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
        before = filler.steps
        text = self._vocabulary.decode_lines(filler.run(steps, most))
        self._tables.steps += filler.steps - before
        if drops_transposes(self._tables.query):
            return without_losers(text, self._tables.query, self._vocabulary)
        return text

    def scores(self, line: str) -> list[int]:
        """Of a fill's words, by entry."""
        line += self.query.tail
        words = ("".join([line[cell] for cell in cells]) for cells in self.cells)
        return list(map(self._vocabulary.score, words))
