import json
import pickle
from pathlib import Path

import pytest
from helpers import DATA

from wordsworth import InputError, Lexicon, Rules, load_games
from wordsworth.cli.conversation import read_move

DUTCH = "--words dutch.txt --spell ij=ĳ"


@pytest.fixture(autouse=True)
def dutch(private_folders):
    Path("dutch.txt").write_text("ijs\nbij\nrijk\nwijn\nIJzer\nköln\nrok\n", "utf-8")


def test_a_digraph_takes_one_cell(run):
    ran = run("squares --spell ij=ĳ --size 2 --words", DATA / "word-files" / "digraph-ij.txt")
    assert ran.out.split() == ["bĳ", "ĳs"]


@pytest.mark.parametrize("spell", [{"IJ": "ĳ", "ö": "oe"}, ["ij=ĳ", "ö=oe"], "ij=ĳ, o\u0308=oe"])
def test_ways_to_give_spellings(spell):
    lexicon = Lexicon.load("dutch.txt", spell=spell, capitals="words")
    assert list(lexicon) == ["bĳ", "koeln", "rok", "rĳk", "wĳn", "ĳs", "ĳzer"]
    assert all(word in pickle.loads(pickle.dumps(lexicon)) for word in ("RIJK", "Köln", "rĳk"))


def test_the_longest_match_wins():
    assert Lexicon.load("dutch.txt", spell=["s=z", "sch=š"]).spell("Schaats") == "šaatz"


def test_a_listed_word_is_found_even_if_folding_brought_a_digraph_together():
    Path("list").write_text("ruïjn\n", "utf-8")
    lexicon = Lexicon.load("list", spell="ij=ĳ", fold_accents=True)
    assert [(word, word in lexicon, lexicon.score(word)) for word in lexicon] == [
        ("ruijn", True, 50)
    ]


def test_bundled_lists_are_respelled_and_fold_what_is_typed():
    assert "qeen" in Lexicon.load("common", spell="qu=q").words(4)
    assert "naïve" in Lexicon.load("large", fold_accents=True)
    assert "naïve" not in Lexicon.load("large")


@pytest.mark.parametrize(
    ("spell", "cause"),
    [
        ("ij", "FROM=TO"),
        ("a=b=c", "FROM=TO"),
        ("=a", "cannot change"),
        (".=a", "cannot change"),
        ("g=g̃", "cannot write"),
        ("a=b --spell a=c", "two spellings"),
        ("a=b --spell b=a", "change again"),
    ],
)
def test_bad_spellings(run, spell, cause):
    assert run(f"words dutch.txt --spell {spell}").refused(cause)


def test_all_that_is_typed_is_respelled(run):
    assert json.loads(run(f"score RIJK/.../... {DUTCH} --format json").out)["total"] == 3
    assert run(f"check wijn {DUTCH}").out.startswith("wĳn: yes, 3 points")
    assert run(f"check wijn --exclude WIJN {DUTCH}").status == 1
    assert run(f"check zijn --allow zijn {DUTCH}").status == 0
    count = f"squares --size 2 --count {DUTCH}"
    assert run(f"{count} --pattern bij/.. --include ijs").out == "1\n"
    Path("out.txt").write_text("IJS\n")
    assert run(f"{count} --exclude ijs").out == run(f"{count} --exclude-file out.txt").out == "0\n"


@pytest.mark.parametrize("text", ["ij b3", "IJb3", "b3 ij", "ĳ at B3"])
def test_calls_are_respelled_but_cells_are_not(text):
    rules = Rules(lexicon=Lexicon.load("dutch.txt", spell="ij=ĳ,b=p,ö=oe", capitals="words"))
    assert read_move(text, rules, None, paper=False) == ("ĳ", (2, 1))
    with pytest.raises(InputError, match="ö is spelled oe"):
        read_move("ö b3", rules, None, paper=False)


def test_a_saved_game_keeps_its_spelling(run):
    run(f"play --size 3 --seed 1 --fold-accents {DUTCH} --save game", stdin=b"ij a1\nb1\n")
    assert run(f"play --size 3 --fold-accents {DUTCH} --save game").status == 0
    Path("dutch.txt").unlink()
    run("play --save game", stdin="ij c1\na2\nö b2\n".encode())
    assert load_games("game")[0].replay().grids[0].rows[0][::2] == "ĳĳ"
    assert load_games("game")[0].replay().grids[0][1, 1] == "o"
    assert run("review game").status == 0
