"""From a ten-line bot to a better one. In a notebook, the comparison draws itself."""

import numpy

import wordsworth


class Trusting:
    """Makes the move that is best if every later letter falls at random."""

    def call(self, view, letters=None):
        moves = [(a, cell) for a in letters or view.rules.alphabet for cell in view.legal_cells]
        grids = [view.grid.with_letter(cell, letter) for letter, cell in moves]
        values = wordsworth.evaluate_many(grids, frequencies="english", rules=view.rules)
        return moves[values.argmax()]

    def place(self, view, letter):
        return self.call(view, letter)[1]


class Learned:
    """Makes the move that is best by the model, which knows that half the letters are ours."""

    def values(self, view):
        return wordsworth.move_values(view)

    def call(self, view):
        values = self.values(view)
        letter, row, column = numpy.unravel_index(numpy.nanargmax(values), values.shape)
        return view.rules.alphabet[letter], (row, column)

    def place(self, view, letter):
        return self.call(view)[1]


class Wary(Learned):
    """For two players. Counts against each call what it would gain a guess at the other's grid."""

    def __init__(self, spite=0.6):
        self.spite, self.guess = spite, None

    def values(self, view):
        # Planning for any letter at all gives us a grid of our own, and room for awkward calls.
        values = wordsworth.move_values(view, frequencies="uniform")
        self.guess = self.guess or wordsworth.Grid.empty(view.rules.size)
        if view.rules.callers[-len(view.grid.empty_cells)] == view.seat:
            for call in view.calls[view.rules.size**2 - len(self.guess.empty_cells) :]:
                _, self.guess = self.their_best(view, call.letter)
            gains = [self.their_best(view, letter)[0] for letter in view.rules.alphabet]
            values -= self.spite * numpy.reshape(gains, (-1, 1, 1))
        return values

    def their_best(self, view, letter):
        """The guess's value with a letter in its best cell, and that grid."""
        grids = [self.guess.with_letter(cell, letter) for cell in self.guess.empty_cells]
        options = {"seat": 1 - view.seat, "frequencies": "english", "rules": view.rules}
        values = wordsworth.evaluate_many(grids, method="learned", **options)
        return values.max(), grids[values.argmax()]


if __name__ == "__main__":
    print(wordsworth.compare(Learned, Trusting, against="english-random"))
    for bot in (Learned, Wary):
        share = wordsworth.run_match(bot, "greedy", games=50).pairing(bot.__name__, "greedy").share
        print(f"{bot.__name__} takes {share.low:.0%} to {share.high:.0%} of the games from greedy.")
