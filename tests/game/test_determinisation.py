import dataclasses
import random
from collections import Counter

import pytest
from hypothesis import given
from hypothesis import strategies as st
from random_games import move_at_random, positions, variants

from wordsworth import Call, Game, GameRecord, Grid, InputError, Rules, View

SEEDS = st.integers(0, 2**32)


def check_guess(game, seat, seed):
    view = game.view(seat)
    guess = Game.from_view(view, seed=seed)
    assert guess.view(seat) == view
    if seat == game.to_move or game.rules.open_grids or game.is_over:
        assert (guess.to_move, guess.pending_letter) == (game.to_move, game.pending_letter)
    check_replays(guess)
    return guess


def check_replays(game):
    replayed = GameRecord(game.rules, (), game.moves).replay()
    if len(replayed.calls) < len(game.calls):
        replayed.roll(game.calls[-1].letter)
    assert (replayed.grids, replayed.to_move) == (game.grids, game.to_move)
    assert replayed.view(0) == game.view(0)


@given(variants(), SEEDS)
def test_the_game_fits_the_view_and_plays_on(rules, seed):
    rng, (first, *middle, last) = random.Random(seed), positions(rules, seed)
    for game in (first, last, *rng.sample(middle, 3)):
        guess = check_guess(game, rng.randrange(rules.players), seed)
    while not guess.is_over:
        move_at_random(guess, rng)
    check_replays(guess)


@given(variants((3, 4, 6), follow_row=True, random_first=True), SEEDS, st.sampled_from([1, 2, 9]))
def test_rows_are_followed_after_a_stray_first_letter(rules, seed, letters):
    for game in positions(rules, seed, rules.alphabet[:letters])[-1 : -3 * rules.size : -4]:
        check_guess(game, seed % rules.players, seed)


def test_out_of_turn_the_others_have_placed_unless_they_come_later():
    game = Game(Rules(players=4))
    game.call("e", (0, 0))
    guesses = [Game.from_view(game.view(seat)) for seat in range(4)]
    assert [(guess.to_move, guess.pending_letter) for guess in guesses] == [
        (1, None), (1, "e"), (2, "e"), (3, "e"),
    ]  # fmt: skip


def histories(game, seat, view):
    """By brute force: the cells that `seat` may have used, while the viewer repeats `game`."""
    found = set()

    def extend(guess):
        if len(guess.moves) == len(game.moves):
            found.add(tuple(move.cell for move in guess.moves if move.seat == seat))
            return
        mover, letter, cell = game.moves[len(guess.moves)]
        if guess.to_move is None:
            guess.roll(letter)
        for choice in guess.view(seat).legal_cells if mover == seat else [cell]:
            after = guess.copy()
            after.place(choice) if guess.pending_letter else after.call(letter, choice)
            rows = after.view(seat).called_rows
            if rows == view.called_rows[: len(rows)]:
                extend(after)

    extend(Game(game.rules, manual_die=True))
    return found


def played(rules, cells):
    game = Game(rules, manual_die=True)
    for cell in cells:
        if game.to_move is None:
            game.roll("a")
        game.place(cell) if game.pending_letter else game.call("a", cell)
    return game


STRAY = Rules(size=3, follow_row=True, random_first=True)
# Seat 0 makes the top row's last call, so seat 1's first letter may be there, but not its own.
TOP_ROW_CALLED = [(2, 2), (2, 2), (0, 0), (0, 0), (0, 1), (0, 1), (0, 2), (0, 2), (1, 0), (1, 0)]


@pytest.mark.parametrize(
    ("game", "hidden"),
    [
        (played(Rules(size=3), [(0, 0), (0, 0), (1, 1), (1, 1)]), 1),
        (played(Rules(size=3, follow_row=True), [(0, 0), (0, 0), (1, 1), (1, 1)]), 1),
        (played(STRAY, TOP_ROW_CALLED), 0),
        (played(STRAY, TOP_ROW_CALLED), 1),
    ],
)
def test_every_legal_history_is_equally_likely(game, hidden):
    view = game.view(1 - hidden)
    legal = histories(game, hidden, view)
    guesses = (Game.from_view(view, seed=seed) for seed in range(12 * len(legal)))
    drawn = Counter(tuple(m.cell for m in guess.moves if m.seat == hidden) for guess in guesses)
    assert drawn.keys() == legal
    chi_squared, freedom = sum((times - 12) ** 2 / 12 for times in drawn.values()), len(legal) - 1
    assert chi_squared < freedom + 4 * (2 * freedom) ** 0.5


def test_repeated_letters_come_in_any_legal_order():
    view = played(STRAY, TOP_ROW_CALLED).view(1)
    guesses = [Game.from_view(view, seed=seed) for seed in range(60)]
    assert {guess.moves[1].cell for guess in guesses} == {(0, 0), (0, 1), (0, 2), (2, 2)}


def test_the_seed_settles_the_die():
    game = Game(Rules(players=1), seed=1)

    def rolls(**options):
        guess = Game.from_view(game.view(0), **options)
        while guess.to_move is not None:
            move_at_random(guess, random.Random(0))
        return guess.calls

    assert len(rolls(seed=1)) == 25
    assert rolls(seed=1) == rolls(seed=1) != rolls(seed=2)
    assert len(rolls(manual_die=True)) == 1


def altered(view, rng):
    """With two cells of the grid swapped, or one announced row changed."""
    size, rows = view.rules.size, list(view.called_rows)
    if rng.random() < 0.5:
        rows[rng.randrange(len(rows))] = rng.randrange(size)
        return dataclasses.replace(view, called_rows=tuple(rows))
    cells, (first, second) = list("".join(view.grid.rows)), rng.sample(range(size**2), 2)
    cells[first], cells[second] = cells[second], cells[first]
    text = "/".join("".join(cells[start : start + size]) for start in range(0, size**2, size))
    return dataclasses.replace(view, grid=Grid(text))


@given(variants(follow_row=True), SEEDS)
def test_an_altered_view_is_refused_or_gives_a_legal_game(rules, seed):
    rng = random.Random(seed)
    for game in rng.sample(positions(rules, seed, rules.alphabet[:2])[1:], 5):
        view = altered(game.view(rng.randrange(rules.players)), rng)
        try:
            guess = Game.from_view(view, seed=seed)
        except InputError:
            continue
        assert guess.view(view.seat) == view
        check_replays(guess)


THREE = Rules(size=3, players=3)
OPEN = dataclasses.replace(THREE, open_grids=True)
ROWS = dataclasses.replace(THREE, follow_row=True)
EMPTY, WRITTEN = Grid.empty(3), Grid("a../.../...")
BY_HAND = View(THREE, 0, WRITTEN, (Call(0, "a"),), {})
FOUR_CALLS = {"calls": [(turn % 3, "a") for turn in range(4)], "grid": Grid("aaa/a../...")}


def test_a_view_may_be_built_by_hand():
    view = dataclasses.replace(BY_HAND, calls=[[0, "a"]])
    assert Game.from_view(view).view(0) == BY_HAND


@pytest.mark.parametrize(
    ("changes", "cause"),
    [
        ({"rules": None}, "rules must be a Rules"),
        ({"seat": 3}, "seat must be a whole number from 0 to 2"),
        ({"grid": "a../.../..."}, "grid of seat 0 must be a Grid"),
        ({"grid": Grid.empty(4)}, "is 4x4, but the rules are for 3x3"),
        ({"grid": Grid("a#./.../...")}, "no blocks"),
        ({"grid": EMPTY}, "has 0 letters after 1 call"),
        ({"calls": ()}, "has 1 letter after 0 calls"),
        ({"grid": Grid("é../.../...")}, "has 'é' where the calls have 'a'"),
        ({"calls": "a"}, "calls must be a tuple of Calls"),
        ({"calls": ["a"]}, r"call 1 must be \(seat, letter\)"),
        ({"calls": [(None, "a")]}, "call 1 belongs to seat 0, not to the die"),
        ({"calls": [(0, "ab")]}, "letter of call 1 must be one of abc"),
        ({"calls": [(0, "a")] * 10}, "10 calls, but a game has only 9"),
        ({"visible_grids": None}, "must be a mapping"),
        ({"visible_grids": {1: EMPTY}}, "do not have `open_grids`"),
        ({"rules": OPEN}, r"must be those of seats \[1, 2\]"),
        ({"rules": OPEN, "visible_grids": {1: EMPTY, 2: WRITTEN}}, "seat 2 has placed .* before"),
        ({"called_rows": (0,)}, "do not have `follow_row`"),
        ({"rules": ROWS}, "1 call and 0 rows"),
        ({"rules": ROWS, "called_rows": (None,)}, "row of call 1 must be a whole number"),
        ({"rules": ROWS, "called_rows": (1,)}, "not in the rows that were called"),
        ({"rules": ROWS, "called_rows": (0,) * 4, **FOUR_CALLS}, "row 0 is called 4 times"),
        ({"rules": STRAY, "calls": [(None, "a")], "called_rows": (0,)}, "die's, must be None"),
    ],
)
def test_a_view_that_fits_no_game(changes, cause):
    with pytest.raises(InputError, match=cause):
        Game.from_view(dataclasses.replace(BY_HAND, **changes))
