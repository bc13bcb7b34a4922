"""Slow, plain versions of what the kernels do. They share no code with the package."""

import itertools
import math
import re
from functools import cache


def columns(rows):
    return list(map("".join, zip(*rows, strict=True)))


def runs(lines):
    return [run for line in lines for run in line.split("#") if len(run) > 1]


def entries(rows, diagonals=False):
    return runs(lines_of(rows, diagonals))


def lines_of(rows, diagonals):
    lines = [*rows, *columns(rows)]
    if diagonals:
        lines.append("".join(row[i] for i, row in enumerate(rows)))
        lines.append("".join(row[-1 - i] for i, row in enumerate(rows)))
    return lines


def layouts(pattern, most):
    """Every way to add up to so many blocks to a pattern that has no classes."""
    free = [at for at, cell in enumerate(pattern) if cell == "."]
    for count in range(most + 1):
        for chosen in itertools.combinations(free, count):
            layout = "".join("#" if at in chosen else cell for at, cell in enumerate(pattern))
            if is_crossword(layout):
                yield layout


def is_crossword(layout):
    if [cell == "#" for cell in layout] != [cell == "#" for cell in reversed(layout)]:
        return False
    rows = layout.split("/")
    free = {(r, c) for r, row in enumerate(rows) for c, cell in enumerate(row) if cell != "#"}
    reached = set(sorted(free)[:1])
    for _ in free:
        reached |= {
            (r, c) for r, c in free if reached & {(r - 1, c), (r + 1, c), (r, c - 1), (r, c + 1)}
        }
    pieces = [piece for line in rows + columns(rows) for piece in line.split("#") if piece]
    return bool(free) and reached == free and min(map(len, pieces)) >= 3


def typed_in_full(pattern, symmetric, diagonals):
    """Each such entry, as (line, start, word). Classes must be dots already."""
    rows = pattern.split("/")
    if symmetric:
        pairs = zip(rows, columns(rows), strict=True)
        rows = [
            "".join(b if a == "." != b != "#" else a for a, b in zip(*pair, strict=True))
            for pair in pairs
        ]
    return {entry for entry in placed_entries(rows, diagonals) if "." not in entry[-1]}


def placed_entries(rows, diagonals):
    lines = enumerate(lines_of(rows, diagonals))
    return [entry for number, line in lines for entry in entries_in_line(number, line)]


@cache
def entries_in_line(number, line):
    return [(number, run.start(), run[0]) for run in re.finditer("[^#]{2,}", line)]


def without_classes(pattern):
    return re.sub(r"\[.*?\]", ".", pattern)


def squares(scores, pattern, *, blocks=None, no_transposes=False, trust_pattern=False, **options):
    """Every grid that a query asks for, as text."""
    plain = without_classes(pattern)
    typed = typed_in_full(plain, options.get("symmetric"), options.get("diagonals"))
    grids = set()
    for layout in [plain] if blocks is None else layouts(plain, blocks):
        grids |= fills(scores, layout, typed if trust_pattern else set(), **options)
    grids = {grid for grid in grids if re.fullmatch(pattern, grid)}
    if no_transposes:
        twins = {grid: "/".join(columns(grid.split("/"))) for grid in grids}
        grids = {grid for grid, twin in twins.items() if twin not in grids or grid <= twin}
    return grids


def merit(grid, scores, pattern, *, prefer=(), objective="lowest", **options):
    """Words that were asked for count as the list's best."""
    diagonals = options.get("diagonals")
    typed = typed_in_full(without_classes(pattern), options.get("symmetric"), diagonals)
    asked = {*options.get("include", ()), *prefer, *(entry[-1] for entry in typed)}
    words = entries(grid.split("/"), diagonals)
    counts_for = [max(scores.values()) if word in asked else scores[word] for word in words]
    preferred = sum(len(word) for word in words if word in prefer)
    return preferred, min(counts_for) if objective == "lowest" else None, sum(counts_for)


def fills(
    scores,
    pattern,
    trusted,
    *,
    symmetric=False,
    distinct=False,
    diagonals=False,
    reversible=False,
    include=(),
    exclude=(),
    letters=None,
    min_score=0,
):
    words = {w for w in scores if scores[w] >= min_score and w not in exclude} | set(include)
    if reversible:
        words = {word for word in words if word[::-1] in words}
    loosely = words | {entry[-1] for entry in trusted}
    alphabet = sorted(set("".join(loosely)))

    def fillings(template):
        choices = []
        for piece in template.split("#"):
            pool = loosely if len(piece) > 1 else {*alphabet, piece.strip(".")}
            choices.append([word for word in pool if re.fullmatch(piece, word)])
        return ["#".join(pieces) for pieces in itertools.product(*choices)]

    def qualifies(rows):
        found = entries(rows, diagonals)
        across, down = len(runs(rows)), len(runs(columns(rows)))
        own = found[:across] + found[across + down :] if symmetric else found
        return (
            all(entry in trusted or entry[-1] in words for entry in placed_entries(rows, diagonals))
            and set(include) <= set(found)
            and (not symmetric or list(rows) == columns(rows))
            and (not distinct or len(set(own)) == len(own))
            and (letters is None or sorted(letters) == sorted("".join(rows).replace("#", "")))
        )

    # Rows whose columns can start no word are dropped as they come, or this would take hours.
    starts = {word[:length] for word in loosely for length in range(len(word) + 1)}
    whole_columns = columns(pattern.split("/"))

    @cache
    def may_start(column, whole_column):
        pieces = zip(column.split("#"), whole_column.split("#"), strict=False)
        return all(run in starts or len(whole) == 1 for run, whole in pieces)

    def may_go_on(rows):
        return all(map(may_start, columns(rows), whole_columns))

    candidates = [()]
    for choices in map(fillings, pattern.split("/")):
        longer = ((*rows, row) for rows in candidates for row in choices)
        candidates = list(filter(may_go_on, longer))
    return {"/".join(rows) for rows in candidates if qualifies(rows)}


def line_score(line, words, points, scoring="best"):
    found = [
        range(start, start + length)
        for length in points
        for start in range(len(line) - length + 1)
        if line[start : start + length] in words
    ]
    if scoring == "best":
        return max((points[len(span)] for span in found), default=0)
    if scoring == "maximal":
        found = [span for span in found if not any(set(span) < set(other) for other in found)]
    if scoring == "disjoint":
        sets = (s for n in range(4) for s in itertools.combinations(found, n))
        apart = (s for s in sets if len(set().union(*s)) == sum(map(len, s)))
        return max(sum(points[len(span)] for span in spans) for spans in apart)
    return sum(points[len(span)] for span in found)


def grid_score(rows, words, points, scoring="best"):
    return sum(line_score(line, words, points, scoring) for line in [*rows, *columns(rows)])


def expected_score(rows, words, points, chances, scoring="best"):
    """`chances` maps letters to probabilities."""
    total = 0
    for line in [*rows, *columns(rows)]:
        for letters in itertools.product(chances, repeat=line.count(".")):
            filled = line.replace(".", "{}").format(*letters)
            chance = math.prod(chances[letter] for letter in letters)
            total += chance * line_score(filled, words, points, scoring)
    return total


def written(rows, cell, letter):
    row, column = cell
    return (*rows[:row], rows[row][:column] + letter + rows[row][column + 1 :], *rows[row + 1 :])


def expectimax(rows, mine, chances, value):
    """The best play's value over `len(mine)` more letters; `mine` says who chooses each."""
    cells = [(r, c) for r, row in enumerate(rows) for c, letter in enumerate(row) if letter == "."]
    if not mine or not cells:
        return value(rows)
    best = {
        letter: max(expectimax(written(rows, c, letter), mine[1:], chances, value) for c in cells)
        for letter in chances
    }
    return max(best.values()) if mine[0] else sum(chances[k] * best[k] for k in chances)
