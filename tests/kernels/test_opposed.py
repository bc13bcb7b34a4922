"""The searches that have beliefs about the other grid, against a plain search to the end."""

import math

import players
import pytest
import reference
from hypothesis import assume, given, settings
from hypothesis import strategies as st
from players import CHANCES, relettered
from samples import GREEK, small_games

from wordsworth import Grid, Lexicon, Rules
from wordsworth.kernels import engine
from wordsworth.kernels.engine import ANY, US

THEY = 1


def utility_of(ours, theirs, utility):
    spite, win_margin = utility
    plain, lead = ours - spite * theirs, ours - theirs
    if not win_margin:
        return plain
    return 0.2 * plain + min(spite, 1) * 2 * win_margin * lead / (win_margin + abs(lead))


def after_their_placing(rules, samples, letter):
    placed = []
    for rows, chance in samples:
        ranked = sorted(players.placings(rules, rows, letter).items(), key=lambda each: -each[1])
        assume(len(ranked) == 1 or ranked[0][1] - ranked[1][1] > 1e-3)  # or else rounding decides
        placed.append((ranked[0][0], chance))
    return placed


def plain_search(rules, ours, samples, caller, utility):
    """The expected utility, times the samples' total chance. Our moves cannot depend on which."""
    if "." not in "".join(ours):
        score = players.value(rules, ours)
        return sum(
            chance * utility_of(score, players.value(rules, g), utility) for g, chance in samples
        )
    by_letter = []
    for letter in CHANCES:
        fitting = samples
        if caller == THEY:
            target = players.gains(rules, ours)
            fitting = [
                (rows, chance * players.call_chance(players.gains(rules, rows), target, letter))
                for rows, chance in samples
            ]
        placed = after_their_placing(rules, fitting, letter)
        grids = players.placings(rules, ours, letter)
        by_letter.append(
            max(plain_search(rules, each, placed, THEY - caller, utility) for each in grids)
        )
    return max(by_letter) if caller == US else sum(by_letter)


def opposed(kind, rules, ours, sampled, caller, utility, **options):
    placed, values = rules.size**2 - "".join(ours).count("."), players.kernel_values(rules)
    order = caller, THEY - caller
    callers = [order[(turn - placed) % 2] for turn in range(rules.size**2)]
    turns = engine.Turns(callers, list(CHANCES.values()), follow_row=False)
    particles = players.kernel_particles(rules, dict(sampled))
    belief = engine.Belief(players.kernel_call_mixture(), [(1, values, particles)])
    beliefs = belief if kind is engine.Endgame else [belief]
    return kind(values, turns, players.cells_of(rules, ours), beliefs, utility, **options)


def endgame(*position):
    return opposed(engine.Endgame, *position, samples=8, breadth=5, negligible=0)


def two_samples(rows):
    samples = [(relettered(rows), 0.75), (relettered(relettered(rows)), 0.25)]
    assume(samples[0][0] != samples[1][0])
    return samples


utilities = st.tuples(st.sampled_from([0, 0.6, 1.4]), st.sampled_from([0, 3]))


@settings(max_examples=25)
@given(small_games(sizes=(3,), empty=(1, 3)), st.sampled_from([US, THEY]), utilities)
def test_the_endgame_is_exact(game, caller, utility):
    rules, ours = game
    cell, letter = Grid.parse("/".join(ours)).empty_cells[0], GREEK[1]
    samples = two_samples(ours)
    placed = after_their_placing(rules, samples, letter)
    after = reference.written(ours, cell, letter)
    expected = plain_search(rules, after, placed, THEY - caller, utility)
    assume(caller == US or placed[0][0] != placed[1][0])
    search = endgame(rules, ours, samples if caller == US else placed, caller, utility)
    found = search.search([(cell[0] * 3 + cell[1], 1)], math.inf)
    assert found == pytest.approx([expected], abs=2e-3)


@settings(max_examples=15)
@given(small_games(sizes=(3, 4), empty=(2, 2)), utilities)
def test_rollouts_are_right_on_average_when_the_other_has_the_last_call(game, utility):
    rules, ours = game
    (row, column), samples = Grid.parse("/".join(ours)).empty_cells[0], two_samples(ours)
    placed = after_their_placing(rules, samples, GREEK[0])
    after = reference.written(ours, (row, column), GREEK[0])
    expected = plain_search(rules, after, placed, THEY, utility)
    rollouts = opposed(engine.Rollouts, rules, ours, samples, US, utility)
    (total,), count = rollouts.run([(row * rules.size + column, 0)], ANY, 1, range(2000), math.inf)
    assert total / count == pytest.approx(expected, abs=0.1)


@settings(max_examples=15)
@given(small_games(sizes=(3, 4), empty=(2, 4)), st.floats(0, 2))
def test_a_call_is_ranked_by_what_it_gains_us_less_what_it_gains_them(game, spite):
    rules, ours = game
    samples = two_samples(ours)
    search = opposed(engine.Rollouts, rules, ours, samples, US, (spite, 0))
    theirs = {k: sum(w * players.gains(rules, g)[k] for g, w in samples) for k in CHANCES}
    expected = max(gain - spite * theirs[k] for k, gain in players.gains(rules, ours).items())
    assert search.ranked_moves(ANY, ANY, 1)[0][0] == pytest.approx(expected, abs=2e-3)


@pytest.mark.parametrize(
    ("lucky", "unlucky", "call"),
    [
        (("ααα", "ααα", "αα."), ("ααα", "ααβ", "αβ."), "β"),  # we lead by 4
        (("ααα", "αγα", "γγ."), ("αγα", "γγβ", "αβ."), "α"),  # they do
    ],
)
def test_safe_when_ahead_and_bold_when_behind(lucky, unlucky, call):
    """β scores for nobody. α scores 6 for us, and for them nothing or 12."""
    rules = Rules(size=3, lexicon=Lexicon(["αβα", "γγ"]), points={2: 4, 3: 6})
    ours = ("ααα", "ααβ", "γγ.")
    samples = [(lucky, 0.5), (unlucky, 0.5)]
    moves = [(8, 0), (8, 1)]
    by_points = endgame(rules, ours, samples, US, (1, 0)).search(moves, math.inf)
    by_chance = endgame(rules, ours, samples, US, (1, 3)).search(moves, math.inf)
    assert by_points[0] == pytest.approx(by_points[1])
    assert GREEK[by_chance.index(max(by_chance))] == call


def test_an_endgame_that_runs_out_of_time_says_so():
    rules = Rules(size=3, lexicon=Lexicon(["αβγ"]))
    ours = ("αβγ", "γβ.", "...")
    assert endgame(rules, ours, [(ours, 1)], US, (1, 0)).search([(5, 0)], 0) is None


def test_a_belief_of_another_turn_is_refused():
    rules = Rules(size=3, lexicon=Lexicon(["αβγ"]))
    with pytest.raises(ValueError, match="another turn"):
        endgame(rules, ("αβγ", "γβα", "α.."), [(("αβγ", "γβα", "..."), 1)], US, (1, 0))
