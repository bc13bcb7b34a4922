from wordsworth.game.view import View
from wordsworth.grid import Cell


class Sleepy:
    """Calls Z and fills from the top, to spell ZZZ; others' letters fill from the end."""

    def __init__(self, *, seed: int | None = None) -> None:
        pass

    def call(self, view: View) -> tuple[str, Cell]:
        alphabet = view.rules.alphabet
        return "z" if "z" in alphabet else alphabet[-1], view.legal_cells[0]

    def place(self, view: View, letter: str) -> Cell:
        return view.legal_cells[-1]
