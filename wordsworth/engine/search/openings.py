"""Opening with a word whose letters the other player has no place for, such as PYJAMA.

A league teaches a model such openings. Values that are computed line by line cannot learn them,
and a search of a few turns does not see the word through, so for those the word is chosen here.
"""

import heapq
import math
import random
from functools import lru_cache

from wordsworth._core import NO_LETTER
from wordsworth.engine.model import Model
from wordsworth.engine.observation import IndexedMove, Observation
from wordsworth.engine.opponents import ENGLISH, MIDDLE, chances_for, turns_against
from wordsworth.game.rules import Rules
from wordsworth.kernels import engine
from wordsworth.lexicon.lexicon import offensive_words

WEIGHED, KEPT = 200, 8  # words: the rarest, and of those the best
CELLS_TRIED = 4  # for each letter, in the other grid

# The calls that spell a word along the top row, the rarest letter first.
Opening = tuple[IndexedMove, ...]


def opening_call(observation: Observation, model: Model, rng: random.Random) -> IndexedMove | None:
    """The next call of an opening that fits our grid. Its common letters are left to the search."""
    cells, rules = observation.cells, observation.rules
    fitting = [
        opening
        for opening in awkward_openings(rules, model)
        if all(cells[cell] in (NO_LETTER, letter) for cell, letter in opening)
    ]
    is_first_call = observation.placed < rules.players
    begun = [opening for opening in fitting if cells[opening[0][0]] != NO_LETTER]
    if not (choices := fitting if is_first_call else begun):
        return None
    rarities = _rarities(rules)
    rare_calls = (move for move in rng.choice(choices) if rarities[move[1]] > 0)
    return next((move for move in rare_calls if cells[move[0]] == NO_LETTER), None)


@lru_cache(maxsize=4)
def awkward_openings(rules: Rules, model: Model) -> list[Opening]:
    """Those that leave our grid furthest ahead of one that has to take the same letters blind."""
    if rules.size not in rules.points:
        return []
    rarities, index = _rarities(rules), rules.alphabet.index
    offensive = offensive_words(rules.lexicon)
    words = [word for word in rules.lexicon.words(rules.size) if word not in offensive]

    def rarity_of(word: str) -> float:
        return math.fsum(rarities[index(letter)] for letter in set(word))

    openings = [
        tuple(sorted(enumerate(map(index, word)), key=lambda move: -rarities[move[1]]))
        for word in heapq.nlargest(WEIGHED, words, rarity_of)
    ]
    with model[MIDDLE].borrow() as values:
        return heapq.nlargest(KEPT, openings, lambda opening: _lead_from(opening, values, rules))


def _lead_from(opening: Opening, values: engine.LineValues, rules: Rules) -> float:
    turns = turns_against(rules, 0, MIDDLE)
    ours, theirs = (bytearray([NO_LETTER] * rules.size**2) for _ in range(2))
    for cell, letter in opening:
        [our_value] = engine.Position(values, turns, bytes(ours)).evaluate([(cell, letter)])
        placings = engine.Position(values, turns, bytes(theirs)).evaluated_moves(
            letter, engine.ANY, CELLS_TRIED
        )
        best = max(placings, key=placings.__getitem__)
        ours[cell] = theirs[best[0]] = letter
    return our_value - placings[best]


def _rarities(rules: Rules) -> list[float]:
    """By letter; 0 for one that is at least as common as the average."""
    chances = chances_for(ENGLISH, rules.lexicon)
    return [max(0, -math.log(max(chance * len(chances), 1e-3))) for chance in chances]
