"""Recognising the form of a word file, and cutting it into entries."""

import json
import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import islice

from wordsworth.errors import InputError
from wordsworth.lexicon.files import MAX_ENTRIES, check_entry_count
from wordsworth.lexicon.tables import WORD_HEADINGS, Table, find_table, split_row

_COMMENTS = ("#", "//", "%", ";", "--")
_SAMPLE_LINES = 600
_JSON_START = re.compile(r'\s*(\[\s*["\[{\]]|\{\s*["}])')
_WRAPPING = re.compile(r"^ *(```|//|#).*", re.MULTILINE)  # comments, and a Markdown fence
_SEPARATORS = re.compile(r"[\s,;|]+")
_TOKEN = re.compile(r"[^\s,;|]+")
_HEADWORD_END = re.compile(r"\s*[\t,;|:=(\[]|\s+[-–—]\s")
_OTHER_HEADINGS = re.compile("defin|meaning|descr|gloss|clue|note|transl|part of|^pos$|^type$")


@dataclass
class Entries:
    """A file's would-be words, as written."""

    form: str
    texts: list[str]
    scores: list[int] | None = None
    headings: list[str] = field(default_factory=list)  # titles and headers that were left out


def cut_entries(text: str, name: str, form: str | None) -> Entries:
    if form == "json" or (form is None and _JSON_START.match(_WRAPPING.sub("", text[:9999]))):
        return _json(_WRAPPING.sub("", text), name)
    lines, title = _content_lines(text)
    entries = _cut_lines(lines, name, form) if lines else Entries("plain", [])
    entries.headings[:0] = title
    check_entry_count(len(entries.texts), name)
    return entries


def _content_lines(text: str) -> tuple[list[str], list[str]]:
    """The lines that are not blank or comments; and apart, a title set off by a blank line."""
    lines = [line.strip(" \u00a0") for line in text.strip("\n").split("\n")]
    blank = [i for i, line in enumerate(lines[:40]) if not line.strip("\t,; ")]
    title = []
    if blank and 0 < blank[0] <= 3 and blank[-1] - blank[0] < 3:
        above, below = lines[: blank[0]], lines[blank[-1] + 1 : blank[-1] + 20]
        shouting_below = above[0].istitle() and "".join(below).isupper()
        if shouting_below or (below and _style(above[0]) not in map(_style, below[1:] or below)):
            title, lines = above, lines[blank[0] :]
    content = [line for line in lines if line.strip() and not line.startswith(_COMMENTS)]
    if content and content[0].lower().startswith("sep=") and len(content[0]) == 5:
        title.append(content.pop(0))  # a spreadsheet's note of its delimiter
    return content, [line for line in title if not line.startswith(_COMMENTS)]


def _style(line: str) -> tuple[bool, ...]:
    """Enough about a line to tell a title from the entries below it."""
    first = _SEPARATORS.split(line, maxsplit=1)[0]
    spaced = " " in _HEADWORD_END.split(line, maxsplit=1)[0]
    return spaced, spaced and first.isupper(), spaced and first.islower()


def _cut_lines(lines: list[str], name: str, form: str | None) -> Entries:
    step = max(1, len(lines) // _SAMPLE_LINES)
    sample = [line[:1000] for line in lines[:20] + lines[20::step]]
    if form in (None, "hunspell") and (form or _is_hunspell(lines[0], sample, name)):
        return _hunspell(lines)
    if form in (None, "scored", "counts"):
        meaning = {None: None, "scored": "score", "counts": "count"}[form]
        table = find_table([line[:1000] for line in lines[:2000]], sample, meaning)
        if table:
            return _table(table, lines)
        if form:
            raise InputError(f"{name} has no column of numbers, which `form={form!r}` needs")
    form = form or _form_without_numbers(sample, name)
    if form == "several":
        tokens = (found[0] for line in lines for found in _TOKEN.finditer(line))
        return Entries(form, list(islice(tokens, MAX_ENTRIES + 1)))
    if form == "definitions":
        return _definitions(lines, sample)
    return Entries(
        "plain", [line.partition(" #")[0].strip(" \t,;").partition("\t")[0] for line in lines]
    )


def _json(text: str, name: str) -> Entries:
    check_entry_count(text.count(",") // 4, name)  # before parsing, which would swell it
    try:
        document = json.loads(text)
    except (ValueError, RecursionError) as error:
        raise InputError(f"{name} starts as JSON but is not valid: {error}") from None
    if isinstance(document, dict):
        lists = [value for value in document.values() if isinstance(value, list)]
        numbers = [value for value in document.values() if type(value) in (int, float)]
        if len(lists) == 1:
            document = lists[0]
        elif len(numbers) == len(document):
            counts = Table(":", 0, 1, "count", ".", 0)
            return Entries(
                "json", [" ".join(key.split()) for key in document], counts.scores(numbers)
            )
    if not isinstance(document, list | dict):
        raise InputError(f"{name} is JSON but not an array of words")
    check_entry_count(len(document), name)
    return Entries("json", [" ".join(_json_word(item).split()) for item in document])


def _json_word(item: object) -> str:
    if isinstance(item, dict):
        item = next((value for key, value in item.items() if key.lower() in WORD_HEADINGS), item)
    elif isinstance(item, list) and item:
        item = item[0]
    return item if isinstance(item, str) else f"({json.dumps(item)})"


def _is_hunspell(first_line: str, sample: Sequence[str], name: str) -> bool:
    flagged = sum(bool(re.match(r"[^\s/]+/\S", line)) for line in sample)
    if first_line.strip().isdecimal():
        return flagged > 0 or name.endswith(".dic")
    return flagged > len(sample) / 3


def _hunspell(lines: list[str]) -> Entries:
    counted = int(lines[0].strip().isdecimal())
    stems = [line for line in lines[counted:] if not line.startswith("\t")]  # a tab: a comment
    texts = [re.split(r"[/\t]| \w\w:", line, maxsplit=1)[0] for line in stems]
    return Entries("hunspell", texts, headings=lines[:counted])


def _table(table: Table, lines: list[str]) -> Entries:
    rows, headings = list(table.rows(lines)), lines[: table.first_row]
    last, its_number = rows[-1]
    if last.lower() == "total" and its_number == sum(number or 0 for _, number in rows[:-1]):
        headings.append(rows.pop()[0])
    texts = [text for text, _ in rows]
    if table.meaning == "nothing":
        return Entries("plain", texts, headings=headings)
    form = "scored" if table.meaning == "score" else "counts"
    return Entries(form, texts, table.scores([number for _, number in rows]), headings)


def _form_without_numbers(sample: Sequence[str], name: str) -> str:
    """Tell a word a line from a word and its definition, and from several words a line."""
    rows = [
        [token.strip("\"'") for token in _SEPARATORS.split(line.partition(" #")[0]) if token]
        for line in sample
    ]
    long_rows = [row for row in rows if len(row) > 1]
    if len(long_rows) - (len(rows) > 1 and len(rows[0]) > 1) < 0.5 * len(rows):
        return "plain"
    tokens = [token for row in long_rows for token in row]
    one_case = sum(map(str.islower, tokens)) in (0, len(tokens))
    bare = one_case and all(map(str.isalpha, tokens))
    unique = len(set(tokens)) > 0.98 * len(tokens)
    if len(rows) == 1 and (bare or len(tokens) > 20):
        return "several"
    if not (bare and unique) or _is_header(sample[0]):
        return "definitions"
    if len(set(map(len, tokens))) == 1 or (len(tokens) > 5 and tokens == sorted(tokens)):
        return "several"
    if all(re.match(r"\w+[\t,;|][^\t,;|]* ", line) for line in sample):
        return "definitions"
    if any(len(token) == 1 for token in tokens):  # prose says "a"
        return "definitions"
    raise InputError(
        f"{name} has lines such as {' '.join(long_rows[-1])[:40]!r}, which may be read three ways:"
        " set `form` to several (words), definitions (the first word) or plain (skip phrases)"
    )


def _is_header(line: str) -> bool:
    fields = [text.strip('" ').lower() for text in re.split(r"[\t,;|]", line)]
    return bool(WORD_HEADINGS.intersection(fields)) and any(
        len(text) < 20 and _OTHER_HEADINGS.search(text) for text in fields
    )


def _definitions(lines: list[str], sample: Sequence[str]) -> Entries:
    for index, line in enumerate(lines[:4]):
        if _is_header(line):
            delimiter = max("\t,;|", key=line.count)
            fields = [text.lower() for text in split_row(line, delimiter)]
            column = next((i for i, text in enumerate(fields) if text in WORD_HEADINGS), 0)
            rows = (split_row(row, delimiter) for row in lines[index + 1 :])
            texts = [row[min(column, len(row) - 1)] for row in rows]
            return Entries("definitions", texts, headings=lines[: index + 1])

    columns = list(zip(*(split_row(line, "\t") for line in sample), strict=False))
    single_words = [sum(map(str.isalpha, column)) for column in columns]
    if len(columns) > 1 and single_words[0] < len(sample) / 2 < max(single_words):
        at = single_words.index(max(single_words))
        return Entries("definitions", [split_row(line + "\t" * at, "\t")[at] for line in lines])

    # Where a mark ends the headword, a phrase before it stays whole, to be skipped later.
    heads = [_HEADWORD_END.split(line.strip(), maxsplit=1)[0] for line in sample]
    if sum(" " not in head for head in heads) > len(heads) / 2:
        texts = [_HEADWORD_END.split(line.strip(), maxsplit=1)[0] for line in lines]
        return Entries("definitions", texts)

    texts = [_SEPARATORS.split(line.strip(), maxsplit=1)[0].rstrip(":") for line in lines]
    usual_case = Counter(map(str.istitle, texts[:50])).most_common(1)[0][0]
    titled = int(texts[0].istitle() and not usual_case)
    return Entries("definitions", texts[titled:], headings=lines[:titled])
