# The types of fill.pyx. fill.pxd describes the search.

from collections.abc import Sequence
from typing import final

@final
class WordTable:
    def __init__(
        self, words: bytes, length: int, letters: int, tiers: Sequence[tuple[int, int, float]]
    ) -> None: ...

@final
class Puzzle:
    def __init__(
        self,
        entries: Sequence[tuple[WordTable, Sequence[int], int]],
        template: bytes,
        sources: bytes,
        *,
        required: Sequence[tuple[WordTable, int]],
        distinct: bool,
        stock: list[int] | None,
    ) -> None: ...

@final
class Filler:
    @property
    def steps(self) -> int: ...
    @property
    def is_exhausted(self) -> bool: ...
    def __init__(self, puzzle: Puzzle, masks: Sequence[int], seed: int, noise: float) -> None: ...
    def set_floor(self, lowest: int, total: int | None = None, tie: int | None = None) -> None: ...
    def run(self, steps: int, most: int) -> bytes: ...
    def restart(self) -> None: ...
    def conflicts(self) -> list[float]: ...
