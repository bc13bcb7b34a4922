import gzip
import hashlib
import pickle
import warnings
from pathlib import Path

import pytest

from wordsworth import InputError, Lexicon

FRUIT = "apple grape lemon"


@pytest.mark.parametrize(
    ("name", "count", "digest"),
    [
        ("knuth", 5_757, "730257bdda9b0652"),
        ("large", 251_112, "b6a295f8f09e9dbf"),
        ("common", 40_192, "0934a01c57d437e4"),
        ("standard", 80_276, "d93f290dc5322978"),
    ],
)
def test_bundled_lists(run, name, count, digest):
    assert len(Lexicon.load(name)) == count
    assert hashlib.sha256(run(f"words {name} --list").out.encode()).hexdigest().startswith(digest)


def test_bundled_scores():
    standard = Lexicon.load()
    assert [standard.score(word) for word in ("the", "WATER", "zzz", "aargh")] == [90, 90, 20, 20]
    assert "Water" in standard
    assert "wtaer" not in standard


def test_a_lexicon_from_words():
    lexicon = Lexicon({"Bee": 10, "bee": 70, "ant": 5})
    assert (list(lexicon), lexicon.score("bee"), len(lexicon.alphabet)) == (["ant", "bee"], 70, 26)
    assert pickle.loads(pickle.dumps(lexicon)) == lexicon
    with pytest.raises(InputError, match="letters only"):
        Lexicon(["r2d2"])


def load(content, name="words.txt", **options):
    Path(name).write_bytes(content if isinstance(content, bytes) else content.encode())
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")
        return Lexicon.load(name, **options)


FILES = {
    "upper case": ("APPLE\nGRAPE\nLEMON", FRUIT),
    "title case": ("Apple\nGrape\nLemon\n", FRUIT),
    "mixed case": ("Apple\nGRAPE\nlemon\n", FRUIT),
    "carriage returns": ("apple\rgrape\rlemon\r", FRUIT),
    "utf-8 mark": ("\ufeffapple\r\ngrape\r\nlemon\r\n", FRUIT),
    "utf-16": ("apple\r\ngrape\r\nlemon".encode("utf-16"), FRUIT),
    "utf-16 unmarked": ("apple\ngrape\nlemon".encode("utf-16-be"), FRUIT),
    "latin-1": ("crème\nfête\nvin\n".encode("latin-1"), "crème fête vin"),
    "windows letters": ("cœur\nfête\n".encode("cp1252"), "cœur fête"),
    "comments and blanks": ("# fruit\n\n apple \n\ngrape # green\n// x\nlemon\n", FRUIT),
    "title": ("Our fruit, 3 words.\n\nAPPLE\nGRAPE\nLEMON\n", FRUIT),
    "one-word title": ("Fruit\n\nAPPLE\nGRAPE\nLEMON\n", FRUIT),
    "gzip": (gzip.compress(b"apple,3\ngrape,2\nlemon,1\n"), FRUIT),
    "json": ('["Apple", "GRAPE", "lemon", 7, null]', FRUIT),
    "json objects": ('{"words": [{"word": "apple"}, {"word": "grape"}, {"word": "lemon"}]}', FRUIT),
    "crossword": ("PEAR;50\nsea air;60\nI'm in;55\nX-ray;40\nB52;30\n", "imin pear seaair xray"),
    "header": ("word,count\nnull,70\nTRUE,65\nnan,20\n", "nan null true"),
    "no header": ("word,95\ncount,80\n", "count word"),
    "number first": ("   90 APPLE\n   85 GRAPE\n    2 LEMON\n", FRUIT),
    "decimal commas": ("Wort;Anteil\napple;0,5\ngrape;0,3\nlemon;0,2\n", FRUIT),
    "quoted": ('"rank","word","n"\n1,"apple","1,200"\n2,"grape","900"\n3,"lemon","4"\n', FRUIT),
    "tabs": ("Word\tCount\tShare\napple\t9\t0.5\ngrape\t8\t0.4\nlemon\t1\t0.1\n", FRUIT),
    "spoiled numbers": ("word,n\napple,N/A\ngrape,8\nlemon,3\ntotal,11\n", FRUIT),
    "quoted definitions": ('"APPLE"\t"a fruit"\n"GRAPE"\t"a berry"\n"LEMON"\t"sour"\n', FRUIT),
    "clue first": ("a red fruit\tAPPLE\nof vines\tGRAPE\na sour one\tLEMON\n", FRUIT),
    "fenced json": ('```json\n["apple", "grape", "lemon"]\n```\n', FRUIT),
    "numbered": ("1. apple\n2. grape\n3. lemon\n", FRUIT),
    "definitions": ("APPLE a fruit [n]\nGRAPE a berry, of vines; 2 kinds\nLEMON sour\n", FRUIT),
    "tabbed definitions": ("My list\n\nAPPLE\ta fruit\nGRAPE\ta berry\nLEMON\tsour\n", FRUIT),
    "headed definitions": ("word,meaning\napple,red\ngrape,green\nlemon,sour\n", FRUIT),
    "several a line": ("apple grape\nlemon melon\n", f"{FRUIT} melon"),
    "one line": ("apple, grape, lemon", FRUIT),
    "system dictionary": ("Ada\nAda's\napple\napple's\ngrape\nlemon\n", FRUIT),
    "hunspell": ("4\napple/SM\ngrape/M po:noun\nlemon\nRome/M\n", FRUIT),
    "decomposed": ("an\u0303o\nan\u0303o\naño\nre\u0301\n", "año ré"),
    "german": ("Fuß\nHaus\nlaufen\nmüde\nsehen\n", "fuß haus laufen müde sehen"),
    "turkish": ("ILIK\nİYİ\nDAĞ\n", "dağ iyi ılık"),
    "greek": ("λογος\nΛΟΓΟΣ\nφως\n", "λογοσ φωσ"),
    "russian": ("ёж\nещё\nюг\n", "ещё юг ёж"),
}


@pytest.mark.parametrize(("content", "words"), FILES.values(), ids=FILES)
def test_word_files(content, words):
    assert " ".join(load(content)) == words


def test_scores_are_kept_and_counts_become_scores():
    assert load("pear;55\nfig;20\n").score("pear") == 55
    counted = load("the,10000\nfig,100\nyex,1\n")
    assert [counted.score(word) for word in ("the", "fig", "yex")] == [100, 50, 1]
    ranked = load("rank,word\n1,the\n2,fig\n3,yex\n")
    assert ranked.score("the") > ranked.score("fig") > ranked.score("yex")


def test_options_settle_ambiguous_files():
    pairs = "ice age\nhot potato\n"
    with pytest.raises(InputError, match="`form`"):
        load(pairs)
    assert list(load(pairs, form="definitions")) == ["hot", "ice"]
    russian = "мир\nдом\n".encode("koi8-r")
    assert list(load(russian, encoding="koi8-r")) == ["дом", "мир"]
    assert "ada" in load(FILES["system dictionary"][0], capitals="words")


def test_folding_accents_applies_to_what_is_typed_too():
    folded = load("école\nniño\nweiß\nмой\n", fold_accents=True)
    assert list(folded) == ["ecole", "nino", "weiß", "мой"]
    assert "École" in folded


def test_hunspell_warns_and_reads_its_encoding_from_the_affix_file():
    Path("ru.aff").write_text("SET KOI8-R\n")
    Path("ru.dic").write_bytes("2\nмир/A\nдом\n".encode("koi8-r"))
    with pytest.warns(UserWarning, match="stems only"):
        assert list(Lexicon.load("ru.dic")) == ["дом", "мир"]


def test_stray_letters_do_not_sink_a_list_but_a_huge_alphabet_is_refused():
    english, strays = Lexicon.load("knuth").words(5), [chr(0x4E00 + i) * 2 for i in range(90)]
    assert tuple(load("\n".join([*english, *strays]))) == english
    with pytest.raises(InputError, match="90 different letters"):
        load("\n".join(strays))


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (gzip.compress(b"word\n" * 5_002_000, 1), "5,000,000"),
        (gzip.compress(b"a" * 2**20, 1) * 300, "256 MB"),
        (gzip.compress(b"apple\n" * 99)[:-9], "damaged gzip"),
        (b'["apple", "gra', "not valid"),
        (b"PK\x03\x04rest", "spreadsheet"),
        (b"12\n34\n", "no words"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_unusable_files(content, cause):
    with pytest.raises(InputError, match=cause):
        load(content)


def test_a_file_in_two_encodings_is_never_read_in_silence(run):
    """Whether it is refused or read with a warning depends on chardet's version."""
    Path("mixed.txt").write_bytes("été\nforêt\nélève\n".encode() + b"caf\xe9\n")
    assert "--encoding" in run("words mixed.txt").err
    assert run("words mixed.txt --encoding utf-8").refused("line 4")


def test_the_report_says_what_was_skipped_and_keeps_it_as_text(run):
    out = run(
        "words - --encoding utf-8", stdin=b"Ada\nAda's\napple\ngrape\nlemon\n\x1b[2Jboo\n"
    ).out
    assert "one word a line" in out
    assert "3 words" in out
    assert "1 names (--capitals words keeps them): Ada" in out
    assert "1 possessives: Ada's" in out
    assert "\\x1b[2Jboo" in out
    assert "\x1b" not in out
