# The types of engine.pyx. The kernels are explained in engine/.

from collections.abc import Iterable, Sequence
from typing import Any, Final, TypeAlias, final

from typing_extensions import disjoint_base

from wordsworth._core import Automaton, StopFlag

_Buffer: TypeAlias = Any
_Chances: TypeAlias = Sequence[float]
_ByLetter: TypeAlias = Sequence[float]
_Utility: TypeAlias = tuple[float, float]
_Move: TypeAlias = tuple[int, int]

US: Final = 0
CHANCE: Final = -1
ANY: Final = -1
MAX_PLAYERS: Final = 6
MAX_MOVES: Final = 2304

@final
class GraphBuilder:
    def __init__(self, automaton: Automaton, most_bytes: int) -> None: ...
    def build(self) -> tuple[list[int], bytearray, bytearray] | None: ...

@final
class LineGraph:
    state_count: int
    def __init__(
        self, size: int, letters: int, scores: _Buffer, patterns: _Buffer, successors: _Buffer
    ) -> None: ...
    def solve(self, chances: _Chances, control: float, values: _Buffer) -> None: ...

@disjoint_base
class LineValues:
    def add_network(self, weights: _Buffer) -> None: ...

@final
class TableValues(LineValues):
    def __init__(self, graph: LineGraph, tables: _Buffer, phases: _Buffer) -> None: ...

@final
class ComputedValues(LineValues):
    def __init__(
        self, automaton: Automaton, chances: _Chances, phases: _Buffer, power: float, samples: int
    ) -> None: ...

@final
class Turns:
    def __init__(self, callers: Sequence[int], chances: _Chances, *, follow_row: bool) -> None: ...

@final
class CallMixture:
    def __init__(
        self, policies: Sequence[tuple[float, float, float]], chances: _Chances
    ) -> None: ...

@final
class Particles:
    count: int
    placed: int
    def __init__(self, size: int, letters: int, weights: dict[bytes, float]) -> None: ...
    def weights(self) -> dict[bytes, float]: ...
    def gains(self, values: LineValues, turns: Turns) -> list[float]: ...

def update_particles(
    parents: Particles,
    values: LineValues,
    turns: Turns,
    letter: int,
    row: int,
    call_mixture: CallMixture | None,
    target: _ByLetter | None = None,
    *,
    temperature: float,
    most: int,
    seed: int,
    by_network: bool = True,
) -> tuple[Particles, list[float]]: ...

@disjoint_base
class Position:
    has_network: bool
    def __init__(self, values: LineValues, turns: Turns, grid: bytes) -> None: ...
    def ranked_moves(
        self,
        letter: int,
        row: int,
        most: int,
        *,
        distinct: bool = True,
        bonus: _ByLetter | None = None,
    ) -> list[tuple[float, int, int]]: ...
    def call_chance(self, call_mixture: CallMixture, letter: int) -> float: ...
    def evaluate(self, moves: Iterable[_Move]) -> list[float]: ...
    def look_ahead(self, moves: Iterable[_Move]) -> list[float]: ...
    def evaluated_moves(
        self, letter: int, row: int, most: int, *, bonus: _ByLetter | None = None
    ) -> dict[_Move, float]: ...
    def evaluate_all(self, letter: int, row: int, out: _Buffer) -> None: ...
    def network_gradient(self, gradient: _Buffer) -> float: ...

def evaluate_grids(values: LineValues, turns: Turns, cells: _Buffer, out: _Buffer) -> None: ...

@final
class Belief:
    def __init__(
        self, call_mixture: CallMixture, placements: Iterable[tuple[float, LineValues, Particles]]
    ) -> None: ...

@disjoint_base
class OpposedPosition(Position):
    def __init__(
        self,
        values: LineValues,
        turns: Turns,
        grid: bytes,
        beliefs: Sequence[Belief] = (),
        utility: _Utility | None = None,
    ) -> None: ...

@final
class Endgame(OpposedPosition):
    def __init__(
        self,
        values: LineValues,
        turns: Turns,
        grid: bytes,
        belief: Belief,
        utility: _Utility,
        *,
        samples: int,
        breadth: int,
        negligible: float,
    ) -> None: ...
    def search(self, moves: Sequence[_Move], deadline: float) -> list[float] | None: ...

@final
class Rollouts(OpposedPosition):
    def __init__(
        self,
        values: LineValues,
        turns: Turns,
        grid: bytes,
        beliefs: Sequence[Belief] = (),
        utility: _Utility | None = None,
        *,
        to_the_end: bool = False,
    ) -> None: ...
    def run(
        self, moves: Sequence[_Move], row: int, seed: int, numbers: range, deadline: float
    ) -> tuple[list[float], int]: ...
    def final_grid(self, move: _Move, seed: int) -> bytes: ...

@final
class Expectimax(Position):
    nodes: int
    def search(
        self,
        moves: Sequence[_Move],
        depth: int,
        *,
        pruning: bool,
        all_exact: bool,
        most_nodes: int,
        deadline: float,
    ) -> list[float] | None: ...

@final
class Tree(Position):
    def __init__(
        self,
        values: LineValues,
        turns: Turns,
        grid: bytes,
        letter: int,
        row: int,
        exploration: float,
        seed: int,
        room: int,
    ) -> None: ...
    def grow(self, playouts: int, deadline: float) -> int: ...
    def root(self) -> list[tuple[int, int, int]]: ...

@final
class Opponent:
    def __init__(
        self,
        values: LineValues,
        *,
        learner_spite: float,
        temperatures: Sequence[float],
        spites: Sequence[float],
        chance_shares: Sequence[float],
        chances: _Chances,
        forsworn: Iterable[int] = (),
        learner_values: LineValues | None = None,
        guided_moves: int = 0,
    ) -> None: ...

@disjoint_base
class Trainer:
    def __init__(
        self,
        values: LineValues,
        rotation: Sequence[Turns],
        opponents: Sequence[Opponent] = (),
        guides: Sequence[LineValues] = (),
    ) -> None: ...
    def train(
        self, numbers: range, seed: int, rate: float, stop: StopFlag | None = None
    ) -> float: ...

@final
class TableTrainer(Trainer): ...

def network_size() -> int: ...
def rotate_network(weights: _Buffer, size: int, reversed_patterns: Sequence[int]) -> None: ...
def initialise_network(weights: _Buffer, seed: int) -> None: ...

@final
class NetworkTrainer(Trainer): ...

@final
class Annealer:
    def __init__(
        self, values: LineValues, grid: bytes, free: Sequence[bool], seed: int
    ) -> None: ...
    def cool(self, steps: int, hot: float, cold: float, stop: StopFlag) -> tuple[float, bytes]: ...
