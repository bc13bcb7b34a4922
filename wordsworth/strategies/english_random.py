from wordsworth.strategies.uniform_random import Random


class EnglishRandom(Random):
    """Calls letters as often as English dictionaries use them, into random cells."""

    letter_model = "english"
