"""How far a training run has got, and the file that it goes on from."""

from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from wordsworth import storage
from wordsworth.engine.model import Floats, read_arrays, write_arrays
from wordsworth.errors import InputError

KIND = "training"


class Weights(NamedTuple):
    """All that is learned about one kind of caller."""

    tables: Floats
    phases: Floats
    network: Floats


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


def save_state(path: Path, about: dict[str, Any], state: TrainingState) -> None:
    counts = {"steps": state.steps, "played": state.played, "best_heat": state.best_trial}
    arrays = dict(zip(("tables", "phases", "networks"), state.stacked(), strict=True))
    write_arrays(path, {"training": about, **counts}, KIND, arrays)


def load_state(path: Path, about: dict[str, Any]) -> TrainingState:
    """The saved state of the run that `about` describes, or a fresh one."""
    if not path.exists():
        return TrainingState()
    saved, arrays = read_arrays(storage.read_bytes(path), KIND, path)
    if saved.get("training") != about:
        raise InputError(
            f"{path} is an unfinished run with other rules, games or seed:"
            " finish it, delete it, or name another `output`"
        )
    with storage.fields_of(path):
        weights = list(map(Weights, arrays["tables"], arrays["phases"], arrays["networks"]))
        return TrainingState(saved["steps"], saved["played"], saved["best_heat"], weights)
