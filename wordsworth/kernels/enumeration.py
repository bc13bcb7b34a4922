from wordsworth._core import *
