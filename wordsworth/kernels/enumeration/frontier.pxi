# Making the frontiers, and the passes that ready a batch of partial grids for its step.

from libc.stdint cimport uint32_t
from libc.string cimport memset

from wordsworth._core cimport Arena, Details, Node, TrieData


cdef make_frontier(Program program, Frontier* frontiers, int index, Arena arena):
    cdef Frontier* frontier = &frontiers[index]
    cdef const Step* step = &program.steps[index]
    cdef int entry, i
    frontier.grids = make_choices(FRONTIER_SIZE, arena)
    if index == program.step_count:
        return
    frontier.allowed = <Allowed*>arena.take(sizeof(Allowed))
    frontier.hit_room = 8 * <size_t>program.trie_of(index).word_count + BATCH
    frontier.hits = make_hits(frontier.hit_room, arena)

    # In the order of the letters that they get, entries are likely to make runs.
    needed = sorted([
        (program.steps[index - 1].crossing[entry] if index else 0, step.crossing[entry], entry)
        for entry in range(program.entry_count)
        if 0 < step.filled[entry] < program.entries[entry].trie.length
        or entry == step.entry or step.crossing[entry] != NOT_CROSSED
    ])
    cdef Node* nodes = <Node*>arena.take(len(needed) * NODE_STRIDE * sizeof(Node))
    frontier.nodes = <Node**>arena.take(program.entry_count * sizeof(Node*))
    frontier.runs = <Followers*>arena.take(len(needed) * sizeof(Followers))
    for _, _, entry in needed:
        frontier.nodes[entry] = nodes
        if step.filled[entry]:
            add_follower(program, frontiers, index, entry)
        else:
            for i in range(FRONTIER_SIZE):
                nodes[i] = program.entries[entry].trie.nodes[0]
        nodes += NODE_STRIDE


cdef void add_follower(Program program, Frontier* frontiers, int index, int entry) noexcept:
    cdef Frontier* frontier = &frontiers[index]
    cdef const TrieData* words = program.trie_of(index - 1)
    cdef int depth = program.steps[index - 1].crossing[entry]
    cdef Followers one = Followers(
        count=0 if depth == NOT_CROSSED else 1,
        nodes=program.entries[entry].trie.nodes,
        letters=words.spellings + max(depth, 0),
        word_length=words.length,
        before=frontiers[index - 1].nodes[entry],
        after=frontier.nodes[entry],
    )
    if not (frontier.run_count and absorb(&frontier.runs[frontier.run_count - 1], one)):
        frontier.runs[frontier.run_count] = one
        frontier.run_count += 1


cdef void follow_tries(Frontier* frontier, size_t first, size_t lanes) noexcept nogil:
    """For a batch, move each unfinished entry on by the letter that it just got."""
    cdef int run
    for run in range(frontier.run_count):
        follow(frontier.runs[run], frontier.grids, first, first + lanes)


cdef void find_allowed(
    Program program, Frontier* frontiers, int index, size_t first, size_t lanes, size_t padded
) noexcept nogil:
    """For a batch, intersect the next letters of the entries that cross each cell."""
    cdef const Step* step = &program.steps[index]
    cdef Frontier* frontier = &frontiers[index]
    cdef const TrieData* trie = program.trie_of(index)
    cdef const Details* details
    cdef const Node* nodes
    cdef uint32_t* masks
    cdef uint32_t crossed = 0
    cdef int entry, depth
    cdef size_t i
    for entry in range(program.entry_count):
        depth = step.crossing[entry]
        if depth == NOT_CROSSED:
            continue
        nodes, masks = frontier.nodes[entry] + first, frontier.allowed.letters[depth]
        if crossed >> depth & 1:
            for i in range(lanes):
                masks[i] &= nodes[i].letters
        else:
            for i in range(lanes):
                masks[i] = nodes[i].letters
        if trie.wide:
            details = program.entries[entry].trie.details
            masks = frontier.allowed.upper_letters[depth]
            if not crossed >> depth & 1:
                memset(masks, 0xFF, lanes * sizeof(uint32_t))
            for i in range(lanes):
                masks[i] &= details[nodes[i].base].upper_letters
        crossed |= 1 << depth
    for depth in range(step.filled[step.entry], trie.length):
        if not crossed >> depth & 1:
            memset(frontier.allowed.letters[depth], 0xFF, lanes * sizeof(uint32_t))
            memset(frontier.allowed.upper_letters[depth], 0xFF, lanes * sizeof(uint32_t))
        if padded > lanes:
            memset(&frontier.allowed.letters[depth][lanes], 0, (padded - lanes) * 4)
            memset(&frontier.allowed.upper_letters[depth][lanes], 0, (padded - lanes) * 4)
