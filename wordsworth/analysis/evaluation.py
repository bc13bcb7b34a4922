"""What unfinished grids and moves are worth, one at a time or in bulk."""

from collections.abc import Callable, Iterable
from functools import partial
from typing import Literal, NamedTuple, get_args

import numpy as np
from numpy.typing import NDArray

from wordsworth import _core
from wordsworth._core import NO_LETTER
from wordsworth.engine.beliefs.calls import likely_calls, nearest_type
from wordsworth.engine.model import Model
from wordsworth.engine.observation import Observation, observe
from wordsworth.engine.opponents import Chances, turns_against_chance
from wordsworth.engine.store import ModelSpec, checked_spec, find_model
from wordsworth.errors import InputError
from wordsworth.game.arrays import Grids, cells_and_rules, refuse_odd_cells, totals_of
from wordsworth.game.batch import Games
from wordsworth.game.evaluation import exact_scores
from wordsworth.game.letters import Frequencies, letter_chances
from wordsworth.game.lines import lines_of
from wordsworth.game.rules import Rules
from wordsworth.game.scoring import grid_and_rules, refuse_blocks
from wordsworth.game.view import View, checked_view
from wordsworth.grid import BLOCK_CODE, Grid
from wordsworth.kernels import engine
from wordsworth.kernels.engine import ANY
from wordsworth.validation import boolean, kernel_seed, one_of, whole_number

# A way to value an unfinished grid: see `evaluate`.
EvaluationMethod = Literal["words", "sample", "exact", "learned"]

METHODS: tuple[EvaluationMethod, ...] = get_args(EvaluationMethod)
WORTH_A_TABLE = 500  # grids

# What a kernel does in one call, so that Ctrl-C is heard between calls.
GRIDS_AT_ONCE, LEARNED_AT_ONCE, SAMPLES_AT_ONCE = 20_000, 200, 1_000_000

Cells = NDArray[np.uint8]
Values = NDArray[np.float64]


def evaluate(
    grid: Grid | str,
    *,
    method: EvaluationMethod | None = None,
    frequencies: Frequencies = "uniform",
    samples: int = 1000,
    seed: int | None = None,
    seat: int = 0,
    rules: Rules | None = None,
    model: ModelSpec = None,
    skip_training: bool = False,
) -> float:
    """What an unfinished grid is worth.

    Args:
        grid: A Grid or its text.
        method: "exact" is the expected score if every empty cell gets an independent random
            letter. "sample" estimates that from random completions. "words" counts only the
            words that are already there. "learned" is the model's estimate of the final score, if
            the seat plays on well, and only the other callers' letters are random. It is
            "learned" if there is a `model`, and otherwise "exact".
        frequencies: How often each letter comes: "uniform", "english", a weight for each letter
            of the alphabet, or a mapping of letters to weights.
        samples: How many completions "sample" takes.
        seed: Makes "sample" repeatable.
        seat: Whose grid it is, from 0, which tells "learned" who calls the letters to come.
        rules: By default the usual ones for the grid's size.
        model: For "learned", the values to go by, as for `find_model`.
        skip_training: For "learned", do not wait for a short training.

    Example:
        >>> round(evaluate("crams/...../...../...../.....", frequencies="english"))
        18
        >>> round(evaluate(Grid.empty(), method="learned", frequencies="english"), -1)
        80.0
    """
    grid, rules = grid_and_rules(grid, rules)
    refuse_blocks(grid)
    cells = np.frombuffer(lines_of(rules).cells(grid), np.uint8).reshape(1, *grid.shape)
    request = _Request(method, frequencies, samples, seed, seat, rules, model, skip_training)
    return float(request.values(cells)[0])


def evaluate_many(
    grids: Grids,
    *,
    method: EvaluationMethod | None = None,
    frequencies: Frequencies = "uniform",
    samples: int = 1000,
    seed: int | None = None,
    seat: int = 0,
    rules: Rules | None = None,
    model: ModelSpec = None,
    skip_training: bool = False,
    alphabet: str | None = None,
) -> NDArray[np.float64]:
    """What `evaluate` gives for each of many grids, far sooner. Other threads run meanwhile.

    Args:
        grids: Grids, their texts or an array, as for `score_many`, but with no blocks.
        method: "exact", "sample", "words" or "learned", as for `evaluate`.
        frequencies: How often each letter comes, as for `evaluate`.
        samples: How many completions of each grid "sample" takes.
        seed: Makes "sample" repeatable. All the grids draw on the same run of letters.
        seat: Whose grids they are, from 0, for "learned".
        rules: By default the usual ones for the grids' size.
        model: For "learned", the values to go by, as for `find_model`.
        skip_training: For "learned", do not wait for a short training.
        alphabet: The letters that integers index, as for `score_many`.

    Example:
        >>> evaluate_many(["ca./.../...", "qz./.../..."], frequencies="english").round(1).tolist()
        [2.4, 0.9]
    """
    cells, rules = cells_and_rules(grids, rules, alphabet)
    shifted = cells + np.uint8(1)  # an empty cell wraps round to 0
    if shifted.max(initial=0) > len(rules.alphabet):
        refuse_odd_cells(cells, rules.alphabet)
        blocked = np.flatnonzero((cells == BLOCK_CODE).any(axis=(1, 2)))
        raise InputError(f"the game has no blocks, but grids[{blocked[0]}] has one")
    return _Request(method, frequencies, samples, seed, seat, rules, model, skip_training).values(
        cells
    )


class _Request(NamedTuple):
    method: EvaluationMethod | None
    frequencies: Frequencies
    samples: int
    seed: int | None
    seat: int
    rules: Rules
    model: ModelSpec
    skip_training: bool

    def values(self, cells: Cells) -> Values:
        rules, usual = self.rules, "exact" if self.model is None else "learned"
        method = one_of("method", usual if self.method is None else self.method, METHODS)
        seat = whole_number("seat", self.seat, 0, rules.players - 1)
        spec, skip_training = checked_spec(self.model), boolean("skip_training", self.skip_training)
        if spec is not None and method != "learned":
            raise InputError(f'`model` goes with `method="learned"`, not with "{method}"')
        if method == "words":
            return totals_of(cells, rules).astype(np.float64)
        lines, chances = lines_of(rules), letter_chances(self.frequencies, rules.lexicon)
        if method == "exact":
            # A named die is likely to be asked for again, however few the grids are now.
            many = isinstance(self.frequencies, str) or len(cells) >= WORTH_A_TABLE
            return _in_turns(exact_scores(lines, chances, many=many).evaluate, cells, GRIDS_AT_ONCE)
        if method == "sample":
            samples = whole_number("samples", self.samples, 1, 10**8)
            sampler = _core.SampledScores(lines.automaton, chances, samples, kernel_seed(self.seed))
            return _in_turns(sampler.evaluate, cells, max(1, SAMPLES_AT_ONCE // samples))
        model = find_model(rules, spec, skip_training=skip_training)
        return _learned(cells, rules, model, seat, chances)


def _learned(cells: Cells, rules: Rules, model: Model, seat: int, chances: Chances) -> Values:
    turns = turns_against_chance(rules, seat, chances)
    with model[nearest_type(chances, rules.lexicon)].borrow() as line_values:
        values = _in_turns(
            partial(engine.evaluate_grids, line_values, turns), cells, LEARNED_AT_ONCE
        )
        is_blank = (cells == NO_LETTER).all(axis=(1, 2))
        if is_blank.any():  # training values only the grids that moves lead to
            moves = np.empty((len(chances), rules.size**2))
            blank = bytes([NO_LETTER]) * rules.size**2
            engine.Position(line_values, turns, blank).evaluate_all(ANY, ANY, moves)
            by_letter = moves.max(axis=1)
            values[is_blank] = by_letter.max() if rules.callers[0] == seat else by_letter @ chances
    return values


def _in_turns(kernel: Callable[[Cells, Values], None], cells: Cells, at_once: int) -> Values:
    values = np.empty(len(cells))
    for start in range(0, len(cells), at_once):
        kernel(cells[start : start + at_once].reshape(-1), values[start : start + at_once])
    return values


def move_values(
    view: View | Games,
    *,
    frequencies: Frequencies | None = None,
    model: ModelSpec = None,
    skip_training: bool = False,
) -> NDArray[np.float64]:
    """The final score to expect after each move, by the model that `greedy` plays with.

    Args:
        view: A seat's view, as a strategy is given it. If a letter is waiting to be placed, only
            that letter's moves are legal. None is legal on another seat's call, or at the end.
            Or `Games`, for the seat that is to move in them.
        frequencies: How the others call, as for `evaluate`. By default that is guessed from their
            calls so far.
        model: The values to go by, as for `find_model`. By default the best for the rules.
        skip_training: Use the best values that are ready, and do not wait for a short training.

    Returns:
        An array by letter, row and column, with NaN for each move that is not legal. For `Games`,
        it is by game first.

    Example:
        >>> import numpy
        >>> values = move_values(Game().view(0), frequencies="english")
        >>> values.shape, round(float(numpy.nanmax(values)), -1)
        ((26, 5, 5), 80.0)
    """
    if isinstance(view, Games):
        games, seat = view, view.to_move or 0
        views: Iterable[View] = (games.view(game, seat) for game in range(len(games)))
        rules, count = games.rules, len(games)
    else:
        views = [checked := checked_view(view)]
        rules, count = checked.rules, 1
    chances = None if frequencies is None else letter_chances(frequencies, rules.lexicon)
    model = find_model(rules, model, skip_training=skip_training)
    found = np.full((count, len(rules.alphabet), rules.size, rules.size), np.nan)
    for each, out in zip(views, found, strict=True):
        if observation := _observation_to_move(each):
            _value_moves(observation, model, chances or likely_calls(observation), out)
    return found if isinstance(view, Games) else found[0]


def _value_moves(observation: Observation, model: Model, chances: Chances, out: Values) -> None:
    turns = turns_against_chance(observation.rules, observation.view.seat, chances)
    with model[nearest_type(chances, observation.rules.lexicon)].borrow() as values:
        position = engine.Position(values, turns, observation.cells)
        position.evaluate_all(observation.letter, observation.row, out.reshape(len(out), -1))


def _observation_to_move(view: View) -> Observation | None:
    """None if the seat has no move to make."""
    calls, callers = view.calls, view.rules.callers
    placed = len(callers) - len(view.grid.empty_cells)
    if len(calls) == placed + 1:
        return observe(view, calls[-1].letter)
    if len(calls) != placed:
        raise InputError(f"the view's grid has {placed} letters, but its calls are {len(calls)}")
    if placed < len(callers) and callers[placed] == view.seat:
        return observe(view, None)
    return None
