"""Learn what lines are worth by playing, in NumPy alone, and plug those values into a search.

Give a number of rounds to train for longer or shorter.
"""

import functools
import sys

import numpy

import wordsworth

RULES = wordsworth.Rules(players=1, die="english")  # one seat, against a die
EMPTY, GRADES = 26, 41  # a line's cell is 0 to 26, and its grade 0 to 40
RATE, TREND_RATE, LAMBDA = 0.1, 1, 0.6
DIGITS = 27 ** numpy.arange(4, -1, -1)


@functools.cache
def kinds_of_line():
    """For every possible line, a number that says which cells are empty and how well it may do."""
    points = numpy.zeros((26,) * 5, numpy.float32)
    for length, worth in RULES.points.items():
        for word in RULES.lexicon.words(length):
            for start in range(6 - length):
                points[(slice(None),) * start + tuple(map(RULES.alphabet.index, word))] = worth
    hope, gaps = points, numpy.zeros((27,) * 5, numpy.uint16)
    for cell in range(5):  # an empty cell may get our choice of letter, or any
        empty = 0.4 * hope.max(cell, keepdims=True) + 0.6 * hope.mean(cell, keepdims=True)
        hope = numpy.concatenate([hope, empty], cell)
        gaps[(slice(None),) * cell + (EMPTY,)] += 1 << cell
    grades = numpy.rint(4 * hope).astype(numpy.uint16)
    return (gaps * GRADES + grades).ravel()


def features(grids):
    """Each of a grid's ten lines picks one weight, by where it lies and its kind."""
    cells = numpy.minimum(grids, EMPTY)
    lines = numpy.concatenate([cells @ DIGITS, DIGITS @ cells], axis=-1)
    return kinds_of_line()[lines] + 32 * GRADES * numpy.arange(10)


def value(weights, grids):
    return weights[features(grids)].sum(axis=-1)


def make_best_moves(games, weights):
    """Returns the grids after them."""
    each, pending = numpy.arange(len(games)), games.pending_letters
    letters = numpy.arange(26)[None] if pending is None else pending[:, None]
    cells = games.legal_cells.nonzero()[1].reshape(len(games), -1)
    letters, cells = numpy.broadcast_arrays(letters[:, :, None], cells[:, None])
    letters, cells = letters.reshape(len(games), -1), cells.reshape(len(games), -1)
    after = games.grids.reshape(len(games), 1, 25).repeat(cells.shape[1], axis=1)
    numpy.put_along_axis(after, cells[..., None], letters[..., None], axis=2)
    best = value(weights, after.reshape(*cells.shape, 5, 5)).argmax(axis=1)
    if pending is None:
        games.call(letters[each, best], cells[each, best])
    else:
        games.place(cells[each, best])
    return games.grids[:, 0]


def learn(rounds):
    """By TD(λ): each grid's value moves towards those of the grids that followed it."""
    weights, games = numpy.zeros(10 * 32 * GRADES), wordsworth.Games(128, RULES, seed=1)
    grades = numpy.arange(len(weights)) % GRADES / GRADES
    for done in range(rounds):
        games.reset()
        history = [make_best_moves(games, weights) for _ in range(25)]
        target, left = games.scores()[:, 0], 1 - done / rounds
        if done % 10 == 0:
            print(f"round {done}: a mean score of {target.mean():.1f}")
        for grids in reversed(history):
            used, error = features(grids).ravel(), target - value(weights, grids)
            errors = numpy.bincount(used, (error - error.mean()).repeat(10), len(weights))
            weights += left * RATE * errors / (5 + numpy.bincount(used, minlength=len(weights)))
            # What goes for all grades reaches the weights that no game has met yet.
            weights += left * TREND_RATE * grades * (errors @ grades) / len(games)
            target = target - (1 - LAMBDA) * error
    return weights


def main(rounds):
    evaluator = functools.partial(value, learn(rounds))
    learned = functools.partial(wordsworth.make_strategy, "greedy", evaluator=evaluator)
    return wordsworth.compare(learned, "expectimax", against="english-random", seed=1)


if __name__ == "__main__":
    print(main(int(sys.argv[1]) if sys.argv[1:] else 100))
