"""Words that a user names, one by one or in files, to add to a list or to take out of it."""

import re
from collections.abc import Iterable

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
from wordsworth.storage.paths import Paths
from wordsworth.validation import boolean, file_paths, items_of

Words = str | Iterable[str]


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
        from wordsworth.lexicon.reading import read_words  # most runs start faster without

        pairs, folded = spelling_in(lexicon)
        phrases = keeps_phrases(lexicon)
        options = ReadOptions(
            capitals="words", spell=dict(pairs), fold_accents=folded, phrases=phrases
        )
        reading = read_words(path, options, exclude_from=lexicon)
        if reading.skipped:  # an empty file excludes nothing, but a misread one must not pass
            reading.require_words()
        reading.warn(with_advice=False)  # the options are for the list, not for this file
        words.update(reading.kept.select(None))
    return frozenset(words)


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
