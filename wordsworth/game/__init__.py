"""The game: rules, grids, state, scoring and records."""
