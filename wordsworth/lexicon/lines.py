"""The lines of a word file, kept as one text.

Nearly every line of a long list needs nothing done to it. So each step of reading asks for the
few lines that might, and only those become strings.
"""

from __future__ import annotations

import sys
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cached_property
from itertools import filterfalse
from typing import overload

from wordsworth._core import LineIndex, characters_in


class TextLines(LineIndex, Sequence[str]):
    """A sequence of strings that never changes. In its `text`, a newline ends each."""

    @classmethod
    def of(cls, lines: Iterable[str]) -> TextLines:
        return lines if isinstance(lines, TextLines) else cls("\n".join([*lines, ""]))

    @overload
    def __getitem__(self, at: int) -> str: ...
    @overload
    def __getitem__(self, at: slice) -> list[str]: ...
    def __getitem__(self, at: int | slice) -> str | list[str]:
        chosen = range(len(self))[at]
        return self.pick([chosen])[0] if isinstance(chosen, int) else self.pick(chosen)

    def __iter__(self) -> Iterator[str]:
        return iter(self.text.split("\n")[:-1])

    @cached_property
    def characters(self) -> str:
        """All that occur in the lines, in code point order."""
        return characters_in(self.text).replace("\n", "")

    def numbered(self, indexes: Sequence[int]) -> Iterator[tuple[int, str]]:
        return zip(indexes, self.pick(indexes), strict=True)

    def with_any(self, test: Callable[[str], bool]) -> list[int]:
        """The indexes of the lines with a character that passes a test."""
        return self.holding("".join(filter(test, self.characters)))

    def other_than(self, test: Callable[[str], bool], longest: int = sys.maxsize) -> list[int]:
        """The indexes of the lines that are not 1 to `longest` characters which all pass a test."""
        failing = self.holding("".join(filterfalse(test, self.characters)))
        return sorted({*failing, *self.of_length(0, 0), *self.of_length(longest + 1, sys.maxsize)})

    def edited(self, changes: dict[int, str | None]) -> TextLines:
        """With other lines at some indexes. None removes a line."""
        return TextLines(self.edited_text(changes)) if changes else self

    def without_first(self, count: int) -> TextLines:
        return self.edited(dict.fromkeys(range(count)))

    def cut(self, delimiter: str) -> tuple[TextLines, TextLines]:
        """What each line has before its first delimiter, and what it has after."""
        before, after = self.cut_text(delimiter)
        return TextLines(before), TextLines(after)


def most(lines: Sequence[str], test: Callable[[str], object]) -> bool:
    return 2 * sum(1 for line in lines if test(line)) > len(lines)
