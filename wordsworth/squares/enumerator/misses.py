"""The parts of a query in which some entries may be no word.

A part leaves a few entries *loose*. The steps fill the rest, as quickly as ever, and the few grids
that get through are finished a cell at a time. So the entries are dealt into groups, and a part is
a choice of as many groups as there may be misses. A grid belongs to the first part that allows it.

For one miss, a group can be two or three rows, as the search dies out before it needs them. And
in a blank square, the grids with a missed column are the transposes of those with a missed row.
"""

import math
from collections.abc import Iterator, Sequence
from itertools import combinations, groupby

from wordsworth._core import Trie
from wordsworth.errors import InputError
from wordsworth.lexicon.alphabet import encode
from wordsworth.puzzles.entries import ACROSS, offsets_of
from wordsworth.squares.enumerator.ordering import choose_order
from wordsworth.squares.enumerator.parts import Matcher, Misses, Part, Slot, slots_of
from wordsworth.squares.query import Query
from wordsworth.squares.vocabulary import Vocabulary

MOST_PARTS = 2000
LARGEST_GROUP = 4
WORTH_GROUPING = 1e8  # a search's cost, in partial grids
COST_TO_FINISH = 2000  # a grid that lacks several entries

Group = Sequence[Slot]


class PartsWithMisses:
    def __init__(self, query: Query, vocabulary: Vocabulary) -> None:
        assert query.start
        self._query, self._vocabulary, self._pattern = query, vocabulary, query.start.grid
        self._slots = list(slots_of(self._pattern, query, Matcher(vocabulary), {}))
        self._unwanted = {length: _trie_of_unwanted(vocabulary, length) for length in query.lengths}
        self._with_transposes = query.misses == 1 and query.is_its_own_transpose

    def parts(self) -> Iterator[Part | None]:
        """None is a sign of life."""
        groups: list[Group] = []
        doubtful = (slot for slot in self._slots if not self._query.is_trusted(slot.entry))
        for direction, slots in groupby(doubtful, lambda slot: slot.entry.direction):
            if direction == ACROSS or not self._with_transposes:
                groups += self._grouped(list(slots))
                yield None
        at_once = min(self._query.misses, len(groups))
        if math.comb(len(groups), at_once) > MOST_PARTS:
            raise InputError(f"the misses could lie in over {MOST_PARTS:,} ways: allow fewer")
        for chosen in combinations(range(len(groups)), at_once):
            # Without a miss in one of these, an earlier group could take its place.
            needed = [groups[index] for place, index in enumerate(chosen) if index > place]
            yield self._part([slot for index in chosen for slot in groups[index]], needed)

    def _grouped(self, slots: list[Slot]) -> list[Group]:
        best: list[Group] = [[slot] for slot in slots]
        if self._query.misses > 1 or self._query.symmetric:  # loose entries would cross the steps
            return best
        least = self._cost(best)
        for size in range(2, LARGEST_GROUP + 1) if least > WORTH_GROUPING else ():
            groups: list[Group] = [slots[at : at + size] for at in range(0, len(slots), size)]
            if (cost := self._cost(groups)) >= least:
                break
            best, least = groups, cost
        return best

    def _cost(self, groups: list[Group]) -> float:
        total = 0.0
        for group in groups:
            if part := self._part(group, []):
                order = choose_order(part)
                total += order.cost + (COST_TO_FINISH * order.grids if len(group) > 1 else 0)
        return total

    def _part(self, loose: Group, needed: Sequence[Group]) -> Part | None:
        """None if some other entry has no word."""
        strict = [slot for slot in self._slots if slot not in loose]
        if not all(slot.candidates.words for slot in strict):
            return None
        if not loose:
            return Part(self._pattern, {}, strict)

        def bits(slots: Group) -> int:
            return sum(1 << loose.index(slot) for slot in slots)

        hopeless = [slot for slot in loose if not slot.candidates.words]
        misses = Misses(
            loose=[self._with_a_stand_in(slot) if slot in hopeless else slot for slot in loose],
            unwanted=[self._unwanted[slot.candidates.length] for slot in loose],
            most=self._query.misses,
            certain=bits(hopeless),
            groups=[*map(bits, needed)],
            with_transposes=self._with_transposes,
            classes=self._classes(),
        )
        return Part(self._pattern, {}, strict, misses)

    def _with_a_stand_in(self, slot: Slot) -> Slot:
        """The kernel needs a trie for every entry."""
        word = self._vocabulary.alphabet[0] * slot.candidates.length
        return slot._replace(candidates=Matcher(self._vocabulary).trusted(word, frozenset()))

    def _classes(self) -> list[int]:
        assert self._query.start
        alphabet, classes = self._vocabulary.alphabet, self._query.start.classes
        masks = [(1 << len(alphabet)) - 1] * len(f"{self._pattern}\n")
        for cell, offset in zip(classes, offsets_of(classes, self._pattern), strict=True):
            letters = "".join(letter for letter in classes[cell] if letter in alphabet)
            masks[offset] = sum(1 << code for code in encode(letters, alphabet))
        return masks


def _trie_of_unwanted(vocabulary: Vocabulary, length: int) -> Trie:
    alphabet = vocabulary.alphabet
    words = (w for w in vocabulary.unwanted if len(w) == length and {*w} <= {*alphabet})
    return Trie(encode("".join(words), alphabet), length, range(length))
