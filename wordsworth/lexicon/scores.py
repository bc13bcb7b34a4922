"""The scale on which words are scored for how familiar they are."""

UNSCORED = 50  # an everyday word, and any word whose list gives no score
MAX_SCORE = 1_000_000
