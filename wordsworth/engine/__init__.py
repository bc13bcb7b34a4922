"""What lines are worth: solved from the lexicon, learned from play, and cached."""
