"""The everyday words of a list: those that anyone would think of."""

from collections.abc import Collection

from wordsworth.lexicon import bundled
from wordsworth.lexicon.lexicon import (
    BundledLexicon,
    Lexicon,
    offensive_words,
    scores_of,
    unamended,
)
from wordsworth.lexicon.options import UNSCORED

COMMON_SCORE = 100 - bundled.HIGHEST_LEVEL["common"]
FEWEST = 0.25  # of a scored list's words, whatever scale its scores are on


def everyday_words(lexicon: Lexicon, lengths: Collection[int]) -> list[str]:
    """Those of some lengths, without the offensive ones.

    A list with no scores is judged by the bundled `common` if it is English, and else taken whole.
    """
    scores = {word: score for n in lengths for word, score in scores_of(lexicon, n).items()}
    if isinstance(unamended(lexicon), BundledLexicon):
        words = [word for word, score in scores.items() if score >= COMMON_SCORE]
    elif len(set(scores.values())) > 1:
        ranked = sorted(scores.values(), reverse=True)
        least = min(UNSCORED, ranked[int(FEWEST * len(ranked))])
        if least == ranked[-1] < UNSCORED:  # the tail of a list of counts is one long tie
            least += 1
        words = [word for word, score in scores.items() if score >= least]
    else:
        common = {word for n in lengths for word in bundled.select("common", n)}
        shared = [word for word in scores if word in common]
        is_english = 2 * len(shared) > min(len(common), len(scores))
        words = shared if is_english else list(scores)
    offensive = offensive_words(lexicon)
    return [word for word in words if word not in offensive]
