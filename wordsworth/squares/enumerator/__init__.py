"""The enumerator: a search that fills entries in one order, hundreds of grids at a time."""
