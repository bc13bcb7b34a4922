"""The network that corrects line values, against a plain version."""

import dataclasses
import itertools
import math
from functools import cache
from operator import itemgetter

import numpy as np
import pytest
import reference
from hypothesis import assume, given
from hypothesis import strategies as st
from players import cells_of, kernel_values, scorer
from samples import GREEK, small_games

from wordsworth import Grid, Lexicon, Rules
from wordsworth.engine.evaluator import line_graph, make_values, no_phases, solve, solved_table
from wordsworth.engine.opponents import turns_against_chance
from wordsworth.engine.training.league import values_of
from wordsworth.engine.weights import rotated, solved_weights
from wordsworth.game.lines import lines_of
from wordsworth.kernels import engine
from wordsworth.kernels.engine import ANY

CHANCES = dict(zip(GREEK, (0.2, 0.5, 0.3), strict=False))
PADDING = [0] * (8 - len(CHANCES))  # the kernels work on eight letters at a time
# A layer's inputs, its units, and the sizes of its two tables of biases.
LAYERS = [(16, 16, 36, 72), (18, 16, 384, 72), (52, 32, 2, 72), (32, 32, 2, 72)]


def unpacked(weights):
    """Each layer as a function, and the output's weights."""
    layers = []
    for inputs, units, *biases in LAYERS:
        rows, weights = np.split(weights, [(inputs + sum(biases)) * units])
        w, a, b = np.split(rows.reshape(-1, units), [inputs, inputs + biases[0]])
        layers.append(lambda x, i, stage, w=w, a=a, b=b: np.maximum(x @ w + a[i] + b[stage], 0))
    return *layers, weights


def plain_network(rules, rows, ours_next, weights):
    """One value for each way to break the ties of its dive."""
    size, words, chances = rules.size, set(rules.lexicon), np.array([*CHANCES.values(), *PADDING])
    cell_layer, line_layer, grid_layer, last_layer, output = unpacked(weights)

    @cache
    def outcomes(line):
        return [
            (
                math.prod(map(CHANCES.get, letters)),
                reference.line_score(
                    line.replace(".", "{}").format(*letters), words, rules.points, rules.scoring
                ),
            )
            for letters in itertools.product(CHANCES, repeat=line.count("."))
        ]

    unit = max(score for _, score in outcomes("." * size)) / 10

    def value(line):
        return sum(chance * score for chance, score in outcomes(line)) / unit

    def children(line, at):
        return np.array([value(line[:at] + k + line[at + 1 :]) for k in CHANCES] + PADDING)

    lines, stage = [*rows, *reference.columns(rows)], 2 * (size**2 - "".join(rows).count("."))
    stage, plain = stage + ours_next, sum(map(value, lines))
    cells = [(r, c) for r in range(size) for c in range(size) if rows[r][c] == "."]
    sides = {(r, c): [(lines[r], c), (lines[size + c], r)] for r, c in cells}
    gains = {cell: sum(children(*side) - value(side[0]) for side in sides[cell]) for cell in cells}
    *_, second, best = np.sort([*gains.values(), np.full(8, -20)], axis=0)

    cell_units = {}
    for cell, gain in gains.items():
        top, (across, down) = gain.max(), (children(*side) for side in sides[cell])
        features = [0.3 * top, 0.2 * chances @ (top - gain)]
        for scale, level in ((1, top - 1.5), (0.5, top - 4), (1, best - 1.5), (1, -1)):
            features.append(scale * chances @ np.maximum(gain - level, 0))
        features.append(0.03 * np.maximum(gain - top + 2, 0).sum())
        features.append(0.4 * (across.max() + down.max() - (across + down).max()))
        worths = [value(line) for line, _ in sides[cell]]
        assume(abs(worths[0] - worths[1]) > 1e-4 or not any(worths))  # or else rounding decides
        for line, at in sorted(sides[cell], key=lambda side: -value(side[0])):
            features += [0.2 * value(line) - 1, 0.3 * (children(line, at).max() - value(line))]
            features += [line.count(".") == 1, 0.4 * line.count(".") - 1]
        cell_units[cell] = cell_layer(np.array(features), cell[0] * size + cell[1], stage)

    from_lines = 0
    for index, line in enumerate(lines):
        if "." in line:
            pooled = sum(u for cell, u in cell_units.items() if cell[index // size] == index % size)
            ceiling = max(score for _, score in outcomes(line)) / unit
            pattern = sum(1 << at for at in range(size) if line[at] == ".")
            inputs = np.array([*pooled, value(line) / 5 - 1, ceiling / 5 - 1])
            from_lines += 0.3 * line_layer(inputs, index % size * 64 + pattern, stage)

    ahead = best.max() if ours_next else chances @ best
    features = [0.5 * best.max(), 0.5 * chances @ best, 0.2 * second.max(), 0.2 * chances @ second]
    features += [ahead, plain / len(lines) - 7, chances @ chances, ours_next]

    @cache
    def dives(rows, calls):
        columns, gains = reference.columns(rows), {}
        for r, c in itertools.product(range(size), repeat=2):
            if rows[r][c] == ".":
                after = children(rows[r], c) + children(columns[c], r)
                gains[r, c] = after - value(rows[r]) - value(columns[c])
        if not (gains and calls):
            return {(0,) * 4 * calls}
        best = np.max([*gains.values()], axis=0)
        top = best.max()
        near = [chances @ np.maximum(best - top + level, 0) for level in (1.5, 4)]
        first = 0.5 * top - 0.5, 0.5 * (top - chances @ best) - 1, near[0], 0.5 * near[1] - 1
        return {
            (*np.round(first, 5), *rest)
            for cell, gain in gains.items()
            for letter, worth in zip(CHANCES, gain, strict=False)
            if worth > top - 1e-4
            for rest in dives(reference.written(rows, cell, letter), calls - 1)
        }

    for dive in dives(rows, 3):
        inputs = np.array([*0.3 * sum(cell_units.values()), *from_lines, *features, *dive])
        last = last_layer(grid_layer(inputs, int(ours_next), stage), int(ours_next), stage)
        yield unit * (plain + ahead + np.concatenate([last, from_lines]) @ output)


@given(small_games(sizes=(3, 4, 5, 6), empty=(2, 7)), st.integers(0, 1), st.integers(0, 99))
def test_the_network_matches_a_plain_one(game, seat, seed):
    rules, rows = game
    lines, chances = lines_of(rules), list(CHANCES.values())
    weights = random_weights(seed)
    values = engine.ComputedValues(lines.automaton, chances, no_phases(rules.size), 1, 0)
    values.add_network(weights)
    turns = turns_against_chance(rules, seat, chances)
    position = engine.Position(values, turns, lines.cells(Grid.parse("/".join(rows))))
    ours_next = rules.callers[rules.size**2 - "".join(rows).count(".") + 1] == seat
    evaluated = position.evaluated_moves(ANY, ANY, 4)
    assert evaluated == position.evaluated_moves(ANY, ANY, 4)
    assert position.evaluate(evaluated) == list(evaluated.values())
    (cell, letter), found = evaluated.popitem()
    after = reference.written(rows, divmod(cell, rules.size), GREEK[letter])
    expected = plain_network(rules, after, ours_next, weights)
    assert found in [pytest.approx(each, rel=1e-3, abs=1e-2) for each in expected]


def random_weights(seed):
    return np.random.default_rng(seed).uniform(-0.3, 0.3, engine.network_size()).astype(np.float32)


@given(small_games(sizes=(3, 4), empty=(1, 6)), st.integers(0, 2), st.integers(0, 99))
def test_looking_ahead_matches_a_plain_search(game, seat, seed):
    rules, rows = game
    rules, values = dataclasses.replace(rules, players=3), kernel_values(rules)
    values.add_network(random_weights(seed))
    turns = turns_against_chance(rules, seat, list(CHANCES.values()))

    best_line = solve(line_graph(lines_of(rules)), list(CHANCES.values()), control=1)[-1]

    def best(cells, letter, most):
        position = engine.Position(values, turns, cells)
        ranked = position.ranked_moves(letter, ANY, most)
        margin = 0.25 * best_line * 1.001
        moves = [move[1:] for move in ranked if move[0] > ranked[0][0] - margin]
        return max(zip(position.evaluate(moves), moves, strict=True), key=itemgetter(0))

    def ahead(cells, cell, letter):
        cells = cells[:cell] + bytes([letter]) + cells[cell + 1 :]
        if 255 not in cells:
            return scorer(rules)(lines_of(rules).grid(cells).rows)
        if rules.callers[-cells.count(255)] == seat:
            return ahead(cells, *best(cells, ANY, 5)[1])
        return sum(chance * best(cells, k, 2)[0] for k, chance in enumerate(CHANCES.values()))

    cells = cells_of(rules, rows)
    move = cells.index(255), seed % 3
    [found] = engine.Position(values, turns, cells).look_ahead([move])
    assert found == pytest.approx(ahead(cells, *move), abs=1e-3)


def test_rotated_weights_value_the_backward_game_alike():
    rules, rng = Rules(size=4, lexicon="common"), np.random.default_rng(1)
    backward = Rules(
        size=4,
        lexicon=Lexicon(word[::-1] for word in rules.lexicon.words(4) + rules.lexicon.words(3)),
    )
    weights = solved_weights(lines_of(rules), 0.3)._replace(network=random_weights(1))
    weights.phases[:] += rng.uniform(-0.2, 0.2, len(weights.phases))

    def value(rules, weights, grid):
        turns, found = turns_against_chance(rules, 0, [1 / 26] * 26), np.empty(1)
        engine.evaluate_grids(
            values_of(weights, rules), turns, lines_of(rules).cells(Grid(grid)), found
        )
        return found[0]

    grid = "s.../.ar./..e./t..."
    turned = value(backward, rotated(weights, lines_of(backward)), grid[::-1])
    assert turned == pytest.approx(value(rules, weights, grid), abs=1e-3)
    assert turned != pytest.approx(value(rules, weights, "s.../.ar./..e./...t"), abs=0.1)


def tables_of_weights():
    """The indexes of each matrix, each table of biases, and the two parts of the output."""
    sizes = [rows * units for inputs, units, *biases in LAYERS for rows in (inputs, *biases)]
    return np.split(np.arange(engine.network_size()), np.cumsum([*sizes, 32]))


@pytest.mark.parametrize("seat", [0, 1])
@pytest.mark.parametrize(
    "grid", ["s.../.ar./..e./t...", "store/w.t../o...r/.e.v./....d", "c.t/.../..e"]
)
def test_gradients_match_finite_differences(grid, seat):
    grid, rng, step = Grid.parse(grid), np.random.default_rng(seat), 2**-6
    rules = Rules(size=len(grid.rows), lexicon="common")
    lines = lines_of(rules)
    weights = rng.uniform(-0.3, 0.3, engine.network_size()).astype(np.float32)
    values = engine.ComputedValues(lines.automaton, [1 / 26] * 26, no_phases(rules.size), 1, 0)
    values.add_network(weights)
    turns = turns_against_chance(rules, seat, [1 / 26] * 26)
    position = engine.Position(values, turns, lines.cells(grid))
    gradient, ignored = np.zeros_like(weights), np.zeros_like(weights)
    value = position.network_gradient(gradient)

    def slope(index, change):
        before = weights[index]
        weights[index] += change
        moved = position.network_gradient(ignored)
        weights[index] = before
        return (moved - value) / change

    for table in tables_of_weights():
        slopes = np.array([(slope(index, step), slope(index, -step)) for index in table])
        # The output is linear in one weight, but for kinks where a unit turns on or off.
        smooth = np.abs(slopes[:, 0] - slopes[:, 1]) < 1e-3
        expected = slopes[smooth].mean(axis=1)
        assert np.abs(expected).max() > 0.01
        np.testing.assert_allclose(gradient[table][smooth], expected, atol=2e-3)


def test_training_improves_play_on_the_same_line_values():
    rules = Rules(size=4, lexicon="common")
    lines, weights = lines_of(rules), np.empty(engine.network_size(), np.float32)
    engine.initialise_network(weights, 1)
    values = make_values(lines, solved_table(lines, 0.3), no_phases(4), weights)
    trainer = engine.NetworkTrainer(
        values, [turns_against_chance(rules, s, [1 / 26] * 26) for s in (0, 1)]
    )
    before = trainer.train(range(4000), 2, 0)
    trainer.train(range(8000), 1, 1)
    assert trainer.train(range(4000), 2, 0) > before + 0.4


def test_weights_of_another_size_are_refused():
    lines = lines_of(Rules(size=3))
    with pytest.raises(ValueError, match="another network"):
        make_values(lines, solved_table(lines, 0.3), no_phases(3), np.zeros(5, np.float32))
