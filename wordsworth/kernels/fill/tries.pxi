# An open entry's words as a trie, which grows a level each time that the sweep comes to one of its
# cells. So it suits any order of cells, and has only the nodes that some partial fill reaches.

from libc.math cimport log
from libc.string cimport memcpy

from wordsworth._core cimport MAX_LETTERS
from wordsworth.kernels.rng cimport scramble
from wordsworth.kernels.simd cimport bits_below, count_bits, lowest_bit
# From problem.pxi: letters_of
# From relatives.pxi: has_a_relative


cdef void start_trie(const Search* search, OpenEntry* entry) noexcept nogil:
    cdef uint64_t mask
    cdef int position
    entry.nodes[0] = Branch(0, entry.option_count, first_child=0, share=0, letters=0, key=0)
    for position in range(entry.words.length):
        mask = search.level.masks[search.layout.entries[entry.index].cells[position]]
        if mask & (mask - 1):
            entry.open_positions |= 1 << position


cdef void branch_out(
    const Search* search, OpenEntry* entry, Branch* node, int position, Option* scratch
) noexcept nogil:
    """Give a node its children, by sorting its words by their letter at a position."""
    cdef uint32_t[MAX_LETTERS] counts, ends
    cdef double[MAX_LETTERS] weights
    cdef uint64_t letters = 0, letter
    cdef double total = 0
    cdef uint32_t i, start = node.start, count = node.stop - node.start
    cdef Option* options = entry.options + start
    for i in range(count):
        letter = letters_of(entry.words, options[i].word)[position]
        if not letters >> letter & 1:
            letters |= <uint64_t>1 << letter
            counts[letter], weights[letter] = 0, 0
        counts[letter] += 1
        weights[letter] += options[i].weight
        total += options[i].weight
    node.letters, node.first_child = letters, entry.child_count
    while letters:
        letter = lowest_bit(letters)
        entry.children[entry.child_count] = Branch(
            start, start + counts[letter], first_child=0, letters=0, key=0,
            share=log(weights[letter] / total) if counts[letter] < count else 0,
        )
        entry.child_count += 1
        ends[letter] = start
        start += counts[letter]
        letters &= letters - 1
    if count_bits(node.letters) > 1:
        memcpy(scratch, options, count * sizeof(Option))
        for i in range(count):
            letter = letters_of(entry.words, scratch[i].word)[position]
            entry.options[ends[letter]] = scratch[i]
            ends[letter] += 1
    for i in range(node.first_child, entry.child_count):
        finish_child(search, entry, &entry.children[i])


cdef inline void finish_child(const Search* search, OpenEntry* entry, Branch* child) noexcept nogil:
    cdef uint32_t word = entry.options[child.start].word, positions = entry.open_positions
    cdef uint64_t rest = 0
    if not positions:
        if search.layout.relatives.max_shared and has_a_relative(search, entry.index, word):
            child.share = BARRED
        return
    # Single words that go on alike get one key, since what they began with matters no more.
    if child.stop - child.start > 1:
        rest = ~<uint64_t>child.start
    else:
        while positions:
            rest = 67 * rest + letters_of(entry.words, word)[lowest_bit(positions)]
            positions &= positions - 1
    child.key = scramble(MAX_ENTRIES * rest + entry.index + 1)


cdef inline uint32_t child_for(const Branch* node, uint32_t letter) noexcept nogil:
    return node.first_child + count_bits(bits_below(node.letters, letter))


cdef inline void descend(OpenEntry* entry) noexcept nogil:
    entry.nodes, entry.children, entry.child_count = entry.children, entry.nodes, 0
