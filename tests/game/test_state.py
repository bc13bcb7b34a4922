import gc
import json
from pathlib import Path

import pytest
from helpers import DATA

from wordsworth import (
    Game,
    Grid,
    IllegalMoveError,
    InputError,
    Lexicon,
    Rules,
    load_games,
    play_game,
    save_games,
)


def state(game):
    return game.grids, game.calls, game.moves, game.to_move, game.pending_letter


def test_turns():
    game = Game(Rules(players=3))
    game.call("E", (1, 2))
    assert (game.to_move, game.pending_letter) == (1, "e")
    game.place((0, 0))
    game.place((4, 4))
    assert (game.to_move, game.pending_letter) == (1, None)
    game.call("s", (0, 1))
    assert game.to_move == 0
    assert game.view(2).calls == ((0, "e"), (1, "s"))


@pytest.mark.parametrize(
    ("rules", "calls"),
    [
        (Rules(), (13, 12, 0)),
        (Rules(random_first=True), (12, 12, 1)),
        (Rules(players=1), (13, 0, 12)),
    ],
)
def test_who_calls(rules, calls):
    game = play_game(*["random"] * rules.players, seed=1, rules=rules).replay()
    assert game.is_over
    assert tuple([call.seat for call in game.calls].count(seat) for seat in (0, 1, None)) == calls
    with pytest.raises(IllegalMoveError, match="over"):
        game.call("a", (0, 0))


@pytest.mark.parametrize(
    ("move", "error"),
    [
        (lambda game: game.call("7", (1, 1)), InputError),
        (lambda game: game.call("ab", (1, 1)), InputError),
        (lambda game: game.call("a", "b3"), InputError),
        (lambda game: game.call("a", (1.0, 1)), InputError),
        (lambda game: game.call("é", (1, 1)), IllegalMoveError),
        (lambda game: game.call("a", (0, 0)), IllegalMoveError),
        (lambda game: game.call("a", (-1, 0)), IllegalMoveError),
        (lambda game: game.call("a", (0, 5)), IllegalMoveError),
        (lambda game: game.call("a", (5, 0)), IllegalMoveError),
        (lambda game: game.place((1, 1)), IllegalMoveError),
        (lambda game: game.roll("a"), IllegalMoveError),
    ],
)
def test_a_bad_move_changes_nothing(move, error):
    game = Game()
    game.call("a", (2, 2))
    game.place((0, 0))
    before = state(game)
    with pytest.raises(error):
        move(game)
    assert state(game) == before


def test_a_view_cannot_reach_another_grid():
    game = Game()
    game.call("a", (2, 2))
    seen, todo = [], [game.view(1)]
    while todo:
        thing = todo.pop()
        if not isinstance(thing, Rules | type):
            seen.append(thing)
            todo += gc.get_referents(thing)
    assert [thing for thing in seen if isinstance(thing, Grid | Game)] == [Grid.empty()]


def test_open_grids_and_following_the_row():
    game = Game(Rules(open_grids=True, follow_row=True))
    game.call("a", (2, 2))
    assert game.view(1).visible_grids == {0: game.grids[0]}
    assert game.view(1).legal_cells == [(2, column) for column in range(5)]
    with pytest.raises(IllegalMoveError, match="row 3"):
        game.place((0, 0))


@pytest.mark.parametrize(
    "options",
    [{"size": 7}, {"players": 0}, {"points": {6: 1}}, {"points": {3: 0}}, {"scoring": "most"},
     {"lexicon": "knuth", "size": 4}, {"size": 5.0}],
)  # fmt: skip
def test_bad_rules(options):
    with pytest.raises(InputError):
        Rules(**options)


def test_rules_rebuild_from_their_repr():
    rules = Rules(size=4, points={2: 2, 4: 9}, lexicon="common", scoring="all", players=3)
    assert eval(repr(rules)) == rules
    assert repr(Rules()) == "Rules()"


def test_a_record_stands_alone():
    lexicon = Lexicon(["кот", "ток", "око", "жираф"])
    record = play_game(
        "greedy", "random", seed=3, rules=Rules(size=3, lexicon=lexicon, random_first=True)
    )
    save_games("game.jsonl", [record])
    (loaded,) = load_games("game.jsonl")
    assert (loaded.moves, loaded.rules.alphabet) == (record.moves, lexicon.alphabet)
    assert loaded.replay().scores == record.replay().scores != (0, 0)


def test_version_1_records_open():
    records = load_games(DATA / "tournament-v1.jsonl")
    assert [record.replay().scores for record in records] == [
        (30, 30),
        (21, 9),
        (0, 3),
        (30, 30),
        (6, 12),
        (6, 3),
    ]


@pytest.mark.parametrize(
    ("damage", "cause"),
    [
        (lambda header, game: header.update(version=99), "upgrade"),
        (lambda header, game: header.pop("rules"), "damaged"),
        (lambda header, game: header["rules"].update(lexicon="/etc/passwd"), "not a bundled"),
        (lambda header, game: game["moves"].reverse(), "line 2.*illegal move"),
        (lambda header, game: game.update(moves=[[0]]), "line 2.*damaged"),
    ],
)
def test_damaged_records_are_refused(damage, cause):
    save_games("game.jsonl", [play_game("random", "sleepy", seed=1)])
    documents = list(map(json.loads, Path("game.jsonl").read_text().splitlines()))
    damage(*documents)
    Path("game.jsonl").write_text("".join(json.dumps(each) + "\n" for each in documents))
    with pytest.raises(InputError, match=cause):
        load_games("game.jsonl")
