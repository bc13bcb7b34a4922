import dataclasses
from xml.etree import ElementTree

import pytest
from random_games import GREEK, positions
from rich.console import Console

from wordsworth import Forfeit, Game, GameRecord, Grid, Rules, play_game


def drawn(thing):
    return ElementTree.fromstring(thing._repr_html_())


def texts(thing):
    """The titles, the calls and the status."""
    return [line.text for line in drawn(thing).iter("div") if line.text]


@pytest.mark.parametrize(
    "rules", [Rules(size=3, players=3, lexicon=GREEK, points={3: 7}), Rules(size=4, players=1)]
)
def test_every_grid_is_drawn_with_its_score_under_the_games_rules(rules):
    games = positions(rules, seed=1)
    assert rules.lexicon is not GREEK or any(games[-1].scores)
    for game in games:
        tables = list(drawn(game).iter("table"))
        assert tuple(int(table[-1][-1].text) for table in tables) == game.scores
        for table, grid in zip(tables, game.grids, strict=True):
            rows = ["".join(cell.text for cell in row[:-1]) for row in table[:-1]]
            assert "/".join(rows).lower().replace("·", ".") == str(grid)


def test_a_game_says_whose_turn_it_is():
    game = Game(Rules(random_first=True, follow_row=True), manual_die=True)
    assert texts(game) == ["Seat 0", "Seat 1", "The die is to roll."]
    game.roll("q")
    assert texts(game)[2:] == ["The die called Q", "Seat 0 is to place Q."]
    game.place((0, 0))
    game.place((0, 0))
    assert texts(game)[-1] == "Seat 0 is to call."
    game.call("u", (2, 0))
    assert texts(game)[3:] == ["Seat 0 called U", "Seat 1 is to place U in row 3."]


@pytest.mark.parametrize(
    ("players", "status"),
    [
        (["sleepy", "sleepy"], "sleepy (seat 0) and sleepy (seat 1) drew with {} points."),
        (["random", "greedy"], "greedy (seat 1) won with {} points."),
        (["greedy"], "greedy (seat 0) scored {} points."),
    ],
)
def test_a_record_says_how_it_ended(players, status):
    record = play_game(*players, rules=Rules(players=len(players)), seed=1)
    assert texts(record)[-1] == status.format(max(record.replay().scores))


def test_names_and_reasons_stay_text():
    name, reason = '<script>"&amp;', "<img src=x>\x1b"
    record = GameRecord(Rules(), ("a", name), (), forfeit=Forfeit(1, reason))
    assert texts(record)[-1] == f"{name} (seat 1) forfeited: <img src=x>\\x1b"
    assert texts(dataclasses.replace(record, players=()))[:2] == ["Seat 0", "Seat 1"]


def test_grids_draw_themselves():
    grid = Grid.parse("qqcat/..a../..t../...../.....")
    console = Console(width=80, record=True)
    console.print(grid)
    lines = console.export_text().splitlines()
    assert (lines[1], lines[-1]) == (" 1  q  q  C  A  T │  3", "    0  0  3  0  0 │  6")
    assert grid._repr_html_().count("<td") == 36
    assert eval(repr(grid)) == grid
