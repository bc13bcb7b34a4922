"""Saying why no grid exists, where that can be known without a search."""

from collections import Counter

from wordsworth.grid import Cell, Grid, cell_name
from wordsworth.lexicon import Lexicon
from wordsworth.squares.parts import Slot, base_pattern, parts_of, slots_of
from wordsworth.squares.query import Query
from wordsworth.squares.vocabulary import Vocabulary


def why_nothing_fits(lexicon: Lexicon, query: Query) -> str | None:
    pattern = base_pattern(query)
    if pattern is None:
        return "the pattern differs from its transpose, so it cannot be symmetric"
    if query.letters is not None:
        lacking = Counter(filter(str.isalpha, str(pattern))) - Counter(query.letters)
        if lacking:
            return f"the pattern needs more of {', '.join(sorted(lacking))} than `letters` has"
        unpaired = sum(count % 2 for count in Counter(query.letters).values())
        if query.symmetric and unpaired > pattern.shape[0]:
            return f"{unpaired} of `letters` have no pair, and only the diagonal can take those"

    vocabulary = Vocabulary(lexicon, query)
    slots = list(slots_of(pattern, query, vocabulary, {}))
    reason = _unmatched(slots, pattern, query) or _repeat(slots, query)
    if reason or not query.include:
        return reason or _dead_crossing(slots, pattern)

    for word in query.include:
        if not any(word in slot.candidates.words for slot in slots):
            return f"{word} fits no entry, given the other conditions"
    parts = parts_of(query, vocabulary)
    if all(_dead_crossing(part.slots, part.pattern) for part in parts):
        return f"wherever {' and '.join(query.include)} may go, the crossing words do not fit"
    return None


def _unmatched(slots: list[Slot], pattern: Grid, query: Query) -> str | None:
    narrowing = {
        "`min_score`": query.min_score is not None,
        "`letters`": query.letters is not None,
        "`exclude`": bool(query.exclude),
    }
    keywords = [keyword for keyword, used in narrowing.items() if used]
    among = f", given {' and '.join(keywords)}" if keywords else ""
    for entry, candidates, _ in slots:
        if not candidates.words:
            place = f"{entry.read(pattern)} in {entry.describe(pattern)}"
            return f"no {candidates.length}-letter word matches {place}{among}"
    return None


def _repeat(slots: list[Slot], query: Query) -> str | None:
    forced = Counter(s.candidates.words[0] for s in slots if len(s.candidates.words) == 1)
    word, times = forced.most_common(1)[0] if forced else ("", 0)
    if query.distinct and times > 1:
        return f"{word} is the only word for {times} entries, and `distinct` allows it once"
    return None


def _dead_crossing(slots: list[Slot], pattern: Grid) -> str | None:
    """Drop words whose letter no crossing word has, until nothing changes or a cell is stuck."""
    words = [list(slot.candidates.words) for slot in slots]
    through: dict[Cell, list[tuple[int, int]]] = {}
    for index, slot in enumerate(slots):
        for cell, position in slot.open_cells.items():
            through.setdefault(cell, []).append((index, position))
    changed = True
    while changed:
        changed = False
        for cell, crossing in through.items():
            offers = [{word[position] for word in words[index]} for index, position in crossing]
            shared = set.intersection(*offers)
            if not shared:
                needs = (
                    f"{slots[index].entry.describe(pattern)} needs {'/'.join(sorted(offer))}"
                    for (index, _), offer in zip(crossing, offers, strict=True)
                )
                return f"no letter fits {cell_name(cell)}: {', but '.join(needs)}"
            for (index, position), offer in zip(crossing, offers, strict=True):
                if offer != shared:
                    words[index] = [word for word in words[index] if word[position] in shared]
                    changed = True
    return None
