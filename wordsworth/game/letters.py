"""Letter frequencies: how often a caller says each letter."""

import math
from collections import Counter
from collections.abc import Mapping, Sequence
from functools import lru_cache
from typing import Literal, get_args

from wordsworth.errors import InputError
from wordsworth.lexicon import Lexicon
from wordsworth.lexicon.alphabet import ENGLISH
from wordsworth.validation import one_of

# Per cent of the letters in English dictionaries, a to z.
ENGLISH_PERCENTAGES = (
    7.8, 2, 4, 3.8, 11, 1.4, 3, 2.3, 8.6, 0.21, 0.97, 5.3, 2.7,
    7.2, 6.1, 2.8, 0.19, 7.3, 8.7, 6.7, 3.3, 1, 0.91, 0.27, 1.6, 0.44,
)  # fmt: skip

# A named set of letter frequencies: all alike, or as in English dictionaries.
Die = Literal["uniform", "english"]
# How often each letter comes: a `Die`, a weight for each letter in order, or weights by letter.
Frequencies = Die | Sequence[float] | Mapping[str, float]

DICE: tuple[Die, ...] = get_args(Die)


def letter_chances(frequencies: Frequencies, lexicon: Lexicon) -> tuple[float, ...]:
    """Each letter's probability. For another alphabet, "english" is the list's own frequencies."""
    alphabet = lexicon.alphabet
    if isinstance(frequencies, str):
        return _named(frequencies, lexicon)
    if isinstance(frequencies, Mapping):
        weights = {lexicon.spell(str(letter)): weight for letter, weight in frequencies.items()}
        if strangers := weights.keys() - set(alphabet):
            raise InputError(f"{min(strangers)!r} is not a letter of {lexicon.name}")
        frequencies = [weights.get(letter, 0) for letter in alphabet]
    try:
        numbers = [float(weight) for weight in frequencies]
    except (TypeError, ValueError):
        raise InputError("`frequencies` must be numbers") from None
    if len(numbers) != len(alphabet):
        raise InputError(f"there are {len(alphabet)} letters but {len(numbers)} frequencies")
    total = sum(numbers)
    if min(numbers) < 0 or not 0 < total < math.inf:
        raise InputError("`frequencies` must be finite, not negative, and not all zero")
    return tuple(number / total for number in numbers)


@lru_cache(maxsize=16)
def _named(name: str, lexicon: Lexicon) -> tuple[float, ...]:
    if one_of("frequencies", name, DICE) == "uniform":
        return letter_chances([1] * len(lexicon.alphabet), lexicon)
    if lexicon.alphabet == ENGLISH:
        return letter_chances(ENGLISH_PERCENTAGES, lexicon)
    return letter_chances(Counter("".join(lexicon)), lexicon)
