"""How far a training run has got, and the file that it goes on from."""

from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from wordsworth import storage
from wordsworth.engine.model import MOST_BYTES, Floats, checked_floats, read_arrays, write_arrays
from wordsworth.errors import InputError
from wordsworth.storage.reading import read_archive

KIND = "training"
_ARRAYS = ("tables", "phases", "networks")


class Weights(NamedTuple):
    """All that is learned about one kind of caller."""

    tables: Floats
    phases: Floats
    network: Floats

    def copied(self) -> "Weights":
        return Weights(*map(np.copy, self))


@dataclass
class TrainingState:
    steps: int = 0  # trials done, and then rounds
    played: int = 0
    best_trial: float = -1.0  # its mean score
    weights: list[Weights] = field(default_factory=list)  # one set, until they specialise

    def stacked(self) -> tuple[Floats, Floats, Floats]:
        """The tables, the phases and the networks, each by kind of caller."""
        tables, phases, networks = (np.stack(part) for part in zip(*self.weights, strict=True))
        return tables, phases, networks


def state_file(model: Path) -> Path:
    return model.with_name(f"{model.name}.partial")


def save_state(path: Path, about: dict[str, Any], state: TrainingState) -> None:
    counts = {"steps": state.steps, "played": state.played, "best_heat": state.best_trial}
    arrays = dict(zip(_ARRAYS, state.stacked(), strict=True))
    write_arrays(path, {"training": about, **counts}, KIND, arrays)


def load_state(
    path: Path, about: dict[str, Any], check: Callable[[TrainingState], None]
) -> TrainingState:
    """The saved state of the run that `about` describes, or a fresh one.

    Whatever `check` raises is reported as damage.
    """
    if not path.exists():
        return TrainingState()
    saved, arrays = read_arrays(read_archive(path, KIND, MOST_BYTES), KIND, path)
    if saved.get("training") != about:
        raise InputError(
            f"{path} is an unfinished run with other rules, games or seed:"
            " finish it, delete it, or name another `output`"
        )
    with storage.fields_of(path):
        parts = [checked_floats(arrays[name]) for name in _ARRAYS]
        weights = [Weights(*each) for each in zip(*parts, strict=True)]
        state = TrainingState(saved["steps"], saved["played"], saved["best_heat"], weights)
        check(state)
    return state
