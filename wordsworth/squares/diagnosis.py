"""Saying why no grid exists, where that can be known with little searching."""

import dataclasses
import math
import time
from collections import Counter
from collections.abc import Sequence
from functools import cache

from wordsworth.grid import BLOCK, Cell, Grid, cell_name
from wordsworth.kernels import fill
from wordsworth.lexicon import Lexicon
from wordsworth.lexicon.lexicon import amendments_of, cleaned_out
from wordsworth.puzzles.entries import Entry
from wordsworth.squares.enumerator.parts import Candidates, Matcher, Slot, slots_of
from wordsworth.squares.filler.portfolio import STEPS_A_TURN
from wordsworth.squares.filler.problems import Problem, Tables
from wordsworth.squares.query import Query
from wordsworth.text import counted, listed

STEPS_A_PROOF, STEPS_IN_ALL = 20_000, 100_000


def why_nothing_fits(lexicon: Lexicon, query: Query, deadline: float = math.inf) -> str | None:
    """It gives up at a time on the monotonic clock."""
    reason = None if time.monotonic() > deadline else _reason(lexicon, query, deadline)
    if amendments_of(lexicon).clean and not query.max_shared:  # a fill is clean unasked
        return f"{reason or 'the whole search found none'}, with `clean`"
    return reason


def _reason(lexicon: Lexicon, query: Query, deadline: float) -> str | None:
    if query.start is None and query.blocks is None:
        return "the pattern differs from its transpose, so it cannot be symmetric"
    if query.misses:
        return _too_few_letters(query) or "the whole search found none; try more `misses`"
    tables = Tables(lexicon, query)
    reason = _too_few_letters(query) or _typed_stranger(lexicon, query, tables)
    if reason or query.blocks is not None:
        return reason or _no_layout(query, tables, deadline)

    assert query.start
    pattern = query.start.grid
    slots = list(slots_of(pattern, query, Matcher(tables.vocabulary), {}))
    return (
        _unmatched(slots, pattern, query)
        or _repeat(slots, query)
        or _homeless_word(slots, query)
        or _dead_crossing(slots, pattern)
        or _only_relatives(query, tables, deadline)
        or _conflict(query, tables, deadline)
    )


def _too_few_letters(query: Query) -> str | None:
    if query.letters is None:
        return None
    pattern = query.start.grid if query.start else query.pattern
    lacking = Counter(filter(str.isalpha, str(pattern))) - Counter(query.letters)
    if lacking:
        return f"the pattern needs more of {', '.join(sorted(lacking))} than `letters` has"
    unpaired = sum(count % 2 for count in Counter(query.letters).values())
    if query.symmetric and unpaired > pattern.shape[0]:
        return f"{unpaired} of `letters` have no pair, and only the diagonal can take those"
    return None


def _typed_stranger(lexicon: Lexicon, query: Query, tables: Tables) -> str | None:
    for entry, word in {} if query.trust_pattern else query.typed.items():
        if word not in tables.vocabulary:
            place = f"{word} in {entry.describe(query.pattern)}"
            if word in query.exclude:
                return f"{place} is in `pattern`, but `exclude` or `exclude_file` leaves it out"
            if word in cleaned_out(lexicon):
                return f"{place} is offensive, and needs `trust_pattern`"
            if word in lexicon:
                return f"{place} is ruled out{_given(query)}: `trust_pattern` allows it"
            return f"{place} is not in {lexicon.name}: `trust_pattern` allows it"
    return None


def _no_layout(query: Query, tables: Tables, deadline: float) -> str:
    from wordsworth.squares.blocks import Layouts

    most = f"up to {counted(query.blocks or 0, 'more block')}"
    layouts = Layouts(query, tables.vocabulary).in_order()
    if any(layout or time.monotonic() > deadline for layout in layouts):
        return f"no way to place {most} has a fill"
    room = f", and leaves room for {' and '.join(query.include)}" if query.include else ""
    return f"no way to place {most} is symmetric and connected with no run under three{room}"


def _given(query: Query) -> str:
    narrowing = {
        "`min_score`": query.min_score is not None,
        "`letters`": query.letters is not None,
        "`exclude`": bool(query.exclude or query.wildcards),
        "`reversible`": query.reversible,
    }
    keywords = [keyword for keyword, used in narrowing.items() if used]
    return f", given {' and '.join(keywords)}" if keywords else ""


def _unmatched(slots: list[Slot], pattern: Grid, query: Query) -> str | None:
    for entry, candidates, _ in slots:
        if not candidates.words:
            place = f"{''.join(query.cells_of(entry, pattern))} in {entry.describe(pattern)}"
            return f"no {candidates.length}-letter word matches {place}{_given(query)}"
    return None


def _repeat(slots: list[Slot], query: Query) -> str | None:
    forced: dict[str, list[Entry]] = {}
    for entry, candidates, _ in slots:
        if len(candidates.words) == 1:
            forced.setdefault(candidates.words[0], []).append(entry)
    for word, entries in forced.items() if query.distinct else ():
        if len(entries) > 1 and not query.max_shared:
            return (
                f"{word} is the only word for {len(entries)} entries, and `distinct` allows it once"
            )
        if len(entries) > 1 and not all(entry in query.typed for entry in entries):
            names = listed([entry.describe(query.pattern) for entry in entries])
            return f"{word} is the only word for {names}, and no answer may come twice"
    return None


def _homeless_word(slots: list[Slot], query: Query) -> str | None:
    for word in query.include:
        if not any(len(word) == s.candidates.length and word in s.candidates.words for s in slots):
            return f"{word} fits no entry{_given(query)}"
    homes = Counter(slot.candidates.length for slot in slots)
    if crowded := Counter(map(len, query.include)) - homes:
        length = min(crowded)
        return f"there are more included words of {length} letters than its {homes[length]} entries"
    return None


def _dead_crossing(slots: list[Slot], pattern: Grid) -> str | None:
    """A cell in which the candidates of the entries that cross have no letter in common."""
    offers: dict[Cell, dict[str, set[str]]] = {}
    letters_at = cache(_letters_at)  # many entries have the same candidates
    for entry, candidates, open_cells in slots:
        for cell, position in open_cells.items():
            offers.setdefault(cell, {})[entry.describe(pattern)] = letters_at(candidates, position)
    for cell, by_entry in offers.items():
        if not set.intersection(*by_entry.values()):
            needs = (f"{name} needs {'/'.join(sorted(offer))}" for name, offer in by_entry.items())
            return f"no letter fits {cell_name(cell)}: {', but '.join(needs)}"
    return None


def _letters_at(candidates: Candidates, position: int) -> set[str]:
    return set("".join(candidates.words)[position :: candidates.length])


def _only_relatives(query: Query, tables: Tables, deadline: float) -> str | None:
    if not query.max_shared:
        return None
    problem = Problem(dataclasses.replace(query, max_shared=None, distinct=False), tables)
    if problem.is_possible and _finds_a_fill(problem.filler(seed=0), STEPS_A_PROOF, deadline):
        return (
            "every fill has an answer twice, or one that is another with an ending, or two that"
            f" share more than {query.max_shared} letters in a row (`max_shared`)"
        )
    return None


def _conflict(query: Query, tables: Tables, deadline: float) -> str | None:
    assert query.start
    pattern = query.start.grid
    if pattern == Grid.empty(pattern.shape) and not (query.include or query.classes):
        return None  # no entry is more to blame than another
    finder = _ConflictFinder(tables, deadline)
    entries = finder.entries_at_fault()
    if finder.is_fillable and query.include:
        return f"wherever {' and '.join(query.include)} may go, the crossing words do not fit"
    if not entries or (len(entries) == len(query.entries) and BLOCK not in str(pattern)):
        return None
    names = [f"{e.describe(pattern)} ({''.join(query.cells_of(e, pattern))})" for e in entries]
    return f"these entries cannot all be filled{_given(query)}: {listed(names)}"


class _ConflictFinder:
    """Finds a few entries that cannot be filled together, whatever is included or in `letters`."""

    def __init__(self, tables: Tables, deadline: float) -> None:
        self._tables, self._deadline = tables, deadline
        self._query = dataclasses.replace(tables.query, include=(), letters=None)
        self._last_step = tables.steps + STEPS_IN_ALL
        self.is_fillable = False

    def entries_at_fault(self) -> list[Entry]:
        """None of them is needless, if the steps last. Empty if nothing could be shown."""
        problem = Problem(self._query, self._tables)
        filler = problem.filler(seed=0)
        self.is_fillable = _finds_a_fill(filler, STEPS_A_PROOF, self._deadline)
        if self.is_fillable or not filler.is_exhausted:
            return []
        conflicts = filler.conflicts()
        conflicts_of = {
            entry: sum(conflicts[cell] for cell in cells)
            for entry, cells in zip(problem.entries, problem.cells, strict=True)
        }
        # Drop halves, then quarters and so on, while the rest still fails.
        suspects = sorted(problem.entries, key=conflicts_of.__getitem__)
        size = len(suspects)
        while size > 1:
            size, start = (size + 1) // 2, 0
            while start < len(suspects):
                rest = suspects[:start] + suspects[start + size :]
                if self._has_no_fill(rest):
                    suspects = rest
                else:
                    start += size
        return [entry for entry in problem.entries if entry in suspects]

    def _has_no_fill(self, entries: Sequence[Entry]) -> bool:
        steps = min(STEPS_A_PROOF, self._last_step - self._tables.steps)
        if steps <= 0 or time.monotonic() > self._deadline:
            return False
        problem = Problem(self._query, self._tables, only=entries)
        filler = problem.filler(seed=0)
        found = _finds_a_fill(filler, steps, self._deadline)
        self._tables.steps += filler.steps
        return filler.is_exhausted and not found


def _finds_a_fill(filler: fill.Filler, steps: int, deadline: float) -> bool:
    while filler.steps < steps and not filler.is_exhausted and time.monotonic() < deadline:
        if filler.run(min(STEPS_A_TURN, steps - filler.steps), 1):
            return True
    return False
