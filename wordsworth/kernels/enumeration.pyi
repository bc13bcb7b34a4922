# The types of enumeration.pyx. The kernels are explained in enumeration/.

from collections.abc import Callable, Iterable, Sequence
from typing import Final, final

from wordsworth._core import StopFlag, Trie

MAX_SIDE: Final = 15
MERGED_STEPS: Final = 3
LEVELS: Final = 4096

def instruction_set() -> str: ...
def project(
    words: bytes, length: int, positions: Sequence[int], letter_count: int
) -> tuple[int, list[list[float]]]: ...

@final
class Program:
    def __init__(
        self,
        entries: Sequence[tuple[Trie, Sequence[int], Sequence[int], int]],
        order: Sequence[int],
        template: bytes,
        transposed: bytes,
        *,
        symmetric: bool,
        misses: object = None,
        steps: int = 0,
    ) -> None: ...

@final
class Promises:
    @property
    def log_of_grids(self) -> float: ...
    def __init__(self, program: Program, step: int) -> None: ...

@final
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
    def set_floor(self, floor: tuple[int | None, int] | None) -> None: ...

@final
class Enumerator:
    constraints: Constraints
    @property
    def extended(self) -> int: ...
    def keep_to(self, promises: Promises | None, band: tuple[int, int] | None) -> None: ...
    def survey(self) -> dict[int, int]: ...
    def __init__(
        self, program: Program, constraints: Constraints, *, mirror_rule: int, merging: bool
    ) -> None: ...
    def run(
        self,
        tasks: Iterable[Sequence[tuple[int, int]]],
        stop: StopFlag,
        sink: Callable[[bytes], object] | None = None,
    ) -> int: ...
