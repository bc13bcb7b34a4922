"""Recognising the form of a word file, by the rules in docs/word-lists.md, and cutting it up."""

import re
from collections.abc import Container, Sequence
from itertools import islice

from wordsworth.errors import InputError
from wordsworth.lexicon import answers, hunspell, records, tables
from wordsworth.lexicon.entries import MAX_ENTRIES, TITLES, Doubt, Entries
from wordsworth.lexicon.lines import TextLines, most
from wordsworth.lexicon.options import ReadOptions
from wordsworth.lexicon.tables import WORD_HEADINGS, sample_of, split_row

_COMMENTS = ("#", "//", "%", ";", "--", "```")
_BLANK = "\t,; "
_PADDING = " \u00a0"
_TOKEN = re.compile(r"[^\s,;|]+")
_HEADWORD_END = re.compile(r"[\t,;|:=(\[]|\s[-–—]\s")
_OTHER_HEADINGS = (
    "defin|meaning|descr|gloss|clue|note|transl|part of|^(pos|type|count|freq(uency)?|score|rank)$"
)


def cut_entries(
    text: str, name: str, options: ReadOptions, beside: Container[str] | None
) -> Entries:
    form, text = options.form, answers.without_notes(text)
    if form in (None, "grids", "json", "scored") and (entries := answers.read_answers(text, name)):
        return entries
    grids = answers.paragraphs_as_grids(text) if form in (None, "grids") else []
    if form == "grids" and not grids:
        raise InputError(f"{name} holds no grids, which `form='grids'` needs")
    verdict = bool(grids) and (form == "grids" or answers.are_grids(grids, text, beside))
    if verdict:
        return answers.answers_in(grids)
    entries = _cut_list(text, name, options)
    if verdict is None:
        advice = "`form='grids'` adds the words down, and `form='plain'` accepts that"
        entries.doubts.append(Doubt("took its lines for words, and not for rows of grids", advice))
    return entries


def _cut_list(text: str, name: str, options: ReadOptions) -> Entries:
    form = options.form
    if form == "json" or (form in (None, "scored", "counts") and records.is_json(text)):
        return records.read_json(text, name, form)
    text = text.lstrip("\n")
    lines = TextLines(text if text.endswith("\n") else f"{text}\n")
    title = _title(lines)
    lines = _content(lines.without_first(len(title)))
    if lines and re.fullmatch("sep=.", lines[0], re.IGNORECASE):  # a spreadsheet's note
        title.append(lines[0])
        lines = lines.without_first(1)
    if not lines:
        entries = Entries("plain", [])
    elif form == "hunspell" or (form is None and _is_hunspell(sample_of(lines), name)):
        entries = hunspell.read_stems(lines, name, affixes=options.affixes)
    else:
        entries = _cut_lines(lines, name, options)
    entries.leave_out(TITLES, _content(TextLines.of(title)))
    return entries


def _content(lines: TextLines) -> TextLines:
    """The lines that are neither blank nor comments, without their padding."""
    changes: dict[int, str | None] = dict.fromkeys(lines.of_length(0, 0))
    for at, padded in lines.numbered(lines.edged_with("".join([*_COMMENTS, _BLANK, _PADDING]))):
        line = padded.strip(_PADDING)
        is_comment = line.startswith(_COMMENTS) and not answers.GRID.match(line)  # from a block
        changes[at] = line if line.strip(_BLANK) and not is_comment else None
    return lines.edited(changes)


def _is_hunspell(sample: Sequence[str], name: str) -> bool:
    flagged = sum(1 for line in sample if "/" in line and re.match(r"[^\s/]+/\S", line))
    if sample[0].strip().isdecimal():
        return flagged > 0 or name.lower().endswith(".dic")
    return flagged > len(sample) / 3 and not any(map(_is_header, sample[:4]))


def _title(lines: TextLines) -> list[str]:
    """Up to three lines above a blank one, if they are written unlike the lines below."""
    end = next((at for at, line in enumerate(lines[:4]) if not line.strip(_BLANK)), 0)
    below = _content(TextLines.of(lines[end : end + 20]))
    if not end or not below:
        return []
    above_capitals = lines[0].istitle() and "".join(below).isupper()
    unlike = _phrasing(lines[0]) not in map(_phrasing, below[1:] or below)
    return lines[:end] if above_capitals or (unlike and _phrasing(lines[0])) else []


def _phrasing(line: str) -> str:
    """How a line's opening phrase starts; nothing if it opens with a single word."""
    first, _, rest = _headword(line).partition(" ")
    if not rest:
        return ""
    return "upper" if first.isupper() else "lower" if first.islower() else "mixed"


def _headword(line: str) -> str:
    return _HEADWORD_END.split(line.strip(), maxsplit=1)[0].strip()


def _cut_lines(lines: TextLines, name: str, options: ReadOptions) -> Entries:
    form, sample = options.form, [line[:1000] for line in sample_of(lines)]
    if form in (None, "scored", "counts"):
        if "=" in lines.text and most(sample, records.is_keyed):
            return records.read_keyed_lines(lines, form)
        if not "".join(sample).isalpha() and (delimiter := tables.find_delimiter(sample, form)):
            return tables.read_table(lines, delimiter, form)
        if form:
            raise InputError(f"{name} has no column of numbers, which `form={form!r}` needs")
    if form is None:
        return _cut_unnamed_form(lines, sample, name, phrases=options.phrases)
    if form == "definitions":
        return _definitions(lines, sample)
    return _several(lines) if form == "several" else _plain(lines)


def _cut_unnamed_form(lines: TextLines, sample: list[str], name: str, *, phrases: bool) -> Entries:
    """Tell a word a line from a word and its definition, and from several words a line."""
    if _is_header(sample[0]):
        return _definitions(lines, sample)
    has_several = _HEADWORD_END.search if phrases else _has_several_tokens
    if not most(sample[1:] or sample, has_several):
        return _one_column(lines) if name.lower().endswith((".csv", ".tsv")) else _plain(lines)
    if most(sample, _is_capitals_then_text):
        return _definitions(lines, sample)
    words = [token for line in sample for token in _tokens(line)]
    in_one_case = sum(map(str.islower, words)) in (0, len(words))
    bare = in_one_case and all(map(str.isalpha, words))
    orderly = len(set(map(len, words))) == 1 or (len(words) > 5 and words == sorted(words))
    if len(lines) == 1 or (bare and orderly):
        return _several(lines)
    if most(sample, _is_marked_off):
        return _definitions(lines, sample)
    example = f"lines such as {sample[-1][:40]!r}"
    choices = "set `form` to several, definitions or plain, or keep them whole with `phrases`"
    is_prose = not bare or "a" in words or len(set(words)) < len(words)
    if not is_prose:
        raise InputError(f"{name} has {example}, which may be read several ways: {choices}")
    entries = _definitions(lines, sample)
    entries.doubts.append(Doubt(f"took {example} for a word and its definition", choices))
    return entries


def _tokens(line: str) -> list[str]:
    return [token.strip("\"'") for token in _TOKEN.findall(line.partition(" #")[0])]


def _has_several_tokens(line: str) -> bool:
    return not line.isalpha() and len(_tokens(line)) > 1


def _is_capitals_then_text(line: str) -> bool:
    first, *rest = _tokens(line) or [""]
    return len(first) > 1 and first.isupper() and any(map(str.islower, rest))


def _is_marked_off(line: str) -> bool:
    """Whether a tab or a sign parts a word from something that is not just another word."""
    if "\t" in line:
        return not line.replace("\t", "").isalpha()
    word, definition, *_ = *_HEADWORD_END.split(line, maxsplit=2), ""
    return " " not in word.strip() and " " in definition.strip()


def _is_header(line: str) -> bool:
    cells = [text.strip('" ').lower() for text in re.split(r"[\t,;|]", line)]
    return bool(WORD_HEADINGS.intersection(cells)) and any(
        len(text) < 20 and re.search(_OTHER_HEADINGS, text) for text in cells
    )


def _plain(lines: TextLines) -> Entries:
    changes: dict[int, str | None] = {
        at: line.partition(" #")[0].strip(_BLANK).partition("\t")[0]
        for at, line in lines.numbered(lines.holding(_BLANK))
    }
    return Entries("plain", lines.edited(changes))


def _one_column(lines: TextLines) -> Entries:
    entries = _plain(lines)
    if entries.texts[0].strip('"').lower() in WORD_HEADINGS:
        header, entries.texts = entries.texts[0], entries.texts.without_first(1)
        entries.leave_out(TITLES, [header])
        entries.doubts.append(Doubt(f"took {header!r} for a header", "`form='plain'` keeps it"))
    return entries


def _several(lines: TextLines) -> Entries:
    tokens = (found[0] for line in lines for found in _TOKEN.finditer(line))
    return Entries("several", list(islice(tokens, MAX_ENTRIES + 1)))


def _definitions(lines: TextLines, sample: Sequence[str]) -> Entries:
    """The column that a header names or that holds single words, or else each line's first."""
    start = next((at + 1 for at, line in enumerate(sample[:4]) if _is_header(line)), 0)
    if start:
        delimiter = max("\t,;|", key=lines[start - 1].count)
        header = split_row(lines[start - 1].lower(), delimiter)
        column = next((at for at, text in enumerate(header) if text in WORD_HEADINGS), 0)
    else:
        delimiter = "\t"
        columns = zip(*(split_row(line, delimiter) for line in sample), strict=False)
        column = next((at for at, cells in enumerate(columns) if most(cells, str.isalpha)), 0)

    if start or column:
        rows = (split_row(line, delimiter) for line in lines[start:])
        texts = [row[min(column, len(row) - 1)] for row in rows]
    elif most(sample, lambda line: not _phrasing(line)):
        texts = [_headword(line) for line in lines]  # a phrase stays whole, to be skipped
    else:
        texts = [_headword(line).partition(" ")[0] for line in lines]
        if texts[0].istitle() and not most(texts[:50], str.istitle):
            start, texts = 1, texts[1:]
    entries = Entries("definitions", texts)
    entries.leave_out(TITLES, lines[:start])
    return entries
