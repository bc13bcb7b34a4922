# Find the words that fit any of 256 partial grids, in one walk of the trie.
#
# Each grid is one bit of a Vector. A node carries the set of grids that allow its prefix, and a
# child's set is its parent's ANDed with the set of grids that allow its letter. The walk goes
# level by level and drops empty sets by arithmetic, so there are no branches to mispredict.

cimport cython
from libc.stdint cimport uint8_t, uint32_t

from wordsworth._core cimport MAX_LETTERS, Arena, TrieData
from wordsworth.kernels.simd cimport (
    Vector, count_bits, nonzero_vectors, rarely, vector_add, vector_and, vector_fill, vector_keep,
    vector_left, vector_load, vector_right, vector_store, vector_xor,
)


cdef inline void swap_bits(Vector* a, Vector* b, int distance, uint32_t mask) noexcept nogil:
    cdef Vector change = vector_and(
        vector_xor(vector_right(a[0], distance), b[0]), vector_fill(mask)
    )
    a[0] = vector_xor(a[0], vector_left(change, distance))
    b[0] = vector_xor(b[0], change)


cdef void transpose(const uint32_t* masks, Vector* sets) noexcept nogil:
    """Turn 256 masks of letters into 32 sets of grids: eight 32×32 bit transposes side by side.

    Mask 8 b + w becomes bit b of word w. The five rounds of swaps run as two passes, whose few
    vectors stay in registers.
    """
    cdef Vector[8] v
    cdef int i, j
    for i in range(8):
        for j in range(4):
            v[j] = vector_load(masks + 8 * (i + 8 * j))
        for j in range(2):
            swap_bits(&v[j], &v[j + 2], 16, 0x0000FFFF)
        for j in range(2):
            swap_bits(&v[2 * j], &v[2 * j + 1], 8, 0x00FF00FF)
        for j in range(4):
            sets[i + 8 * j] = v[j]
    for i in range(4):
        for j in range(8):
            v[j] = sets[8 * i + j]
        for j in range(4):
            swap_bits(&v[j], &v[j + 4], 4, 0x0F0F0F0F)
        for j in range(4):
            swap_bits(&v[j + (j & 2)], &v[j + (j & 2) + 2], 2, 0x33333333)
        for j in range(4):
            swap_bits(&v[2 * j], &v[2 * j + 1], 1, 0x55555555)
        for j in range(8):
            sets[8 * i + j] = v[j]


@cython.final
@cython.internal
cdef class Walker:
    """Working memory for walks of tries with up to `word_count` words."""

    cdef Arena arena
    cdef Vector* allowing       # by letter: the grids that allow it at this depth
    cdef Vector* sets           # of this level's nodes, empty ones too
    cdef Vector* spare_sets
    cdef uint32_t* alive        # the nodes whose sets are not empty
    cdef uint32_t* offsets      # ... and where in `sets` those are, in bytes
    cdef uint32_t* children     # the children of those nodes
    cdef uint32_t* parents      # ... and each one's parent's offset

    def __init__(self, size_t word_count):
        cdef size_t room = word_count + MAX_LETTERS
        self.arena = Arena()
        self.allowing = <Vector*>self.arena.take(MAX_LETTERS * sizeof(Vector))
        self.sets = <Vector*>self.arena.take(room * sizeof(Vector))
        self.spare_sets = <Vector*>self.arena.take(room * sizeof(Vector))
        self.alive = <uint32_t*>self.arena.take(room * sizeof(uint32_t))
        self.offsets = <uint32_t*>self.arena.take(room * sizeof(uint32_t))
        self.children = <uint32_t*>self.arena.take(room * sizeof(uint32_t))
        self.parents = <uint32_t*>self.arena.take(room * sizeof(uint32_t))

    cdef void walk(self, const TrieData* trie, Frontier* frontier, uint32_t first) noexcept nogil:
        """Find the hits of the batch that starts at `first`."""
        cdef size_t count = 1
        cdef int depth
        # The first set of a level stays empty, for padding.
        self.alive[0], self.offsets[0], self.sets[1] = 0, sizeof(Vector), vector_fill(0xFFFFFFFFU)
        for depth in range(trie.length):
            transpose(frontier.allowed.letters[depth], self.allowing)
            if trie.wide:
                transpose(frontier.allowed.upper_letters[depth], self.allowing + 32)
            count = self.keep_allowed(trie, self.list_children(trie, count))
            if count == 0:
                break
        self.list_hits(trie, count, frontier, first)

    cdef size_t list_children(self, const TrieData* trie, size_t count) noexcept nogil:
        cdef const uint32_t* first_children = trie.first_children
        cdef const uint8_t* child_counts = trie.child_counts
        cdef const uint32_t* alive = self.alive
        cdef const uint32_t* offsets = self.offsets
        cdef uint32_t* children = self.children
        cdef uint32_t* parents = self.parents
        cdef Vector eight_children, parent, ramp = vector_load(ZERO_TO_SEVEN)
        cdef size_t listed = 0, i, written, family
        for i in range(count):
            # Writing eight at a time is quicker than counting; the next node overwrites the extra.
            family, parent = child_counts[alive[i]], vector_fill(offsets[i])
            eight_children = vector_add(vector_fill(first_children[alive[i]]), ramp)
            vector_store(children + listed, eight_children)
            vector_store(parents + listed, parent)
            if rarely(family > 8):
                for written in range(8, family, 8):
                    eight_children = vector_add(eight_children, vector_fill(8))
                    vector_store(children + listed + written, eight_children)
                    vector_store(parents + listed + written, parent)
            listed += family
        vector_store(children + listed, vector_fill(0))
        vector_store(parents + listed, vector_fill(0))
        return listed

    cdef size_t keep_allowed(self, const TrieData* trie, size_t listed) noexcept nogil:
        cdef const uint8_t* edges = trie.edges
        cdef const uint32_t* children = self.children
        cdef const uint32_t* parents = self.parents
        cdef const Vector* allowing = self.allowing
        cdef const char* above = <const char*>self.sets
        cdef Vector* below = self.spare_sets + 1
        cdef uint32_t* alive = self.alive
        cdef uint32_t* offsets = self.offsets
        cdef Vector places = vector_left(vector_add(vector_load(ZERO_TO_SEVEN), vector_fill(1)), 5)
        cdef Vector[8] sets
        cdef size_t kept = 0, i, j
        cdef uint32_t chosen
        for i in range(0, listed, 8):
            for j in range(8):
                sets[j] = vector_and(
                    vector_load(above + parents[i + j]), allowing[edges[children[i + j]]]
                )
                below[i + j] = sets[j]
            chosen = nonzero_vectors(sets)
            vector_store(alive + kept, vector_keep(vector_load(children + i), chosen))
            vector_store(offsets + kept, vector_keep(places, chosen))
            places = vector_add(places, vector_fill(sizeof(sets)))
            kept += count_bits(chosen)
        self.sets, self.spare_sets = self.spare_sets, self.sets
        return kept

    cdef void list_hits(
        self, const TrieData* trie, size_t leaves, Frontier* frontier, uint32_t first
    ) noexcept nogil:
        cdef Vector parents = vector_add(vector_fill(first), vector_load(ZERO_TO_SEVEN))
        cdef Vector to_rank = vector_fill(-trie.first_leaf)
        cdef const char* sets = <const char*>self.sets
        cdef const uint32_t* alive = self.alive
        cdef const uint32_t* offsets = self.offsets
        cdef Hits hits = frontier.hits
        cdef size_t count = 0, start = 0, i
        while start < leaves and alive[start] - trie.first_leaf < frontier.start:
            start += 1
        while start < leaves and alive[leaves - 1] - trie.first_leaf >= frontier.stop:
            leaves -= 1
        for i in range(start, leaves):
            count = add_hits(
                hits, count, parents, vector_add(vector_fill(alive[i]), to_rank),
                vector_load(sets + offsets[i]),
            )
        frontier.hits.firsts.count = count
