from typing import NamedTuple

from wordsworth.engine.observation import IndexedMove, Observation
from wordsworth.game.letters import letter_chances
from wordsworth.game.lines import lines_of
from wordsworth.game.rules import Rules, top_points
from wordsworth.grid import EMPTY
from wordsworth.kernels.engine import ANY
from wordsworth.strategies.base import Searcher
from wordsworth.strategies.recall import Prospect, Recall, word_index
from wordsworth.validation import real_number

WORDS_IN_HAND = 2  # the lines that it is working on
LEAST_RECALL = 0.01  # the share of its words that come to mind in a move, with no skill
NOISE = 0.01  # in top word scores: between moves this close, it may choose either


class _Line(NamedTuple):
    cells: range
    prospect: Prospect
    hope: float


class Amateur(Searcher):
    """Plays as a person might: aims only at everyday words, two at a time, and overlooks things.

    skill: from 0 to 1. With more, it thinks of more words, and more often sees what a letter does
    to the other lines, the columns above all.
    """

    def __init__(self, *, seed: int | None = None, skill: float = 0.5) -> None:
        super().__init__(seed)
        self.skill = real_number("skill", skill, 0, 1)

    def prepare(self, rules: Rules) -> None:
        word_index(lines_of(rules))

    def choose(self, observation: Observation) -> IndexedMove:
        rules, size = observation.rules, observation.rules.size
        noticed = self._noticed_lines(observation)
        cells = [row * size + column for row, column in observation.view.legal_cells]
        if observation.letter == ANY:
            moves = self._calls(noticed[:WORDS_IN_HAND], cells, rules)
        else:
            moves = [(cell, observation.letter) for cell in cells]

        def appeal(move: IndexedMove) -> float:
            cell, letter = move[0], rules.alphabet[move[1]]
            gains = (_gain(line, cell, letter) for line in noticed if cell in line.cells)
            return sum(gains) + NOISE * top_points(rules) * self.rng.random()

        return max(moves, key=appeal)

    def _noticed_lines(self, observation: Observation) -> list[_Line]:
        """The unfinished lines that it thinks about, with the most promising first."""
        rules, size = observation.rules, observation.rules.size
        share = LEAST_RECALL ** (1 - self.skill)
        recall = Recall(word_index(lines_of(rules)), share, self.rng)
        letters = "".join(observation.view.grid.rows)
        rows = [range(row * size, (row + 1) * size) for row in range(size)]
        columns = [range(column, size * size, size) for column in range(size)]
        lines = []
        for cells in rows + [each for each in columns if self.rng.random() < self.skill]:
            text = "".join(letters[cell] for cell in cells)
            if EMPTY in text:
                prospect = recall.prospect(text)
                lines.append(_Line(cells, prospect, prospect.hope))
        lines.sort(key=lambda line: -line.hope)
        others = [line for line in lines[WORDS_IN_HAND:] if self.rng.random() < self.skill]
        return lines[:WORDS_IN_HAND] + others

    def _calls(self, in_hand: list[_Line], cells: list[int], rules: Rules) -> list[IndexedMove]:
        """The letters that its words need; or if it can think of none, a likely letter anywhere."""
        needed = [
            (cell, index)
            for line in in_hand
            for cell in cells
            if cell in line.cells
            for index, letter in enumerate(rules.alphabet)
            if _gain(line, cell, letter) > 0
        ]
        if needed:
            return needed
        chances = letter_chances("english", rules.lexicon)
        (likely,) = self.rng.choices(range(len(chances)), chances)
        return [(cell, likely) for cell in cells]


def _gain(line: _Line, cell: int, letter: str) -> float:
    return line.prospect.hope_with(line.cells.index(cell), letter) - line.hope
