# Building a trie from a table of words, and walking it for each word's neighbours. _core.pxd
# describes the trie.

cimport cython
from cpython.exc cimport PyErr_CheckSignals
from libc.string cimport memset

cdef struct Neighbourhood:
    const TrieData* trie
    const double* weights    # by rank
    uint32_t rank            # of the word in the middle
    size_t count
    double weight


@cython.final
cdef class Trie:
    """A trie of `words`, read at `positions`. A word's rank is its place in that reading order.

    Words must differ at those positions.
    """

    def __init__(self, const uint8_t[::1] words, int length, positions, const int[::1] scores=None):
        cdef uint32_t count = count_words(words, length, positions), rank
        if scores is not None and scores.shape[0] != count:
            raise ValueError("there must be one score for each word")
        self.arena = Arena()
        self.data.length = len(positions)
        self.data.word_count = count
        self.data.stride = count + BLOCK

        cdef Arena scratch = Arena()
        cdef uint32_t* order = sorted_order(words, length, positions, scratch)
        self.ranks = <uint32_t*>self.arena.take(count * sizeof(uint32_t))
        for rank in range(count):
            self.ranks[order[rank]] = rank
        self.copy_letters(words, length, positions, order)
        cdef Details* numbered = self.number_nodes(scratch)
        if scores is not None:
            self.spread_scores(numbered, order, scores)
        self.place_nodes(numbered, scratch)

    def rank(self, uint32_t index):
        if index >= self.data.word_count:
            raise IndexError(index)
        return self.ranks[index]

    def order(self):
        """By rank: each word's place in `words`."""
        places = [0] * self.data.word_count
        for index in range(self.data.word_count):
            places[self.ranks[index]] = index
        return places

    cdef copy_letters(self, const uint8_t[::1] words, size_t length, positions, uint32_t* order):
        cdef size_t stride = self.data.stride, depths = self.data.length, depth, position, rank
        cdef uint8_t* spellings = <uint8_t*>self.arena.take(depths * stride)
        cdef uint8_t* probes = <uint8_t*>self.arena.take(depths * stride * 2)
        cdef uint8_t letter, used_bits = 0
        for depth, position in enumerate(positions):
            for rank in range(self.data.word_count):
                letter = words[order[rank] * length + position]
                spellings[rank * depths + depth] = letter
                probes[2 * depth * stride + rank] = letter >> 3
                probes[(2 * depth + 1) * stride + rank] = 1 << (letter & 7)
                used_bits |= letter
        self.data.spellings, self.data.probes = spellings, probes
        self.data.wide = used_bits >= 32

    cdef Details* number_nodes(self, Arena scratch) except NULL:
        """Returns each node's range of words."""
        cdef TrieData* trie = &self.data
        cdef size_t most = <size_t>trie.word_count * trie.length + 2
        trie.first_children = <uint32_t*>self.arena.take(most * sizeof(uint32_t))
        trie.edges = <uint8_t*>self.arena.take(most)
        trie.words_below = <Span*>self.arena.take(most * sizeof(Span))
        cdef Details* numbered = <Details*>scratch.take(most * sizeof(Details))
        cdef uint32_t node = 0, used = 1, level_end, rank, stop
        cdef int depth
        numbered[0].stop = trie.word_count
        for depth in range(trie.length):
            level_end = used
            while node < level_end:
                rank, stop = numbered[node].start, numbered[node].stop
                trie.first_children[node], trie.words_below[node] = used, Span(rank, stop - rank)
                while rank < stop:
                    trie.edges[used], numbered[used].start = spelling(trie, rank)[depth], rank
                    while rank < stop and spelling(trie, rank)[depth] == trie.edges[used]:
                        rank += 1
                    numbered[used].stop = rank
                    used += 1
                node += 1
        trie.first_leaf = node
        for node in range(trie.first_leaf, used + 1):
            trie.first_children[node] = used
        if used - trie.first_leaf != trie.word_count:
            raise ValueError("two words are the same at the chosen positions")
        return numbered

    cdef void spread_scores(
        self, Details* numbered, const uint32_t* order, const int[::1] scores
    ) noexcept:
        cdef const TrieData* trie = &self.data
        cdef uint32_t rank, node, first, child
        for rank in range(trie.word_count):
            numbered[trie.first_leaf + rank].best_score = scores[order[rank]]
        for node in reversed(range(trie.first_leaf)):
            first = trie.first_children[node]
            for child in range(first, trie.first_children[node + 1]):
                if child == first or numbered[child].best_score > numbered[node].best_score:
                    numbered[node].best_score = numbered[child].best_score

    cdef place_nodes(self, Details* numbered, Arena scratch):
        """Give each node the next base at which its children's places are all free."""
        cdef TrieData* trie = &self.data
        cdef uint32_t count = trie.first_leaf + trie.word_count, base = 0, node, first, child
        cdef Node* placed = <Node*>scratch.take(count * sizeof(Node))
        cdef uint64_t letters, taken = 0    # bit i: the place at base + i
        for node in range(count):
            letters, first = 0, trie.first_children[node]
            for child in range(first, trie.first_children[node + 1]):
                letters |= <uint64_t>1 << trie.edges[child]
            base, taken = base + 1, taken >> 1
            while taken & letters:
                base, taken = base + 1, taken >> 1
            taken |= letters
            placed[node], numbered[node].upper_letters = Node(letters, base), letters >> 32
        trie.nodes = <Node*>self.arena.take((<size_t>base + MAX_LETTERS) * sizeof(Node))
        trie.details = <Details*>self.arena.take((<size_t>base + 1) * sizeof(Details))
        trie.masks = <uint32_t*>self.arena.take((<size_t>base + MAX_LETTERS) * sizeof(uint32_t))
        trie.nodes[0], trie.masks[0] = placed[0], placed[0].letters
        for node in range(count):
            base, first = placed[node].base, trie.first_children[node]
            trie.details[base] = numbered[node]
            for child in range(first, trie.first_children[node + 1]):
                trie.nodes[base + trie.edges[child]] = placed[child]
                trie.masks[base + trie.edges[child]] = placed[child].letters


cdef uint32_t* sorted_order(
    const uint8_t[::1] words, size_t length, positions, Arena arena
) except NULL:
    """The words' indexes, radix-sorted by their letters at `positions`."""
    cdef size_t count = words.shape[0] // length, i, position
    cdef uint32_t* order = <uint32_t*>arena.take(count * sizeof(uint32_t))
    cdef uint32_t* spare = <uint32_t*>arena.take(count * sizeof(uint32_t))
    cdef uint32_t[MAX_LETTERS + 1] starts
    cdef uint8_t letter
    for i in range(count):
        order[i] = i
    for position in reversed(positions):
        memset(starts, 0, sizeof(starts))
        for i in range(count):
            starts[words[i * length + position] + 1] += 1
        for letter in range(MAX_LETTERS):
            starts[letter + 1] += starts[letter]
        for i in range(count):
            letter = words[order[i] * length + position]
            spare[starts[letter]] = order[i]
            starts[letter] += 1
        order, spare = spare, order
    return order


cdef void visit_neighbours(Neighbourhood* near, uint32_t node, int depth, int edits) noexcept nogil:
    cdef const TrieData* trie = near.trie
    if depth == trie.length:
        if node - trie.first_leaf != near.rank:
            near.count += 1
            near.weight += near.weights[node - trie.first_leaf]
        return
    cdef uint8_t letter = spelling(trie, near.rank)[depth]
    cdef uint32_t child
    for child in range(trie.first_children[node], trie.first_children[node + 1]):
        if trie.edges[child] == letter:
            visit_neighbours(near, child, depth + 1, edits)
        elif edits:
            visit_neighbours(near, child, depth + 1, edits - 1)


def neighbourhoods(Trie trie not None, int edits, const double[::1] weights):
    """By rank: the number of other words within `edits` changes, and their total weight."""
    cdef Neighbourhood near
    cdef uint32_t rank
    if weights.shape[0] != trie.data.word_count:
        raise ValueError("there must be one weight for each word")
    totals = []
    for rank in range(trie.data.word_count):
        near = Neighbourhood(&trie.data, &weights[0], rank, 0, 0)
        visit_neighbours(&near, 0, 0, edits)
        totals.append((near.count, near.weight))
        PyErr_CheckSignals()
    return totals
