# Guessing which words are likely to be in a good fill (Pearl, 1988: belief propagation).
#
# A word's weight is e to its worth. Each entry tells those that cross it how much weight it has
# for each letter of the cell that they share. After a few rounds, each word's weight is multiplied
# by what its entry has heard of its letters. It then stands for all the fills that have the word.

from libc.math cimport exp
from libc.string cimport memset

from wordsworth._core cimport MAX_LENGTH, MAX_LETTERS
from wordsworth.kernels.rng cimport random_unit
from wordsworth.kernels.simd cimport lowest_bit
# From problem.pxi: letters_of, preferred_letters
# From relatives.pxi: is_required
# From consistency.pxi: is_single

cdef int ROUNDS = 3
cdef double DAMPING = 0.25          # the share of an old message that stays in the new one
cdef double FAINTEST = 1e-3         # of a message, beside the loudest for its cell
cdef double REQUIRED_WORTH = 12
cdef double WORST_WORTH = -200      # beside the entry's best, so that no weight comes to zero


cdef inline double worth_of(
    const Search* search, const Tastes* tastes, int index, uint32_t word
) noexcept nogil:
    cdef const Entry* entry = &search.layout.entries[index]
    cdef int32_t score = entry.words.scores[word]
    cdef double worth = tastes.per_letter * preferred_letters(entry, word)
    worth += tastes.per_point * score * entry.weight
    return worth - tastes.weakness if score <= tastes.weak_score else worth


cdef void list_options(Search* search, const Tastes* tastes, OpenEntry* entry) noexcept nogil:
    """The words of its domain, each with its own weight."""
    cdef const Domain* domain = &search.level.domains[entry.index]
    cdef bint takes_required = search.layout.required_count > 0
    takes_required &= not search.layout.entries[entry.index].is_check
    cdef Option* option = entry.options
    cdef double worth, best = 0, last_worth = 0, weight = 1
    cdef uint64_t bits
    cdef uint32_t i
    for i in range(domain.chunk_count):
        bits = domain.chunks[i].bits
        while bits:
            option.word = 64 * domain.chunks[i].index + lowest_bit(bits)
            worth = worth_of(search, tastes, entry.index, option.word)
            if option == entry.options:
                best = last_worth = worth
            if takes_required and is_required(search, entry.words, option.word):
                worth += REQUIRED_WORTH
            if worth != last_worth:    # words of one score lie together
                weight, last_worth = exp(max(worth - best, WORST_WORTH)), worth
            option.weight = weight
            option += 1
            bits &= bits - 1
    entry.option_count = domain.count


cdef void propagate_beliefs(Search* search, Sweep* sweep) noexcept nogil:
    cdef OpenEntry* entry
    cdef int round_, column, position, letter
    for column in range(sweep.entry_count):
        entry = &sweep.entries[column]
        list_options(search, &sweep.tastes, entry)
        for position in range(entry.words.length):
            for letter in range(entry.words.letters):
                entry.heard[position].of[letter] = 1
    for round_ in range(ROUNDS):
        for column in range(sweep.entry_count):
            send_messages(search, sweep, &sweep.entries[column], DAMPING if round_ else 0)
    for column in range(sweep.entry_count):
        weigh_options(search, &sweep.entries[column], sweep.tastes.noise)


cdef inline double believed(const OpenEntry* entry, Option option) noexcept nogil:
    cdef const uint8_t* letters = letters_of(entry.words, option.word)
    cdef int position
    for position in range(entry.words.length):
        option.weight *= entry.heard[position].of[letters[position]]
    return option.weight


cdef void send_messages(
    const Search* search, Sweep* sweep, const OpenEntry* entry, double damping
) noexcept nogil:
    cdef Message[MAX_LENGTH] totals
    cdef const uint8_t* letters
    cdef double weight
    cdef uint32_t i
    cdef int position, length = entry.words.length
    memset(totals, 0, length * sizeof(Message))
    for i in range(entry.option_count):
        weight = believed(entry, entry.options[i])
        letters = letters_of(entry.words, entry.options[i].word)
        for position in range(length):
            totals[position].of[letters[position]] += weight
    for position in range(length):
        tell_crossings(search, sweep, entry, position, &totals[position], damping)


cdef void tell_crossings(
    const Search* search, Sweep* sweep, const OpenEntry* entry, int position, const Message* totals,
    double damping,
) noexcept nogil:
    """What an entry has found at one of its cells, less what it was told there."""
    cdef int offset = search.layout.entries[entry.index].cells[position]
    cdef const Cell* cell = &search.layout.cells[offset]
    cdef double[MAX_LETTERS] own
    cdef double loudest = 0, mixed
    cdef Message* heard
    cdef int letter, i
    if is_single(search.level.masks[offset]):
        return
    for letter in range(entry.words.letters):
        own[letter] = totals.of[letter] / entry.heard[position].of[letter]
        loudest = max(loudest, own[letter])
    for i in range(cell.crossing_count):
        if cell.crossings[i].entry != entry.index:
            heard = heard_at(sweep, cell.crossings[i])
            for letter in range(entry.words.letters):
                mixed = damping * heard.of[letter] + (1 - damping) * own[letter] / loudest
                heard.of[letter] = max(mixed, FAINTEST)


cdef inline Message* heard_at(const Sweep* sweep, Crossing crossing) noexcept nogil:
    return &sweep.entries[sweep.columns[crossing.entry]].heard[crossing.position]


cdef void weigh_options(Search* search, OpenEntry* entry, float noise) noexcept nogil:
    """Chance plays a part, so that two sweeps of one region find different fills."""
    cdef uint32_t i
    for i in range(entry.option_count):
        entry.options[i].weight = believed(entry, entry.options[i])
        entry.options[i].weight *= 1 + noise * random_unit(&search.rng)
