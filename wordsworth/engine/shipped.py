"""The model that comes with wordsworth, and the rules that it was trained for."""

import zlib
from functools import cache, lru_cache
from pathlib import Path

from wordsworth.game.lines import Lines, lines_of
from wordsworth.game.rules import USUAL_SIZE, default_rules

SHIPPED_MODEL = Path(__file__).with_name("standard.npz")


def usual_lines() -> Lines:
    return lines_of(default_rules())


def scores_as_usual(lines: Lines) -> bool:
    """Whether only the words differ from the usual game's: not the letters, size or points."""
    own, usual = lines.rules, usual_lines().rules
    same_letters = own.lexicon.alphabet == usual.lexicon.alphabet
    return same_letters and own._replace(lexicon=usual.lexicon) == usual


@lru_cache(maxsize=8)
def suits_shipped_tables(lines: Lines) -> bool:
    """They give up short words for long ones, which loses points if the list has few of those."""
    words = lines.rules.lexicon.words
    return scores_as_usual(lines) and len(words(USUAL_SIZE)) > len(words(USUAL_SIZE - 1))


@cache
def shipped_checksum() -> str:
    """For the names of cached tables that were made from the model."""
    return f"{zlib.crc32(SHIPPED_MODEL.read_bytes()):08x}"
