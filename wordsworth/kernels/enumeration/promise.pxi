# Which partial grids lead to the most finished ones (Pearl, 1988: belief propagation).
#
# Each entry tells its cells how many of its words have each letter there, counting a word by how
# welcome its other letters are. A node's weight is then that of the words below it, and the product
# of a partial grid's weights estimates its completions, as in Bethe's approximation.
#
# A grid's *promise* is the log of that, less the log of the ways to take its next step, which is
# its cost. A search may keep to a *band* of promise. Entries that may be misses take no part.

cimport cython
from libc.math cimport log, lround
from libc.string cimport memset

from wordsworth._core cimport MAX_LETTERS, Arena, TrieData, spelling
from wordsworth.kernels.simd cimport rarely
# From hits.pxi: FRONTIER_MARKS, keep_marked
# From follow.pxi: find_places
# From corners.pxi: Shares, first_node_at, openness
# From lookahead.pxi: last_place_with, place_of_prefix

cdef int ROUNDS = 6
cdef double FAINTEST = 1e-9

cpdef enum:
    LEVELS = 4096    # of promise

cdef enum:
    MIDDLE = LEVELS - 512    # the level of a weight of 1
    LEVELS_A_NAT = 16
    FINENESS = 16            # tables have so many units to a level


@cython.final
cdef class Promises:
    """Of the partial grids that wait for one step. Read-only once made."""

    cdef Program program
    cdef Arena arena
    cdef int step
    cdef (const int32_t*)[MAX_ENTRIES] tables    # by entry, then by place: a node's share
    cdef readonly double log_of_grids            # in all, by Bethe's approximation

    # While it is made.
    cdef Shares* told     # [entry][depth]: what the entry tells that cell
    cdef double* below    # by node of one trie: the weight of the ways to go on
    cdef double* above    # ... and of the way there

    def __init__(self, Program program not None, int step):
        cdef Arena scratch = Arena()
        cdef size_t nodes = 0
        cdef int entry
        if not 0 <= step <= program.step_count:
            raise ValueError("there is no such step")
        self.program, self.step, self.arena = program, step, Arena()
        strict = [entry for entry in range(program.entry_count) if not program.entries[entry].loose]
        for entry in strict:
            nodes = max(nodes, node_count(program.entries[entry].trie))
        self.told = <Shares*>scratch.take(program.entry_count * MAX_SIDE * sizeof(Shares))
        self.below = <double*>scratch.take(nodes * sizeof(double))
        self.above = <double*>scratch.take(nodes * sizeof(double))
        for entry in strict * ROUNDS:
            self.tell(entry)
        for entry in strict:
            self.make_tables(entry)
        self.discount_agreements()

    cdef int hear(self, int cell, int listener, Shares* heard) noexcept:
        """What the other entries through a cell say, together. Returns how many they are."""
        cdef const Entry* entry
        cdef const Shares* told
        cdef int index, depth, letter, speakers = 0
        for letter in range(MAX_LETTERS):
            heard.of[letter] = 1
        for index in range(self.program.entry_count):
            entry = &self.program.entries[index]
            for depth in range(entry.trie.length if index != listener and not entry.loose else 0):
                if entry.open_cells[depth] == cell:
                    speakers += 1
                    told = &self.told[index * MAX_SIDE + depth]
                    for letter in range(MAX_LETTERS):
                        heard.of[letter] *= told.of[letter] + FAINTEST
        return speakers

    cdef void weigh_nodes(self, int index, Shares* heard) noexcept:
        """Fill in `below`, and what the entry has heard at each depth."""
        cdef const TrieData* trie = self.program.entries[index].trie
        cdef double* below = self.below
        cdef uint32_t node, child
        cdef int depth
        for node in range(trie.first_leaf, node_count(trie)):
            below[node] = 1
        for depth in reversed(range(trie.length)):
            self.hear(self.program.entries[index].open_cells[depth], index, heard + depth)
            for node in range(first_node_at(trie, depth), first_node_at(trie, depth + 1)):
                below[node] = 0
                for child in range(trie.first_children[node], trie.first_children[node + 1]):
                    below[node] += heard[depth].of[trie.edges[child]] * below[child]

    cdef void tell(self, int index) noexcept:
        cdef const TrieData* trie = self.program.entries[index].trie
        cdef double* above = self.above
        cdef Shares[MAX_SIDE] heard
        cdef Shares* told
        cdef uint32_t node, child
        cdef int depth, letter
        cdef double total
        self.weigh_nodes(index, heard)
        above[0] = 1
        for depth in range(trie.length):
            told = &self.told[index * MAX_SIDE + depth]
            memset(told, 0, sizeof(Shares))
            for node in range(first_node_at(trie, depth), first_node_at(trie, depth + 1)):
                for child in range(trie.first_children[node], trie.first_children[node + 1]):
                    told.of[trie.edges[child]] += above[node] * self.below[child]
                    above[child] = above[node] * heard[depth].of[trie.edges[child]]
            total = sum_of(told)
            for letter in range(MAX_LETTERS if total else 0):
                told.of[letter] /= total

    cdef make_tables(self, int index):
        """For the nodes that an entry is at."""
        cdef const TrieData* trie = self.program.entries[index].trie
        cdef int filled = self.program.steps[self.step].filled[index]
        cdef Shares[MAX_SIDE] heard
        self.weigh_nodes(index, heard)
        self.log_of_grids += log_of(self.below[0])
        if filled == trie.length:
            return
        cdef size_t places = last_place_with(trie, filled) + 1, place
        cdef int32_t* table = <int32_t*>self.arena.take(places * sizeof(int32_t))
        cdef double weight
        cdef Shares coming = self.coming_letters(index)
        cdef uint32_t node
        for node in range(first_node_at(trie, filled), first_node_at(trie, filled + 1)):
            place = place_of_prefix(trie, trie.words_below[node].start, filled)
            weight = self.below[node] / openness(trie, node, &coming)
            table[place] = lround(FINENESS * LEVELS_A_NAT * log_of(weight))
        self.tables[index] = table

    cdef Shares coming_letters(self, int index) noexcept:
        """Of the step's words, those with each letter where they cross an entry; if they do."""
        cdef int depth = self.program.steps[self.step].crossing[index]
        cdef const TrieData* trie
        cdef Shares shares
        cdef size_t rank
        memset(&shares, 0, sizeof(Shares))
        if self.step < self.program.step_count and depth != NOT_CROSSED:
            trie = self.program.trie_of(self.step)
            for rank in range(trie.word_count):
                shares.of[spelling(trie, rank)[depth]] += 1.0 / trie.word_count
        return shares

    cdef void discount_agreements(self) noexcept:
        """Each entry through an open cell has counted the chance that they all agree there."""
        cdef Shares heard
        cdef int cell, speakers
        for cell in range(self.program.text_size):
            speakers = self.hear(cell, NOT_CROSSED, &heard)
            if speakers:
                self.log_of_grids -= (speakers - 1) * log_of(sum_of(&heard))

    cdef void find(
        self, Frontier* frontier, size_t first, size_t lanes, int32_t* promises
    ) noexcept nogil:
        """Those of a batch of the step's frontier."""
        cdef const int32_t* table
        cdef const uint32_t* places
        cdef size_t lane, width = frontier.width
        cdef Follower one
        find_places(frontier, first, lanes)
        memset(promises, 0, lanes * sizeof(int32_t))
        for one in frontier.followers[:frontier.follower_count]:
            table, places = self.tables[one.entry], frontier.places + one.column
            for lane in range(lanes):
                promises[lane] += table[places[lane * width]]
        for lane in range(lanes):
            promises[lane] = min(max(promises[lane] // FINENESS + MIDDLE, 0), LEVELS - 1)


@cython.final
@cython.internal
cdef class Sieve:
    """Keeps a step's frontier to a band. With an empty one, it counts the grids of each promise."""

    cdef Promises promises
    cdef int32_t low, high
    cdef uint64_t[LEVELS] counts

    def __init__(self, Promises promises, band):
        self.promises = promises
        self.low, self.high = band

    cdef void sift(self, Frontier* frontier) noexcept nogil:
        cdef uint8_t[FRONTIER_MARKS] marks
        cdef int32_t[BATCH] promises
        cdef size_t first = 0, lanes, lane
        cdef uint32_t width = self.high - self.low
        memset(marks, 0, sizeof(marks))
        while first < frontier.grids.count:
            lanes = min(frontier.grids.count - first, <size_t>BATCH)
            self.promises.find(frontier, first, lanes, promises)
            for lane in range(lanes):
                if width == 0:
                    self.counts[promises[lane]] += 1
                elif rarely(<uint32_t>(promises[lane] - self.low) < width):
                    marks[(first + lane) // 8] |= 1 << lane % 8
            first += lanes
        keep_marked(&frontier.grids, marks)


cdef inline uint32_t node_count(const TrieData* trie) noexcept:
    return trie.first_leaf + trie.word_count


cdef inline double sum_of(const Shares* shares) noexcept:
    cdef double total = 0
    cdef int letter
    for letter in range(MAX_LETTERS):
        total += shares.of[letter]
    return total


cdef inline double log_of(double weight) noexcept:
    return log(max(weight, 1e-300))
