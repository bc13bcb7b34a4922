"""Which other word lists are so like a game's own that their models will serve it."""

from functools import lru_cache

from wordsworth.engine.shipped import scores_as_usual, usual_lines
from wordsworth.game.lines import Lines, lines_for
from wordsworth.game.rules import LineRules
from wordsworth.lexicon.lexicon import unamended

CLOSE = 0.2  # the share of its scoring words by which a list may differ and still use a model


@lru_cache(maxsize=8)
def close_lines(lines: Lines) -> tuple[Lines, ...]:
    """These lines, then those on its list as it comes and on the standard list, if close."""
    own = lines.rules
    others = [own._replace(lexicon=unamended(own.lexicon))]
    if scores_as_usual(lines):
        others.append(usual_lines().rules)
    return (lines, *(lines_for(other) for other in others if _is_close(own, other)))


def _is_close(rules: LineRules, other: LineRules) -> bool:
    if rules.lexicon is other.lexicon:
        return False
    ours, theirs = (
        {word for length, _ in each.points for word in each.lexicon.words(length)}
        for each in (rules, other)
    )
    return len(ours ^ theirs) <= CLOSE * len(theirs)
