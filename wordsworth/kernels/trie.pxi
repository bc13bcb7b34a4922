# The bitmask trie: words of one length, with their letters taken in a chosen order.

cimport cython
from libc.stdint cimport int32_t, uint8_t, uint32_t, uint64_t
from libc.string cimport memset

cdef enum:
    MAX_LETTERS = 64
    MAX_LENGTH = 15
    BLOCK = 32    # words that one vector tests at once

cdef struct Node:
    uint32_t letters    # bit i: a word goes on with letter i, for i below 32
    # Children are adjacent and in letter order. No two nodes share this number (a leaf has one
    # past the end of the array), so it is also the node's key to its Details.
    uint32_t first_child

cdef struct Details:
    uint32_t upper_letters    # as `letters`, for letters 32 to 63
    uint32_t start, stop      # the ranks of the words below the node
    int32_t best_score        # the highest score among them

cdef struct TrieData:
    int length
    bint wide                 # some letter is 32 or more
    uint32_t word_count
    uint32_t first_leaf       # leaves come last, in rank order
    Node* nodes               # breadth first, the root at 0
    uint8_t* edges            # by node: the letter that leads to it
    uint8_t* child_counts     # by node
    Details* details          # by a node's first_child
    size_t stride             # word_count, padded so that a block may overrun it
    uint8_t* columns          # [depth][rank]: the words' letters, sorted
    uint8_t* probes           # [depth][2][rank]: each letter's byte in a mask, and its bit there


cdef inline uint64_t next_letters(const TrieData* trie, Node node) noexcept nogil:
    if trie.wide:
        return node.letters | <uint64_t>trie.details[node.first_child].upper_letters << 32
    return node.letters


cdef inline Node child_of(const TrieData* trie, Node node, uint32_t letter) noexcept nogil:
    """The letter must be one of the node's next letters."""
    return trie.nodes[node.first_child + count_bits(bits_below(next_letters(trie, node), letter))]


cdef inline const uint8_t* letters_at(const TrieData* trie, int depth) noexcept nogil:
    return trie.columns + depth * trie.stride


cdef bint has_word(const TrieData* trie, const uint8_t* letters) noexcept nogil:
    cdef Node node = trie.nodes[0]
    cdef int depth
    for depth in range(trie.length):
        if letters[depth] >= MAX_LETTERS or not next_letters(trie, node) >> letters[depth] & 1:
            return False
        node = child_of(trie, node, letters[depth])
    return True


cdef size_t count_words(const uint8_t[::1] words, int length, positions) except? 0:
    """Check a table of words, `length` letters each, and a choice of positions in them."""
    cdef Py_ssize_t i
    cdef uint8_t seen = 0
    if not 1 <= length <= MAX_LENGTH or words.shape[0] % length:
        raise ValueError(f"the words do not all have {length} letters")
    if len(set(positions) & set(range(length))) != len(positions):
        raise ValueError(f"{positions} are not positions in a word of {length} letters")
    for i in range(words.shape[0]):
        seen |= words[i]
    if seen >= MAX_LETTERS:
        raise ValueError(f"there are more than {MAX_LETTERS} letters")
    return words.shape[0] // length


@cython.final
cdef class Trie:
    """A trie of `words`, read at `positions`. A word's rank is its place in that reading order.

    Words must differ at those positions.
    """

    cdef TrieData data
    cdef Arena arena
    cdef uint32_t* ranks    # by a word's place in `words`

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
        self.link_nodes(order, scores, scratch)

    def rank(self, uint32_t index):
        if index >= self.data.word_count:
            raise IndexError(index)
        return self.ranks[index]

    cdef copy_letters(self, const uint8_t[::1] words, size_t length, positions, uint32_t* order):
        cdef size_t stride = self.data.stride, depth, position, rank
        cdef uint8_t* columns = <uint8_t*>self.arena.take(self.data.length * stride)
        cdef uint8_t* probes = <uint8_t*>self.arena.take(self.data.length * stride * 2)
        cdef uint8_t letter, seen = 0
        for depth, position in enumerate(positions):
            for rank in range(self.data.word_count):
                letter = words[order[rank] * length + position]
                columns[depth * stride + rank] = letter
                probes[2 * depth * stride + rank] = letter >> 3
                probes[(2 * depth + 1) * stride + rank] = 1 << (letter & 7)
                seen |= letter
        self.data.columns, self.data.probes, self.data.wide = columns, probes, seen >= 32

    cdef link_nodes(self, const uint32_t* order, const int[::1] scores, Arena scratch):
        cdef TrieData* trie = &self.data
        cdef size_t most = <size_t>trie.word_count * trie.length + 2
        trie.nodes = <Node*>self.arena.take(most * sizeof(Node))
        trie.edges = <uint8_t*>self.arena.take(most)
        trie.child_counts = <uint8_t*>self.arena.take(most)
        trie.details = <Details*>self.arena.take((most + trie.word_count) * sizeof(Details))
        cdef Details* queued = <Details*>scratch.take(most * sizeof(Details))    # by node
        cdef uint32_t node = 0, used = 1, level_end, rank, start
        cdef const uint8_t* column
        cdef uint64_t letters
        cdef int depth

        queued[0].stop = trie.word_count
        for depth in range(trie.length):
            column, level_end = letters_at(trie, depth), used
            while node < level_end:
                letters, rank = 0, queued[node].start
                trie.nodes[node].first_child = used
                while rank < queued[node].stop:
                    start = rank
                    while rank < queued[node].stop and column[rank] == column[start]:
                        rank += 1
                    letters |= <uint64_t>1 << column[start]
                    trie.edges[used] = column[start]
                    queued[used].start, queued[used].stop = start, rank
                    used += 1
                trie.nodes[node].letters = <uint32_t>letters
                trie.child_counts[node] = count_bits(letters)
                queued[node].upper_letters = letters >> 32
                node += 1

        trie.first_leaf = node
        if trie.word_count and used - node != trie.word_count:
            raise ValueError("two words are the same at the chosen positions")
        for rank in range(trie.word_count):
            trie.nodes[node + rank].first_child = used + rank
            queued[node + rank].best_score = 0 if scores is None else scores[order[rank]]
        for node in reversed(range(used)):
            start = trie.nodes[node].first_child
            for rank in range(start, start + trie.child_counts[node]):
                if rank == start or queued[rank].best_score > queued[node].best_score:
                    queued[node].best_score = queued[rank].best_score
            trie.details[start] = queued[node]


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
