"""Word files with named fields: JSON, and lines such as word=river,f=180."""

import re
from collections.abc import Mapping, Sequence
from typing import Any

from wordsworth.errors import InputError
from wordsworth.lexicon.entries import TITLES, Doubt, Entries, check_entry_count
from wordsworth.lexicon.tables import NUMBER_HEADINGS, WORD_HEADINGS, read_rows, sample_of

_START = re.compile(r'\s*(\[\s*["\[{\]]|\{\s*["}])')
_WRAPPING = re.compile(r"^ *(```|//|#).*", re.MULTILINE)  # comments, and a Markdown fence
_is_a_byte = re.compile(r"1?\d?\d|2[0-4]\d|25[0-5]").fullmatch
is_keyed = re.compile(rf"(?:.*,)?\s*(?:{'|'.join(WORD_HEADINGS)})=", re.IGNORECASE).match


def is_json(text: str) -> bool:
    return _START.match(_WRAPPING.sub("", text[:9999])) is not None


def read_json(text: str, name: str, form: str | None) -> Entries:
    """An array of words, rows or records; an object that wraps one; or one keyed by word."""
    import json  # other forms start faster without

    text = _WRAPPING.sub("", text).strip()
    if re.match(r"\{.*\}\s*\n\s*\{", text):  # JSON Lines
        text = "[{}]".format(",".join(filter(str.strip, text.split("\n"))))
    check_entry_count(text.count(",") // 4, name)  # before parsing, which would swell it
    try:
        document = json.loads(text, parse_int=str, parse_float=_as_cell)
    except (ValueError, RecursionError) as error:
        raise InputError(f"{name} starts as JSON but is not valid: {error}") from None
    document = _unwrapped(document)
    if not isinstance(document, list | dict):
        raise InputError(f"{name} is JSON but not an array of words")
    check_entry_count(len(document), name)
    entries = (
        _keyed_by_word(document, form) if isinstance(document, dict) else _array(document, form)
    )
    entries.form = "json"
    return entries


def _as_cell(number: str) -> str:
    return f"{float(number):.17e}"  # unlike 1.234, this cannot be taken for thousands


def _unwrapped(document: Any) -> Any:
    grids = [document] if isinstance(document, dict) else document
    if isinstance(grids, list) and grids and all(map(_is_our_grid, grids)):
        groups = (grid.get(key, []) for grid in grids for key in ("across", "down", "diagonals"))
        return [entry for group in groups if isinstance(group, list) for entry in group]
    if not isinstance(document, dict):
        return document
    inner = {key: value for key, value in document.items() if isinstance(value, list | dict)}
    lists = [value for value in inner.values() if isinstance(value, list)]
    if len(lists) == 1:
        return lists[0]
    return inner["words"] if inner.keys() == {"words"} else document


def _is_our_grid(record: object) -> bool:
    return isinstance(record, dict) and "grid" in record and isinstance(record.get("across"), list)


def _keyed_by_word(document: dict[str, Any], form: str | None) -> Entries:
    if all(isinstance(value, dict) for value in document.values()):
        return _records([value | {"word": key} for key, value in document.items()], form)
    entries = _rows([], list(document.items()), form)
    if form is None and all(isinstance(value, list) for value in document.values()):
        finding = "took its keys for the words, and not the lists under them"
        entries.doubts.append(Doubt(finding, "`form='json'` accepts that"))
    return entries


def _array(items: list[Any], form: str | None) -> Entries:
    if items and all(isinstance(item, dict) for item in items):
        return _records(items, form)
    if any(isinstance(item, list) for item in items):
        return _rows([], [item if isinstance(item, list) else [item] for item in items], form)
    return Entries("json", [_text(item) or "(null)" for item in items])


def read_keyed_lines(lines: Sequence[str], form: str | None) -> Entries:
    is_word = {line: "not_a_word=true" not in line for line in lines if is_keyed(line)}
    pairs = (re.findall(r"([^,=]+)=([^,]*)", line) for line in is_word if is_word[line])
    fields: list[dict[str, Any]] = [
        {key.strip(): value.strip() for key, value in each} for each in pairs
    ]
    if (f := [each["f"] for each in fields if "f" in each]) and all(map(_is_a_byte, f)):  # Android
        fields = [{"word": each.get("word"), "log f": each.get("f")} for each in fields]
    entries = _records(fields, form)
    entries.leave_out(TITLES, [line for line in lines if line not in is_word])
    entries.leave_out("entries marked as no words", [line for line in is_word if not is_word[line]])
    return entries


def _records(records: Sequence[Mapping[str, Any]], form: str | None) -> Entries:
    keys = dict.fromkeys(key for record in sample_of(records) for key in record)
    words = [key for key in keys if key.lower() in WORD_HEADINGS]
    known = [key for key in keys if re.search("|".join(NUMBER_HEADINGS.values()), key.lower())]
    # Any other number, such as an id or a length, counts only if the user says that one does.
    others = [key for key in keys if key not in words] if form in ("scored", "counts") else []
    header = [*words[:1], *(known or others)[:20]]
    if records and not words:
        entries = Entries("json", [])
        entries.leave_out("records with no field named word", [*map(_text, records)])
        return entries
    return _rows(header, [[record.get(key) for key in header] for record in records], form)


def _rows(header: Sequence[str], values: Sequence[Sequence[Any]], form: str | None) -> Entries:
    rows = [[_text(value) for value in row] for row in values]
    return read_rows(header, rows, sample_of(rows), form)


def _text(value: Any) -> str:
    if isinstance(value, str):
        return " ".join(value.split())
    if isinstance(value, float):
        return f"#{value}"  # NaN or Infinity, marked as a spreadsheet marks an error
    return "" if value is None else f"({value!r:.40})"
