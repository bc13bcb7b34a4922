"""Damaged saved matches are refused by name, or are harmless."""

import json
from pathlib import Path

import pytest
from fuzzing import SMALL, as_lines, fuzz, lines_in, mutated_lines

from wordsworth import load_games, play_game, save_games

pytestmark = pytest.mark.usefixtures("small_list")

MATCH = f"match random sleepy --games 2 --workers 1 {SMALL} --format json --save saved"


@pytest.mark.slow
def test_fuzzed_tournaments(run):
    def go_on():
        ran = run(MATCH)
        if not ran.status:
            json.loads(ran.out, parse_constant=pytest.fail)
        return ran

    run(MATCH)
    fuzz("saved", mutated_lines, go_on)


@pytest.mark.parametrize(
    ("change", "cause"),
    [({"seed": float("inf")}, "the seed must be a whole number"),
     ({"seconds": [0.1]}, "seconds for 1 of 2 players"),
     ({"seconds": []}, "game 1 has no seconds"),
     ({"seconds": [0.1, float("nan")]}, "a thinking time must be"),
     ({"moves": []}, "game 1 is unfinished"),
     ({"players": ["sleepy", "random"]}, "game 1 has the wrong players"),
     ({"forfeit": {"seat": 1.0, "reason": ""}}, "the seat that forfeits")],
)  # fmt: skip
def test_a_damaged_game_is_refused(run, change, cause):
    run(MATCH)
    header, first, second = lines_in(Path("saved").read_bytes())
    damaged = as_lines([header, first | change, second]).replace(b"Infinity", b"1e999")
    Path("saved").write_bytes(damaged)
    assert run(MATCH).refused(cause)


def test_a_last_line_is_dropped_only_if_it_was_cut_short():
    record = play_game("random", "random", seed=1)
    save_games("saved", [record])
    header, game = lines_in(Path("saved").read_bytes())
    reordered = f"{json.dumps(header)}\n{json.dumps(game, sort_keys=True).replace(']}', '] }')}"
    Path("saved").write_text(reordered)
    assert load_games("saved") == [record]
    Path("saved").write_text(reordered[:-1])
    assert load_games("saved") == []
