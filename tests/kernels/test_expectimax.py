"""Expectimax, against brute force."""

import math

import pytest
import reference
from hypothesis import given
from hypothesis import strategies as st
from players import CHANCES, scorer
from samples import GREEK, small_games

from wordsworth import Grid, View, hint, make_strategy
from wordsworth.engine.beliefs.calls import predict_calls
from wordsworth.engine.evaluator import chance_evaluator
from wordsworth.engine.opponents import turns_against_chance
from wordsworth.game.lines import lines_of
from wordsworth.kernels import engine
from wordsworth.kernels.engine import ANY, MAX_MOVES


def later_turns(rules, rows, seat):
    placed = rules.size**2 - "".join(rows).count(".")
    return [caller == seat for caller in rules.callers[placed + 1 :]]


@given(
    small_games(sizes=(3, 4), empty=(1, 5)),
    st.sampled_from(["words", "exact"]),
    st.integers(1, 3),
    st.integers(0, 1),
)
def test_expectimax_matches_brute_force(game, method, depth, seat):
    rules, rows = game
    words, lines, chances = set(rules.lexicon), lines_of(rules), tuple(CHANCES.values())
    value = {
        "words": scorer(rules),
        "exact": lambda r: reference.expected_score(r, words, rules.points, CHANCES, rules.scoring),
    }[method]
    with chance_evaluator(lines, method, chances, 0).borrow() as values:
        turns = turns_against_chance(rules, seat, chances)
        search = engine.Expectimax(values, turns, lines.cells(Grid.parse("/".join(rows))))
        moves = [move[1:] for move in search.ranked_moves(ANY, ANY, MAX_MOVES, distinct=False)]
        found = search.search(
            moves, depth, pruning=True, all_exact=True, most_nodes=2**60, deadline=math.inf
        )
    mine = later_turns(rules, rows, seat)[: depth - 1]
    after = (reference.written(rows, divmod(c, rules.size), GREEK[k]) for c, k in moves)
    expected = [reference.expectimax(each, mine, CHANCES, value) for each in after]
    assert found == pytest.approx(expected, abs=1e-3)


@given(
    small_games(sizes=(3, 4, 5), empty=(3, 7), letters=GREEK),
    st.sampled_from(["words", "sample", "exact"]),
    st.integers(2, 5),
    st.integers(0, 1),
)
def test_pruning_keeps_the_value(game, method, depth, seat):
    rules, rows = game
    lines, chances = lines_of(rules), (0.1, 0.4, 0.0, 0.5)
    with chance_evaluator(lines, method, chances, 7).borrow() as values:
        turns = turns_against_chance(rules, seat, chances)
        search = engine.Expectimax(values, turns, lines.cells(Grid.parse("/".join(rows))))
        moves = [move[1:] for move in search.ranked_moves(ANY, ANY, MAX_MOVES, distinct=False)]
        full, all_nodes = (
            search.search(
                moves, depth, pruning=False, all_exact=True, most_nodes=2**60, deadline=math.inf
            ),
            search.nodes,
        )
        pruned = search.search(
            moves, depth, pruning=True, all_exact=False, most_nodes=2**60, deadline=math.inf
        )
    assert max(pruned) == pytest.approx(max(full), abs=1e-3)
    assert full[pruned.index(max(pruned))] == pytest.approx(max(full), abs=1e-3)
    assert search.nodes <= all_nodes


@given(small_games(sizes=(3, 4, 5), empty=(1, 4)), st.booleans())
def test_expert_and_hint_are_exact_in_the_endgame(game, calling):
    rules, rows = game
    grid, placed = Grid.parse("/".join(rows)), rules.size**2 - "".join(rows).count(".")
    seat = rules.callers[placed] if calling else 1 - rules.callers[placed]
    chances = dict(zip(GREEK, predict_calls([], rules.lexicon), strict=False))

    def worth(cell, letter):
        after = reference.written(rows, cell, letter)
        return reference.expectimax(after, later_turns(rules, rows, seat), chances, scorer(rules))

    expert, view = make_strategy("expert", seed=1), View(rules, seat, grid, (), {})
    letter, cell = expert.call(view) if calling else (GREEK[0], expert.place(view, GREEK[0]))
    best = max(worth(c, k) for c in grid.empty_cells for k in (chances if calling else letter))
    assert worth(cell, letter) == pytest.approx(best, abs=1e-3)
    for each in hint(grid, letter=None if calling else letter, frequencies=chances, rules=rules):
        assert each.expected == pytest.approx(worth((each.row, each.column), each.letter), abs=1e-3)
