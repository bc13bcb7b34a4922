"""Questions about the game: stable words, hints and reviews."""
