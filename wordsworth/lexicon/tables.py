"""Word files with columns: which one holds the words, and what their numbers mean."""

import csv
import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from itertools import takewhile, zip_longest
from typing import TypeVar

from wordsworth.lexicon.entries import (
    TITLES,
    TOP_SCORE,
    Doubt,
    Entries,
    Meaning,
    Scores,
    is_number,
    not_plain_numbers,
    parse_column,
)
from wordsworth.lexicon.lines import TextLines

T = TypeVar("T")
Row = Sequence[str]

DELIMITERS = "\t;|,: "
WORD_HEADINGS = frozenset(
    {"word", "words", "entry", "answer", "term", "token", "lemma", "headword", "wort", "mot"}
    | {"palabra", "palavra", "parola", "woord", "ortho", "слово"}
)
# A table's numbers come from the first of these that it has.
NUMBER_HEADINGS: dict[Meaning, str] = {
    "score": "^scores?$",
    "count": "count|freq|occur|total|^f$",
    "rank": "^(rank|rang|position)$",
    "logarithm": "^log f$",  # what records.py calls Android's f
}
_MOST_COLUMNS, _MOST_TITLES = 64, 5
_is_missing = re.compile(
    r"|nan?|n/a|null|none|-?inf(inity)?|[-?]|#.*|.*\s\d[\d.,]*", re.I
).fullmatch


def sample_of(items: Sequence[T]) -> list[T]:
    """The first few, then some hundreds from all over."""
    return [*items[:20], *items[20 :: len(items) // 600 + 1]]


def split_row(line: str, delimiter: str) -> list[str]:
    """A row is one line, so that a stray quote cannot swallow the words below it."""
    if delimiter == " ":
        return line.split()
    if '"' in line and len(line) < csv.field_size_limit():
        cells = next(csv.reader([line], delimiter=delimiter, skipinitialspace=True))
    else:
        cells = line.split(delimiter, _MOST_COLUMNS)
    return [cell.strip() for cell in cells]


def find_delimiter(sample: Sequence[str], form: str | None) -> str | None:
    """The one that splits the most lines into text and a number: over half, without a `form`."""
    text = "".join(sample)
    fits = {
        delimiter: [_is_data(split_row(line, delimiter), delimiter) for line in sample]
        for delimiter in DELIMITERS
        if delimiter in text or (delimiter == " " and text.split() != [text])
    }
    best = max(fits, key=lambda delimiter: fits[delimiter].count(True), default=None)
    if best is None or not (rows := fits[best].count(True)):
        return None
    titles = min(fits[best].index(True), 3 if rows > 1 else 1)  # which do not count against it
    return best if form or 2 * rows > len(sample) - titles else None


def _is_data(row: Row, delimiter: str) -> bool:
    near = row[:3] if delimiter == " " else row  # a number deep in a sentence is no column
    texts = [cell for cell in near if cell and not is_number(cell)]
    if not texts or re.search(r"\t|;\s*\d|\d\s*;", texts[0]):  # it holds the true delimiter
        return False
    return any(map(is_number, near))


class _TextRows:
    """Rows that are lines of text, and are split only when they must be."""

    def __init__(self, lines: TextLines, delimiter: str, split: Callable[[str], Row]) -> None:
        self._lines, self._delimiter, self._split = lines, delimiter, split

    def __iter__(self) -> Iterator[Row]:
        return map(self._split, self._lines)

    def first_two_columns(self) -> tuple[TextLines, TextLines]:
        """A row of letters, a delimiter and digits can be cut only one way."""
        texts, cells = self._lines.cut(self._delimiter)
        others = sorted({*texts.other_than(str.isalpha), *not_plain_numbers(cells)})
        rows = {at: self._split(line) for at, line in self._lines.numbered(others)}
        return (
            texts.edited({at: _text_of(row, 0) for at, row in rows.items()}),
            cells.edited({at: _cell(row, 1) for at, row in rows.items()}),
        )


def read_table(lines: TextLines, delimiter: str, form: str | None) -> Entries:
    """Above the first row with a number are the header and any titles."""
    spread = (split_row(line[:1000], delimiter) for line in sample_of(lines))
    sample = [row for row in spread if _is_data(row, delimiter)]
    number_at = Counter(map(_first_number, sample)).most_common(1)[0][0]
    split: Callable[[str], Row] = partial(split_row, delimiter=delimiter)
    if delimiter == " " and number_at == 1:
        split = _split_after_phrase
        sample = [row for row in sample if _first_number(row) == 1]
    rows = (split_row(lines[at], delimiter) for at in range(len(lines)))
    above = list(takewhile(lambda row: not _is_data(row, delimiter), rows))
    while above and _is_odd_entry(above[-1], number_at):
        above.pop()
    named = [row for row in above if WORD_HEADINGS.intersection(map(str.lower, row))]
    header = (named or above or [[]])[-1]
    below = _TextRows(lines.without_first(len(above)), delimiter, split)
    entries = read_rows(header, below, sample, form, delimiter)
    entries.leave_out(TITLES, lines[: len(above)])
    if len(above) > _MOST_TITLES and form is None:
        finding = f"took its first {len(above):,} lines for titles, as they hold no number"
        entries.doubts.append(Doubt(finding, "`form` settles it"))
    return entries


def _first_number(row: Row) -> int:
    return next((at for at, cell in enumerate(row) if is_number(cell)), len(row))


def _split_after_phrase(line: str) -> list[str]:
    cells = line.split()
    end = 1 if len(cells) == 2 else _first_number(cells)
    return [" ".join(cells[:end]), *cells[end:]]


def _is_odd_entry(row: Row, number_at: int) -> bool:
    """One that is all digits, as 007;50 is, or that lacks its number: so it is no header."""
    word = next((cell for at, cell in enumerate(row) if at != number_at), "")
    if is_number(word):
        return bool(is_number(_cell(row, number_at)))
    missing = _is_missing(_cell(row, number_at))
    return bool(missing) and word.isalpha() and word.lower() not in WORD_HEADINGS


def _cell(row: Row, at: int) -> str:
    return row[at] if at < len(row) else ""


def _text_of(row: Row, word_at: int) -> str:
    return _cell(row, word_at) or " ".join(row)


def _two_columns(rows: Iterable[Row], word_at: int, number_at: int) -> tuple[TextLines, TextLines]:
    texts, cells = [], []
    for row in rows:
        texts.append(_text_of(row, word_at))
        cells.append(_cell(row, number_at))
    return TextLines.of(texts), TextLines.of(cells)


def read_rows(
    header: Row, rows: Iterable[Row], sample: Sequence[Row], form: str | None, delimiter: str = ""
) -> Entries:
    """Take the words and their numbers from rows, of which `sample` shows what is where."""
    columns = list(zip_longest(*(row[:_MOST_COLUMNS] for row in sample), fillvalue=""))
    headings = [_cell(header, at).lower() for at in range(len(columns))]
    numeric = [at for at, column in enumerate(columns) if _holds_numbers(column)]
    textual = [at for at, column in enumerate(columns) if at not in numeric and any(column)]
    word_at = min(textual, key=lambda at: headings[at] not in WORD_HEADINGS, default=0)
    headed = [
        (at, meaning)
        for meaning, pattern in NUMBER_HEADINGS.items()
        for at in numeric
        if re.search(pattern, headings[at])
    ]
    others = [(at, None) for at in numeric if at > word_at or not _counts_rows(columns[at])]
    if not (headed or others or (numeric and form in ("scored", "counts"))):
        return Entries("plain", [_text_of(row, word_at) for row in rows])
    number_at, meaning = [*headed, *others, (numeric[0], None)][0]

    if isinstance(rows, _TextRows) and (word_at, number_at) == (0, 1) and _are_pairs(sample):
        texts, cells = rows.first_two_columns()
    else:
        texts, cells = _two_columns(rows, word_at, number_at)
    numbers, entries = parse_column(cells), Entries("counts", texts)
    if form in ("scored", "counts"):
        meaning = "score" if form == "scored" else "count"
    if form is None and texts:
        _drop_sum(entries, numbers)
    if meaning is None and form is None and number_at > word_at:
        as_crosswords_are = delimiter == ";" and not headings[number_at]
        meaning = _guess_meaning(entries, numbers, as_crosswords_are=as_crosswords_are)
    if meaning == "score":
        entries.form, entries.joins_phrases = "scored", True
    entries.scores = Scores(numbers, meaning or "count")
    _mention_spoiled(entries, cells, numbers)
    return entries


def _are_pairs(sample: Sequence[Row]) -> bool:
    """Whether most rows are just a word and a whole number, as in a crossword list."""
    pairs = [row for row in sample if len(row) == 2 and row[0].isalpha() and row[1].isdecimal()]
    return 2 * len(pairs) > len(sample)


def _holds_numbers(column: Sequence[str]) -> bool:
    numbers = sum(1 for cell in column if is_number(cell))
    return numbers > sum(1 for cell in column if not is_number(cell) and not _is_missing(cell))


def _counts_rows(column: Sequence[str]) -> bool:
    first = parse_column(TextLines.of(column[:3]))
    return first in ([0, 1, 2][: len(first)], [1, 2, 3][: len(first)])


def _drop_sum(entries: Entries, numbers: list[float | None]) -> None:
    if entries.texts[-1].lower() == "total" and numbers[-1] == sum(filter(None, numbers[:-1])):
        numbers.pop()
        entries.leave_out("sums", [entries.texts[-1]])
        entries.texts = entries.texts.edited({len(numbers): None})
        entries.doubts.append(
            Doubt("took its last row, total, for a sum", "`form='counts'` keeps it as a word")
        )


def _guess_meaning(
    entries: Entries, numbers: Sequence[float | None], *, as_crosswords_are: bool
) -> Meaning:
    """Whole numbers that are mostly small could be scores or counts, and WORD;50 tips it."""
    known = sorted(number for number in sample_of(numbers) if number is not None)
    if not known or (any(number % 1 for number in known) and not as_crosswords_are):
        return "count"
    middle = (known[len(known) // 2] + known[(len(known) - 1) // 2]) / 2
    highest = max(filter(None, set(numbers)), default=0)
    if middle > TOP_SCORE:
        return "count"
    if as_crosswords_are:
        if highest > TOP_SCORE:
            finding = f"took its numbers for scores, though they reach {highest:g}"
            entries.doubts.append(Doubt(finding, "`form='scored'` or `form='counts'` settles it"))
        return "score"
    # Counts fall steeply from their top, and scores do not.
    is_steep = highest > max(TOP_SCORE, 20 * middle)
    if known[0] < highest and not is_steep:
        finding = "took its numbers for counts, though they could be scores"
        entries.doubts.append(Doubt(finding, "`form='scored'` or `form='counts'` settles it"))
    return "count"


def _mention_spoiled(entries: Entries, cells: TextLines, numbers: list[float | None]) -> None:
    unusual = cells.numbered(not_plain_numbers(cells))
    spoiled = [at for at, cell in unusual if cell and at < len(numbers) and numbers[at] is None]
    if spoiled:
        word, cell = entries.texts[spoiled[0]], cells[spoiled[0]]
        finding = f"could not read {len(spoiled):,} of its numbers, such as {cell!r:.40}"
        entries.doubts.append(Doubt(f"{finding}, so {word!r:.40} counts as having none"))
