"""Words that a user names, one by one or in files, to add to a list or to take out of it."""

import os
import re
from collections.abc import Iterable
from pathlib import Path

from wordsworth.errors import InputError
from wordsworth.lexicon.lexicon import (
    Lexicon,
    amend,
    amendments_of,
    keeps_phrases,
    spelling_in,
    unamended,
)
from wordsworth.lexicon.options import ReadOptions
from wordsworth.storage import StrPath
from wordsworth.storage.paths import Paths
from wordsworth.validation import boolean, file_path, file_paths, items_of

Words = str | Iterable[str]
Preferred = StrPath | Iterable[StrPath]


def typed_word(text: str, keyword: str, lexicon: Lexicon, *, joined: bool = False) -> str:
    """If `joined`, a phrase loses its spaces, hyphens and apostrophes, as in a crossword."""
    word = lexicon.spell(text.strip()) if isinstance(text, str) else ""
    if joined:
        word = re.sub(r"[\s'’-]", "", word)
    if not word.isalpha():
        raise InputError(f"`{keyword}` takes letters only, not {text!r}")
    return word


def typed_words(
    words: Words | None, keyword: str, lexicon: Lexicon, *, joined: bool = False
) -> frozenset[str]:
    if words is None:
        return frozenset()
    several = [words] if isinstance(words, str) else items_of(keyword, words, "a word or words")
    return frozenset(typed_word(word, keyword, lexicon, joined=joined) for word in several)


def words_in_files(paths: Paths | None, lexicon: Lexicon) -> frozenset[str]:
    """The words of `exclude_file`, spelled as the list spells its own."""
    words: set[str] = set()
    for path in file_paths("exclude_file", paths):
        words.update(_read_beside(path, lexicon, phrases=keeps_phrases(lexicon), may_be_empty=True))
    return frozenset(words)


def preferred_words(given: Preferred | None, lexicon: Lexicon) -> frozenset[str]:
    """A lone text names a file. Among several, a text is a word or phrase, and a path is a file."""
    if isinstance(given, str | os.PathLike):
        given = [Path(file_path("prefer", given))]
    words: set[str] = set()
    for each in items_of("prefer", given or (), "a file's path, or words"):
        if isinstance(each, os.PathLike):
            words.update(_read_beside(each, lexicon, phrases=True, may_be_empty=False))
        else:
            words.add(typed_word(each, "prefer", lexicon, joined=True))
    return frozenset(words)


def _read_beside(
    path: StrPath, lexicon: Lexicon, *, phrases: bool, may_be_empty: bool
) -> Iterable[str]:
    from wordsworth.lexicon.reading import read_words  # most runs start faster without

    pairs, folded = spelling_in(lexicon)
    options = ReadOptions(capitals="words", spell=dict(pairs), fold_accents=folded, phrases=phrases)
    reading = read_words(path, options, beside=lexicon)
    if reading.skipped or not may_be_empty:  # a misread file must not pass for an empty one
        reading.require_words()
    reading.warn(with_advice=False)  # the options are for the list, not for this file
    return reading.kept.select(None)


def with_house_words(
    lexicon: Lexicon,
    *,
    clean: bool | None = None,
    allow: Words | None = None,
    exclude: Words | None = None,
    exclude_file: Paths | None = None,
) -> Lexicon:
    """What is given replaces the house words that the list has already, and None keeps them."""
    before, base = amendments_of(lexicon), unamended(lexicon)
    clean = before.clean if clean is None else boolean("clean", clean)
    allowed = before.allow if allow is None else typed_words(allow, "allow", base)
    excluded = before.exclude if exclude is None else typed_words(exclude, "exclude", base)
    if both := allowed & excluded:
        raise InputError(f"{min(both)} is both allowed and excluded")
    for word in sorted(allowed):
        if strangers := set(word) - set(base.alphabet):
            raise InputError(
                f"cannot allow {word}: {min(strangers)!r} is not a letter of {base.name},"
                " but `spell` or `fold_accents` can respell it"
            )
    excluded |= words_in_files(exclude_file, base) - allowed
    after = before._replace(clean=clean or before.always_clean, allow=allowed, exclude=excluded)
    return lexicon if after == before else amend(base, after)
