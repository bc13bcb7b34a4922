"""The filler: a search for grids with blocks, which picks its next entry as it goes."""
