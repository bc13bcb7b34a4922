import csv
import io
import json
import math
import re
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from xml.etree import ElementTree

import pytest

from wordsworth import InputError, Rules, load_games, run_match, run_tournament
from wordsworth.intervals import mean_interval, rate_interval
from wordsworth.strategies.baselines import Sleepy
from wordsworth.tournament.summary import ratings

ENTRANTS = ["random", "sleepy", "greedy"]


class Raises(Sleepy):
    def place(self, view, letter):
        raise RuntimeError("\x1b[31mboom")


class Cheats(Sleepy):
    def call(self, view):
        return "a", (0, 0)


class Quits(Sleepy):
    def call(self, view):
        raise SystemExit


def test_a_seed_gives_the_same_results_on_any_workers():
    with ThreadPoolExecutor(2) as pool:
        ways = [{"workers": 1}, {"workers": 3}, {"executor": pool}]
        results = [run_tournament(ENTRANTS, games=10, seed=4, **way) for way in ways]
    assert results[0] == results[1] == results[2] != run_tournament(ENTRANTS, games=10, seed=5)


def test_the_figures_are_those_of_the_saved_games():
    results = run_tournament(ENTRANTS, games=9, save="games.jsonl")
    records = load_games("games.jsonl")
    assert len(records) == 6 * 10
    assert [tally.strategy for tally in results.standings] == ["greedy", "sleepy", "random"]
    games = [r for r in records if set(r.players) == {"sleepy", "random"}]
    assert [r.players[0] for r in games].count("sleepy") == 5
    scores = [dict(zip(r.players, r.replay().scores, strict=True)) for r in games]
    tally = results.pairing("sleepy", "random")
    assert tally.score.value == pytest.approx(sum(each["sleepy"] for each in scores) / 10)
    assert tally.wins == sum(each["sleepy"] > each["random"] for each in scores)
    assert results.pairing("random", "sleepy").losses == tally.wins
    assert results.pairing("greedy", "greedy").games == 10


@pytest.mark.parametrize(
    ("bot", "reason"), [(Raises, "boom"), (Cheats, "A1 already holds"), (Quits, "SystemExit")]
)
def test_a_failing_strategy_forfeits_and_the_rest_goes_on(bot, reason):
    results = run_tournament([bot, "random", "sleepy"], games=4, workers=2)
    tally = results.pairing(bot.__name__, "random")
    assert (tally.forfeits, tally.losses, tally.score) == (4, 4, None)
    assert results.pairing("sleepy", "random").score is not None
    assert reason in results.forfeits[0].reason


def test_resuming_after_a_cut_at_any_byte():
    whole = run_match("sleepy", "random", games=6, save="whole.jsonl", workers=1)
    data = Path("whole.jsonl").read_bytes()
    for size in [*range(data.index(b"\n") + 1, len(data), 331), len(data) - 1, len(data)]:
        Path("cut.jsonl").write_bytes(data[:size])
        assert run_match("sleepy", "random", games=6, save="cut.jsonl", workers=1) == whole
        assert load_games("cut.jsonl") == load_games("whole.jsonl")


@pytest.mark.parametrize("change", [{"seed": 1}, {"rules": Rules(size=4)}])
def test_another_tournaments_file_is_left_alone(change):
    run_match("sleepy", "random", games=2, save="games.jsonl")
    before = Path("games.jsonl").read_bytes()
    with pytest.raises(InputError, match="another tournament"):
        run_match("sleepy", "random", save="games.jsonl", **{"games": 2} | change)
    assert Path("games.jsonl").read_bytes() == before


def test_statistics_against_textbook_values():
    assert rate_interval(8, 10) == pytest.approx((0.8, 0.4902, 0.9433), abs=1e-4)
    assert mean_interval([1, 2, 3, 4, 5]) == pytest.approx((3, 1.037, 4.963), abs=0.01)
    strong, weak = ratings([[0, 7599.5], [2399.5, 0]])
    assert strong.value - weak.value == pytest.approx(200.2, abs=0.1)
    assert strong.high - strong.value == pytest.approx(3.99, abs=0.01)


def test_reports(run):
    Path("=bot.py").write_text("from wordsworth.strategies.baselines import Sleepy")
    line = "tournament =bot.py:Sleepy random --games 4"
    assert "mean score against" in run(line).out
    assert json.loads(run(line, "--format", "json").out)["standings"][0]["wins"] == 4
    rows = list(csv.DictReader(io.StringIO(run(line, "--format", "csv").out)))
    assert (len(rows), rows[0]["strategy"]) == (6, "'=bot.py:Sleepy")


@pytest.mark.parametrize(("name", "mark"), [("map.png", b"\x89PNG"), ("map.svg", b"<svg")])
def test_heatmaps(run, name, mark):
    pytest.importorskip("matplotlib")
    assert run("tournament sleepy random --games 2 --heatmap", name).status == 0
    assert mark in Path(name).read_bytes()


def test_a_missing_extra_names_its_install_command_before_any_game(run, monkeypatch):
    monkeypatch.setitem(sys.modules, "matplotlib.figure", None)
    assert run("tournament --heatmap map.png").refused('pip install ".[plot]"')


def test_match_shows_a_game_and_takes_any_table(run):
    out = run("match think-right sleepy --show").out
    assert "1. think-right calls T" in out
    assert "24. sleepy calls Z" in out
    assert "seat 3" in run("match greedy sleepy random --games 3").out
    assert run("match greedy --players 1 --games 3").status == 0
    assert run("match greedy").refused("takes 2 strategies")
    assert run("tournament sleepy sleepy").refused("twice")


def test_one_game_gets_no_interval_in_any_format(run):
    results = run_match("sleepy", "random", games=1, workers=1)
    tally = results.standings[0]
    assert tally.score == (results.first_game.replay().scores[0], -math.inf, math.inf)
    document = json.loads(results.to_json(), parse_constant=pytest.fail)
    rows = document["standings"] + document["by_seat"]
    rows += csv.DictReader(io.StringIO(results.to_csv()))
    bounds = {row[key] for row in rows for key in row if key.endswith(("_low", "_high"))}
    assert bounds == {None, ""}
    for text in (run("match sleepy random --games 1").out, results._repr_html_()):
        assert "100.0%" in text
        assert not re.search(r"±|\(|inf", text)
    assert "±" in run("match sleepy random --games 2").out


def test_results_draw_themselves_with_names_as_text():
    bot = Raises()
    bot.name = "<i>&"
    results = run_tournament([bot, "sleepy", "random"], games=2, workers=1)
    page = ElementTree.fromstring(results._repr_html_())
    standings, _ = page.findall("table")
    assert [row[0].text for row in standings.find("tbody")] == ["sleepy", "random", "<i>&"]
    assert page.find("details/summary").text.startswith("<i>& forfeited 6 games")
    assert "raise RuntimeError" in page.find("details/pre").text
