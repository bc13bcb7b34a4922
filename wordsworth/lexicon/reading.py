"""Reading a word list, with an account of what was skipped and what is in doubt."""

import os
import re
import unicodedata
import warnings
from collections import Counter
from collections.abc import Container, Sequence
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from wordsworth._core import MAX_LETTERS
from wordsworth.errors import InputError
from wordsworth.lexicon import alphabet, answers, bundled, hunspell
from wordsworth.lexicon.entries import Doubt, Entries, Scores, check_entry_count
from wordsworth.lexicon.forms import cut_entries
from wordsworth.lexicon.lines import TextLines
from wordsworth.lexicon.merging import KeptWords, MergedWords
from wordsworth.lexicon.options import ReadOptions
from wordsworth.lexicon.sifting import (
    MARKED,
    NAMES,
    PHRASES,
    WITH_DIGITS,
    WITH_SIGNS,
    script_change,
    sift,
)
from wordsworth.storage import StrPath
from wordsworth.storage.reading import as_text, read_input
from wordsworth.validation import file_path, file_paths

MOST_STRAY_WORDS = 0.1  # the share of a list that may go so that its letters fit
FEW_WORDS = 0.01  # the share of a list that may go without a warning
UNMISTAKABLE = ("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-32")  # by their bytes, or a mark

ADVICE = {
    NAMES: "`capitals='words'` keeps them",
    MARKED: "`spell` can give each marked letter a letter of its own",
    PHRASES: "`phrases` keeps them",
    WITH_SIGNS: "`phrases` or `spell` can remove a sign",
}
_INVISIBLE = "\u00ad\u200b\u200e\u200f\u2060"
_PREAMBLE_LINES = 1000  # allowed for titles and comments, until the entries can be counted


class Reading:
    """What one word list gave."""

    def __init__(self, name: str, encoding: str, entries: Entries, kept: KeptWords) -> None:
        self.name, self.encoding, self.kept = name, encoding, kept
        self.form, self.doubts = entries.form, entries.doubts
        self.skipped = {reason: texts for reason, texts in entries.left_out.items() if texts}

    def drop(self, reason: str, words: list[str], advice: str) -> None:
        """Take back words that were kept, and say so however few they are."""
        if unwanted := set(words):
            lines = TextLines.of("" if word in unwanted else word for word in self.kept.lines)
            self.kept = self.kept._replace(lines=lines)
            self.skipped[reason] = words
            self.doubts.append(Doubt(f"skipped {self.account_of(reason)}", advice))

    def account_of(self, reason: str) -> str:
        skipped = self.skipped[reason]
        return f"{reason}, {len(skipped):,} in all, such as {skipped[0][:40]!r}"

    def require_words(self) -> None:
        if self.kept.lines.characters:
            return
        if not self.skipped:
            raise InputError(f"{self.name} is empty")
        reason = max(self.skipped, key=lambda each: len(self.skipped[each]))
        held = f"read as `form={self.form!r}`, it holds {self.account_of(reason)}"
        doubts = [str(d) for d in self.doubts if self.account_of(reason) not in d.finding]
        advice = f" ({ADVICE[reason]})" if reason in ADVICE else ""
        raise InputError("; ".join([f"{self.name} has no words: {held}{advice}", *doubts]))

    def warn(self, *, with_advice: bool = True) -> None:
        """All the doubts about one file make one line."""
        if told := [str(doubt) if with_advice else doubt.finding for doubt in self.doubts]:
            warnings.warn(f"{self.name}: {'; '.join(told)}", stacklevel=3)


class Lists(NamedTuple):
    words: MergedWords
    name: str
    readings: list[Reading]


def read_lists(
    sources: Sequence[StrPath], options: ReadOptions, *, for_report: bool = False
) -> Lists:
    """A bundled list has no Reading, unless it is `for_report` or must be respelled."""
    names = [file_path("source", source) for source in sources]
    is_lazy = not (for_report or options.spelling.pairs)
    lazy = [source for source in sources if is_lazy and source in bundled.NAMES]
    lists = [read_words(source, options) for source in sources if source not in lazy]
    as_scores = replace(options, form="scored", affixes=False, rescore=None)
    rescores = [read_words(path, as_scores) for path in file_paths("rescore", options.rescore)]
    for reading in lists + rescores:
        reading.require_words()
    rescored = []
    for reading in rescores:
        if not reading.kept.scores:
            raise InputError(f"{reading.name} has no scores, which `rescore` needs")
        rescored.append(reading.kept._replace(scores=reading.kept.scores.rounded()))
    kept = [reading.kept for reading in lists]
    words = MergedWords([*map(str, lazy)], kept, rescored, options.default_score, options.phrases)
    names += [reading.name for reading in rescores]
    return Lists(words, " + ".join(map(_name_of, names)), lists + rescores)


def _name_of(source: StrPath) -> str:
    return "standard input" if source == "-" else os.fspath(source)


def read_words(
    source: StrPath, options: ReadOptions, *, beside: Container[str] | None = None
) -> Reading:
    """A list that the words stand `beside` settles some doubts. Every loss is then mentioned."""
    name, is_bundled = _name_of(source), source in bundled.NAMES
    if is_bundled:
        encoding, scores = "ascii", bundled.select(name, None)
        entries = Entries("bundled", scores, Scores(list(scores.values())))
    else:
        entries, encoding = _read_entries(source, name, options, beside)
        check_entry_count(len(entries.texts), name)
    entries.joins_phrases |= bool(options.phrases)
    words, flaws = sift(entries, options)
    for at, text in entries.texts.numbered(sorted(flaws)):
        entries.leave_out(flaws[at], [text])
    reading = Reading(name, encoding, entries, KeptWords(words, entries.scores, is_bundled))
    strays = max(1, FEW_WORDS * len(entries.texts)) if beside is None else 0
    _mention_losses(reading, options, strays)
    del entries  # a long list needs the room
    letters = alphabet.alphabet_of(words.characters)
    if change := script_change(letters, options.spelling):
        mixed = list(filter(change.search, reading.kept.select(None)))
        reading.drop("words that mix look-alike scripts", mixed, "`spell` can replace a letter")
    if len(letters) > MAX_LETTERS:
        _drop_stray_letters(reading)
    return reading


def _read_entries(
    source: StrPath, name: str, options: ReadOptions, beside: Container[str] | None
) -> tuple[Entries, str]:
    path = Path(source)
    if path.suffix.lower() == ".aff":
        raise InputError(f"{name} holds hunspell's rules, not its words: name the .dic file")
    if source != "-" and not os.path.lexists(source):
        raise InputError(f"{name} is no file, nor a bundled list ({', '.join(bundled.NAMES)})")
    data = read_input(source, name)
    if b"ACROSS&DOWN\0" in data[:1000]:
        return answers.answers_of_puzzle(data, name), "latin-1"
    rules = hunspell.AffixFile.beside(path) if options.form in (None, "hunspell") else None
    named = options.encoding or (rules.encoding if rules else None)
    # A dictionary's flags are bytes, which need not be text in the encoding of its words.
    text, encoding = as_text(data, name, named, "surrogateescape" if rules else "strict")
    check_entry_count(text.count("\n") - text.count("\n\n") - _PREAMBLE_LINES, name)
    if rules:
        entries = hunspell.read_dictionary(text, rules, encoding, affixes=options.affixes)
        entries.texts = TextLines(_visible_and_composed(entries.texts.text))
    else:
        entries = cut_entries(_visible_and_composed(text), name, options, beside)
    if not named and encoding not in UNMISTAKABLE:
        example = re.search(r"\w{0,20}[^\0-\x7f]\w{0,20}", text)
        finding = f"guessed that it is in {encoding}"
        finding += f", which gives {example[0]!r}" if example else ""
        entries.doubts.insert(0, Doubt(finding, "`encoding` settles it"))
    return entries, encoding


def _visible_and_composed(text: str) -> str:
    for character in _INVISIBLE:
        text = text.replace(character, "")
    return unicodedata.normalize("NFC", text)


def _mention_losses(reading: Reading, options: ReadOptions, strays: float) -> None:
    """More than a stray few are worth a warning, unless an option shows that they are meant."""
    advice = {MARKED: ADVICE[MARKED]}
    if options.capitals is None:
        advice[NAMES] = f"{ADVICE[NAMES]}, and `capitals='names'` accepts that"
    if options.form is None:
        accepted = f"`form={reading.form!r}` accepts that"
        advice[WITH_DIGITS] = f"{accepted}, or another `form` may fit"
        advice |= {reason: f"{ADVICE[reason]}, and {accepted}" for reason in (PHRASES, WITH_SIGNS)}
    lost = {reason: len(each) for reason, each in reading.skipped.items() if reason in advice}
    if sum(lost.values()) > strays:
        reason = max(lost, key=lost.__getitem__)
        others = sum(lost.values()) - lost[reason]
        finding = f"skipped {reading.account_of(reason)}"
        finding += f", and {others:,} more of other kinds" if others else ""
        reading.doubts.append(Doubt(finding, advice[reason]))


def _drop_stray_letters(reading: Reading) -> None:
    """Make an alphabet fit by dropping the words in other scripts, then those in rare letters."""
    words = reading.kept.select(None)
    uses = Counter("".join(words))
    scripts: Counter[str] = Counter()
    for letter, count in uses.items():
        scripts[alphabet.script_of(letter)] += count
    if len(uses) <= MAX_LETTERS:
        return
    main_script = scripts.most_common(1)[0][0]
    native = [each for each, _ in uses.most_common() if alphabet.script_of(each) == main_script]
    kept, rare = set(native[:MAX_LETTERS]), set(native[MAX_LETTERS:])
    strays = [word for word in words if not kept.issuperset(word)]
    native_strays = sum(1 for word in strays if not rare.isdisjoint(word))
    if native_strays > MOST_STRAY_WORDS * len(words) or len(strays) > len(words) / 2:
        return  # too many to call strays: making a Lexicon of these reports the alphabet's size
    advice = f"the most is {MAX_LETTERS} letters, and `spell` can merge some"
    reading.drop("words with stray letters", strays, advice)
