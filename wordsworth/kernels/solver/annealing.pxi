# A good full grid by simulated annealing: the search's first answer, and its best where the grid is
# too empty for a proof.

cimport cython
from libc.math cimport M_LN2
from libc.stdint cimport int64_t

from wordsworth._core cimport (
    MAX_CELLS, MAX_LETTERS, MAX_LINES, MAX_SIZE, NO_LETTER, Automaton, checked_cells, next_states,
)
from wordsworth.kernels.rng cimport random_bits, stream
from wordsworth.kernels.simd cimport lowest_bit

# A full grid, by line, so that each letter is there twice.
cdef struct Arrangement:
    int total
    int[MAX_LINES] points
    uint8_t[MAX_LINES][MAX_SIZE] lines

cdef struct Location:
    int row, column

# What chance decides for one step.
cdef struct Proposal:
    Location first, second
    uint8_t letter
    int allowed_loss


@cython.final
cdef class Rearranger:
    """Swaps the `movable` cells of a full grid, and respells those that `given` can spare."""

    cdef Automaton automaton
    cdef Arrangement now
    cdef Location[MAX_CELLS] locations
    cdef int size, movable_count
    cdef int most_points    # of a line
    cdef bint swaps, respells
    cdef int[MAX_LETTERS] spare    # by letter: how many more the movable cells hold than were given
    cdef uint64_t rng

    def __init__(self, Automaton automaton not None, bytes grid, movable, bytes given, seed):
        cdef int size = automaton.size, index, cell, line
        cdef const uint8_t* cells = checked_cells(grid, size, automaton.letters)
        if NO_LETTER in grid or not movable or sorted({*movable} & {*range(len(grid))}) != movable:
            raise ValueError("there must be a full grid, and some of its cells in order")
        self.automaton, self.size, self.rng = automaton, size, stream(seed, 0)
        self.movable_count = len(movable)
        self.swaps, self.respells = len(given) > 0, len(given) < len(movable)
        for index, cell in enumerate(movable):
            self.locations[index] = Location(cell // size, cell % size)
            self.spare[cells[cell]] += 1
        for letter in range(automaton.letters):
            self.spare[letter] -= given.count(letter)
        for cell in range(size * size):
            self.set_letter(Location(cell // size, cell % size), cells[cell])
        for state in range(automaton.counts[size]):
            self.most_points = max(self.most_points, <int>automaton.points[state])
        for line in range(2 * size):
            self.now.points[line] = self.points_of(line)
            self.now.total += self.now.points[line]

    def cool(self, int64_t steps, float hot, float cold):
        """The best grid met on the way from one temperature to the other."""
        cdef Arrangement best = self.now
        cdef float fall = (hot - cold) / max(steps, 1)
        cdef int64_t step
        cdef Proposal proposal
        with nogil:
            for step in range(steps):
                proposal = self.propose(hot - fall * step)
                if self.swaps and not (self.respells and step % 2):
                    proposal.letter = self.letter_at(proposal.first)
                    self.try_change(proposal)
                else:
                    self.try_respelling(proposal)
                if self.now.total > best.total:
                    best = self.now
        return b"".join([(<char*>best.lines[row])[:self.size] for row in range(self.size)])

    cdef inline Proposal propose(self, float temperature) noexcept nogil:
        """One random number serves for all. A run of zeros is nearly an exponential variate."""
        cdef uint64_t bits = random_bits(&self.rng)
        cdef float halvings = lowest_bit(bits >> 36 | 1 << 28) + (bits >> 32 & 15) / <float>16
        cdef uint32_t first = bits & 0xFFFF, second = bits >> 16 & 0xFFFF
        cdef Proposal proposal
        proposal.first = self.locations[first * self.movable_count >> 16]
        proposal.second = self.locations[second * self.movable_count >> 16]
        proposal.letter = second * self.automaton.letters >> 16
        proposal.allowed_loss = <int>(temperature * <float>M_LN2 * halvings)
        return proposal

    cdef inline void try_respelling(self, Proposal proposal) noexcept nogil:
        cdef uint8_t old = self.letter_at(proposal.first)
        proposal.second = proposal.first
        if self.spare[old] > 0 and self.try_change(proposal):
            self.spare[old] -= 1
            self.spare[proposal.letter] += 1

    cdef inline bint try_change(self, Proposal proposal) noexcept nogil:
        """Move the second cell's letter to the first, and write the new one there."""
        cdef Location a = proposal.first, b = proposal.second
        cdef uint8_t was_a = self.letter_at(a), was_b = self.letter_at(b)
        cdef int[4] lines = [a.row, b.row, self.size + a.column, self.size + b.column]
        cdef int[4] points
        cdef int gain, i
        if proposal.letter == was_b:
            return False
        self.set_letter(a, was_b)
        self.set_letter(b, proposal.letter)
        gain = self.gain_of_two(lines, points)
        # Most changes cost the rows more than the columns could make up.
        if gain + self.room_in(lines[2]) + self.room_in(lines[3]) >= -proposal.allowed_loss:
            gain += self.gain_of_two(lines + 2, points + 2)
            if gain >= -proposal.allowed_loss:
                self.now.total += gain
                for i in range(4):
                    self.now.points[lines[i]] = points[i]
                return True
        self.set_letter(b, was_b)
        self.set_letter(a, was_a)
        return False

    cdef inline int gain_of_two(self, const int* lines, int* points) noexcept nogil:
        """Score two lines, which may be the same one, into `points`."""
        points[0], points[1] = self.points_of(lines[0]), self.points_of(lines[1])
        cdef int second = 0 if lines[0] == lines[1] else points[1] - self.now.points[lines[1]]
        return points[0] - self.now.points[lines[0]] + second

    cdef inline int room_in(self, int line) noexcept nogil:
        return self.most_points - self.now.points[line]

    cdef inline uint8_t letter_at(self, Location at) noexcept nogil:
        return self.now.lines[at.row][at.column]

    cdef inline void set_letter(self, Location at, uint8_t letter) noexcept nogil:
        self.now.lines[at.row][at.column] = self.now.lines[self.size + at.column][at.row] = letter

    cdef inline int points_of(self, int line) noexcept nogil:
        cdef uint32_t state = 0
        cdef int position
        for position in range(self.size):
            state = next_states(self.automaton, position, state)[self.now.lines[line][position]]
        return self.automaton.points[state]
