"""Hunspell dictionaries: a .dic file of stems with flags, which the .aff beside it explains.

spylls parses the affixes. It can check a word but not list them all, so that is done here, by the
rules that hunspell follows. Compounds are endless, so none is made.
"""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from functools import cache
from itertools import islice
from pathlib import Path
from types import SimpleNamespace
from typing import Any, NamedTuple

from wordsworth.errors import InputError
from wordsworth.lexicon.entries import MAX_ENTRIES, TITLES, Doubt, Entries, check_entry_count
from wordsworth.storage.reading import as_text, read_input

NO_WORDS = "stems that the .aff file marks as no words"
STEMS_ONLY = "read it as stems only, so plurals and other forms are missing"
_MARKS = ("NEEDAFFIX", "FORBIDDENWORD", "ONLYINCOMPOUND", "CIRCUMFIX")
_SETTINGS = "|".join([*_MARKS, "PSEUDOROOT|FLAG|AF|OCONV|IGNORE|FULLSTRIP|COMPLEXPREFIXES"])
_STEM = re.compile(r"((?:\\/|[^/\t])*?)(?:/([^ \t]*).*|\t.*| \w\w:.*)?")

Affix = Any  # spylls' Prefix or Suffix
Flags = frozenset[str]


class AffixFile(NamedTuple):
    path: Path
    data: bytes
    encoding: str | None  # of both files, if it names one that Python knows

    @classmethod
    def beside(cls, dictionary: Path) -> "AffixFile | None":
        if dictionary.suffix.lower() != ".dic" or not dictionary.with_suffix(".aff").is_file():
            return None
        path = dictionary.with_suffix(".aff")
        data = read_input(path, str(path))
        found = re.search(rb"(?m)^(?:\xef\xbb\xbf)?SET\s+(?:microsoft-)?([-\w]+)", data)
        with suppress(LookupError, UnicodeError):
            if found and "a".encode(declared := found[1].decode()):
                return cls(path, data, declared)
        return cls(path, data, None)


def read_stems(lines: Sequence[str], name: str, *, affixes: bool) -> Entries:
    """Of a dictionary that has no .aff file."""
    if affixes:
        raise InputError(f"`affixes` needs the .aff file beside {name}, under the same name")
    entries = Entries("hunspell", [stem for stem, _ in _stems_in(lines)])
    entries.doubts.append(Doubt(STEMS_ONLY, "`affixes` adds them, given its .aff file"))
    return entries


def _stems_in(lines: Sequence[str]) -> list[tuple[str, str]]:
    """Each with its flags as written. The first line is a count, and an indented one a comment."""
    found = (_STEM.fullmatch(line) for line in lines if line[:1] not in " \t#/")
    stems = [(match[1].rstrip(), match[2] or "") for match in found if match]
    return stems[1:] if stems and stems[0][0].isdecimal() else stems


def read_dictionary(text: str, file: AffixFile, encoding: str, *, affixes: bool) -> Entries:
    path = file.path.with_suffix(".dic")
    try:
        rules_text, _ = as_text(file.data, str(file.path), encoding, "surrogateescape")
        rules = Morphology(rules_text, encoding, affixes=affixes)
    except (ValueError, TypeError, LookupError, re.error) as error:
        raise InputError(f"{file.path} is not a usable affix file: {error}") from None
    lines = text.split("\n")
    stems = [(stem.translate(rules.ignored), rules.flags(f)) for stem, f in _stems_in(lines)]
    banned = [(stem, flags) for stem, flags in stems if rules.forbidden in flags]
    forbidden = {stem for stem, _ in banned}
    alone = (stem for stem, flags in stems if flags.isdisjoint([rules.needs, rules.in_compounds]))
    words = dict.fromkeys(stem for stem in alone if stem not in forbidden)
    no_words = [stem for stem, _ in stems if stem not in words]
    if affixes:
        forbidden.update(rules.forms_of(banned, path))
        words |= dict.fromkeys(f for f in rules.forms_of(stems, path) if f not in forbidden)
    entries = Entries("hunspell", rules.as_written(list(words)))
    entries.leave_out(TITLES, [line for line in lines if line[:1].isspace() and line.strip()])
    entries.leave_out(NO_WORDS, no_words)
    if not affixes:
        entries.doubts.append(Doubt(STEMS_ONLY, "`affixes` adds them"))
    return entries


class Morphology:
    """A word takes up to two inner affixes, and then an outer one: usually a prefix."""

    def __init__(self, text: str, encoding: str, *, affixes: bool) -> None:
        self._encoding, self.flags = encoding, cache(self._flags)
        self._settings, tables = _parse(text, f"{_SETTINGS}|PFX|SFX" if affixes else _SETTINGS)
        self.needs, self.forbidden, self.in_compounds, self._circumfix = (
            self._split(self._settings[mark])[0] if mark in self._settings else ""
            for mark in _MARKS
        )
        self.ignored = self._settings["IGNORE"].tr if "IGNORE" in self._settings else {}
        self._outer = self._prefixes = self._by_flag(tables["PFX"])
        self._inner = self._by_flag(s for s in tables["SFX"] if s.add == s.add.lower())
        if "COMPLEXPREFIXES" in self._settings:
            self._inner, self._outer = self._outer, self._inner

    def _split(self, text: str) -> list[str]:
        style = self._settings.get("FLAG")
        if style == "num":
            return [str(int(number)) for number in re.findall(r"\d{1,9}", text)]
        data = text.encode(self._encoding, "surrogateescape")
        characters = data.decode("utf-8" if style == "UTF-8" else "latin-1", "replace")
        return re.findall("(?s).." if style == "long" else "(?s).", characters)

    def _flags(self, text: str) -> Flags:
        if aliases := self._settings.get("AF"):  # hunspell ignores one that the file lacks
            [text] = aliases.get(text.lstrip("0"), [""])
        return frozenset(self._split(text))

    def _by_flag(self, affixes: Iterable[Affix]) -> dict[str, list[Affix]]:
        """Without those for compounds alone, and those that add a hyphen or an apostrophe."""
        table = defaultdict(list)
        for affix in affixes:
            affix.flag, affix.flags = self._split(affix.flag)[0], self.flags(*affix.flags)
            if not (re.search(r"[-.'’]", affix.add) or self.in_compounds in affix.flags):
                table[affix.flag].append(affix)
        return table

    def as_written(self, words: list[str]) -> list[str]:
        """Undo the dictionary's inner spelling, such as the Dutch one's ĳ for ij."""
        if not (table := self._settings.get("OCONV")) or not table.pairs:
            return words
        is_inner = re.compile("|".join(re.escape(inner) for inner, _, _ in table.table)).search
        return [table(word) if is_inner(word) else word for word in words]

    def forms_of(self, stems: Iterable[tuple[str, Flags]], path: Path) -> list[str]:
        usable = ((stem, flags) for stem, flags in stems if self.in_compounds not in flags)
        forms = list(islice((f for each in usable for f in self._forms(*each)), MAX_ENTRIES + 1))
        check_entry_count(len(forms), f"with `affixes`, {path}")
        return forms

    def _forms(self, stem: str, flags: Flags) -> Iterator[str]:
        """An affix's own flags can admit others."""
        for word, outer in self._affixed(stem, self._outer, flags):
            if self.needs not in outer.flags:
                yield word
        passed_on = (affix.flags for flag in flags for affix in self._outer.get(flag, ()))
        for word, first in self._affixed(stem, self._inner, flags.union(*passed_on)):
            for longer, second in [(word, None), *self._affixed(word, self._inner, first.flags)]:
                if self._go_together(flags, first, second, None):
                    yield longer
                admitted = flags | first.flags | (second or first).flags
                for longest, outer in self._affixed(longer, self._outer, admitted):
                    if self._go_together(flags, first, second, outer):
                        yield longest

    def _affixed(
        self, word: str, table: dict[str, list[Affix]], flags: Flags
    ) -> Iterator[tuple[str, Affix]]:
        at_start = table is self._prefixes
        has_at_edge = word.startswith if at_start else word.endswith
        for flag in sorted(flags):
            for affix in table.get(flag, ()):
                if has_at_edge(affix.strip) and affix.cond_regexp.search(word):
                    rest = (word.removeprefix if at_start else word.removesuffix)(affix.strip)
                    if rest or "FULLSTRIP" in self._settings:
                        yield affix.add + rest if at_start else rest + affix.add, affix

    def _go_together(self, flags: Flags, first: Affix, second: Affix, outer: Affix) -> bool:
        """Whether a stem with these flags takes these affixes. The last two may be None."""
        if outer and not (outer.crossproduct and (second or first).crossproduct):
            return False
        if outer and second and outer.flag in second.flags:
            outer = None  # the second admits it, and the first has no say
        if outer and not (first.crossproduct and outer.flag in flags | first.flags):
            return False
        passed_on = outer.flags if outer else frozenset()
        is_closed = (self._circumfix in first.flags) == (self._circumfix in passed_on)
        is_helped = second or (outer and self.needs not in passed_on)
        is_complete = self.needs not in first.flags or bool(is_helped)
        return first.flag in flags | passed_on and is_closed and is_complete


def _parse(text: str, names: str) -> tuple[dict[str, Any], dict[str, list[Affix]]]:
    """Some directives' values, and the affixes. Flags stay as written, which spylls misreads."""
    from spylls.hunspell.readers.aff import read_directive  # slow to load

    context = SimpleNamespace(ignore=None, parse_flag=str, parse_flags=lambda text: [text])
    lines = filter(str.strip, text.split("\n"))
    rows = ((0, line.strip()) for line in lines)  # a table's rows may be indented, but no directive
    settings: dict[str, Any] = {}
    tables: dict[str, list[Affix]] = {"PFX": [], "SFX": []}
    for line in filter(re.compile(rf"(?:{names})(\s|$)").match, lines):
        name, value = read_directive(rows, line.strip(), context=context)
        if name in tables:
            tables[name] += value
        else:
            settings[name] = value
            context.ignore = settings.get("IGNORE")
    return settings, tables
