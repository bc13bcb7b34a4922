"""Letters: how the kernels number them, and how a list spells them: `spell`, `fold_accents`."""

import re
import unicodedata
from collections.abc import Iterable, Mapping
from typing import NamedTuple

from wordsworth._core import characters_in
from wordsworth.errors import InputError
from wordsworth.text import lower
from wordsworth.validation import refuse

ENGLISH = "abcdefghijklmnopqrstuvwxyz"

# Letters with a stroke, which Unicode does not decompose.
_STROKED = str.maketrans("øłđħ", "oldh")
#: Letters to respell: a mapping such as {"ij": "ĳ"}, or one or more texts such as "ij=ĳ".
Respellings = Mapping[str, str] | Iterable[str] | str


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


class Spelling(NamedTuple):
    pairs: tuple[tuple[str, str], ...] = ()  # FROM and TO, the longest FROM first
    folded: bool = False

    @property
    def chosen_letters(self) -> str:
        """The letters that the user asked for by name."""
        return "".join(new for _, new in self.pairs)

    def apply(self, text: str) -> str:
        """Respell text that is in lower case already."""
        if self.pairs:
            new_for = dict(self.pairs)
            text = re.sub("|".join(map(re.escape, new_for)), lambda old: new_for[old[0]], text)
        return fold_accents(text, spare=self.chosen_letters) if self.folded else text


AS_WRITTEN = Spelling()


def spelling_of(spell: Respellings | None, *, folded: bool) -> Spelling:
    new_for: dict[str, str] = {}
    for old, new in _pairs(() if spell is None else spell):
        if not old or re.search(r"[\s\d./#\[\]]", old):
            raise InputError(f"`spell` cannot change {old!r}: FROM is letters, marks or signs")
        if new and not new.isalpha():
            raise InputError(
                f"`spell` cannot write {new!r}: TO is letters, each one character with no loose"
                " mark, so choose any unused letter to stand for it"
            )
        if new_for.setdefault(old, new) != new:
            raise InputError(f"`spell` gives {old} two spellings: {new_for[old]} and {new}")
    longest_first = sorted(new_for.items(), key=lambda pair: (-len(pair[0]), pair))
    spelling = Spelling(tuple(longest_first), folded=folded)
    for old, new in spelling.pairs:
        if spelling.apply(new) != new:  # typing a word as it is shown must give that word
            raise InputError(f"`spell` turns {old} into {new}, which it would then change again")
    return spelling


def _pairs(spell: Respellings) -> list[tuple[str, str]]:
    pairs: list[Iterable[object]] = [[spell]]
    if isinstance(spell, Mapping):
        pairs = list(spell.items())
    elif isinstance(spell, Iterable):
        texts = [spell] if isinstance(spell, str) else spell
        pairs = [pair.split("=") for text in texts for pair in str(text).split(",")]
    checked = []
    for pair in pairs:
        match list(pair):
            case [str(old), str(new)]:
                checked.append((lower(old.strip()), lower(new.strip())))
            case _:
                refuse("spell", "FROM=TO, such as ij=ĳ", "=".join(map(str, pair)))
    return checked
