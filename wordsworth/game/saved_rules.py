"""Rules as a games file's header stores them. See docs/formats.md."""

from dataclasses import fields
from typing import Any

from wordsworth.errors import InputError
from wordsworth.game.rules import HOUSE_FIELDS, Rules
from wordsworth.lexicon.alphabet import spelling_of
from wordsworth.lexicon.bundled import NAMES
from wordsworth.lexicon.lexicon import (
    Amendments,
    BundledLexicon,
    Lexicon,
    amend,
    cleaned_out,
    of_spelled_words,
    spelling_in,
    unamended,
)
from wordsworth.validation import boolean, instance_of

_SPELLING_KEYS = ("spell", "fold_accents")


def rules_to_json(rules: Rules) -> dict[str, Any]:
    """A user's list is stored with the rules, as far as they use it, so a record stands alone."""
    base, spelling = unamended(rules.lexicon), spelling_in(rules.lexicon)
    words: Any = base.name
    offensive = cleaned_out(rules.lexicon)
    if not isinstance(base, BundledLexicon):
        used = [word for length in rules.points for word in base.words(length)]
        words = {"name": base.name, "alphabet": base.alphabet, "words": " ".join(used)}
        offensive = offensive.intersection(used)
    points = {str(length): value for length, value in rules.points.items()}
    names = [each.name for each in fields(rules) if each.name not in HOUSE_FIELDS]
    if_used = {
        "clean": rules.clean,
        "offensive": " ".join(sorted(offensive)),
        "allow": list(rules.allow),
        "exclude": list(rules.exclude),
        "spell": dict(spelling.pairs),
        "fold_accents": spelling.folded,
    }
    return (
        {name: getattr(rules, name) for name in names}
        | {"points": points, "lexicon": words}
        | {key: value for key, value in if_used.items() if value}
    )


def rules_for_report(rules: Rules) -> dict[str, Any]:
    """For reading, not for replaying: the list goes by its name alone."""
    return _without(rules_to_json(rules), "offensive") | {"lexicon": rules.lexicon.name}


def rules_from_json(saved: dict[str, Any]) -> Rules:
    lexicon = _saved_list(saved)
    if boolean("clean", saved.get("clean")):
        offensive = frozenset(instance_of("offensive", saved.get("offensive", ""), str).split())
        lexicon = amend(lexicon, Amendments(clean=True, offensive=offensive))
    points = {int(length): value for length, value in saved["points"].items()}
    options: dict[str, Any] = saved | {"points": points, "lexicon": lexicon}
    if "exclude_file" in options:
        raise InputError("saved rules cannot name a file")
    return Rules(**_without(options, "offensive", *_SPELLING_KEYS))


def _saved_list(saved: dict[str, Any]) -> Lexicon:
    words, folded = saved["lexicon"], boolean("fold_accents", saved.get("fold_accents"))
    if isinstance(words, dict):
        # A one-letter word scores nowhere, but keeps its letter in the alphabet.
        checked = Lexicon([*words["words"].split(), *words["alphabet"]])
        scores = {word: checked.score(word) for word in checked}
        spelling = spelling_of(saved.get("spell"), folded=folded)
        return of_spelled_words(scores, str(words["name"]), spelling)
    if words not in NAMES:
        raise InputError(f"{words!r} is not a bundled word list")
    return Lexicon.load(words, fold_accents=folded)


def same_rules(header: dict[str, Any], rules: Rules) -> bool:
    """Whether a file's games are played by these rules, whatever its word list was called."""
    ignored = _SPELLING_KEYS if header["version"] == 1 else ()  # which did not store them

    def essentials(saved: dict[str, Any]) -> dict[str, Any]:
        words = saved["lexicon"]
        unnamed = _without(words, "name") if isinstance(words, dict) else words
        return _without(saved, *ignored) | {"lexicon": unnamed}

    return essentials(header["rules"]) == essentials(rules_to_json(rules))


def _without(values: dict[str, Any], *keys: str) -> dict[str, Any]:
    return {key: value for key, value in values.items() if key not in keys}
