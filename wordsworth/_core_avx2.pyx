# The same kernels under another name; setup.py compiles this one with AVX2.
include "_core.pyx"
