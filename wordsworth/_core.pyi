# The types of _core.pyx. Each kernel is explained in its own file under kernels/.

from collections.abc import Callable, Iterable, Sequence
from typing import Any

_Buffer = Any
_Chances = Sequence[float]
_Move = tuple[int, int]

def processor_has_avx2() -> bool: ...
def instruction_set() -> str: ...

class StopFlag:
    def set(self) -> None: ...
    def is_set(self) -> bool: ...

class Trie:
    def __init__(
        self, words: bytes, length: int, positions: Sequence[int], scores: _Buffer = None
    ) -> None: ...
    def rank(self, index: int) -> int: ...
    def order(self) -> list[int]: ...

def neighbourhoods(trie: Trie, edits: int, weights: _Buffer) -> list[tuple[int, float]]: ...

# Word squares

def project(
    words: bytes, length: int, positions: Sequence[int], letter_count: int
) -> tuple[int, list[list[float]]]: ...

class Program:
    def __init__(
        self,
        entries: Sequence[tuple[Trie, Sequence[int], Sequence[int], int]],
        order: Sequence[int],
        template: bytes,
        transposed: bytes,
        symmetric: bool,
    ) -> None: ...

class Constraints:
    def __init__(
        self,
        program: Program,
        *,
        distinct: bool,
        early: bool,
        stock: list[int] | None,
        collation: list[int] | None,
        required: bytes,
    ) -> None: ...
    def set_floor(self, floor: tuple[int, int] | None) -> None: ...

class Enumerator:
    constraints: Constraints
    def __init__(self, program: Program, constraints: Constraints, mirroring: bool) -> None: ...
    def run(
        self,
        tasks: Iterable[Sequence[tuple[int, int]]],
        stop: StopFlag,
        sink: Callable[[bytes], object] | None = None,
    ) -> int: ...

# Scoring and evaluation

class WordFinder:
    def __init__(self, size: int, letters: int, windows: list[tuple[int, Trie]]) -> None: ...
    def find(self, grid: bytes) -> list[int]: ...

class Automaton:
    def __init__(self, finder: WordFinder, points_of: Callable[[int], int]) -> None: ...
    def expected_score(self, grid: bytes, chances: _Chances) -> float: ...
    def sampled_score(self, grid: bytes, chances: _Chances, samples: int, seed: int) -> float: ...

class BulkScorer:
    def __init__(self, automaton: Automaton) -> None: ...
    def score(self, cells: _Buffer, totals: _Buffer) -> bool: ...

# Play

class GraphBuilder:
    def __init__(self, automaton: Automaton, most_bytes: int) -> None: ...
    def build(self) -> tuple[list[int], bytearray, bytearray] | None: ...

class LineGraph:
    state_count: int
    def __init__(
        self, size: int, letters: int, scores: _Buffer, patterns: _Buffer, successors: _Buffer
    ) -> None: ...
    def solve(self, chances: _Chances, control: float, values: _Buffer) -> None: ...

class LineValues:
    def add_network(self, weights: _Buffer) -> None: ...

class TableValues(LineValues):
    def __init__(self, graph: LineGraph, tables: _Buffer, phases: _Buffer) -> None: ...

class ComputedValues(LineValues):
    def __init__(
        self, automaton: Automaton, chances: _Chances, phases: _Buffer, power: float, samples: int
    ) -> None: ...

class Turns:
    def __init__(self, callers: Sequence[int], chances: _Chances, follow_row: bool) -> None: ...

class Position:
    has_network: bool
    def __init__(self, values: LineValues, turns: Turns, grid: bytes) -> None: ...
    def ranked_moves(
        self, letter: int, row: int, most: int, distinct: bool = True
    ) -> list[tuple[float, int, int]]: ...
    def evaluated_moves(self, letter: int, row: int, most: int) -> list[tuple[float, int, int]]: ...

def update_particles(
    values: LineValues,
    turns: Turns,
    guesses: bytes,
    placed: int,
    letter: int,
    row: int,
    tolerance: float,
    seed: int,
) -> tuple[bytes, float]: ...

class Rollouts(Position):
    def __init__(
        self,
        values: LineValues,
        turns: Turns,
        grid: bytes,
        opponents: Sequence[tuple[bytes, float]] = (),
        spite: float = 0,
        tolerance: float = 1,
    ) -> None: ...
    def run(
        self, moves: Sequence[_Move], row: int, seed: int, numbers: range, deadline: float
    ) -> tuple[list[float], int]: ...
    def final_grid(self, move: _Move, seed: int) -> bytes: ...

class Expectimax(Position):
    nodes: int
    def search(
        self,
        moves: Sequence[_Move],
        depth: int,
        pruning: bool,
        all_exact: bool,
        most_nodes: int,
        deadline: float,
    ) -> list[float] | None: ...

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

class TableTrainer:
    def __init__(self, values: LineValues, rota: Sequence[Turns]) -> None: ...
    def train(self, numbers: range, seed: int, rate: float) -> float: ...

def network_size() -> int: ...
def initialise_network(weights: _Buffer, seed: int) -> None: ...

class NetworkTrainer:
    def __init__(self, values: LineValues, rota: Sequence[Turns]) -> None: ...
    def train(self, numbers: range, seed: int, rate: float) -> float: ...

class Annealer:
    def __init__(
        self, values: LineValues, grid: bytes, free: Sequence[bool], seed: int
    ) -> None: ...
    def cool(self, steps: int, hot: float, cold: float) -> tuple[float, bytes]: ...
