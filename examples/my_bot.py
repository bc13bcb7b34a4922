import wordsworth


class MyBot:
    """Calls E, and writes each letter where the grid's expected score is highest."""

    def __init__(self, *, seed, letter="e"):
        self.letter = letter

    def call(self, view):
        return self.letter, self.place(view, self.letter)

    def place(self, view, letter):
        grids = {cell: view.grid.with_letter(cell, letter) for cell in view.legal_cells}
        return max(grids, key=lambda cell: wordsworth.evaluate(grids[cell], rules=view.rules))
