# Find the words that fit any of 256 partial grids, in one walk of the trie.
#
# Each grid is one bit of a Vector. A node carries the set of grids that allow its prefix, and a
# child's set is its parent's ANDed with the set of grids that allow its letter. The walk goes
# level by level and drops empty sets by arithmetic, so there are no branches to mispredict.

cimport cython
from libc.stdint cimport uint8_t, uint32_t, uint64_t

cdef uint32_t[8] ZERO_TO_SEVEN = [0, 1, 2, 3, 4, 5, 6, 7]


cdef inline uint32_t lane_of_bit(uint32_t bit) noexcept nogil:
    """Which grid a bit of a set stands for: `transpose` leaves them interleaved."""
    return bit % 32 * 8 + bit // 32


cdef inline void swap_bits(Vector* a, Vector* b, int distance, uint32_t mask) noexcept nogil:
    cdef Vector change = vector_and(
        vector_xor(vector_right(a[0], distance), b[0]), vector_fill(mask)
    )
    a[0] = vector_xor(a[0], vector_left(change, distance))
    b[0] = vector_xor(b[0], change)


cdef void transpose(const uint32_t* masks, Vector* sets) noexcept nogil:
    """Turn 256 masks of letters into 32 sets of grids: eight 32×32 bit transposes side by side.

    The five rounds of swaps run as two passes, whose few vectors stay in registers.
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
cdef class Walker:
    """Working memory for walks of tries with up to `word_count` words."""

    cdef Arena arena
    cdef Vector* allowing       # by letter: the grids that allow it at this depth
    cdef uint32_t* alive        # this level's nodes that some grid allows
    cdef Vector* sets           # ... and which grids
    cdef Vector* spare_sets
    cdef uint32_t* children     # the children of those nodes
    cdef uint32_t* parents      # ... and each one's parent in `sets`, as an offset in bytes

    def __init__(self, size_t word_count):
        cdef size_t room = word_count + MAX_LETTERS
        self.arena = Arena()
        self.allowing = <Vector*>self.arena.take(MAX_LETTERS * sizeof(Vector))
        self.sets = <Vector*>self.arena.take(room * sizeof(Vector))
        self.spare_sets = <Vector*>self.arena.take(room * sizeof(Vector))
        self.alive = <uint32_t*>self.arena.take(room * sizeof(uint32_t))
        self.children = <uint32_t*>self.arena.take(room * sizeof(uint32_t))
        self.parents = <uint32_t*>self.arena.take(room * sizeof(uint32_t))

    cdef Hit* walk(
        self, const TrieData* trie, const Allowed* allowed, uint32_t first_parent, Hit* hit
    ) noexcept nogil:
        """Append the words that fit. Bit i of a hit adds lane_of_bit(i) to its parent."""
        cdef size_t count = 1, i
        cdef uint32_t quarter, word
        cdef uint64_t bits
        cdef int depth
        self.alive[0], self.sets[0] = 0, vector_fill(0xFFFFFFFFU)
        for depth in range(trie.length):
            transpose(allowed.letters[depth], self.allowing)
            if trie.wide:
                transpose(allowed.upper_letters[depth], self.allowing + 32)
            count = self.keep_allowed(trie, count, self.list_children(trie, count))
            if count == 0:
                return hit
        cdef const uint32_t* words = <const uint32_t*>self.sets
        for i in range(count):
            word = self.alive[i] - trie.first_leaf
            for quarter in range(4):
                bits = words[8 * i + 2 * quarter] | <uint64_t>words[8 * i + 2 * quarter + 1] << 32
                hit.bits, hit.first.word = bits, word
                hit.first.parent = first_parent + lane_of_bit(64 * quarter)
                hit += bits != 0
        return hit

    cdef size_t list_children(self, const TrieData* trie, size_t count) noexcept nogil:
        cdef const Node* nodes = trie.nodes
        cdef const uint8_t* child_counts = trie.child_counts
        cdef const uint32_t* alive = self.alive
        cdef uint32_t* children = self.children
        cdef uint32_t* parents = self.parents
        cdef Vector eight_children, parent = vector_fill(0), ramp = vector_load(ZERO_TO_SEVEN)
        cdef size_t listed = 0, i, written, family
        for i in range(count):
            # Writing eight at a time is quicker than counting; the next node overwrites the extra.
            family = child_counts[alive[i]]
            eight_children = vector_add(vector_fill(nodes[alive[i]].first_child), ramp)
            vector_store(children + listed, eight_children)
            vector_store(parents + listed, parent)
            if rarely(family > 8):
                for written in range(8, family, 8):
                    eight_children = vector_add(eight_children, vector_fill(8))
                    vector_store(children + listed + written, eight_children)
                    vector_store(parents + listed + written, parent)
            listed += family
            parent = vector_add(parent, vector_fill(sizeof(Vector)))
        return listed

    cdef size_t keep_allowed(
        self, const TrieData* trie, size_t count, size_t listed
    ) noexcept nogil:
        cdef const uint8_t* edges = trie.edges
        cdef const uint32_t* children = self.children
        cdef const uint32_t* parents = self.parents
        cdef const Vector* allowing = self.allowing
        cdef const char* above = <const char*>self.sets
        cdef char* below = <char*>self.spare_sets
        cdef uint32_t* alive = self.alive
        cdef Vector[8] sets
        cdef uint32_t[8] nodes
        cdef size_t kept = 0, i, j    # `kept` is in bytes of `alive`, to save a shift
        # The last eight are made up with the root, under an empty set.
        vector_store(self.children + listed, vector_fill(0))
        vector_store(self.parents + listed, vector_fill(count * sizeof(Vector)))
        self.sets[count] = vector_fill(0)
        # Eight loads, then eight stores: a load would wait behind a store whose address is unknown.
        for i in range(0, listed, 8):
            for j in range(8):
                nodes[j] = children[i + j]
                sets[j] = vector_and(vector_load(above + parents[i + j]), allowing[edges[nodes[j]]])
            for j in range(8):
                vector_store(below + 8 * kept, sets[j])
                (<uint32_t*>(<char*>alive + kept))[0] = nodes[j]
                kept += 4 * vector_any(sets[j])
        self.sets, self.spare_sets = self.spare_sets, self.sets
        return kept // 4
