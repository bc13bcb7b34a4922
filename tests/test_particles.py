"""The particle filter, against a plain version of its model of a player."""

import math
from collections import Counter

import pytest
import reference
from hypothesis import given, settings
from hypothesis import strategies as st
from samples import GREEK, small_games

from wordsworth import Grid, Rules
from wordsworth.engine.graph import no_phases
from wordsworth.game.lines import lines_of
from wordsworth.kernels import engine

CHANCES = dict(zip(GREEK, (0.2, 0.5, 0.3), strict=False))
TOLERANCE = 0.8


def update(rules, grids, caller, letter, row=engine.ANY, seed=1):
    """One step of the filter, with line values that are expected scores."""
    lines, chances = lines_of(rules), list(CHANCES.values())
    values = engine.ComputedValues(lines.automaton, chances, no_phases(rules.size), 1, 0)
    area = rules.size**2
    turns = engine.Turns([caller] * area, chances, follow_row=row != engine.ANY)
    cells = {rows: lines.cells(Grid.parse("/".join(rows))) for rows in set(grids)}
    placed = area - "".join(grids[0]).count(".")
    particles, chance = engine.update_particles(
        values,
        turns,
        b"".join(map(cells.get, grids)),
        placed,
        GREEK.index(letter),
        row,
        TOLERANCE,
        seed,
    )
    counts = Counter(particles[start : start + area] for start in range(0, len(particles), area))
    return Counter({lines.grid(each).rows: count for each, count in counts.items()}), chance


def values_after(rules, rows, letter):
    """By empty cell: the grid with the letter there, and its expected score."""
    words, found = set(rules.lexicon), {}
    for cell in Grid.parse("/".join(rows)).empty_cells:
        after = reference.written(rows, cell, letter)
        value = reference.expected_score(after, words, rules.points, CHANCES, rules.scoring)
        found[cell] = after, value
    return found


def choice_chances(values):
    best = max(values.values())
    weights = {key: (TOLERANCE / (TOLERANCE + best - value)) ** 4 for key, value in values.items()}
    return {key: weight / sum(weights.values()) for key, weight in weights.items()}


def chance_of_calling(rules, rows, letter):
    best = {k: max(value for _, value in values_after(rules, rows, k).values()) for k in CHANCES}
    return choice_chances(best)[letter]


def relettered(rows):
    return tuple(row.translate(str.maketrans(GREEK[:3], GREEK[1:3] + GREEK[0])) for row in rows)


@settings(max_examples=25)
@given(small_games(sizes=(3, 4), empty=(2, 4)), st.sampled_from(list(CHANCES)), st.integers(0, 99))
def test_a_players_own_call_resamples_by_its_likelihood(game, letter, seed):
    rules, rows = game
    grids, copies = sorted({rows, relettered(rows), relettered(relettered(rows))}), 200
    likelihood = {grid: chance_of_calling(rules, grid, letter) for grid in grids}
    found, chance = update(rules, sorted(grids * copies), engine.US, letter, seed=seed)
    assert chance == pytest.approx(sum(likelihood.values()) / len(grids), rel=1e-3)
    assert found.total() == len(grids) * copies
    for grid in grids:
        children = sum(found[after] for after, _ in values_after(rules, grid, letter).values())
        # Systematic resampling gives a run of particles its share, rounded up or down.
        assert children == pytest.approx(copies * likelihood[grid] / chance, abs=1.1)


@given(small_games(sizes=(3, 4), empty=(2, 4)), st.sampled_from(list(CHANCES)))
def test_anothers_call_keeps_every_particle(game, letter):
    rules, rows = game
    grids = {rows: 7, relettered(rows): 1}
    found, chance = update(rules, list(Counter(grids).elements()), engine.CHANCE, letter)
    assert chance == 1
    for grid, copies in grids.items():
        cells = Grid.parse("/".join(grid)).empty_cells
        assert sum(found[reference.written(grid, cell, letter)] for cell in cells) == copies


@settings(max_examples=25)
@given(small_games(sizes=(3, 4), empty=(2, 4)), st.sampled_from(list(CHANCES)), st.integers(-1, 2))
def test_the_letter_goes_to_legal_cells_as_often_as_the_player_prefers_them(game, letter, row):
    (rules, rows), copies = game, 2000
    moves = values_after(rules, rows, letter)
    in_row = {cell: move for cell, move in moves.items() if cell[0] == row}
    expected = choice_chances(dict((in_row or moves).values()))
    found, _ = update(rules, [rows] * copies, engine.CHANCE, letter, row)
    assert set(found) <= set(expected)
    for after, chance in expected.items():
        spread = math.sqrt(copies * chance * (1 - chance))
        assert found[after] == pytest.approx(copies * chance, abs=4 * spread + 2)


@pytest.mark.parametrize(
    ("particles", "placed", "letter", "row", "cause"),
    [
        (b"", 0, 0, engine.ANY, "must be a particle"),
        (b"\xff" * 10, 0, 0, engine.ANY, "9 cells"),
        (b"\xff" * 9, 1, 0, engine.ANY, "another turn"),
        (b"\xff" * 9, 0, 26, engine.ANY, "no such move"),
        (b"\xff" * 9, 0, 0, 3, "no such move"),
        (b"\0" * 9, 9, 0, engine.ANY, "no such move"),
    ],
)
def test_impossible_updates_are_refused(particles, placed, letter, row, cause):
    chances = [1 / 26] * 26
    values = engine.ComputedValues(lines_of(Rules(size=3)).automaton, chances, no_phases(3), 1, 0)
    turns = engine.Turns([engine.US] * 9, chances, follow_row=False)
    with pytest.raises(ValueError, match=cause):
        engine.update_particles(values, turns, particles, placed, letter, row, TOLERANCE, 1)
