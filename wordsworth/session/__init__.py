"""A game with a person in it, and its saves. It shows nothing, so any interface can use it."""
