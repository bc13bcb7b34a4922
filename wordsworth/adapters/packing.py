"""A whole Lexicon as one run of letters, digits, - and _, to travel where only text can."""

import base64
import json
import zlib
from functools import lru_cache

from wordsworth.errors import InputError
from wordsworth.lexicon.alphabet import Spelling, spelling_of
from wordsworth.lexicon.bundled import NAMES
from wordsworth.lexicon.lexicon import (
    Amendments,
    BundledLexicon,
    Lexicon,
    amend,
    amendments_of,
    of_spelled_words,
    spelling_in,
    unamended,
)

PREFIX = "packed1:"  # users store these, so another layout needs another number


def pack(lexicon: Lexicon) -> str:
    """Every word goes in with its score: the die and some strategies use them all."""
    base = unamended(lexicon)
    return _packed(base, base.name, spelling_in(base), amendments_of(lexicon))


@lru_cache(maxsize=4)  # equal lists may differ in name and spelling, so those are in the key
def _packed(base: Lexicon, name: str, spelling: Spelling, house: Amendments) -> str:
    document = {
        "name": name,
        "scores": None if isinstance(base, BundledLexicon) else _scores(base),
        "spell": dict(spelling.pairs),
        "fold_accents": spelling.folded,
        "clean": house.clean,
        "always_clean": house.always_clean,
        "offensive": None if house.offensive is None else sorted(house.offensive),
        "allow": sorted(house.allow),
        "exclude": sorted(house.exclude),
    }
    data = json.dumps(document, separators=(",", ":"), sort_keys=True).encode()
    return PREFIX + base64.urlsafe_b64encode(zlib.compress(data)).decode().rstrip("=")


def _scores(lexicon: Lexicon) -> dict[str, int]:
    return {word: lexicon.score(word) for word in lexicon}


@lru_cache(maxsize=4)
def unpack(text: str) -> Lexicon:
    try:
        data = base64.urlsafe_b64decode(text.removeprefix(PREFIX) + "==")
        saved = json.loads(zlib.decompress(data))
        spelling = spelling_of(saved["spell"], folded=saved["fold_accents"])
        if saved["scores"] is None and saved["name"] in NAMES:
            base = Lexicon.load(saved["name"], fold_accents=spelling.folded)
        else:
            base = of_spelled_words(_scores(Lexicon(saved["scores"])), saved["name"], spelling)
        house = Amendments(
            clean=saved["clean"],
            always_clean=saved["always_clean"],
            offensive=None if saved["offensive"] is None else frozenset(saved["offensive"]),
            allow=frozenset(saved["allow"]),
            exclude=frozenset(saved["exclude"]),
        )
    except (ValueError, KeyError, TypeError, zlib.error):
        raise InputError("the packed word list is damaged or cut short") from None
    return amend(base, house)
