"""The sequential test, and comparisons made with it."""

import csv
import io
import json
import random
from functools import partial
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from wordsworth import Grid, InputError, Lexicon, Rules, compare, load_games, make_strategy, score
from wordsworth.game.lines import lines_of
from wordsworth.strategies.baselines import Sleepy
from wordsworth.tournament.sequential import STAKES, ConfidenceSequence

SMALL = Rules(size=3)
quick = partial(compare, rules=SMALL, workers=1)


def is_ever_excluded(truth, draw, error_rate, rounds):
    sequence = ConfidenceSequence(1, error_rate)
    for _ in range(rounds):
        sequence.add(draw())
        if sequence.is_above(truth) or sequence.is_below(truth):
            return True
    return False


@pytest.mark.parametrize(("values", "weights"), [((-1, 1), (1, 1)), ((-1, 0.1), (1, 10))])
def test_looking_after_every_round_keeps_the_error_rate(values, weights):
    rng = random.Random(1)
    runs = [
        is_ever_excluded(0, lambda: rng.choices(values, weights)[0], 0.2, 100) for _ in range(300)
    ]
    assert 0 < sum(runs) <= 0.2 * len(runs)


@given(st.lists(st.integers(-10, 10), min_size=1, max_size=60))
def test_the_interval_ends_where_a_plain_gambler_grows_rich(values):
    def wealth(mean, sign):
        total = 0
        for stake in STAKES:
            own = 1
            for value in values:
                own *= 1 - stake + stake * (10 + sign * value) / (10 + sign * mean)
            total += own
        return total / len(STAKES)

    sequence = ConfidenceSequence(10, 0.05)
    for value in values:
        sequence.add(value)
    mean, low, high = sequence.interval()
    assert -10 <= low <= mean <= high <= 10
    assert mean == pytest.approx(sum(values) / len(values))
    for end, sign in ((low, 1), (high, -1)):
        assert abs(end) > 9.999 or wealth(end, sign) == pytest.approx(40, rel=1e-3)


def twin(seed):
    """As good as english-random, but with other luck."""
    return make_strategy("english-random", seed=seed + 1)


def test_equal_players_are_seldom_called_different():
    verdicts = [
        quick(twin, "english-random", games=40, error_rate=0.3, seed=seed).verdict
        for seed in range(60)
    ]
    assert verdicts.count("better") + verdicts.count("worse") <= 0.3 * len(verdicts)


def test_a_real_difference_is_found_early_and_either_way_round():
    better, worse = quick("greedy", "random"), quick("random", "greedy")
    assert (better.verdict, worse.verdict) == ("better", "worse")
    assert better.games <= 30
    assert worse.difference.high < 0 < better.difference.low


def test_a_player_equals_itself_or_is_undecided():
    same = quick("random", "random")
    assert (same.verdict, same.b, same.difference.value) == ("equal", "random again", 0)
    assert -0.1 < same.difference.low < same.difference.high < 0.1
    assert quick("random", "random", margin=0, games=201).verdict == "undecided"
    assert quick("random", "random", margin=0, games=201).games == 200


def test_numpys_numbers_are_numbers():
    options = {"margin": np.int64(0), "error_rate": np.float32(0.25), "move_seconds": np.int8(127)}
    found = quick("random", "sleepy", games=np.int64(4), **options)
    document = json.loads(found.to_json())
    assert (document["margin"], document["error_rate"], document["forfeits"]) == (0, 0.25, [])


def test_both_meet_the_same_letters_and_the_figures_are_those_of_the_games():
    found = quick("sleepy", "random", "english-random", games=40, save="games")
    games = load_games("games")
    assert len(games) == found.games

    def calls(game):
        seat = game.players.index("english-random")
        return seat, [call.letter for call in game.replay().calls if call.seat == seat]

    assert [*map(calls, games[::2])] == [*map(calls, games[1::2])]
    assert len({str(calls(game)) for game in games}) == len(games) / 2
    means = [
        sum(g.replay().scores[g.players.index(name)] for g in own) / len(own)
        for name, own in (("sleepy", games[::2]), ("random", games[1::2]))
    ]
    assert found.means == pytest.approx(means)
    assert found.difference.value == pytest.approx(means[0] - means[1])


def test_workers_change_neither_the_answer_nor_the_file():
    one, three = (compare("sleepy", "random", rules=SMALL, workers=n, save=str(n)) for n in (1, 3))
    assert one == three
    assert load_games("1") == load_games("3")


def test_a_saved_comparison_is_extended_to_the_same_answer():
    whole = quick("english-random", "random")
    assert quick("english-random", "random", games=10, save="games").verdict == "undecided"
    longer, again = (quick("english-random", "random", save="games") for _ in range(2))
    assert longer == again == whole
    assert (longer.games_from_file, again.games_from_file) == (10, whole.games)


class Rote:
    def call(self, view):
        return "cat"[len(view.calls) % 3], view.legal_cells[0]

    def place(self, view, letter):
        return view.legal_cells[0]


@pytest.mark.parametrize(("against", "warned"), [(None, True), (Rote, True), ("random", False)])
def test_rounds_that_only_repeat_each_other_get_a_notice(against, warned, caplog):
    quick(Rote, Rote(), against, games=40)
    assert ("Every round had the same scores" in caplog.text) == warned


class Broken(Sleepy):
    def call(self, view):
        raise ValueError("<b>$oops$")


@pytest.mark.parametrize("options", [{}, {"measure": "score"}, {"against": "sleepy"}])
def test_forfeits_count_against_a_player(options):
    found = quick(Broken, "sleepy", **options)
    assert (found.verdict, found.forfeits[0].strategy) == ("worse", "Broken")
    assert "&lt;b&gt;" in found._repr_html_() and "<b>" not in found._repr_html_()


@pytest.mark.parametrize("options", [{}, {"measure": "score"}, {"against": "sleepy"}])
def test_two_that_always_forfeit_get_no_verdict(options):
    found = quick(Broken, Broken, **options)
    assert (found.verdict, found.difference, len(found.forfeits)) == ("undecided", None, 2)
    assert found.games <= 80


def test_a_broken_opponent_decides_nothing():
    found = quick("sleepy", "random", Broken, games=400)
    assert (found.verdict, found.difference, found.means) == ("undecided", None, None)
    assert "Broken forfeited 400 games" in str(found)
    assert json.loads(found.to_json())["difference"] is None


@pytest.mark.parametrize("players", [1, 3])
def test_other_numbers_of_players(players):
    found = compare("greedy", "random", rules=Rules(size=3, players=players), workers=1)
    assert (found.verdict, found.b, found.against) == ("better", "random", None)


@pytest.mark.parametrize("scoring", ["best", "disjoint", "maximal", "all"])
def test_no_grid_passes_the_bound(scoring):
    words = Lexicon(["aa", "aaa", "aaaa"])
    rules = Rules(size=4, lexicon=words, points={2: 5, 3: 1, 4: 2}, scoring=scoring)
    total = score(Grid.parse("aaaa/aaaa/aaaa/aaaa"), rules=rules).total
    assert 0 < total <= lines_of(rules).score_bound


def test_the_command(run):
    line = "compare greedy random --size 3 --against sleepy"
    assert run(line).out.startswith("greedy is better than random against sleepy, after ")
    document = json.loads(run(line, "--format", "json").out)
    (row,) = csv.DictReader(io.StringIO(run(line, "--format", "csv").out))
    assert 0 < document["difference_low"] == float(row["difference_low"])
    assert run(line, "--margin", -1).refused("--margin must be")
    assert run(line, "--error-rate", 5).refused("--error-rate must be")
    assert run(line, "--players", 1).refused("no seat for --against")
    Path("bot.py").write_text("")
    assert run("compare random random --against bot.py:Bot --output bot.py").refused("--output")
    with pytest.raises(InputError, match="game for one"):
        compare("random", "sleepy", rules=Rules(players=1), measure="wins")
