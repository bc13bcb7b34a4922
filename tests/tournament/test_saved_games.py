"""The quick reading of saved games agrees with replaying them, also where they are damaged."""

import json
import random

import pytest

from wordsworth import InputError, Lexicon, Rules, run_match
from wordsworth.game.records import GameLines, read_game_lines
from wordsworth.tournament.saved_games import outcomes_in
from wordsworth.tournament.schedule import match_schedule
from wordsworth.tournament.summary import outcome_of

VALUES = [0, 1, 2, 3, 9, -1, 1.0, True, None, "a", "A", "ab", "", "é", "ß", "0", [0]]
VARIANTS = [
    {},
    {"players": 1, "follow_row": True},
    {"players": 3, "follow_row": True, "random_first": True},
    {"lexicon": Lexicon(["été", "ééé", "tuå", "u\U00010428u"])},
]


def saved(variant):
    rules = Rules(size=3, **variant)
    players = ["english-random" if "lexicon" not in variant else "random"] * rules.players
    run_match(*players, games=30, rules=rules, workers=1, save="games")
    return read_game_lines("games"), match_schedule(players, 30, 0, rules)


def replayed(file, _):
    games = [*map(file.game, range(len(file.lines)))]
    return [outcome_of(game, game.replay()) for game in games]


@pytest.mark.parametrize("variant", VARIANTS)
def test_sound_games_are_scored_with_no_replay(variant, monkeypatch):
    file, schedule = saved(variant)
    expected = replayed(file, schedule)
    monkeypatch.delattr(GameLines, "game")
    monkeypatch.setattr("wordsworth.tournament.saved_games.GAMES_AT_ONCE", 7)
    assert outcomes_in(file, schedule) == expected


def damaged(line, rng):
    game, way = json.loads(line), rng.randrange(4)
    one, other = rng.sample(game["moves"], 2)
    if way == 0:
        at = rng.randrange(line.index(b"moves") + 8, len(line))
        return line[:at] + bytes([rng.choice(b'0123az,[]" \x80')]) + line[at + 1 :]
    if way == 1:
        one[rng.randrange(4)] = rng.choice(VALUES)
    else:
        one[2:], other[2:] = other[2:], one[2:]
    return json.dumps(game, separators=(",", ":")).encode() + b"\n"


@pytest.mark.parametrize("variant", VARIANTS)
def test_a_changed_move_is_read_as_a_replay_reads_it(variant):
    def read(reader, line):
        try:
            return reader(file._replace(lines=[line]), schedule)
        except InputError as error:
            return str(error)

    (file, schedule), rng, kinds = saved(variant), random.Random(1), set()
    for _ in range(300):
        line = damaged(file.lines[0], rng)
        expected = read(replayed, line)
        assert read(outcomes_in, line) == expected, line
        kinds.add(type(expected))
    assert kinds == {list, str}
