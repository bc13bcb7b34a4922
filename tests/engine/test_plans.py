from itertools import combinations, product

import pytest

from wordsworth import Lexicon, Rules, evaluate, plan, run_match


def test_the_plan_is_the_best_there_is_on_a_tiny_game():
    rules = Rules(size=3, lexicon=Lexicon(["ααβ", "βαβ", "ββα"]))

    def grids():
        for cells, letters in product(combinations(range(9), 4), product("αβ", repeat=4)):
            text = "".join(dict(zip(cells, letters, strict=True)).get(i, ".") for i in range(9))
            yield f"{text[:3]}/{text[3:6]}/{text[6:]}"

    best = max(evaluate(grid, rules=rules) for grid in grids())
    assert plan(rules, seat=1, restarts=1).expected == pytest.approx(best)


def test_fixed_earns_what_the_plan_promises(run):
    found = plan(restarts=4)
    assert len(found.grid.empty_cells) == 12
    results = run_match(f"fixed:plan={found.grid}", games=1500, rules=Rules(players=1), workers=1)
    assert results.standings[0].score.value == pytest.approx(found.expected, abs=0.5)
    assert "fixed:plan=" in run("plan --size 3 --restarts 1 --seat 2").out
