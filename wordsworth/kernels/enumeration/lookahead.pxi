# Dropping the grids in which two unfinished entries can agree on no letter for a cell they share.
#
# In a symmetric grid every two rows meet, so this rules out most grids a step or more before the
# search would reach the cell. Each such meeting is a 16-bit field of a Vector. An entry's table
# gives a node the letters that its words have at its meetings, folded into 16 classes, and all
# classes in the other fields. So one AND an entry tests every meeting.

from libc.string cimport memset

from wordsworth._core cimport MAX_LETTERS, Arena, TrieData, spelling
from wordsworth.kernels.simd cimport (
    Vector, nonzero_vectors, vector_and, vector_fill, vector_load, zero_halves,
)
# From hits.pxi: FRONTIER_MARKS, keep_marked
# From follow.pxi: find_places

cdef enum:
    CLASSES = 16
    MOST_MEMBERS = 8
    MOST_MEETINGS = 16
    REACH = 7              # how many cells ahead an entry looks
    FIRST_LOOKAHEAD = 3    # the steps that have one: earlier, most grids pass; later, few are left
    LAST_LOOKAHEAD = 4


cdef make_lookahead(Program program, Frontier* frontier, int index, Arena arena):
    cdef Lookahead* lookahead = &frontier.lookahead
    if not FIRST_LOOKAHEAD <= index <= LAST_LOOKAHEAD:
        return
    members = alike_followers(program, frontier, index)
    meetings = meetings_of(program, index, members)
    if not meetings:
        return
    cdef const TrieData* trie = program.entries[<int>members[0]].trie
    cdef int filled = program.steps[index].filled[<int>members[0]]
    cdef size_t places = last_place_with(trie, filled) + 1
    cdef Arena scratch = Arena()
    cdef const uint16_t* ahead = classes_ahead(trie, filled, places, scratch)
    lookahead.members = len(members)
    for member in range(len(members)):
        distances = [meeting.get(member) for meeting in meetings]
        lookahead.tables[member] = table_of_meetings(ahead, places, distances, arena)


cdef list alike_followers(Program program, const Frontier* frontier, int index):
    """The entries in the first columns, for as long as they share a trie and a depth in it."""
    cdef Follower one
    entries, kinds = {}, {}
    for one in frontier.followers[:frontier.follower_count]:
        entries[one.column] = one.entry
        kinds[one.column] = <size_t>one.trie, program.steps[index].filled[one.entry]
    members = []
    while len(members) < MOST_MEMBERS and kinds.get(len(members), ()) == kinds.get(0):
        members.append(entries[len(members)])
    return members


cdef list meetings_of(Program program, int index, list members):
    """For each cell that two members have yet to fill: how far ahead it is, by member."""
    cdef const Entry* entry
    cdef int number, filled, depth
    by_cell = {}
    for member, number in enumerate(members):
        entry, filled = &program.entries[number], program.steps[index].filled[number]
        for depth in range(filled, min(entry.trie.length, filled + REACH)):
            by_cell.setdefault(entry.open_cells[depth], {})[member] = depth - filled
    return [ahead for ahead in by_cell.values() if len(ahead) > 1][:MOST_MEETINGS]


cdef const uint16_t* classes_ahead(
    const TrieData* trie, int filled, size_t places, Arena arena
) except NULL:
    """For the nodes that have so many letters: by place, then by distance, what may stand there."""
    cdef uint16_t[MAX_LETTERS] classes
    cdef uint16_t* ahead = <uint16_t*>arena.take(places * REACH * sizeof(uint16_t))
    cdef uint16_t* fields
    cdef size_t rank
    cdef int depth
    classify_letters(trie, classes)
    for rank in range(trie.word_count):
        fields = ahead + place_of_prefix(trie, rank, filled) * REACH
        for depth in range(filled, min(trie.length, filled + REACH)):
            fields[depth - filled] |= classes[spelling(trie, rank)[depth]]
    return ahead


cdef const uint16_t* table_of_meetings(
    const uint16_t* ahead, size_t places, list distances, Arena arena
) except NULL:
    """One member's. It has a distance to each meeting, or None if it is not there."""
    cdef uint16_t* table = <uint16_t*>arena.take(places * sizeof(Vector))
    cdef size_t place, distance
    cdef Py_ssize_t meeting
    memset(table, 0xFF, places * sizeof(Vector))
    for meeting in range(len(distances)):
        if distances[meeting] is None:
            continue
        distance = distances[meeting]
        for place in range(places):
            table[place * MOST_MEETINGS + meeting] = ahead[place * REACH + distance]
    return table


cdef inline size_t place_of_prefix(const TrieData* trie, size_t rank, int length) noexcept:
    cdef size_t place = 0
    cdef int depth
    for depth in range(length):
        place = trie.nodes[place].base + spelling(trie, rank)[depth]
    return place


cdef size_t last_place_with(const TrieData* trie, int length) noexcept:
    """The highest place of any node with so many letters."""
    cdef size_t rank = 0, place, last = 0
    while rank < trie.word_count:
        place = place_of_prefix(trie, rank, length)
        rank, last = trie.details[trie.nodes[place].base].stop, max(last, place)
    return last


cdef classify_letters(const TrieData* trie, uint16_t* classes):
    """Give each letter a bit, the commonest first, always the one that is used least so far."""
    cdef size_t[MAX_LETTERS] counts
    cdef size_t i
    memset(counts, 0, sizeof(counts))
    for i in range(0, <size_t>trie.word_count * trie.length, 17):
        counts[trie.spellings[i]] += 1
    uses = [0] * CLASSES
    for count, letter in sorted(zip(counts, range(MAX_LETTERS)), reverse=True):
        least = uses.index(min(uses))
        classes[letter] = 1 << least
        uses[least] += count


cdef void look_ahead(Frontier* frontier) noexcept nogil:
    cdef size_t members = frontier.lookahead.members, first = 0, lanes
    cdef uint8_t[FRONTIER_MARKS] marks
    if members == 0:
        return
    while first < frontier.grids.count:
        lanes = min(frontier.grids.count - first, <size_t>BATCH)
        find_places(frontier, first, lanes)
        # Spelled out so that each usual case is compiled on its own, with its inner loop unrolled.
        if members == 3:
            mark_agreeing(frontier, lanes, marks + first // 8, 3)
        elif members == 4:
            mark_agreeing(frontier, lanes, marks + first // 8, 4)
        elif members == 5:
            mark_agreeing(frontier, lanes, marks + first // 8, 5)
        elif members == 6:
            mark_agreeing(frontier, lanes, marks + first // 8, 6)
        elif members == 7:
            mark_agreeing(frontier, lanes, marks + first // 8, 7)
        else:
            mark_agreeing(frontier, lanes, marks + first // 8, members)
        first += lanes
    keep_marked(&frontier.grids, marks)


cdef inline void mark_agreeing(
    const Frontier* frontier, size_t lanes, uint8_t* marks, size_t members
) noexcept nogil:
    """Mark those of a batch's grids that pass."""
    cdef Lookahead lookahead = frontier.lookahead
    cdef const uint32_t* places = frontier.places
    cdef Vector[8] clashes
    cdef Vector agreed
    cdef size_t width = frontier.width, eight, i, member
    cdef const uint16_t* fields
    for eight in range((lanes + 7) // 8):
        for i in range(8):
            agreed = vector_fill(0xFFFFFFFFU)
            for member in range(members):
                fields = lookahead.tables[member] + <size_t>places[member] * MOST_MEETINGS
                agreed = vector_and(agreed, vector_load(fields))
            clashes[i] = zero_halves(agreed)
            places += width
        marks[eight] = ~nonzero_vectors(clashes)
