"""What an unfinished grid is worth if the rest of it is left to chance."""

from typing import Literal, get_args

from wordsworth.game.letters import Frequencies, letter_chances
from wordsworth.game.lines import lines_of
from wordsworth.game.rules import Rules
from wordsworth.game.scoring import grid_and_rules, refuse_blocks, score
from wordsworth.grid import Grid
from wordsworth.validation import kernel_seed, one_of, whole_number

# A way to value an unfinished grid: see `evaluate`.
EvaluationMethod = Literal["words", "sample", "exact"]

METHODS: tuple[EvaluationMethod, ...] = get_args(EvaluationMethod)


def evaluate(
    grid: Grid | str,
    *,
    method: EvaluationMethod = "exact",
    frequencies: Frequencies = "uniform",
    samples: int = 1000,
    seed: int | None = None,
    rules: Rules | None = None,
) -> float:
    """What an unfinished grid is worth.

    Args:
        grid: A Grid or its text.
        method: "exact" is the expected score if every empty cell gets an independent random
            letter. "sample" estimates that from random completions. "words" counts only the
            words that are already there.
        frequencies: How often each letter comes: "uniform", "english", a weight for each letter
            of the alphabet, or a mapping of letters to weights.
        samples: How many completions "sample" takes.
        seed: Makes "sample" repeatable.
        rules: By default the usual ones for the grid's size.

    Example:
        >>> round(evaluate("crams/...../...../...../.....", frequencies="english"))
        18
    """
    grid, rules = grid_and_rules(grid, rules)
    refuse_blocks(grid)
    if one_of("method", method, METHODS) == "words":
        return float(score(grid, rules=rules).total)
    lines, chances = lines_of(rules), letter_chances(frequencies, rules.lexicon)
    if method == "exact":
        return lines.automaton.expected_score(lines.cells(grid), chances)
    samples = whole_number("samples", samples, 1, 10**8)
    return lines.automaton.sampled_score(lines.cells(grid), chances, samples, kernel_seed(seed))
