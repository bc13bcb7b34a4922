"""The ways to write grids down: many to a listing, or one to a puzzle file."""
