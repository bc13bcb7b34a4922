"""Spelling a file's entries, and telling the words from the rest by their language's ways."""

import re
import unicodedata
from collections.abc import Sequence

from wordsworth.lexicon.alphabet import Spelling, script_of
from wordsworth.lexicon.entries import Entries
from wordsworth.lexicon.lines import TextLines
from wordsworth.lexicon.options import Capitals, ReadOptions
from wordsworth.text import lower

MAX_WORD_LENGTH = 64

NAMES = "names"
MARKED = "entries with a mark that joins no letter"
PHRASES = "phrases"
WITH_DIGITS = "entries with digits"
WITH_SIGNS = "entries with punctuation or symbols"
TOO_LONG = f"entries of more than {MAX_WORD_LENGTH} letters"
_PUNCTUATION = re.compile(r"[\s\-‐–—'’‘\"“”.,!?:()]+")
LOOKALIKE_SCRIPTS = ("LATIN", "GREEK", "CYRILLIC")
TURKISH_LETTERS = frozenset("İıĞğ")


def sift(entries: Entries, options: ReadOptions) -> tuple[TextLines, dict[int, str]]:
    """Each entry's word, or an empty line if it has none; and by index, why not."""
    texts = entries.texts
    words = _spelled(texts, options.spelling)
    flaws: dict[int, str] = {}
    mended: dict[int, str | None] = {}
    for at, word in words.numbered(words.other_than(str.isalpha, MAX_WORD_LENGTH)):
        bare = word if word.isalpha() else _bare(word, entries, options)
        if not bare.isalpha():
            flaws[at] = _flaw(bare)
        elif len(bare) > MAX_WORD_LENGTH:
            flaws[at] = TOO_LONG
        else:
            mended[at] = bare
    if words is not texts and _capitals_mark_names(entries, options):
        flaws = dict.fromkeys(texts.with_any(_is_capital), NAMES) | flaws
    return words.edited(mended | dict.fromkeys(flaws, "")), flaws


def _spelled(texts: TextLines, spelling: Spelling) -> TextLines:
    may_be_turkish = not TURKISH_LETTERS.isdisjoint(texts.characters)
    turkish = may_be_turkish and _is_turkish(_sample(texts))
    is_lower = lower(texts.characters, turkish=turkish) == texts.characters
    spelled = spelling.apply(texts.text if is_lower else lower(texts.text, turkish=turkish))
    return texts if spelled == texts.text else TextLines(spelled)


def _sample(texts: Sequence[str]) -> list[str]:
    step = max(1, len(texts) // 20_000)
    return [entry[:MAX_WORD_LENGTH] for entry in texts[::step]]


def _is_capital(character: str) -> bool:
    return character != character.lower()


def _capitals_mark_names(entries: Entries, options: ReadOptions) -> bool:
    if options.capitals:
        return options.capitals == "names"
    if entries.scores or not any(map(_is_capital, entries.texts.characters)):
        return False
    return _meaning_of_capitals(_sample(entries.texts)) == "names"


def _bare(word: str, entries: Entries, options: ReadOptions) -> str:
    if entries.joins_phrases:  # joining a phrase can bring a digraph together
        return options.spelling.apply(_PUNCTUATION.sub("", word))
    is_quoted = len(word) > 2 and word[0] in "\"'" and word[-1] == word[0]
    return word[1:-1].strip() if is_quoted else word


def _flaw(word: str) -> str:
    if not word:
        return "empty entries"
    if word.endswith(("'s", "’s")):
        return "possessives"
    if any(map(str.isdigit, word)):
        return WITH_DIGITS
    if len(word.split()) > 1:
        return PHRASES
    if any(unicodedata.category(letter).startswith("M") for letter in word):
        return MARKED
    return WITH_SIGNS


def _is_turkish(sample: Sequence[str]) -> bool:
    text = "".join(sample)
    return sum(map(text.count, TURKISH_LETTERS)) > len(text) / 500


def _is_german(sample: Sequence[str]) -> bool:
    text = "".join(sample)
    accented = len(text) - len(text.encode("ascii", "ignore"))
    return sum(map(text.count, "äöüßÄÖÜ")) > max(0.9 * accented, len(text) / 250)


def _meaning_of_capitals(sample: Sequence[str]) -> Capitals:
    """Capitals mark names where they are the exception, except on German nouns."""
    if "".join(sample).islower():
        return "names"
    words = [word for entry in sample if (word := entry.strip("\"'")).isalpha()]
    capitalised = sum(1 for word in words if word != word.lower()) / max(len(words), 1)
    if capitalised > 0.5:
        return "words"
    shouted = sum(1 for word in words if word.isupper() and len(word) > 1) / max(len(words), 1)
    german_nouns = capitalised > 0.1 and _is_german(sample)
    return "words" if shouted > 0.2 or german_nouns else "names"


def script_change(letters: str, spelling: Spelling) -> re.Pattern[str] | None:
    """Finds words such as a Greek one with a Latin o, which looks right and can never be typed."""
    unchosen = [letter for letter in letters if letter not in spelling.chosen_letters]
    by_script = [
        "".join(letter for letter in unchosen if script_of(letter) == script)
        for script in LOOKALIKE_SCRIPTS
    ]
    used = [each for each in by_script if each]
    if len(used) < 2:
        return None
    changes = "|".join(f"[{one}][{other}]" for one in used for other in used if one != other)
    return re.compile(changes)
