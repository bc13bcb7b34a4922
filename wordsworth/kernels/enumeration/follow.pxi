# Moving the entries that cross a word on through their tries, for many grids at once.

from libc.stdint cimport uint8_t

from wordsworth._core cimport Node

cdef enum:
    # Between neighbouring entries' nodes. Not a power of two, for the cache's sake.
    NODE_STRIDE = FRONTIER_SIZE + 8
    MOST_FOLLOWERS = 7


cdef bint absorb(Followers* run, Followers one) noexcept:
    """Make a run longer by one entry, if that entry comes next in every way."""
    if not (
        0 < run.count < MOST_FOLLOWERS and one.count and one.nodes == run.nodes
        and one.letters == run.letters + run.count
        and one.before == run.before + run.count * NODE_STRIDE
        and one.after == run.after + run.count * NODE_STRIDE
    ):
        return False
    run.count += 1
    return True


cdef inline void follow_exactly(
    Followers run, size_t count, Choices grids, size_t start, size_t stop
) noexcept nogil:
    cdef const uint8_t* letters
    cdef const Node* before
    cdef size_t i, j
    for i in range(start, stop):
        before = run.before + grids.parents[i]
        letters = run.letters + grids.words[i] * run.word_length
        if count == 0:
            run.after[i] = before[0]
        for j in range(count):
            run.after[j * NODE_STRIDE + i] = run.nodes[before[j * NODE_STRIDE].base + letters[j]]


cdef void follow(Followers run, Choices grids, size_t start, size_t stop) noexcept nogil:
    # Spelled out so that each case is compiled on its own, with its inner loop unrolled.
    if run.count == 0:
        follow_exactly(run, 0, grids, start, stop)
    elif run.count == 1:
        follow_exactly(run, 1, grids, start, stop)
    elif run.count == 2:
        follow_exactly(run, 2, grids, start, stop)
    elif run.count == 3:
        follow_exactly(run, 3, grids, start, stop)
    elif run.count == 4:
        follow_exactly(run, 4, grids, start, stop)
    elif run.count == 5:
        follow_exactly(run, 5, grids, start, stop)
    elif run.count == 6:
        follow_exactly(run, 6, grids, start, stop)
    else:
        follow_exactly(run, MOST_FOLLOWERS, grids, start, stop)
