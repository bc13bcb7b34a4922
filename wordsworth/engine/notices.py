"""What to tell people about the values in use. docs/strategies.md has the measurements."""

from pathlib import Path

from wordsworth.engine.graph import line_graph
from wordsworth.game.lines import Lines

SHIPPED = "Using the shipped model."
CARRIED = "Using the shipped model, carried over to these words; `train` would add little."
TRAINING = (
    "These rules have no model yet, so they get a short training, once. It takes under a minute;"
    " use `skip_training` to go without it."
)
SKIPPED_FOR_SHIPPED = (
    "Training is skipped, so using the shipped model, which was made for other rules."
    " A short training or `train` would add a few per cent, and more on a very short list."
)
SKIPPED_FOR_SOLVED = (
    "Training is skipped, so using values solved from the word list."
    " A short training or `train` would add about 5% to 20%."
)


def own_model(path: Path) -> str:
    return f"Using the model that you trained: {path}"


def short_training(lines: Lines) -> str:
    gain = "may add a few per cent" if line_graph(lines) else "is not known to add anything"
    return f"Using a short training for these rules; `train` takes far longer, and {gain}."
