"""Damaged saved games are refused by name, or are harmless."""

import pytest
from fuzzing import SMALL, fuzz, mutated_lines

from wordsworth import load_games

pytestmark = pytest.mark.usefixtures("small_list")


@pytest.mark.parametrize("line", ["play --save saved", "review --threads 1 saved"])
@pytest.mark.slow
def test_fuzzed_games(run, line, monkeypatch):
    monkeypatch.setattr("wordsworth.engine.search.plans.STEPS", 100)
    monkeypatch.setattr("wordsworth.analysis.reviews.usual_rollouts", lambda _: 30)
    run(f"play {SMALL} --seed 1 --save saved", stdin=b"a a1\nb1\n")
    assert len(load_games("saved")[0].moves) > 2
    fuzz("saved", mutated_lines, lambda: run(line))
