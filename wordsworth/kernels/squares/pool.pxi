# Pools of partial grids, one for each step, and the passes that ready them for their step.
#
# A grid is a Choice, which points into the pool before, and a trie node for each unfinished entry.

from libc.stdint cimport uint8_t, uint32_t
from libc.string cimport memset

cdef enum:
    POOL = 4096
    HIT_SLACK = 68    # a pool may overrun by one hit, written four choices at a time

cdef struct Pool:
    size_t size
    Choice* choices
    Node** nodes                # by entry, then grid; NULL for entries that this step can ignore
    Allowed* allowed
    Hit* hits
    size_t hit_room
    uint32_t start, stop        # the ranks that the task allows at this step


cdef make_pool(Program program, Pool* pools, int index, Arena arena):
    cdef Pool* pool = &pools[index]
    cdef const Step* step = &program.steps[index]
    cdef const TrieData* trie
    cdef int entry, i
    pool.choices = <Choice*>arena.take((POOL + HIT_SLACK) * sizeof(Choice))
    if index == program.step_count:
        return
    pool.allowed = <Allowed*>arena.take(sizeof(Allowed))
    pool.hit_room = 4 * <size_t>program.trie_of(index).word_count + BATCH
    pool.hits = <Hit*>arena.take((pool.hit_room + 1) * sizeof(Hit))
    pool.nodes = <Node**>arena.take(program.entry_count * sizeof(Node*))
    for entry in range(program.entry_count):
        trie = program.entries[entry].trie
        if 0 < step.filled[entry] < trie.length:
            pool.nodes[entry] = <Node*>arena.take((POOL + HIT_SLACK) * sizeof(Node))
        elif entry == step.entry or step.crossing[entry] != NOT_CROSSED:
            pool.nodes[entry] = <Node*>arena.take((POOL + HIT_SLACK) * sizeof(Node))
            for i in range(POOL + HIT_SLACK):
                pool.nodes[entry][i] = trie.nodes[0]


# One entry's nodes in two pools, and the letter that each word gives it.
cdef struct Follower:
    const TrieData* trie
    const uint8_t* letters
    const Node* before
    Node* after


cdef inline Node narrow_child(const Node* nodes, const Node* node, uint8_t letter) noexcept nogil:
    return nodes[node.first_child + count_bits(bits_below(node.letters, letter))]


cdef void follow(Follower a, const Choice* choices, size_t size) noexcept nogil:
    cdef const Node* nodes = a.trie.nodes
    cdef size_t i, parent, word
    if a.trie.wide:
        for i in range(size):
            a.after[i] = child_of(a.trie, a.before[choices[i].parent], a.letters[choices[i].word])
    else:
        for i in range(size):
            parent, word = choices[i].parent, choices[i].word
            a.after[i] = narrow_child(nodes, a.before + parent, a.letters[word])


cdef void follow_two(Follower a, Follower b, const Choice* choices, size_t size) noexcept nogil:
    """For two entries on the same narrow trie, which can share the reading of each choice."""
    cdef const Node* nodes = a.trie.nodes
    cdef size_t i, parent, word
    cdef Node first, second
    for i in range(size):
        parent, word = choices[i].parent, choices[i].word
        first = narrow_child(nodes, a.before + parent, a.letters[word])
        second = narrow_child(nodes, b.before + parent, b.letters[word])
        a.after[i], b.after[i] = first, second


cdef void follow_tries(Program program, Pool* pools, int index) noexcept nogil:
    """Move each unfinished entry of a pool's grids on by the letter that it just got."""
    cdef const Step* last = &program.steps[index - 1]
    cdef const TrieData* words = program.trie_of(index - 1)
    cdef const Choice* choices = pools[index].choices
    cdef size_t size = pools[index].size, i
    cdef Follower this, waiting
    cdef int entry
    waiting = Follower(NULL, NULL, NULL, NULL)
    for entry in range(program.entry_count):
        this.before, this.after = pools[index - 1].nodes[entry], pools[index].nodes[entry]
        if this.after == NULL or last[1].filled[entry] == 0:
            continue
        if last.crossing[entry] == NOT_CROSSED:
            for i in range(size):
                this.after[i] = this.before[choices[i].parent]
            continue
        this.trie = program.entries[entry].trie
        this.letters = letters_at(words, last.crossing[entry])
        if this.trie == waiting.trie and not this.trie.wide:
            follow_two(waiting, this, choices, size)
            waiting.trie = NULL
        else:
            if waiting.trie != NULL:
                follow(waiting, choices, size)
            waiting = this
    if waiting.trie != NULL:
        follow(waiting, choices, size)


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
                masks[i] &= details[nodes[i].first_child].upper_letters
        crossed |= 1 << depth
    for depth in range(step.filled[step.entry], trie.length):
        if not crossed >> depth & 1:
            memset(pool.allowed.letters[depth], 0xFF, lanes * sizeof(uint32_t))
            memset(pool.allowed.upper_letters[depth], 0xFF, lanes * sizeof(uint32_t))
        if padded > lanes:
            memset(&pool.allowed.letters[depth][lanes], 0, (padded - lanes) * 4)
            memset(&pool.allowed.upper_letters[depth][lanes], 0, (padded - lanes) * 4)
