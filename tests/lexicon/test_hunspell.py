"""The expected words are those that `hunspell -l` accepts, of all that the affixes could make."""

import itertools
import os
import random
import shutil
import subprocess
from pathlib import Path

import pytest
from helpers import DATA
from hypothesis import settings

from wordsworth import InputError, Lexicon

PLURAL = "SFX S Y 2\nSFX S y ies [^aeiou]y\nSFX S 0 s [^y]\n"
# Each is an .aff file, the entries of a .dic file, and the words that they make.
CASES = {
    "conditions": (PLURAL, "city/S cat/S day/S", "cat cats cities city day"),
    "cross products": (
        PLURAL + "PFX R Y 1\nPFX R 0 re .\nPFX U N 1\nPFX U 0 un .\n",
        "tie/RUS",
        "retie reties tie ties untie",
    ),
    "two suffixes": (PLURAL + "SFX E Y 1\nSFX E 0 er/S .\n", "walk/E", "walk walker walkers"),
    "a suffix admits a prefix": (
        "PFX U Y 1\nPFX U 0 un .\nSFX A Y 1\nSFX A 0 able/U .\n",
        "drink/A",
        "drink drinkable undrinkable",
    ),
    "a stem needs an affix": ("NEEDAFFIX X\n" + PLURAL, "scissor/XS", "scissors"),
    "an affix needs another": (
        "NEEDAFFIX X\n" + PLURAL + "SFX I Y 1\nSFX I 0 ing/XS .\n",
        "tid/I",
        "tid tidings",
    ),
    "circumfixes": (
        "CIRCUMFIX C\nPFX G Y 1\nPFX G 0 ge/C .\nSFX T Y 1\nSFX T en t/GC en\n",
        "sagen/T",
        "gesagt sagen",
    ),
    "forbidden forms": ("FORBIDDENWORD !\n" + PLURAL, "man/S mans/! gardn/!S", "man"),
    "only in compounds": (
        "ONLYINCOMPOUND c\n" + PLURAL + "SFX F Y 1\nSFX F 0 es/c .\n",
        "berg/cS tag/F",
        "tag",
    ),
    "long flags": (
        "FLAG long\nFORBIDDENWORD Fw\nSFX Pl Y 1\nSFX Pl 0 s .\n",
        "cat/Pl dgo/Fw owl/wF",
        "cat cats owl",
    ),
    "numbered flags with aliases": (
        "FLAG num\nAF 2\nAF 10,200\nAF 7\nNEEDAFFIX 7\nSFX 200 Y 1\nSFX 200 0 s .\n",
        "cat/1 windo/2",
        "cat cats",
    ),
    "a whole stem stripped": (
        "FULLSTRIP\nSFX A Y 2\nSFX A aller vais aller\nSFX A er ons er\n",
        "aller/A",
        "aller allons vais",
    ),
    "but not unless it says so": ("SFX A Y 1\nSFX A aller vais aller\n", "aller/A", "aller"),
    "ignored letters": ("IGNORE xy\nSFX S Y 1\nSFX S 0 sx .\n", "cayt/S", "cat cats"),
    "two prefixes": (
        "COMPLEXPREFIXES\nPFX A Y 1\nPFX A 0 re/B .\nPFX B Y 1\nPFX B 0 un .\n" + PLURAL,
        "tie/AS",
        "retie reties tie ties unretie unreties",
    ),
    "numbered flags with zeros": ("FLAG num\nSFX 007 Y 1\nSFX 7 0 s .\n", "cat/07", "cat cats"),
    "indented rows": ("SFX S Y 2\n  SFX S 0 s t\n\tSFX S 0 es x\n", "fox/S", "fox foxes"),
    "two tables for a flag": (
        "SFX S Y 1\nSFX S 0 s t\nSFX S Y 1\nSFX S 0 es x\n",
        "cat/S fox/S",
        "cat cats fox foxes",
    ),
    "an inner spelling": ("ICONV 1\nICONV ij ĳ\nOCONV 1\nOCONV ĳ ij\n", "bĳ", "bij"),
}


def write_dictionary(rules, entries):
    Path("words.aff").write_text(f"SET UTF-8\n{rules}", "utf-8")
    Path("words.dic").write_text("\n".join(["9", *entries.split(), ""]), "utf-8")


@pytest.mark.parametrize(("rules", "entries", "words"), CASES.values(), ids=CASES)
def test_affixes(rules, entries, words):
    write_dictionary(rules, entries)
    assert " ".join(Lexicon.load("words.dic", affixes=True)) == words


def test_flags_are_bytes_whatever_the_encoding():
    lexicon = Lexicon.load(DATA / "word-files" / "hunspell-bytes.dic", affixes=True)
    assert " ".join(lexicon) == "ablak ablakban kert kertben"


def test_an_encoding_that_no_file_names_is_not_guessed_in_silence():
    Path("words.aff").write_text(PLURAL)
    Path("words.dic").write_bytes(b"2\ncaf\xe9/S\nna\xefve\n")
    with pytest.warns(UserWarning, match="`encoding` settles it"):
        Lexicon.load("words.dic", affixes=True)


def test_an_indented_line_is_no_word():
    write_dictionary("", "cat")
    Path("words.dic").write_text("2\n\tA comment\n licence\ncat\n")
    assert list(Lexicon.load("words.dic", affixes=True)) == ["cat"]


LETTERS, LONGEST = "abé", 6
# By the directive that chooses it: seven flags, and what joins two of them.
FLAG_STYLES = {
    b"": ([bytes([byte]) for byte in b"AB\xe1\xe9\xf3XY"], b""),
    b"FLAG long\n": ([b"Aa", b"aA", b"B\xe1", b"B\xe9", b"Cc", b"Xx", b"Yy"], b""),
    b"FLAG num\n": ([b"007", b"70", b"1", b"11", b"300", b"4", b"05"], b","),
    b"FLAG UTF-8\n": ([letter.encode() for letter in "ABáéóXЖ"], b""),
}


def random_dictionary(rng):
    """Affixes of one letter on stems of up to three, so that every form is short enough to try."""
    style, (flags, comma) = rng.choice(list(FLAG_STYLES.items()))
    modes = [each for each in (b"FULLSTRIP\n", b"COMPLEXPREFIXES\n") if rng.random() < 0.4]
    rules = b"".join([b"SET UTF-8\n", style, *modes, b"IGNORE x\n"])
    rules += b"NEEDAFFIX %b\nCIRCUMFIX %b\n" % tuple(flags[5:])
    inner, outer = (b"PFX", b"SFX") if b"COMPLEXPREFIXES\n" in modes else (b"SFX", b"PFX")

    def some(choices, chance):
        chosen = [flag for flag in choices if rng.random() < chance]
        return b"/" + comma.join(chosen) if chosen else b""

    # An outer affix that admits an inner one which admits it would make a word of any stem.
    passed_on = {outer: [flags[0], *flags[5:]], inner: [*flags[:3], *flags[5:]]}
    for at, flag in enumerate(flags[:5]):
        kind = inner if at < 3 else outer
        rules += b"%b %b %b 2\n" % (kind, flag, rng.choice([b"Y", b"Y", b"N"]))
        for _ in range(2):
            strip = rng.choice(["0", "0", *LETTERS])
            condition = rng.choice([".", ".", "[^a]", "[aé]"]) if strip == "0" else strip
            add = (rng.choice(LETTERS) + rng.choice(["", "", "x"])).encode()
            add += some(passed_on[kind] + (flags[3:5] if at in (1, 2) else []), 0.2)
            row = b" ".join([kind, flag, strip.encode(), add, condition.encode()])
            rules += rng.choice([b"", b"  "]) + row + b"\n"
    stems = ["".join(rng.choices(LETTERS, k=rng.randint(1, 3))).encode() for _ in range(4)]
    entries = [stem + some(flags[:6], 0.35) for stem in stems]
    return rules, b"\n".join([b"5", b"bbb", *entries, b""])


@pytest.mark.skipif(not (shutil.which("hunspell") or "CI" in os.environ), reason="needs hunspell")
def test_the_words_are_just_those_that_hunspell_accepts():
    tried = [
        "".join(word)
        for n in range(1, LONGEST + 1)
        for word in itertools.product(LETTERS, repeat=n)
    ]
    rng, sizes = random.Random(1), []
    for _ in range(settings().max_examples * 2):
        rules, entries = random_dictionary(rng)
        Path("words.aff").write_bytes(rules)
        Path("words.dic").write_bytes(entries)
        accepted = subprocess.check_output(
            ["hunspell", "-d", "./words", "-i", "utf-8", "-G"],
            input="\n".join(tried),
            encoding="utf-8",
            env=os.environ | {"LC_ALL": "C.UTF-8"},
        ).split()
        assert list(Lexicon.load("words.dic", affixes=True)) == sorted(accepted), (rules, entries)
        sizes.append(len(accepted))
    assert max(sizes) > 20


def test_too_many_forms_are_refused(monkeypatch):
    for module in ("entries", "hunspell"):
        monkeypatch.setattr(f"wordsworth.lexicon.{module}.MAX_ENTRIES", 1000)
    suffixes = "".join(f"SFX S 0 {'a' * n}/S .\n" for n in range(1, 51))
    write_dictionary(f"SFX S Y 50\n{suffixes}", "cat/S")
    with pytest.raises(InputError, match=r"`affixes`, words\.dic has more than 1,000"):
        Lexicon.load("words.dic", affixes=True)


def test_a_broken_affix_file_is_named():
    write_dictionary("SFX S Y many\n", "cat/S")
    with pytest.raises(InputError, match=r"words\.aff is not a usable"):
        Lexicon.load("words.dic", affixes=True)
