"""Rebuild offensive.txt from the list that README.md names, and from offensive-choices.txt."""

import argparse
import re
from pathlib import Path

from wordsworth.lexicon import bundled

HERE = Path(__file__).parent
NOTICE = "# Made from cuss, by Titus Wormer, with model-labelled changes. See README.md."


def rated_words(source: Path) -> set[str]:
    """The single words that cuss rates as likely (2) or maybe (1) to be meant as profanity."""
    return set(re.findall(r"^  ([a-z]{2,}): [12],?$", source.read_text("utf-8"), re.MULTILINE))


def choices() -> dict[str, set[str]]:
    """The words under each heading, such as [add]."""
    text = re.sub("#.*", "", (HERE / "offensive-choices.txt").read_text("ascii"))
    sections = re.findall(r"\[(\w+)\]([^[]*)", text)
    return {heading: set(words.split()) for heading, words in sections}


def inflections(word: str) -> set[str]:
    """By the regular rules of English. Most are no words, and so do no harm."""
    if re.search("(ed|ing|[^sui]s)$", word):
        return set()
    if re.search("[^aeiou]y$", word):
        return {word[:-1] + "ies", word[:-1] + "ier", word[:-1] + "iest", word + "s"}
    plural = word + "es" if re.search("([sxz]|[cs]h)$", word) else word + "s"
    stem = word.removesuffix("e")
    if re.fullmatch("[^aeiou]*[aeiou][^aeiouwxy]", word):
        stem = word + word[-1]
    return {plural, stem + "ed", stem + "ing"} | ({word + "es"} if word.endswith("o") else set())


def offensive_text(source: Path) -> str:
    chosen = choices()
    every_word = bundled.select("large", None) | bundled.select("knuth", None)
    stems = (rated_words(source) | chosen["add"] | bundled.offensive_by_root(every_word)) - chosen[
        "spare"
    ]
    real = stems & (every_word.keys() | chosen["add"])
    # Many entries are misspellings, whose inflections may be innocent: cunn would give cunning.
    misspelled = set().union(*map(inflections, stems - real)) - every_word.keys()
    words = stems.union(misspelled, *map(inflections, real)) - chosen["spare"]
    return "\n".join([NOTICE, *sorted(words)]) + "\n"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("cuss", type=Path, help="the index.js of the cuss package")
    (HERE / "offensive.txt").write_text(offensive_text(parser.parse_args().cuss), "ascii")


if __name__ == "__main__":
    main()
