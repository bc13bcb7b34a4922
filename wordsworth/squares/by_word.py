"""How many of a query's grids each word is in."""

from contextlib import closing
from functools import lru_cache

from wordsworth._core import Trie, WordTally
from wordsworth.errors import InputError
from wordsworth.grid import Grid
from wordsworth.lexicon.alphabet import encode
from wordsworth.squares.request import Request
from wordsworth.squares.search import Progress, SearchEvents
from wordsworth.squares.vocabulary import Vocabulary


class WordCounts:
    """The grids stream past it, so it takes no more memory than the list does."""

    def __init__(self, request: Request) -> None:
        self._request, self._query = request, request.query
        if self._query.rebus:
            raise InputError("`by_word` cannot be used with a rebus")
        vocabulary, typed = Vocabulary(request.lexicon, self._query), self._query.typed
        trusted = {word for entry, word in typed.items() if self._query.is_trusted(entry)}
        self._vocabulary = vocabulary
        self._words: dict[Trie, list[str]] = {}
        for length in self._query.lengths | {*map(len, trusted)}:
            listed = vocabulary.words(length) if length in self._query.lengths else ()
            words = sorted({*listed, *(word for word in trusted if len(word) == length)})
            trie = Trie(encode("".join(words), vocabulary.alphabet), length, range(length))
            self._words[trie] = [words[at] for at in trie.order()]
        self._tally = WordTally(self._words)
        self._offsets_in = lru_cache(1)(self._offsets_of_entries)

    def _offsets_of_entries(self, layout: Grid) -> list[list[int]]:
        return [*map(self._query.offsets_of, self._query.entries_in(layout))]

    def events(self) -> SearchEvents:
        """Only progress, whose `found` add up to the number of grids."""
        with closing(self._request.search("all").grids()) as events:
            for event in events:
                if isinstance(event, Progress):
                    yield event._replace(found=0)
                    continue
                first = event[: event.index("\n")]  # the grids of one text have the same blocks
                offsets = self._offsets_in(self._query.layout_of(first))
                self._tally.add(self._vocabulary.encode_lines(event), len(first) + 1, offsets)
                yield Progress(None, event.count("\n"))

    def commonest_first(self) -> dict[str, int]:
        """Of equals, in code point order."""
        counts = (
            pair
            for trie, words in self._words.items()
            for pair in zip(words, self._tally.counts(trie), strict=True)
        )
        used = [(word, count) for word, count in counts if count]
        return dict(sorted(used, key=lambda pair: (-pair[1], pair[0])))
