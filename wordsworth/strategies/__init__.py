"""Ways to play: one class a file, and the registry that finds them by name."""
