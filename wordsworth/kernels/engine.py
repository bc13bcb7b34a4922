from wordsworth._core import *

US, CHANCE, ANY, MAX_PLAYERS, MAX_MOVES = 0, -1, -1, 6, 36 * 64
