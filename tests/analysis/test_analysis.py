import json
import math

import pytest
from hypothesis import given
from hypothesis import strategies as st

from wordsworth import Lexicon, Rules, hint, neighbours, play_game, review, save_games, stable_words
from wordsworth.game.letters import letter_chances

NEARLY = "store/water/oth.r/reeve/erre."


def test_the_most_stable_words():
    assert [e[:2] for e in stable_words("knuth", top=2)] == [("bares", 25), ("cores", 25)]
    assert stable_words("knuth", weighted=True)[0][:2] == ("sears", 19)
    assert stable_words("knuth", edits=2)[0][:2] == ("cares", 256)


@given(st.sets(st.text("abz", min_size=4, max_size=4), min_size=1), st.integers(1, 5))
def test_stability_matches_comparing_every_pair(words, edits):
    lexicon = Lexicon(words)
    chance = dict(zip(lexicon.alphabet, letter_chances("english", lexicon), strict=True))
    for word, count, weight in stable_words(lexicon, length=4, edits=edits):
        near = neighbours(word, lexicon, edits=edits)
        assert count == len(near)
        assert weight == pytest.approx(sum(math.prod(map(chance.get, other)) for other in near))


def test_the_stable_command(run):
    assert run("stable --words knuth --top 1").out.split()[2:] == ["bares", "25"]
    assert "sears has 19 neighbours" in run("stable SEARS").out
    assert run("stable --words knuth --length 4").refused("no word of 4")
    assert run("stable --edits 0").refused("edits")


def test_hints_aim_at_words():
    best = hint(NEARLY, letter="E")[0]
    assert best == ("e", 2, 3, 100, ("other", "reeve"))


def test_the_hint_command(run):
    moves = json.loads(run("hint ...../...../..s../...e./..... --format json").out)["moves"]
    assert [move["expected"] for move in moves] == sorted(
        (m["expected"] for m in moves), reverse=True
    )
    assert 65 < moves[0]["expected"] < 90
    assert len({(move["row"], move["column"]) for move in moves}) == 23
    assert "E D3" in run("hint --letter e", NEARLY).out
    in_row = run("hint .../.../... --letter e --follow-row --row 2 --format json").out
    assert {move["row"] for move in json.loads(in_row)["moves"]} == {1}
    assert run("hint", NEARLY.replace(".", "e")).refused("full")
    assert run("hint --letter 7", NEARLY).refused("not a letter")


def test_reviews_tell_good_play_from_bad():
    record = play_game("expert", "random", seed=1, rules=Rules(size=4))
    good, bad = (review(record, seat=seat, rollouts=2000) for seat in (0, 1))
    assert sum(m.cost for m in good.moves) < 3 < 15 < sum(m.cost for m in bad.moves)
    assert [m.cost for m in bad.moves] == sorted((m.cost for m in bad.moves), reverse=True)
    assert sorted(str(bad.best_grid)) == sorted(str(bad.grid))
    assert bad.best_score >= good.score > bad.score


def test_the_review_command(run):
    assert run("review").refused("no saved game")
    save_games("game.jsonl", [play_game("sleepy", "random", seed=1, rules=Rules(size=3))])
    assert "The best found from these letters" in run("review game.jsonl").out
    assert len(json.loads(run("review game.jsonl --seat 2 --format json").out)["moves"]) == 9
    assert run("review game.jsonl --game 2").refused("--game")
