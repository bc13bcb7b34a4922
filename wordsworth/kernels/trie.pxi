# The bitmask trie: words of one length, with their letters taken in a chosen order.

from libc.stdint cimport int32_t, uint8_t, uint32_t, uint64_t

cdef enum:
    MAX_LETTERS = 64
    MAX_LENGTH = 15
    BLOCK = 32    # words that one vector tests at once

cdef struct Node:
    uint32_t letters    # bit i: a word goes on with letter i, for i below 32
    # The child for a letter is at base + letter, so families interleave. No two nodes share a
    # base, so it is also the node's key to its Details.
    uint32_t base

cdef struct Details:
    uint32_t upper_letters    # as `letters`, for letters 32 to 63
    uint32_t start, stop      # the ranks of the words below the node
    int32_t best_score        # the highest score among them

cdef struct TrieData:
    int length
    bint wide                   # some letter is 32 or more
    uint32_t word_count
    uint8_t* spellings          # [rank][depth]: the words' letters, sorted

    # For going to one child.
    Node* nodes                 # the root at 0
    Details* details

    # For going to all children: the nodes again, numbered breadth first and in letter order.
    uint32_t* first_children
    uint8_t* child_counts
    uint8_t* edges              # the letter that leads to the node
    uint32_t first_leaf         # leaves come last, in rank order

    # For testing a run of words.
    uint8_t* probes             # [depth][2][rank]: each letter's byte in a mask, and its bit there
    size_t stride               # word_count, padded so that a block may overrun it


cdef inline uint64_t next_letters(const TrieData* trie, Node node) noexcept nogil:
    if trie.wide:
        return node.letters | <uint64_t>trie.details[node.base].upper_letters << 32
    return node.letters


cdef inline Node child_of(const TrieData* trie, Node node, uint32_t letter) noexcept nogil:
    """The letter must be one of the node's next letters."""
    return trie.nodes[node.base + letter]


cdef inline const uint8_t* spelling(const TrieData* trie, size_t rank) noexcept nogil:
    return trie.spellings + rank * trie.length


cdef bint has_word(const TrieData* trie, const uint8_t* letters) noexcept nogil:
    cdef Node node = trie.nodes[0]
    cdef int depth
    for depth in range(trie.length):
        if letters[depth] >= MAX_LETTERS or not next_letters(trie, node) >> letters[depth] & 1:
            return False
        node = child_of(trie, node, letters[depth])
    return True
