# Moving the entries that cross a word on through their tries, for many grids at once.
#
# One vector addition moves eight entries. Most grids lead nowhere, so all that is read for them is
# the letters that each entry allows next. Only those with a hit look up the bases of their nodes.

from libc.string cimport memset

from wordsworth._core cimport Arena, Details, Node, TrieData, next_letters
from wordsworth.kernels.simd cimport (
    gather_eight, vector_add, vector_load, vector_store, vector_widen,
)
from wordsworth.kernels.wide cimport WIDE_WORDS
# From hits.pxi: make_choices, make_hits


# Making the frontiers: their memory, and the entries that each must follow.

cdef make_frontier(Program program, Frontier* frontiers, int index, Arena arena):
    cdef Frontier* frontier = &frontiers[index]
    frontier.grids = make_choices(FRONTIER_SIZE, arena)
    if index == program.step_count:
        return
    cdef const TrieData* trie = program.trie_of(index)
    frontier.allowed = <Allowed*>arena.take(trie.length * sizeof(Allowed))
    memset(frontier.allowed, 0xFF, trie.length * sizeof(Allowed))
    frontier.hit_room = WIDE_WORDS * <size_t>trie.word_count + BATCH
    frontier.hits = make_hits(frontier.hit_room, arena)
    frontier.followers = <Follower*>arena.take(program.entry_count * sizeof(Follower))
    list_followers(program, frontier, index)
    assign_columns(program, frontier, index)
    # An entry with no letters is at its root, whose place is 0.
    frontier.starts = <uint32_t*>arena.take(FRONTIER_SIZE * frontier.width * sizeof(uint32_t))
    frontier.places = <uint32_t*>arena.take(BATCH * frontier.width * sizeof(uint32_t))
    if index:
        link(frontier - 1, frontier)


cdef void list_followers(Program program, Frontier* frontier, int index) noexcept:
    cdef const Step* step = &program.steps[index]
    cdef Follower* one
    cdef uint32_t crossed = 0
    cdef int entry, depth
    cdef bint is_under_way
    for entry in range(program.entry_count):
        is_under_way = 0 < step.filled[entry] < program.entries[entry].trie.length
        if program.entries[entry].loose or not is_under_way and step.crossing[entry] == NOT_CROSSED:
            continue
        one = &frontier.followers[frontier.follower_count]
        frontier.follower_count += 1
        one.trie, one.entry, one.next_column = program.entries[entry].trie, entry, NOT_CROSSED
        one.letter = program.steps[index - 1].crossing[entry] if index else NOT_CROSSED
        depth = step.crossing[entry]
        if entry == step.entry:
            depth = step.filled[entry]
        if depth != NOT_CROSSED:
            one.allowed, one.shares_cell = frontier.allowed + depth, crossed >> depth & 1
            crossed |= 1 << depth


cdef assign_columns(Program program, Frontier* frontier, int index):
    """The first entry to get each letter has that letter's column. Others come after those."""
    cdef const Step* step = &program.steps[index]
    cdef int first_letter = program.steps[index - 1].first_crossed if index else 0, i
    cdef uint32_t taken = 0
    cdef Follower* one
    if index:
        frontier.letters = program.trie_of(index - 1).spellings + first_letter
        frontier.word_length = program.trie_of(index - 1).length
        frontier.letter_columns = whole_vectors(frontier.word_length - first_letter)
    cdef int spare = frontier.letter_columns
    frontier.own_column = NOT_CROSSED
    for i in range(frontier.follower_count):
        one = &frontier.followers[i]
        if one.letter != NOT_CROSSED:
            one.letter -= first_letter
        if one.letter != NOT_CROSSED and not taken >> one.letter & 1:
            one.column = one.letter
            taken |= 1 << one.letter
        else:
            one.column, spare = spare, spare + 1
        if one.entry == step.entry:
            frontier.own_column = one.column
    frontier.width = whole_vectors(spare)


cdef inline size_t whole_vectors(size_t words) noexcept:
    return (words + 7) // 8 * 8


cdef void link(Frontier* earlier, const Frontier* frontier) noexcept:
    cdef Follower later
    cdef int i
    for later in frontier.followers[:frontier.follower_count]:
        for i in range(earlier.follower_count):
            if earlier.followers[i].entry == later.entry:
                earlier.followers[i].next_column = later.column
                earlier.followers[i].moves_next = later.letter != NOT_CROSSED


# Following them, for a batch of grids.

cdef void find_places(Frontier* frontier, size_t first, size_t lanes) noexcept nogil:
    """Give each entry of a batch's grids the letter that it just got."""
    cdef const uint32_t* parents = frontier.grids.parents + first
    cdef const uint32_t* words = frontier.grids.words + first
    cdef const uint32_t* starts
    cdef const uint8_t* letters
    cdef uint32_t* places
    cdef size_t width = frontier.width, word_length = frontier.word_length, column, lane
    cdef Follower one
    for column in range(0, frontier.letter_columns, 8):
        starts, letters = frontier.starts + column, frontier.letters + column
        places = frontier.places + column
        for lane in range(lanes):
            vector_store(places + lane * width, vector_add(
                vector_load(starts + parents[lane] * width),
                vector_widen(letters + words[lane] * word_length),
            ))
    for one in frontier.followers[:frontier.follower_count]:
        if <size_t>one.column < frontier.letter_columns:
            continue
        starts, places = frontier.starts + one.column, frontier.places + one.column
        for lane in range(lanes):
            places[lane * width] = starts[parents[lane] * width]
            if one.letter != NOT_CROSSED:
                places[lane * width] += frontier.letters[words[lane] * word_length + one.letter]


cdef void find_allowed(Frontier* frontier, size_t lanes, bint wide) noexcept nogil:
    cdef const uint32_t* places
    cdef Follower one
    for one in frontier.followers[:frontier.follower_count]:
        places = frontier.places + one.column
        if one.allowed == NULL:
            continue
        if wide or one.shares_cell:
            intersect_masks(one, places, frontier.width, lanes)
        elif frontier.width == 8:    # the usual case, compiled on its own
            copy_masks(one, places, 8, lanes)
        else:
            copy_masks(one, places, frontier.width, lanes)


cdef inline void copy_masks(
    Follower one, const uint32_t* places, size_t width, size_t lanes
) noexcept nogil:
    """Rows beyond the last lane still hold places from earlier batches, so they are safe."""
    cdef const uint32_t* masks = one.trie.masks
    cdef size_t first
    for first in range(0, lanes, 8):
        gather_eight(one.allowed.letters + first, masks, places + first * width, width)


cdef void intersect_masks(
    Follower one, const uint32_t* places, size_t width, size_t lanes
) noexcept nogil:
    cdef Allowed* allowed = one.allowed
    cdef uint64_t letters
    cdef size_t lane
    for lane in range(lanes):
        letters = next_letters(one.trie, one.trie.nodes[places[lane * width]])
        if one.shares_cell:
            letters &= allowed.letters[lane] | <uint64_t>allowed.upper_letters[lane] << 32
        allowed.letters[lane], allowed.upper_letters[lane] = letters, letters >> 32


cdef void hand_on(
    Frontier* frontier, size_t first, const uint32_t* grids, size_t count
) noexcept nogil:
    """Write the next frontier's starts, for some grids of the batch that begins at `first`."""
    if frontier.width == 8 == frontier[1].width:    # the usual case, compiled on its own
        hand_on_exactly(frontier, first, grids, count, 8, 8)
    else:
        hand_on_exactly(frontier, first, grids, count, frontier.width, frontier[1].width)


cdef inline void hand_on_exactly(
    Frontier* frontier, size_t first, const uint32_t* grids, size_t count, size_t width,
    size_t next_width
) noexcept nogil:
    cdef const Node* nodes
    cdef const uint32_t* places
    cdef uint32_t* starts
    cdef Follower one
    cdef size_t i, grid
    for one in frontier.followers[:frontier.follower_count]:
        if one.next_column == NOT_CROSSED:
            continue
        nodes, places = one.trie.nodes, frontier.places + one.column
        starts = frontier[1].starts + one.next_column
        for i in range(count):
            grid = grids[i]
            if one.moves_next:
                starts[grid * next_width] = nodes[places[(grid - first) * width]].base
            else:
                starts[grid * next_width] = places[(grid - first) * width]


cdef inline const Details* own_words(
    const TrieData* trie, const Frontier* frontier, size_t lane
) noexcept nogil:
    """Those that start with the letters that the step's entry has in a grid."""
    cdef uint32_t place = 0
    if frontier.own_column != NOT_CROSSED:
        place = frontier.places[lane * frontier.width + frontier.own_column]
    return &trie.details[trie.nodes[place].base]
