"""The expected words are those that `hunspell -l` accepts, of all that the affixes could make."""

from pathlib import Path

import pytest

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
    "an inner spelling": ("ICONV 1\nICONV ij ĳ\nOCONV 1\nOCONV ĳ ij\n", "bĳ", "bij"),
}


def write_dictionary(rules, entries):
    Path("words.aff").write_text(f"SET UTF-8\n{rules}", "utf-8")
    Path("words.dic").write_text("\n".join(["9", *entries.split(), ""]), "utf-8")


@pytest.mark.parametrize(("rules", "entries", "words"), CASES.values(), ids=CASES)
def test_affixes(rules, entries, words):
    write_dictionary(rules, entries)
    assert " ".join(Lexicon.load("words.dic", affixes=True)) == words


def test_too_many_forms_are_refused(monkeypatch):
    for module in ("files", "hunspell"):
        monkeypatch.setattr(f"wordsworth.lexicon.{module}.MAX_ENTRIES", 1000)
    suffixes = "".join(f"SFX S 0 {'a' * n}/S .\n" for n in range(1, 51))
    write_dictionary(f"SFX S Y 50\n{suffixes}", "cat/S")
    with pytest.raises(InputError, match=r"`affixes`, words\.dic has more than 1,000"):
        Lexicon.load("words.dic", affixes=True)


def test_a_broken_affix_file_is_named():
    write_dictionary("SFX S Y many\n", "cat/S")
    with pytest.raises(InputError, match=r"words\.aff is not a usable"):
        Lexicon.load("words.dic", affixes=True)
