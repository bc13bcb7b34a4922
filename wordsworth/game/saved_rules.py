"""Rules as a games file's header stores them. See docs/formats.md."""

from dataclasses import fields
from typing import Any

from wordsworth.errors import InputError
from wordsworth.game.rules import Rules
from wordsworth.lexicon.bundled import NAMES
from wordsworth.lexicon.lexicon import BundledLexicon, Lexicon, of_spelled_words


def rules_to_json(rules: Rules) -> dict[str, Any]:
    """A user's list is stored with the rules, as far as they use it, so a record stands alone."""
    lexicon = rules.lexicon
    words: Any = lexicon.name
    if not isinstance(lexicon, BundledLexicon):
        used = [word for length in rules.points for word in lexicon.words(length)]
        words = {"name": lexicon.name, "alphabet": lexicon.alphabet, "words": " ".join(used)}
    points = {str(length): value for length, value in rules.points.items()}
    values = {each.name: getattr(rules, each.name) for each in fields(rules)}
    return values | {"points": points, "lexicon": words}


def rules_from_json(saved: dict[str, Any]) -> Rules:
    words = saved["lexicon"]
    if isinstance(words, dict):
        # A one-letter word scores nowhere, but keeps its letter in the alphabet.
        checked = Lexicon([*words["words"].split(), *words["alphabet"]])
        lexicon = of_spelled_words(
            {word: checked.score(word) for word in checked}, str(words["name"])
        )
    elif words in NAMES:
        lexicon = Lexicon.load(words)
    else:
        raise InputError(f"{words!r} is not a bundled word list")
    points = {int(length): value for length, value in saved["points"].items()}
    options: dict[str, Any] = saved | {"points": points, "lexicon": lexicon}
    return Rules(**options)


def same_rules(header: dict[str, Any], rules: Rules) -> bool:
    """Whether a file's games are played by these rules, whatever its word list was called."""

    def unnamed(saved: dict[str, Any]) -> dict[str, Any]:
        words = saved["lexicon"]
        return saved | {"lexicon": words | {"name": ""} if isinstance(words, dict) else words}

    return unnamed(header["rules"]) == unnamed(rules_to_json(rules))
