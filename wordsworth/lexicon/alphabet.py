"""Letters: what counts as one, and how the kernels number them."""

import re
import unicodedata
from collections.abc import Iterable

from wordsworth._core import characters_in

ENGLISH = "abcdefghijklmnopqrstuvwxyz"

# Letters with a stroke, which Unicode does not decompose.
_STROKED = str.maketrans("øłđħ", "oldh")


def fold_accents(text: str, *, spare: str = "") -> str:
    """Take the accents off lower-case text. Russian й is a letter of its own, and stays."""
    if text.isascii():
        return text
    bare = {ord(letter): _bare(letter) for letter in set(characters_in(text)) - {*spare, "й"}}
    return unicodedata.normalize("NFC", text.translate(bare))


def _bare(letter: str) -> str:
    parts = unicodedata.normalize("NFD", letter)
    return re.sub("[\u0300-\u036f]", "", parts).translate(_STROKED)


def alphabet_of(words: Iterable[str]) -> str:
    """The letters that the words use, in code point order; all of a to z if they use no other."""
    text = "".join(words)
    if text.isascii():
        return ENGLISH
    return characters_in(text)


def encode(text: str, alphabet: str) -> bytes:
    """Replace each letter, which must be in the alphabet, by its index."""
    indexes = {ord(letter): index for index, letter in enumerate(alphabet)}
    return text.translate(indexes).encode("latin-1")


def script_of(letter: str) -> str:
    return unicodedata.name(letter, "").partition(" ")[0]
