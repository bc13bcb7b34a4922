"""Word files with columns: crossword lists with scores, and frequency lists with counts."""

import csv
import math
import re
import statistics
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from wordsworth.lexicon.scores import MAX_SCORE, UNSCORED

DELIMITERS = ("\t", ";", "|", ",", ":", " ")
WORD_HEADINGS = frozenset(
    {"word", "words", "entry", "answer", "term", "token", "lemma", "headword", "wort", "mot"}
    | {"palabra", "palavra", "parola", "woord", "ortho", "слово"}
)
_COUNT_HEADING = re.compile("count|freq|occur|total")
_RANK_HEADINGS = frozenset({"rank", "rang", "position"})
_SPOILED = re.compile(r"|nan?|n/a|null|none|-?inf(inity)?|[-?]|#.*|\D* \d[\d.,]*", re.IGNORECASE)
_NUMBER = re.compile(r"[-+]?(\d[\d.,'_ \u00a0\u202f]*|[.,]\d+)([eE][-+]?\d+)?\s?%?")
_GROUPED = re.compile(r"[-+]?[1-9]\d{0,2}(?:([.,])\d{3})(?:\1\d{3})*")


def split_row(line: str, delimiter: str) -> list[str]:
    if delimiter == " ":
        return line.split()
    if '"' in line and len(line) < csv.field_size_limit():
        fields = next(csv.reader([line], delimiter=delimiter, skipinitialspace=True))
    else:
        fields = line.split(delimiter)
    return [field.strip() for field in fields]


def is_number(field: str) -> bool:
    return _NUMBER.fullmatch(field) is not None


def parse_number(field: str, decimal_mark: str) -> float | None:
    if field.isdecimal() and len(field) < 20:
        return int(field)
    if not is_number(field):
        return None
    digits = re.sub(rf"[^-+eE\d{decimal_mark}]", "", field)
    try:
        number = float(digits.replace(",", "."))
    except ValueError:
        return None
    return number if math.isfinite(number) else None


def _decimal_mark(fields: Sequence[str]) -> str:
    """Decide for a whole column, since 1,234 alone could be either."""
    for field in fields:
        marks = re.findall("[.,]", field)
        if marks and not _GROUPED.fullmatch(field):
            return str(marks[-1])
    return ""


@dataclass(frozen=True)
class Table:
    """Where a file keeps its words and their numbers, and what the numbers mean."""

    delimiter: str
    word_column: int
    number_column: int
    meaning: str  # score, count, rank, or nothing but a row's number
    decimal_mark: str
    first_row: int  # what is above is a title or a header

    def rows(self, lines: Sequence[str]) -> Iterator[tuple[str, float | None]]:
        for line in lines[self.first_row :]:
            fields = split_row(line, self.delimiter)
            if self.delimiter == " ":
                fields = self._rejoin(fields)
            word = fields[self.word_column] if self.word_column < len(fields) else ""
            number = fields[self.number_column] if self.number_column < len(fields) else ""
            yield word or line, parse_number(number, self.decimal_mark)

    def _rejoin(self, fields: list[str]) -> list[str]:
        """Undo the split of a phrase that stands before its number."""
        if (self.word_column, self.number_column) == (0, 1):
            end = next((i for i in range(1, len(fields)) if is_number(fields[i])), len(fields))
            return [" ".join(fields[:end]), *fields[end:]]
        return fields

    def scores(self, numbers: Sequence[float | None]) -> list[int]:
        """Scores stay as they are. Counts are spread from 1 to 100 by their logarithms."""
        if self.meaning == "score":
            return [
                UNSCORED if number is None else round(max(-MAX_SCORE, min(number, MAX_SCORE)))
                for number in numbers
            ]
        sign = -1 if self.meaning == "rank" else 1
        logs = [sign * math.log(number) if number and number > 0 else None for number in numbers]
        if all(number is None or number <= 0 for number in numbers):
            logs = list(numbers)  # they are logarithms already
        known = [log for log in logs if log is not None]
        least, most = min(known, default=0), max(known, default=0)
        if self.meaning == "nothing" or least == most:
            return [UNSCORED] * len(numbers)
        return [
            1 if log is None else round(1 + 99 * (log - least) / (most - least)) for log in logs
        ]


def find_table(lines: Sequence[str], sample: Sequence[str], meaning: str | None) -> Table | None:
    """Recognise a table in which most rows have a word and a number in the same columns."""
    best, best_share = None, 0.5
    for delimiter in DELIMITERS:
        rows = [split_row(line, delimiter) for line in sample if delimiter in line]
        shapes = Counter(filter(None, (_shape(row, delimiter) for row in rows)))
        if not shapes:
            continue
        shape, matches = shapes.most_common(1)[0]
        first_row = next(
            index
            for index, line in enumerate(lines)
            if _shape(split_row(line, delimiter), delimiter) == shape
        )
        # A title and a header do not count against a short table.
        share = matches / max(len(sample) - (min(first_row, 3) if matches > 1 else 1), matches)
        if share > best_share and (matches > 1 or len(sample) <= 2):
            data = [row for row in rows if _shape(row, delimiter) == shape]
            first_row = _first_data_row(lines, delimiter, first_row, shape)
            header = split_row(lines[first_row - 1], delimiter) if first_row else []
            best = _describe(delimiter, data, header, first_row, meaning)
            best_share = share
    return best


def _first_data_row(lines: Sequence[str], delimiter: str, row: int, shape: tuple[int, int]) -> int:
    """Step back over rows that are data although their number is missing or spoiled."""
    while row:
        fields = split_row(lines[row - 1], delimiter) + [""] * 8
        word, number = fields[shape[0]], fields[shape[1]]
        if not word.isalpha() or word.lower() in WORD_HEADINGS or not _SPOILED.fullmatch(number):
            break
        row -= 1
    return row


def _shape(row: list[str], delimiter: str) -> tuple[int, int] | None:
    """The columns of a row's first text and first number."""
    numeric = [is_number(field) for field in row[:8]]
    text = next((i for i, field in enumerate(row[:8]) if field and not numeric[i]), None)
    if text is None or True not in numeric:
        return None
    number = numeric.index(True)
    # Text that holds another delimiter, or a number deep in a sentence, shows a wrong split.
    if re.search(r"[\t;]\s*\d|\d\s*[\t;]|\t", row[text]) or (delimiter == " " and number > 2):
        return None
    return text, number


def _describe(
    delimiter: str, data: list[list[str]], header: list[str], first_row: int, meaning: str | None
) -> Table:
    width = min(map(len, data))
    columns = [[row[i] for row in data] for i in range(width)]
    headings = [heading.lower() for heading in header[:width]] if len(header) >= width else []
    numeric = [i for i in range(width) if all(map(is_number, columns[i]))]
    textual = [i for i in range(width) if i not in numeric and any(columns[i])]
    headings += [""] * (width - len(headings))
    word_column = next((i for i in textual if headings[i] in WORD_HEADINGS), textual[0])

    def meaning_of(i: int) -> str:
        if headings[i] == "score":
            return "score"
        if _COUNT_HEADING.search(headings[i]):
            return "count"
        if headings[i] in _RANK_HEADINGS:
            return "rank"
        values = [parse_number(field, _decimal_mark(columns[i])) or 0 for field in columns[i]]
        if i < word_column and values[0] <= 1 and values[:3] == [values[0] + n for n in range(3)]:
            return "nothing"
        small_wholes = all(v == int(v) and v <= 255 for v in values)
        crossword = delimiter == ";" and i > word_column and not headings[i]
        return (
            "score" if crossword and small_wholes and statistics.median(values) <= 100 else "count"
        )

    preference = ["score", "count", "rank", "nothing"]
    number_column = min(numeric, key=lambda i: preference.index(meaning_of(i)))
    return Table(
        delimiter,
        word_column,
        number_column,
        meaning or meaning_of(number_column),
        _decimal_mark(columns[number_column]),
        first_row,
    )
