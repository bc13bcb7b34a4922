"""The scale on which words are scored for how familiar they are."""

UNSCORED = 50  # an everyday word, and by default any word that no list scores
MAX_SCORE = 1_000_000
NO_SCORE = -MAX_SCORE - 1  # until lists are merged, when any score that is given beats it
