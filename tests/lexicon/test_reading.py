"""Word files as people bring them: each is read rightly, or with a line about the doubt."""

import contextlib
import gzip
import json
import random
import shutil
import subprocess
import sys
import warnings
from pathlib import Path

import pytest
from helpers import DATA, in_terminal

from wordsworth import InputError, Lexicon
from wordsworth.lexicon.options import FORMS

SAMPLES = DATA / "word-files"
FIVE = "apple bread chair dance eagle"
THREE = "apple bread chair"


@pytest.fixture(autouse=True)
def samples(private_folders):
    shutil.copytree(SAMPLES, ".", dirs_exist_ok=True)


def read(name, content=None, **options):
    """The words with their scores, and the warning if there is one."""
    if content is not None:
        Path(name).write_bytes(content if isinstance(content, bytes) else content.encode())
    with warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always")
        lexicon = Lexicon.load(name, **options)
    assert len(caught) <= 1
    scores = {word: lexicon.score(word) for word in lexicon}
    return scores, "".join(str(each.message) for each in caught)


# By file: its words, and the flag that its warning names.
READINGS = {
    "upper-crlf-title.txt": (FIVE, None),
    "definitions-tab.txt": (THREE, None),
    "definitions-space.txt": (THREE, None),
    "scored.dict": ("apple iceage itson nogo paris", None),
    "counts-header.csv": ("apple false nan null", None),
    "counts-no-header.csv": ("apple count word", None),
    "counts-first.txt": (THREE, None),
    "counts-semicolon.csv": (THREE, None),
    "counts-bom.tsv": ("apple bread", None),
    "counts.csv.gz": ("apple bread", None),
    "array.json": (FIVE, None),
    "system-dictionary": ("apple apples bread chair dance eagle", "--capitals"),
    "hunspell.dic": (THREE, "--affixes"),
    "custom-utf16.dic": (FIVE, None),
    "spanish-decomposed.txt": ("niño señal árbol", None),
    "french-latin1.txt": ("forêt table école", "--encoding"),
    "german.txt": ("apfel bäume gehen größe haus schön straße weiß", None),
    "turkish-upper.txt": ("iğne kırmızı ışık şehir", None),
    "russian.txt": ("булок выпей да ещё же мягких съешь французских чаю этих", None),
    "polish-cp1250.txt": (
        "cześć dzień gęś książka miłość pięć ręka łąka śnieg świat źródło żółty",
        "--encoding",
    ),
    "polish-cp1250.txt --encoding cp1250": (
        "cześć dzień gęś książka miłość pięć ręka łąka śnieg świat źródło żółty",
        None,
    ),
    "system-dictionary --capitals names": ("apple apples bread chair dance eagle", None),
    "hunspell-flags.dic": ("garden table", "--affixes"),
    "hunspell-flags.dic --affixes": ("garden gardens table tables", None),
    "scores-commas.txt": ("otter plume quilt raven tulip", "--form scored"),
    "scores-commas.txt --form scored": ("otter plume quilt raven seasalt tulip", None),
    "total-is-a-word.csv": ("apple grape", "for a sum (--form counts"),
    "total-is-a-word.csv --form counts": ("apple grape total", None),
    "json-infinity.json": ("fjord river stone", "could not read 1 of its numbers"),
    "keyed-fields.combined": ("cloud fjord river stone", None),
    "marked-letters.txt": ("aoi ola", "--spell"),
    "marked-letters.txt --spell g̃=ǧ": ("aoi iǧa ola ǧao", None),
    "lookalike-letters.txt": ("γάλα λόγοσ μέλι νερό ψωμί", "look-alike"),
    "lookalike-letters.txt --spell o=ο": ("γάλα λόγοσ μέλι νερό ψωμί", None),
    "fold-enye.txt --fold-accents": ("cafe cana lena", None),
    "fold-enye.txt --fold-accents --spell ñ=ñ": ("cafe cana caña leña", None),
}


@pytest.mark.parametrize("arguments", READINGS)
def test_sample_files(run, arguments):
    words, warning = READINGS[arguments]
    ran = run(f"words {arguments} --list")
    assert (ran.status, ran.out.split()) == (0, words.split())
    assert ran.err.count("\n") == (0 if warning is None else 1)
    assert (warning or "") in ran.err


def test_the_report_names_the_encoding(run):
    assert "(cp1250)" in run("words polish-cp1250.txt").out


def test_scores_stay_as_written():
    scores, warning = read("scores-one-large.dict")
    assert scores == {"otter": 50, "plume": 60, "quilt": 40, "raven": 55, "mytheme": 500}
    assert "`form='counts'`" in warning
    assert read("scores-one-large.dict", form="scored") == (scores, "")
    assert read("scores-commas.txt", form="scored")[0]["seasalt"] == 55
    assert read("json-records.json") == ({"river": 90, "fjord": 30}, "")
    assert read("a.json", '{"ice age": 90, "fig": 30}', form="scored")[0] == {
        "iceage": 90,
        "fig": 30,
    }


RANKED = {
    "a null": (SAMPLES / "json-one-null.json").read_text(),
    "quoted numbers": '{"river": "90000", "stone": "4000", "cloud": null, "fjord": "10"}',
    "fractions": '{"river": 9.000, "stone": 0.400, "cloud": null, "fjord": 0.001}',
    "pairs": '[["river", 90000], ["stone", 4000], ["cloud"], ["fjord", 10]]',
    "records": json.dumps(
        {"n": 4, "data": [{"freq": n, "word": w} for w, n in [
            ("river", 90000), ("stone", 4000), ("cloud", None), ("fjord", 10)
        ]]}
    ),
    "records by word": '{"river": {"count": 90000}, "stone": {"count": 4000}, "cloud": {},'
    ' "fjord": {"count": 10}}',
    "keyed fields": "f=90000,word=river\nf=4000,word=stone\nword=cloud\nf=10,word=fjord\n",
    "a part of speech": "river n 90000\nstone v 4000\ncloud n\nfjord n 10\n",
    "thousands": 'word;count\nriver;90.000\nstone;4.000\ncloud;\nfjord;10\n',
    "a fence": "```\nword,count\ncloud,\nriver,9e4\nstone,4000.0\nfjord,10\n```\n",
}  # fmt: skip


@pytest.mark.parametrize("content", RANKED.values(), ids=RANKED)
def test_counts_rank_the_words_however_they_are_written(content):
    assert read("list", content) == ({"river": 100, "stone": 66, "cloud": 1, "fjord": 1}, "")


@pytest.mark.parametrize(
    ("name", "content", "words", "settled_by"),
    [
        ("list", "apple\nice age\nhot dog\nfig\npear\n", "apple fig pear", {"form": "plain"}),
        ("list", "apple\nx-ray\nno-go\nfig\n", "apple fig", {"spell": "-="}),
        ("list", "apple a fruit\nfig is, too\n", "apple fig", {"form": "definitions"}),
        ("list.csv", "word\napple\nfig\n", "apple fig", {"form": "plain"}),
        ("list", '{"nouns": ["fig"], "verbs": ["eat"]}', "nouns verbs", {"form": "json"}),
        ("list", '{"fig": 30, "apple": 90}', "apple fig", {"form": "scored"}),
        ("list", "apple\nfig\n".encode("utf-16-le"), "apple fig", {"encoding": "utf-16-le"}),
    ],
)
def test_a_doubt_names_the_option_that_settles_it(name, content, words, settled_by):
    scores, warning = read(name, content)
    assert " ".join(scores) == words
    assert f"`{min(settled_by)}" in warning
    assert read(name, **settled_by)[1] == ""


def test_numbers_that_are_no_scores():
    records = '[{"id": 7, "word": "fig", "n": 1}, {"id": 900, "word": "pear", "n": 5}]'
    assert read("list", records) == ({"fig": 50, "pear": 50}, "")
    assert read("list", "1\tfig\n2\tpear\n") == ({"fig": 50, "pear": 50}, "")


def test_words_that_look_like_headings_are_words():
    content = "able,acid,aged\nnote,term,type\nwalk,word,zone\n"
    scores, warning = read("list", content)
    assert (len(scores), warning) == (9, "")


def test_a_list_with_only_some_scores():
    scores, warning = read("list", "FIG\nPEAR\nICE AGE;60\nPLUM\nLIME\n", form="scored")
    assert (scores, warning) == (
        dict.fromkeys(["fig", "pear", "plum", "lime"], 50) | {"iceage": 60},
        "",
    )


def test_a_stray_few_are_skipped_without_a_warning():
    words = [*Lexicon.load("knuth").words(5)[:500], "Paris", "x-ray", "ice age"]
    scores, warning = read("list", "\n".join(words))
    assert (len(scores), warning) == (500, "")


@pytest.mark.parametrize("first", ["BMW", "OTTO", "dex"])
def test_a_list_may_start_like_a_binary_format(first):
    assert first.lower() in read("list", f"{first}\nAUDI\nFIAT\n")[0]


def test_files_with_no_usable_words(run):
    assert run("words header-only.csv").refused("no words")
    assert run("words hunspell-flags.aff").refused("name the .dic")
    assert run("words hunspell.dic --affixes").refused(".aff")
    Path("records.json").write_text('[{"colour": "red"}, {"colour": "blue"}]')
    assert run("words records.json").refused("no field named word")


def test_too_many_letters_get_advice_that_helps(run):
    ran = run("words kana-alphabet.txt --fold-accents")
    assert ran.refused("--spell")
    assert "--fold-accents" not in ran.err
    merged = "が=か,ぎ=き,ぐ=く,げ=け,ご=こ,ざ=さ,じ=し,ず=す,ぜ=せ,ぞ=そ,だ=た,ぢ=ち"
    assert "64 letters" in run("words kana-alphabet.txt --spell", merged).out


def test_final_letters_are_ordinary_ones(run):
    assert run("squares --words hebrew-finals.txt --size 2 --count").out == "1\n"
    assert "גם" in Lexicon.load("hebrew-finals.txt")


def test_a_game_saved_with_final_letters_resumes(run):
    shutil.copy(DATA / "play-v1-hebrew.jsonl", "game.jsonl")
    assert "Letter 4 of 9" in run("play --save game.jsonl --level sleepy").out
    assert run("review game.jsonl").status == 0


@pytest.mark.parametrize(
    "line",
    [
        "squares --size 3 --count",
        "score aoi/ola/...",
        "check ola",
        "stable ola",
        "play --size 3",
        "match sleepy sleepy --size 3 --games 1",
    ],
)
def test_every_command_warns_in_one_line(run, line):
    warned = [
        each
        for each in run(f"{line} --words marked-letters.txt").err.splitlines()
        if "--spell" in each
    ]
    assert len(warned) == 1
    assert warned[0].startswith("warning: marked-letters.txt: skipped")


def test_an_exclusion_file_warns_too(run):
    assert "marked-letters.txt: skipped" in run("check ola --exclude-file marked-letters.txt").err


def test_the_warning_stays_on_the_screen_in_play():
    child = in_terminal("play --words marked-letters.txt --size 3")
    for typed in ("help", "quit"):
        child.expect("Your call")
        assert "warning: marked-letters.txt" in child.before.rpartition("\x1b[2J")[2]
        assert "\x1b[2J" in child.before
        child.sendline(typed)
    child.close()


def test_readers_are_loaded_only_when_needed():
    code = (
        "import sys; from wordsworth import Lexicon; Lexicon.load(clean=True).words(5);"
        " Lexicon.load('german.txt', encoding='utf-8'); print(*sys.modules)"
    )
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert {"chardet", "spylls"}.isdisjoint(loaded)


SCRAPS = [
    *(bytes([byte]) for byte in b"\0\n\r\t ,;:|\"'/\\#=[]{}()-.%19aZ\xff\xc3"),
    *(text.encode() for text in ["\u0303", "İ", "ς", "\u2028", "²", "٣", "\ufeff", "\x85"]),
    *b"1e999 -1e308 NaN null [] {} word total score SFX PFX AF FLAG num long SET 0 sep=".split(),
    b"9" * 5000,
    b"\\ud800",
]


def mutated(data, rng):
    for _ in range(rng.randint(1, 5)):
        start = rng.randint(0, len(data))
        stop = start + rng.choice([0, 0, 1, 3, 20])
        data = (
            data[:start]
            + rng.choice([*SCRAPS, b"", data[rng.randint(0, len(data)) :]])
            + data[stop:]
        )
    return data


def fuzz(seed, rounds):
    rng = random.Random(seed)
    files = {path.name: path.read_bytes() for path in sorted(SAMPLES.glob("[a-z]*"))}
    files["counts.csv.gz"] = gzip.decompress(files["counts.csv.gz"])
    files |= {name: content.encode() for name, content in RANKED.items()}
    read_whole = 0
    for _ in range(rounds):
        name = rng.choice([*files, *["hunspell-flags.aff"] * 4])
        Path(name).write_bytes(mutated(files[name], rng))
        options = {
            "form": rng.choice([None] * 7 + list(FORMS)),
            "encoding": rng.choice([None, "utf-8", "utf-8", "latin-1"]),
            "affixes": name.startswith("hunspell-flags"),
            "fold_accents": rng.random() < 0.2,
            "spell": rng.choice([None, None, "a=", "ap=ä"]),
        }
        with contextlib.suppress(InputError):
            scores, warning = read(name.replace(".aff", ".dic"), **options)
            assert all(word.isalpha() and type(score) is int for word, score in scores.items())
            assert "\n" not in warning
            read_whole += 1
        Path(name).write_bytes(files[name])
    return read_whole


@pytest.mark.slow
def test_damaged_files_are_read_or_refused_but_never_crash():
    assert 500 < fuzz(seed=1, rounds=1500) < 1400
