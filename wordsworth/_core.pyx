"""The compiled kernels. They know letters as small integers, never files or text."""

include "kernels/intrinsics.pxi"
include "kernels/support.pxi"
include "kernels/trie.pxi"

include "kernels/squares/projection.pxi"
include "kernels/squares/program.pxi"
include "kernels/squares/scan.pxi"
include "kernels/squares/walk.pxi"
include "kernels/squares/judge.pxi"
include "kernels/squares/enumeration.pxi"
