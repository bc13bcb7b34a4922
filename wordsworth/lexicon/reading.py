"""Reading a word list, with an account of what was skipped and what is in doubt."""

import os
import re
import unicodedata
import warnings
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from itertools import repeat

from wordsworth._core import MAX_LETTERS
from wordsworth.errors import InputError
from wordsworth.lexicon import alphabet, bundled, conventions
from wordsworth.lexicon.entries import Doubt, Entries
from wordsworth.lexicon.files import check_entry_count, read_text
from wordsworth.lexicon.forms import cut_entries
from wordsworth.lexicon.hunspell import AffixFile, read_hunspell
from wordsworth.lexicon.options import ReadOptions
from wordsworth.lexicon.scores import UNSCORED
from wordsworth.lexicon.spelling import Spelling
from wordsworth.storage import StrPath
from wordsworth.text import lower

MAX_WORD_LENGTH = 64
MOST_STRAY_WORDS = 0.1  # the share of a list that may go so that its letters fit
FEW_WORDS = 0.01  # the share of a list that may go without a warning
UNMISTAKABLE = ("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-32")  # by their bytes, or a mark
_BATCH = 2000  # entries that are spelled at once, which is several times quicker than one by one

NAMES = "names"
MARKED = "entries with a mark that joins no letter"
PHRASES = "phrases"
WITH_DIGITS = "entries with digits"
WITH_SIGNS = "entries with punctuation or symbols"
ADVICE = {
    NAMES: "`capitals='words'` keeps them",
    MARKED: "`spell` can give each marked letter a letter of its own",
    WITH_SIGNS: "`spell` can remove a sign",
}
_INVISIBLE = "\u00ad\u200b\u200e\u200f\u2060"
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
    doubts: list[Doubt] = field(default_factory=list)

    def skip(self, reason: str, entry: str) -> None:
        skipped = self.skipped.get(reason) or self.skipped.setdefault(reason, Skipped())
        skipped.count += 1
        if len(skipped.examples) < 3:
            skipped.examples.append(entry[:40])

    def drop(self, reason: str, words: Sequence[str], advice: str) -> None:
        """Take back words that were kept, and say so however few they are."""
        for word in words:
            del self.scores[word]
            self.skip(reason, word)
        if words:
            self.doubts.append(Doubt(f"skipped {self.account_of(reason)}", advice))

    def withhold(self, reason: str, words: Iterable[str]) -> None:
        """Take out any of these words, and show none of them."""
        found = self.scores.keys() & words
        for word in found:
            del self.scores[word]
        if found:
            self.skipped[reason] = Skipped(len(found))

    def account_of(self, reason: str) -> str:
        skipped = self.skipped[reason]
        such_as = f", such as {skipped.examples[0]!r}" if skipped.examples else ""
        return f"{reason}, {skipped.count:,} in all{such_as}"

    def require_words(self) -> None:
        if self.scores:
            return
        if not self.skipped:
            raise InputError(f"{self.name} is empty")
        reason = max(self.skipped, key=lambda reason: self.skipped[reason].count)
        held = f"read as `form={self.form!r}`, it holds {self.account_of(reason)}"
        doubts = [
            _told(doubt) for doubt in self.doubts if self.account_of(reason) not in doubt.finding
        ]
        advice = f" ({ADVICE[reason]})" if reason in ADVICE else ""
        raise InputError("; ".join([f"{self.name} has no words: {held}{advice}", *doubts]))

    def warn(self, *, with_advice: bool = True) -> None:
        """All the doubts about one file make one line."""
        told = [_told(doubt) if with_advice else doubt.finding for doubt in self.doubts]
        if told:
            warnings.warn(f"{self.name}: {'; '.join(told)}", stacklevel=5)


def _told(doubt: Doubt) -> str:
    return f"{doubt.finding} ({doubt.advice})" if doubt.advice else doubt.finding


def read_words(source: StrPath, options: ReadOptions) -> Reading:
    if isinstance(source, str) and source in bundled.NAMES:
        name, encoding, scores = source, "ascii", bundled.all_words(source)
        entries = Entries("bundled", list(scores), list(scores.values()))
    else:
        name = "standard input" if source == "-" else os.fspath(source)
        entries, encoding = _read_entries(source, name, options)
    reading = Reading(name, entries.form, encoding, doubts=entries.doubts)
    for reason, texts in entries.left_out.items():
        for text in texts:
            reading.skip(reason, text)
    _keep_words(entries, reading, options)
    _mention_losses(reading, options, len(entries.texts))
    del entries  # a long list needs the room
    letters = alphabet.alphabet_of(reading.scores)
    lookalikes = conventions.mixing_scripts(reading.scores, letters, options.spelling)
    reading.drop("words that mix look-alike scripts", lookalikes, "`spell` can replace a letter")
    if len(letters) > MAX_LETTERS:
        _drop_stray_letters(reading)
    return reading


def _read_entries(source: StrPath, name: str, options: ReadOptions) -> tuple[Entries, str]:
    if name.lower().endswith(".aff"):
        raise InputError(f"{name} holds hunspell's rules, not its words: name the .dic file")
    affix_file = AffixFile.beside(source)
    named = options.encoding or (affix_file.encoding if affix_file else None)
    text, encoding = read_text(source, name, named)
    doubts = []
    if not named and encoding not in UNMISTAKABLE:
        example = re.search(r"\w{0,20}[^\0-\x7f]\w{0,20}", text)
        gives = f", which gives {example[0]!r}" if example else ""
        doubts.append(Doubt(f"guessed that it is in {encoding}{gives}", "`encoding` settles it"))
    if not text.isascii():
        for character in _INVISIBLE:
            text = text.replace(character, "")
        text = unicodedata.normalize("NFC", text)

    def as_hunspell(lines: list[str]) -> Entries:
        morphology = affix_file.parse(encoding, affixes=options.affixes) if affix_file else None
        return read_hunspell(lines, name, morphology, affixes=options.affixes)

    entries = cut_entries(text, name, options.form, as_hunspell)
    check_entry_count(len(entries.texts), name)
    entries.doubts[:0] = doubts
    return entries, encoding


def _keep_words(entries: Entries, reading: Reading, options: ReadOptions) -> None:
    step = max(1, len(entries.texts) // 20_000)
    sample = [entry[:MAX_WORD_LENGTH] for entry in entries.texts[::step]]
    turkish = conventions.is_turkish(sample)
    capitals = options.capitals or ("words" if entries.scores else None)
    skip_names = (capitals or conventions.meaning_of_capitals(sample)) == "names"
    words = _spelled(entries.texts, options.spelling, turkish=turkish)
    given = entries.scores or repeat(UNSCORED)
    skip_names = skip_names and words != entries.texts
    if not skip_names and all(map(str.isalpha, words)):  # a tidy file is taken whole
        scores = dict(zip(words, given, strict=False))
        if len(scores) == len(words) and max(map(len, words), default=0) <= MAX_WORD_LENGTH:
            reading.scores = scores
            return
    scores = reading.scores
    for entry, word, score in zip(entries.texts, words, given, strict=False):
        if not word.isalpha() and not (word := _bare(word, entries, options)).isalpha():
            reading.skip(_flaw(word), entry)
        elif len(word) > MAX_WORD_LENGTH:
            reading.skip(f"entries of more than {MAX_WORD_LENGTH} letters", entry)
        elif skip_names and entry != word and entry != entry.lower():
            reading.skip(NAMES, entry)
        elif word in scores:
            reading.skip("repeats", entry)
            scores[word] = max(score, scores[word])
        else:
            scores[word] = score


def _spelled(texts: list[str], spelling: Spelling, *, turkish: bool) -> list[str]:
    words = []
    for start in range(0, len(texts), _BATCH):
        batch = texts[start : start + _BATCH]
        joined = "\n".join(batch)
        spelled = spelling.apply(lower(joined, turkish=turkish))
        words += batch if spelled == joined else spelled.split("\n")
    return words


def _bare(word: str, entries: Entries, options: ReadOptions) -> str:
    if entries.crossword:  # joining a phrase can bring a digraph together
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


def _mention_losses(reading: Reading, options: ReadOptions, total: int) -> None:
    """More than a stray few are worth a warning, unless an option shows that they are meant."""
    advice = {MARKED: ADVICE[MARKED]}
    if options.capitals is None:
        advice[NAMES] = f"{ADVICE[NAMES]}, and `capitals='names'` accepts that"
    if options.form is None:
        accepted = f"`form={reading.form!r}` accepts that"
        advice |= dict.fromkeys([PHRASES, WITH_DIGITS], f"{accepted}, or another `form` may fit")
        advice[WITH_SIGNS] = f"{accepted}, and {ADVICE[WITH_SIGNS]}"
    lost = {reason: reading.skipped[reason].count for reason in advice if reason in reading.skipped}
    if sum(lost.values()) > max(1, FEW_WORDS * total):
        reason = max(lost, key=lost.__getitem__)
        others = sum(lost.values()) - lost[reason]
        finding = f"skipped {reading.account_of(reason)}"
        finding += f", and {others:,} more of other kinds" if others else ""
        reading.doubts.append(Doubt(finding, advice[reason]))


def _drop_stray_letters(reading: Reading) -> None:
    """Make an alphabet fit by dropping the words in other scripts, then those in rare letters."""
    uses = Counter("".join(reading.scores))
    scripts: Counter[str] = Counter()
    for letter, count in uses.items():
        scripts[alphabet.script_of(letter)] += count
    if len(uses) <= MAX_LETTERS:
        return
    main_script = scripts.most_common(1)[0][0]
    native = [
        letter for letter, _ in uses.most_common() if alphabet.script_of(letter) == main_script
    ]
    kept, rare = set(native[:MAX_LETTERS]), set(native[MAX_LETTERS:])
    strays = [word for word in reading.scores if not kept.issuperset(word)]
    native_strays = sum(1 for word in strays if not rare.isdisjoint(word))
    total = len(reading.scores)
    if native_strays > MOST_STRAY_WORDS * total or len(strays) > total / 2:
        return  # too many to call strays: making a Lexicon of these reports the alphabet's size
    advice = f"the most is {MAX_LETTERS} letters, and `spell` can merge some"
    reading.drop("words with stray letters", strays, advice)
