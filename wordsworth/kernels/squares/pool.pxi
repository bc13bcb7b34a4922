# Pools of partial grids, one for each step, and the passes that ready them for their step.
#
# A grid is a choice, which points into the pool before, and a trie node for each unfinished entry.

from libc.stdint cimport uint32_t
from libc.string cimport memset

cdef struct Pool:
    Choices grids
    Node** nodes                # by entry, then grid; NULL for entries that this step can ignore
    Followers* runs             # how those nodes follow from the pool before
    int run_count
    Allowed* allowed
    Hits hits
    size_t hit_room
    uint32_t start, stop        # the ranks that the task allows at this step


cdef make_pool(Program program, Pool* pools, int index, Arena arena):
    cdef Pool* pool = &pools[index]
    cdef const Step* step = &program.steps[index]
    cdef int entry, i
    pool.grids = make_choices(POOL, arena)
    if index == program.step_count:
        return
    pool.allowed = <Allowed*>arena.take(sizeof(Allowed))
    pool.hit_room = 8 * <size_t>program.trie_of(index).word_count + BATCH
    pool.hits = make_hits(pool.hit_room, arena)

    # In the order of the letters that they get, entries are likely to make runs.
    needed = sorted([
        (program.steps[index - 1].crossing[entry] if index else 0, step.crossing[entry], entry)
        for entry in range(program.entry_count)
        if 0 < step.filled[entry] < program.entries[entry].trie.length
        or entry == step.entry or step.crossing[entry] != NOT_CROSSED
    ])
    cdef Node* nodes = <Node*>arena.take(len(needed) * NODE_STRIDE * sizeof(Node))
    pool.nodes = <Node**>arena.take(program.entry_count * sizeof(Node*))
    pool.runs = <Followers*>arena.take(len(needed) * sizeof(Followers))
    for _, _, entry in needed:
        pool.nodes[entry] = nodes
        if step.filled[entry]:
            add_follower(program, pools, index, entry)
        else:
            for i in range(POOL):
                nodes[i] = program.entries[entry].trie.nodes[0]
        nodes += NODE_STRIDE


cdef void add_follower(Program program, Pool* pools, int index, int entry) noexcept:
    cdef Pool* pool = &pools[index]
    cdef const TrieData* words = program.trie_of(index - 1)
    cdef int depth = program.steps[index - 1].crossing[entry]
    cdef Followers one = Followers(
        count=depth != NOT_CROSSED,
        nodes=program.entries[entry].trie.nodes,
        letters=words.spellings + max(depth, 0),
        word_length=words.length,
        before=pools[index - 1].nodes[entry],
        after=pool.nodes[entry],
    )
    if not (pool.run_count and absorb(&pool.runs[pool.run_count - 1], one)):
        pool.runs[pool.run_count] = one
        pool.run_count += 1


cdef void follow_tries(Pool* pool, size_t first, size_t lanes) noexcept nogil:
    """For a batch, move each unfinished entry on by the letter that it just got."""
    cdef int run
    for run in range(pool.run_count):
        follow(pool.runs[run], pool.grids, first, first + lanes)


cdef void find_allowed(
    Program program, Pool* pools, int index, size_t first, size_t lanes, size_t padded
) noexcept nogil:
    """For a batch, intersect the next letters of the entries that cross each cell."""
    cdef const Step* step = &program.steps[index]
    cdef Pool* pool = &pools[index]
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
        nodes, masks = pool.nodes[entry] + first, pool.allowed.letters[depth]
        if crossed >> depth & 1:
            for i in range(lanes):
                masks[i] &= nodes[i].letters
        else:
            for i in range(lanes):
                masks[i] = nodes[i].letters
        if trie.wide:
            details = program.entries[entry].trie.details
            masks = pool.allowed.upper_letters[depth]
            if not crossed >> depth & 1:
                memset(masks, 0xFF, lanes * sizeof(uint32_t))
            for i in range(lanes):
                masks[i] &= details[nodes[i].base].upper_letters
        crossed |= 1 << depth
    for depth in range(step.filled[step.entry], trie.length):
        if not crossed >> depth & 1:
            memset(pool.allowed.letters[depth], 0xFF, lanes * sizeof(uint32_t))
            memset(pool.allowed.upper_letters[depth], 0xFF, lanes * sizeof(uint32_t))
        if padded > lanes:
            memset(&pool.allowed.letters[depth][lanes], 0, (padded - lanes) * 4)
            memset(&pool.allowed.upper_letters[depth][lanes], 0, (padded - lanes) * 4)
