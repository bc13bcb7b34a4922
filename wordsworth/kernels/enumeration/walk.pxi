# Find the words that fit any of a batch of partial grids, in one walk of the trie.
#
# Each grid is one bit of a Wide. A node carries the set of grids that allow its prefix, and a
# child's set is its parent's ANDed with the set of grids that allow its letter. The walk goes
# level by level and drops empty sets by arithmetic, so there are no branches to mispredict.
#
# A level pays only if it drops many nodes. From some depth it is quicker to leap to the words,
# and test all their remaining letters at once. Now and then a walk surveys where that is.

cimport cython

from wordsworth._core cimport MAX_LETTERS, Arena, Details, Span, TrieData, spelling
from wordsworth.kernels.simd cimport (
    Vector, count_bits, lowest_bit, rarely, vector_add, vector_fill, vector_keep, vector_left,
    vector_load, vector_ramp, vector_spread, vector_store,
)
from wordsworth.kernels.wide cimport (
    WIDE_WORDS, Wide, nonzero_wides, swap_bits, wide_add, wide_and, wide_fill, wide_load,
    wide_nonzero_words, wide_or, wide_ramp, wide_store,
)
# From hits.pxi: add_hits, keep_marked, make_choices
# From follow.pxi: own_words
# From variants.pxi: drop_variants
# From corners.pxi: Corners

cdef enum:
    FEWEST_TO_WALK = 8     # fewer grids than this are quicker scanned one by one
    WORDS_TO_WALK = 48     # and so are grids whose entry has letters that leave it fewer words
    WALKS_A_SURVEY = 64
    HITS_OF_A_DENSE_WORD = 2
    # Roughly in instructions.
    LEVEL_COST = 150
    NODE_COST = 14
    CHILD_COST = 11
    WORD_COST = 10
    LETTER_COST = 3


cdef void transpose(const uint32_t* masks, Wide* sets) noexcept nogil:
    """Turn a batch's masks of letters into 32 sets of grids: 32×32 bit transposes side by side.

    Mask WIDE_WORDS b + w becomes bit b of word w. The five rounds of swaps run as two passes, whose
    few vectors stay in registers.
    """
    cdef Wide[8] v
    cdef int i, j
    for i in range(8):
        for j in range(4):
            v[j] = wide_load(masks + WIDE_WORDS * (i + 8 * j))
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


# Listing the nodes of a walk's levels, eight at a time and without branches.

cdef size_t list_alive(
    Choices listed, const uint8_t* marks, uint32_t* alive, uint32_t* offsets
) noexcept nogil:
    """Write out the listed nodes that are marked, and where their sets are. Returns how many."""
    cdef int to_bytes = lowest_bit(sizeof(Wide))
    cdef Vector next_offsets = vector_left(vector_add(vector_ramp(), vector_fill(1)), to_bytes)
    cdef size_t count = 0, eight
    cdef uint32_t chosen
    for eight in range((listed.count + 7) // 8):
        chosen = marks[eight]
        vector_store(alive + count, vector_keep(vector_load(listed.words + 8 * eight), chosen))
        vector_store(offsets + count, vector_keep(next_offsets, chosen))
        count += count_bits(chosen)
        next_offsets = vector_add(next_offsets, vector_fill(8 * sizeof(Wide)))
    return count


cdef inline void list_family(
    Choices* listed, const uint32_t* parent, const uint32_t* first, size_t count
) noexcept nogil:
    """Writing eight at a time is quicker than counting; the next family overwrites the extra."""
    cdef size_t at = listed.count, written
    vector_store(listed.words + at, vector_add(vector_spread(first), vector_ramp()))
    vector_store(listed.parents + at, vector_spread(parent))
    if rarely(count > 8):
        for written in range(8, count, 8):
            vector_store(
                listed.words + at + written,
                vector_add(vector_fill(first[0] + written), vector_ramp()),
            )
            vector_store(listed.parents + at + written, vector_spread(parent))
    listed.count += count


cdef inline Choices padded(Choices listed) noexcept nogil:
    """With enough children of the empty set to make up a last eight."""
    vector_store(listed.words + listed.count, vector_fill(0))
    vector_store(listed.parents + listed.count, vector_fill(0))
    return listed


cdef inline Wide first_lanes(size_t count) noexcept nogil:
    """The set of a batch's first so many grids. Lane WIDE_WORDS b + w is bit b of word w."""
    cdef uint32_t[WIDE_WORDS] words
    cdef size_t w
    if count == BATCH:
        return wide_fill(0xFFFFFFFFU)
    for w in range(<size_t>WIDE_WORDS):
        words[w] = (<uint64_t>1 << (count + WIDE_WORDS - 1 - w) // WIDE_WORDS) - 1
    return wide_load(words)


cdef size_t list_lanes(Wide lanes, uint32_t first, uint32_t* grids) noexcept nogil:
    """Write out the grids in a set, for the batch that starts at `first`."""
    cdef uint32_t[WIDE_WORDS] words
    cdef uint32_t bits
    cdef size_t count = 0, w
    wide_store(words, lanes)
    for w in range(<size_t>WIDE_WORDS):
        bits = words[w]
        while bits:
            grids[count] = first + WIDE_WORDS * lowest_bit(bits) + w
            bits &= bits - 1
            count += 1
    return count


# The walk itself.

cdef bint suits_a_walk(const TrieData* trie, const Frontier* frontier, size_t lanes) noexcept nogil:
    cdef const Details* words
    cdef size_t count = 0, sample
    if lanes < FEWEST_TO_WALK or frontier.own_column == NOT_CROSSED:
        return lanes >= FEWEST_TO_WALK
    for sample in range(<size_t>FEWEST_TO_WALK):
        words = own_words(trie, frontier, sample * lanes // FEWEST_TO_WALK)
        count += words.stop - words.start
    return count >= WORDS_TO_WALK * FEWEST_TO_WALK


cdef void allow_own_letters(
    const TrieData* trie, Frontier* frontier, size_t lanes, size_t filled
) noexcept nogil:
    """A walk starts from the root, so the letters that its entry has must be all that it allows."""
    cdef const uint8_t* word
    cdef uint64_t letter
    cdef size_t depth, lane
    for lane in range(lanes if filled else 0):
        word = spelling(trie, own_words(trie, frontier, lane).start)
        for depth in range(filled):
            letter = <uint64_t>1 << word[depth]
            frontier.allowed[depth].letters[lane] = letter
            frontier.allowed[depth].upper_letters[lane] = letter >> 32


@cython.final
@cython.internal
cdef class Walker:
    """Working memory for walks of tries with up to `word_count` words."""

    cdef Arena arena
    cdef Corners corners      # or None
    cdef Wide* allowing       # by depth from here on, then by letter: the grids that allow it
    cdef Wide* sets           # of this level's nodes, empty ones too
    cdef Wide* spare_sets
    cdef uint32_t* alive        # the nodes whose sets are not empty
    cdef uint32_t* offsets      # ... and where in `sets` those are, in bytes
    cdef Choices listed         # their children or their words, each with its parent's offset
    cdef uint8_t* marks         # a bit for each of those whose set is not empty

    def __init__(self, size_t word_count, Corners corners):
        cdef size_t room = word_count + MAX_LETTERS
        self.arena, self.corners = Arena(), corners
        self.allowing = <Wide*>self.arena.take(MAX_SIDE * MAX_LETTERS * sizeof(Wide))
        self.sets = <Wide*>self.arena.take(room * sizeof(Wide))
        self.spare_sets = <Wide*>self.arena.take(room * sizeof(Wide))
        self.alive = <uint32_t*>self.arena.take(room * sizeof(uint32_t))
        self.offsets = <uint32_t*>self.arena.take(room * sizeof(uint32_t))
        self.listed = make_choices(room, self.arena)
        self.marks = <uint8_t*>self.arena.take(room // 8 + 1)

    cdef Wide walk(
        self, const TrieData* trie, Frontier* frontier, uint32_t first, size_t lanes
    ) noexcept nogil:
        """Find the hits of the batch that starts at `first`. Returns the grids that have any."""
        cdef Survey* survey = &frontier.survey
        cdef bint surveying = survey.walks % WALKS_A_SURVEY == 0
        cdef int leap_depth = trie.length - 1 if surveying else survey.leap_depth, depth
        cdef uint64_t spent = 0
        cdef size_t count = 1
        survey.walks += 1
        if frontier.has_corners:
            leap_depth = max(leap_depth, 3)
        frontier.hits.firsts.count = 0
        # The first set of a level stays empty, for padding.
        self.alive[0], self.offsets[0], self.sets[1] = 0, sizeof(Wide), first_lanes(lanes)
        for depth in range(leap_depth + 1):
            if surveying:
                note_cost(survey, depth, spent + self.cost_of_leap(trie, depth, count))
            if count and depth < leap_depth:
                self.find_allowing(trie, frontier.allowed + depth, 1)
                self.list_children(trie, count)
                spent += LEVEL_COST + NODE_COST * count + CHILD_COST * self.listed.count
                count = self.keep_children(trie)
                if depth == 2 and frontier.has_corners:
                    count = self.keep_searched(count)
        if not count:
            return wide_fill(0)
        self.find_allowing(trie, frontier.allowed + leap_depth, trie.length - leap_depth)
        self.list_words(trie, count)
        return self.leap(trie, frontier, first, trie.length - leap_depth)

    cdef uint64_t cost_of_leap(self, const TrieData* trie, int depth, size_t count) noexcept nogil:
        cdef uint64_t words = 0
        cdef size_t i
        for i in range(count):
            words += trie.words_below[self.alive[i]].count
        return NODE_COST * count + words * (WORD_COST + LETTER_COST * (trie.length - depth))

    cdef inline void find_allowing(
        self, const TrieData* trie, const Allowed* allowed, size_t depths
    ) noexcept nogil:
        cdef size_t depth
        for depth in range(depths):
            transpose(allowed[depth].letters, self.allowing + depth * MAX_LETTERS)
            if trie.wide:
                transpose(allowed[depth].upper_letters, self.allowing + depth * MAX_LETTERS + 32)

    cdef void list_children(self, const TrieData* trie, size_t count) noexcept nogil:
        cdef const uint32_t* firsts = trie.first_children
        cdef const uint32_t* alive = self.alive
        cdef const uint32_t* offsets = self.offsets
        cdef const uint32_t* first
        cdef Choices listed = Choices(0, self.listed.parents, self.listed.words)
        cdef size_t i
        for i in range(count):
            first = firsts + alive[i]
            list_family(&listed, offsets + i, first, first[1] - first[0])
        self.listed = padded(listed)

    cdef void list_words(self, const TrieData* trie, size_t count) noexcept nogil:
        cdef const Span* spans = trie.words_below
        cdef const uint32_t* alive = self.alive
        cdef const uint32_t* offsets = self.offsets
        cdef const Span* words
        cdef Choices listed = Choices(0, self.listed.parents, self.listed.words)
        cdef size_t i
        for i in range(count):
            words = spans + alive[i]
            list_family(&listed, offsets + i, &words.start, words.count)
        self.listed = padded(listed)

    cdef size_t keep_children(self, const TrieData* trie) noexcept nogil:
        """Make the next level from what is listed."""
        cdef const Wide* allowing = self.allowing
        cdef const char* above = <const char*>self.sets
        cdef const uint8_t* edges = trie.edges
        cdef const uint8_t* letter
        cdef Choices listed = self.listed
        cdef Wide* below = self.spare_sets + 1
        cdef uint8_t* marks = self.marks
        cdef Wide[8] sets
        cdef size_t i, j
        for i in range(0, listed.count, 8):
            for j in range(8):
                letter = edges + listed.words[i + j]
                sets[j] = narrowed(above + listed.parents[i + j], allowing, letter, 1)
            for j in range(8):
                wide_store(below + i + j, sets[j])
            marks[i // 8] = nonzero_wides(sets)
        self.sets, self.spare_sets = self.spare_sets, self.sets
        return list_alive(listed, marks, self.alive, self.offsets)

    cdef size_t keep_searched(self, size_t count) noexcept nogil:
        """At the level of three letters."""
        cdef size_t i, kept = 0
        cdef Wide* grids
        for i in range(count):
            grids = <Wide*>(<char*>self.sets + self.offsets[i])
            grids[0] = wide_and(grids[0], self.corners.searched_with(self.alive[i]))
            self.alive[kept], self.offsets[kept] = self.alive[i], self.offsets[i]
            kept += wide_nonzero_words(grids[0]) != 0
        return kept

    cdef Wide leap(
        self, const TrieData* trie, Frontier* frontier, uint32_t first, size_t depths
    ) noexcept nogil:
        """Find the hits among the listed words, by their last so many letters."""
        # Spelled out so that each usual case is compiled on its own, with its inner loop unrolled.
        if depths == 1:
            return self.leap_exactly(trie, frontier, first, 1)
        if depths == 2:
            return self.leap_exactly(trie, frontier, first, 2)
        if depths == 3:
            return self.leap_exactly(trie, frontier, first, 3)
        if depths == 4:
            return self.leap_exactly(trie, frontier, first, 4)
        if depths == 5:
            return self.leap_exactly(trie, frontier, first, 5)
        if depths == 6:
            return self.leap_exactly(trie, frontier, first, 6)
        return self.leap_exactly(trie, frontier, first, depths)

    cdef inline Wide leap_exactly(
        self, const TrieData* trie, Frontier* frontier, uint32_t first, size_t depths
    ) noexcept nogil:
        """Where most words fit no grid, they are dropped first, and no set is stored."""
        cdef const Wide* allowing = self.allowing
        cdef const char* above = <const char*>self.sets
        cdef size_t width = trie.length, i, j
        cdef const uint8_t* endings = trie.spellings + width - depths
        cdef const uint8_t* letters
        cdef Choices listed = self.listed
        cdef uint8_t* marks = self.marks
        cdef Wide[8] sets
        if not frontier.survey.is_dense:
            for i in range(0, listed.count, 8):
                for j in range(8):
                    letters = endings + listed.words[i + j] * width
                    sets[j] = narrowed(above + listed.parents[i + j], allowing, letters, depths)
                marks[i // 8] = nonzero_wides(sets)
            keep_marked(&listed, marks)
        if frontier.is_variant != NULL:
            listed.count = drop_variants(frontier, listed, marks)
        listed = within_task(listed, frontier)

        cdef Wide parents = wide_add(wide_fill(first), wide_ramp())
        cdef Wide grids, with_hits = wide_fill(0)
        cdef Hits hits = frontier.hits
        cdef size_t count = 0
        for i in range(listed.count):
            letters = endings + listed.words[i] * width
            grids = narrowed(above + listed.parents[i], allowing, letters, depths)
            with_hits = wide_or(with_hits, grids)
            count = add_hits(hits, count, parents, wide_fill(listed.words[i]), grids)
        frontier.hits.firsts.count = count
        frontier.survey.is_dense = count > HITS_OF_A_DENSE_WORD * self.listed.count
        return with_hits


cdef inline Choices within_task(Choices words, const Frontier* frontier) noexcept nogil:
    """They are in the order of their ranks."""
    while words.count and words.words[0] < frontier.start:
        words = Choices(words.count - 1, words.parents + 1, words.words + 1)
    while words.count and words.words[words.count - 1] >= frontier.stop:
        words.count -= 1
    return words


cdef inline Wide narrowed(
    const void* grids, const Wide* allowing, const uint8_t* letters, size_t count
) noexcept nogil:
    """Those of a set of grids that allow the next so many letters."""
    cdef Wide left = wide_load(grids)
    cdef size_t depth
    for depth in range(count):
        left = wide_and(left, (allowing + depth * MAX_LETTERS)[letters[depth]])
    return left


cdef inline void note_cost(Survey* survey, int depth, uint64_t cost) noexcept nogil:
    """Add what a walk would have cost with its leap from a depth. Depths must come in order."""
    survey.costs[depth] += cost - survey.costs[depth] // 16
    if depth == 0 or survey.costs[depth] < survey.costs[survey.leap_depth]:
        survey.leap_depth = depth
