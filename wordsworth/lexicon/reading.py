"""From a word file's entries to words, with an account of what was skipped and why."""

import os
import re
import unicodedata
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import repeat

from wordsworth._core import MAX_LETTERS
from wordsworth.errors import InputError
from wordsworth.lexicon import alphabet, bundled
from wordsworth.lexicon.files import read_text
from wordsworth.lexicon.forms import Entries, cut_entries
from wordsworth.lexicon.options import ReadOptions
from wordsworth.lexicon.scores import UNSCORED
from wordsworth.storage import StrPath
from wordsworth.text import lower

MAX_WORD_LENGTH = 64
MOST_STRAY_WORDS = 0.1  # the share of a list that may go so that its letters fit

NAME = "names (`capitals='words'` keeps them)"
_INVISIBLE = re.compile("[\u00ad\u200b\u200e\u200f\u2060]")
_PUNCTUATION = re.compile(r"[\s\-‐–—'’‘\"“”.,!?:()]+")


@dataclass
class Skipped:
    count: int = 0
    examples: list[str] = field(default_factory=list)


@dataclass
class Reading:
    """What one word list gave."""

    name: str
    form: str
    encoding: str
    scores: dict[str, int] = field(default_factory=dict)
    skipped: dict[str, Skipped] = field(default_factory=dict)  # by reason
    warnings: list[str] = field(default_factory=list)

    def skip(self, reason: str, entry: str) -> None:
        skipped = self.skipped.get(reason) or self.skipped.setdefault(reason, Skipped())
        skipped.count += 1
        if len(skipped.examples) < 3:
            skipped.examples.append(entry[:40])

    def require_words(self) -> None:
        if self.scores:
            return
        if not self.skipped:
            raise InputError(f"{self.name} is empty")
        reason, skipped = max(self.skipped.items(), key=lambda item: item[1].count)
        raise InputError(
            f"{self.name} has no words: read as `form={self.form!r}`, it holds {reason},"
            f" such as {skipped.examples[0]!r}"
        )


def read_words(source: StrPath, options: ReadOptions) -> Reading:
    if isinstance(source, str) and source in bundled.NAMES:
        return Reading(source, "bundled", "ascii", bundled.all_words(source))
    name = "standard input" if source == "-" else os.fspath(source)
    text, encoding = read_text(source, name, options.encoding)
    if not text.isascii():
        text = unicodedata.normalize("NFC", _INVISIBLE.sub("", text))
    entries = cut_entries(text, name, options.form)
    del text

    reading = Reading(name, entries.form, encoding)
    for heading in entries.headings:
        reading.skip("titles and headers", heading)
    _keep_words(entries, reading, options)
    _drop_stray_letters(reading)
    if entries.form == "hunspell":
        reading.warnings.append(
            f"{name} is a hunspell dictionary, which holds stems only:"
            " plurals and other forms are missing"
        )
    return reading


def _keep_words(entries: Entries, reading: Reading, options: ReadOptions) -> None:
    step = max(1, len(entries.texts) // 20_000)
    sample = [entry[:MAX_WORD_LENGTH] for entry in entries.texts[::step]]
    letters = Counter("".join(sample))
    turkish = _is_turkish(letters)
    capitals = options.capitals or _meaning_of_capitals(entries, sample, letters)
    scores = reading.scores
    spelled = _spelled(entries.texts, turkish, options.fold_accents)
    given_scores = entries.scores or repeat(UNSCORED)
    for entry, word, score in zip(entries.texts, spelled, given_scores, strict=False):
        if not word.isalpha():
            if entries.form == "scored":
                word = _PUNCTUATION.sub("", word)
            elif len(word) > 2 and word[0] in "\"'" and word[-1] == word[0]:
                word = word[1:-1].strip()
        if not word.isalpha():
            reading.skip(_flaw(word), entry)
        elif len(word) > MAX_WORD_LENGTH:
            reading.skip(f"entries of more than {MAX_WORD_LENGTH} letters", entry)
        elif capitals == "names" and entry != entry.lower():
            reading.skip(NAME, entry)
        elif word in scores:
            reading.skip("repeats", entry)
            scores[word] = max(score, scores[word])
        else:
            scores[word] = score


def _spelled(texts: list[str], turkish: bool, fold_accents: bool) -> Iterator[str]:
    """Many entries at a time, which is several times quicker than one by one."""
    for start in range(0, len(texts), 10_000):
        joined = lower("\n".join(texts[start : start + 10_000]), turkish=turkish)
        yield from (alphabet.fold_accents(joined) if fold_accents else joined).split("\n")


def _flaw(word: str) -> str:
    if re.search("['’]s$", word):
        return "possessives"
    if any(map(str.isdigit, word)):
        return "entries with digits"
    if len(word.split()) > 1:
        return "phrases"
    if any(unicodedata.category(letter).startswith("M") for letter in word):
        return "entries with a mark that joins no letter (try `fold_accents`)"
    return "entries with punctuation or symbols"


def _is_turkish(letters: Counter[str]) -> bool:
    telling = sum(letters[letter] for letter in "İıĞğ")
    return telling > letters.total() / 500


def _is_german(letters: Counter[str]) -> bool:
    accented = sum(count for letter, count in letters.items() if letter > "\x7f")
    german = sum(letters[letter] for letter in "äöüßÄÖÜ")
    return german > max(0.9 * accented, letters.total() / 250)


def _meaning_of_capitals(entries: Entries, sample: list[str], letters: Counter[str]) -> str:
    """Capitals mark names where they are the exception, except on German nouns."""
    if entries.scores is not None:
        return "words"
    words = [word for entry in sample if (word := entry.strip("\"'")).isalpha()]
    capitalised = sum(word != word.lower() for word in words) / max(len(words), 1)
    shouted = sum(word.isupper() and len(word) > 1 for word in words) / max(len(words), 1)
    german_nouns = capitalised > 0.1 and _is_german(letters)
    return "words" if capitalised > 0.5 or shouted > 0.2 or german_nouns else "names"


def _drop_stray_letters(reading: Reading) -> None:
    """Make an alphabet fit by dropping the words in other scripts, then those in rare letters."""
    if len(alphabet.alphabet_of(reading.scores)) <= MAX_LETTERS:
        return
    uses = Counter("".join(reading.scores))
    scripts: Counter[str] = Counter()
    for letter, count in uses.items():
        scripts[alphabet.script_of(letter)] += count
    main_script = scripts.most_common(1)[0][0]
    native = [
        letter for letter, _ in uses.most_common() if alphabet.script_of(letter) == main_script
    ]
    kept, rare = set(native[:MAX_LETTERS]), set(native[MAX_LETTERS:])
    strays = [word for word in reading.scores if not kept.issuperset(word)]
    native_strays = sum(not rare.isdisjoint(word) for word in strays)
    total = len(reading.scores)
    if native_strays > MOST_STRAY_WORDS * total or len(strays) > total / 2:
        return  # too many to call strays: making a Lexicon of these reports the alphabet's size
    for word in strays:
        del reading.scores[word]
        reading.skip("words with stray foreign letters", word)
    reading.warnings.append(
        f"{reading.name}: skipped {len(strays):,} words with stray letters, such as {strays[0]!r},"
        f" to stay within {MAX_LETTERS} letters"
    )
