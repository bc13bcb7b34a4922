"""Settling whether a word counts."""

from collections.abc import Mapping
from typing import NamedTuple

from wordsworth.lexicon.lexicon import Lexicon, amendments_of, offensive_words, unamended
from wordsworth.text import counted


class Ruling(NamedTuple):
    word: str
    valid: bool
    points: int  # in a line of the game
    score: int | None  # how familiar it is, on the list's scale
    remark: str  # why, where that is not plain

    def __str__(self) -> str:
        if not self.valid:
            return f"{self.word}: no, {self.remark}"
        remark = f"; {self.remark}" if self.remark else ""
        return f"{self.word}: yes, {counted(self.points, 'point')}, score {self.score}{remark}"


def rule_on(text: str, lexicon: Lexicon, points: Mapping[int, int]) -> Ruling:
    word, house = lexicon.spell(text.strip()), amendments_of(lexicon)
    if word not in lexicon:
        if word not in unamended(lexicon):
            reason = f"not in {lexicon.name}"
        else:
            reason = "excluded by the house" if word in house.exclude else "left out by `clean`"
        return Ruling(word, valid=False, points=0, score=None, remark=reason)
    remark = ""
    if word in house.allow:
        remark = "allowed by the house"
    elif word in offensive_words(lexicon) and not house.clean:
        remark = "but not with `clean`, which play uses by default"
    earned = points.get(len(word), 0)
    return Ruling(word, valid=True, points=earned, score=lexicon.score(word), remark=remark)
