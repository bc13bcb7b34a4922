# Inferring a hidden grid from the public calls, with a particle filter.
#
# A particle is one grid that the player may have, with its chance. A letter gives each particle a
# child for every cell that it may go in, and the player's own calls favour the particles that
# wanted them. Likely children are all kept and the rest are sampled, so that no two particles are
# alike (Fearnhead and Clifford, "On-line inference for hidden Markov models", 2003).

cimport cython
from libc.stdlib cimport qsort
from libc.string cimport memcmp, memcpy, memset

from wordsworth._core cimport MAX_CELLS, MAX_LETTERS, NO_LETTER, Arena, checked_cells, read_chances
from wordsworth.kernels.rng cimport random_unit, stream
# From board.pxi: NEVER, add_to, best_option, list_options, option_of, set_up_empty, switch_to
# From evaluation.pxi: SHORTLIST, correction, shortlist
# From policies.pxi: MAX_CALL_POLICIES, CallMixture, cell_preferences

cdef struct Particle:
    uint8_t[MAX_CELLS] cells
    float weight


@cython.final
cdef class Particles:
    """Different grids of one turn, with chances that add up to 1. Read-only once made."""

    cdef Arena arena
    cdef Particle* particles
    cdef readonly int count, placed
    cdef int size, letters

    def __init__(self, int size, int letters, dict weights):
        """`weights` is by a grid's cells."""
        cdef const uint8_t* cells
        empty_cells = {grid.count(NO_LETTER) for grid in weights}
        if len(empty_cells) != 1 or not all([0 < weight < 1e30 for weight in weights.values()]):
            raise ValueError("particles are grids of one turn, with weights above zero")
        self.reserve(size, letters, size * size - empty_cells.pop(), len(weights))
        for grid, weight in weights.items():
            cells = checked_cells(grid, size, letters)
            memcpy(self.particles[self.count].cells, cells, size * size)
            self.particles[self.count].weight = weight
            self.count += 1
        self.merge()

    def weights(self):
        """Each grid's chance, by its cells."""
        cdef int area = self.size * self.size
        return {
            (<char*>self.particles[i].cells)[:area]: self.particles[i].weight
            for i in range(self.count)
        }

    def gains(self, LineValues values not None, Turns turns not None):
        """By letter: the mean value of the grids, with that letter in its best cell."""
        cdef float[MAX_LETTERS] gains
        turns.check(values)
        self.check(values)
        if self.placed == turns.area:
            raise ValueError("the grids are full")
        memset(gains, 0, sizeof(gains))
        self.add_gains(values, turns.callers[self.placed + 1] == US, ANY, 1, gains)
        return [gains[letter] for letter in range(self.letters)]

    cdef add_gains(self, LineValues values, bint calls_next, int row, float scale, float* gains):
        cdef Arena arena = Arena()
        cdef Board* board = <Board*>arena.take(sizeof(Board))
        cdef Options options
        cdef int i, letter, option
        set_up_empty(values, board)
        for i in range(self.count):
            switch_to(values, board, self.particles[i].cells)
            list_options(values, board, calls_next, &options)
            if row != ANY:
                for letter in range(self.letters):
                    option = best_option(values, board, &options, letter, row)
                    options.best[letter] = options.values[option * values.stride + letter]
            add_to(gains, options.best, values.stride, scale * self.particles[i].weight)

    cdef reserve(self, int size, int letters, int placed, int most):
        self.size, self.letters, self.placed, self.count = size, letters, placed, 0
        self.arena = Arena()
        self.particles = <Particle*>self.arena.take(most * sizeof(Particle))

    cdef check(self, LineValues values):
        if self.size != values.size or self.letters != values.letters:
            raise ValueError("the particles are of another game")

    cdef void merge(self) noexcept nogil:
        """Sort the particles, so that neighbours share lines; join equal ones; and scale to 1."""
        cdef Particle* particles = self.particles
        cdef int kept = 0, i
        cdef double total = 0
        qsort(particles, self.count, sizeof(Particle), compare_particles)
        for i in range(self.count):
            total += particles[i].weight
            if kept and memcmp(particles[i].cells, particles[kept - 1].cells, MAX_CELLS) == 0:
                particles[kept - 1].weight += particles[i].weight
            else:
                particles[kept] = particles[i]
                kept += 1
        self.count = kept
        for i in range(kept):
            particles[i].weight /= total


cdef int compare_particles(const void* a, const void* b) noexcept nogil:
    """Weights break ties, so that every qsort gives one order."""
    cdef const Particle* first = <const Particle*>a
    cdef const Particle* second = <const Particle*>b
    cdef int order = memcmp(first.cells, second.cells, MAX_CELLS)
    if order or first.weight == second.weight:
        return order
    return -1 if first.weight < second.weight else 1


def update_particles(
    Particles parents not None, LineValues values not None, Turns turns not None, int letter,
    int row, CallMixture call_mixture, target=None, *, float temperature, int most, uint64_t seed,
    bint by_network=True
):
    """Write a called letter in a player's grids, and keep up to `most` of the results.

    `turns` are as that player sees them. If the call is its own, `call_mixture` says how it calls,
    and `target` what each letter gains those whom it would spite. Returns the new Particles, and
    the chance that the old ones gave the letter under each of the mixture's policies.
    """
    turns.check(values)
    parents.check(values)
    if not (0 <= letter < values.letters and ANY <= row < values.size and most > 0):
        raise ValueError("there is no such move")
    if parents.placed == turns.area or not temperature > 0:
        raise ValueError("the grids are full, or there is no temperature")
    cdef Arena arena = Arena()
    cdef Board* board = <Board*>arena.take(sizeof(Board))
    cdef float* weights = <float*>arena.take(parents.count * MAX_CELLS * sizeof(float))
    cdef float[MAX_LETTERS] target_gains
    cdef float[MAX_CALL_POLICIES] evidence
    cdef float weight
    cdef Options options
    cdef int policy_count = 0, i
    if call_mixture is not None:
        call_mixture.check(values)
        policy_count = call_mixture.policy_count
    memset(target_gains, 0, sizeof(target_gains))
    if target is not None:
        read_chances(target, values.letters, target_gains)
    memset(evidence, 0, sizeof(evidence))
    children = <Particles>Particles.__new__(Particles)
    children.reserve(values.size, values.letters, parents.placed + 1, most)
    with nogil:
        set_up_empty(values, board)
        for i in range(parents.count):
            switch_to(values, board, parents.particles[i].cells)
            list_options(values, board, turns.callers[board.placed + 1] == US, &options)
            weight = parents.particles[i].weight
            if call_mixture is not None:
                weight = call_mixture.weigh(options.best, target_gains, letter, weight, evidence)
            if by_network and values.has_network:
                correct_shortlist(values, turns, board, &options, letter, row)
            weigh_children(
                values, board, &options, letter, row, temperature, weight, weights + i * MAX_CELLS
            )
        sample_children(parents, weights, letter, most, stream(seed, parents.placed), children)
        if not turns.follow_row:
            for i in range(children.count):
                orient(values.size, children.particles[i].cells)
        children.merge()
    if children.count == 0:
        raise ValueError("no grid could have led to that call")
    return children, [evidence[i] for i in range(policy_count)]


cdef void weigh_children(
    LineValues values, const Board* board, const Options* options, int letter, int row,
    float temperature, float weight, float* by_cell
) noexcept nogil:
    """Share a particle's weight among the cells that the letter may go in."""
    cdef float[MAX_CELLS] by_option
    cdef int i
    weight /= cell_preferences(values, board, options, letter, row, temperature, by_option)
    for i in range(options.count):
        by_cell[options.cells[i]] = weight * by_option[i]


cdef void correct_shortlist(
    LineValues values, Turns turns, Board* board, Options* options, int letter, int row
) noexcept nogil:
    """Add the network's opinion of the best few cells for a letter."""
    cdef float[SHORTLIST] move_values, changes
    cdef IndexedMove[SHORTLIST] moves
    cdef float least = -NEVER
    cdef int count = shortlist(values, board, options, letter, row, move_values, moves), i, option
    if count == 1:
        return
    for i in range(count):
        changes[i] = correction(values, turns, board, moves[i])
        least = min(least, changes[i])
    for i in range(count):
        option = option_of(options, moves[i].cell)
        # Less the least, so that none falls behind the cells left out.
        options.values[option * values.stride + letter] += changes[i] - least


cdef void sample_children(
    Particles parents, const float* weights, int letter, int most, uint64_t rng, Particles children
) noexcept nogil:
    """Keep every child above a threshold, and evenly spaced picks along the weights of the rest."""
    cdef int count = parents.count * MAX_CELLS, i
    cdef double threshold = sampling_threshold(weights, count, most)
    cdef double until_next = threshold * random_unit(&rng)
    cdef Particle* child
    for i in range(count):
        if weights[i] == 0 or children.count == most:
            continue
        if weights[i] < threshold:
            until_next -= weights[i]
            if until_next > 0:
                continue
            until_next += threshold
        child = &children.particles[children.count]
        child[0] = parents.particles[i // MAX_CELLS]
        child.cells[i % MAX_CELLS], child.weight = letter, max(weights[i], threshold)
        children.count += 1


cdef double sampling_threshold(const float* weights, int count, int most) noexcept nogil:
    """The weight at which `most` are kept, if one below it has a chance in proportion to it."""
    cdef double threshold = 1e30, below
    cdef int kept_whole = -1, counted, i
    while True:
        below, counted = 0, 0
        for i in range(count):
            if weights[i] > threshold:
                counted += 1
            else:
                below += weights[i]
        if counted <= kept_whole or counted >= most or below == 0:
            return threshold if below else 0
        kept_whole, threshold = counted, below / (most - counted)


cdef inline void orient(int size, uint8_t* cells) noexcept nogil:
    """No call can tell a grid from its transpose, so the earlier of the two stands for both."""
    cdef uint8_t[MAX_CELLS] transposed
    cdef int row, column
    for row in range(size):
        for column in range(size):
            transposed[column * size + row] = cells[row * size + column]
    if memcmp(transposed, cells, size * size) < 0:
        memcpy(cells, transposed, size * size)
