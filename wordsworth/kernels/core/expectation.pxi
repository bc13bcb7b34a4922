# Exact expectations over a line's empty cells, by sweeping the automaton.
#
# A forward sweep lists the states that the line can reach, with their chances. A backward sweep
# gives each its expected payoff, and on the way the payoff of every letter in every empty cell.

cimport cython
from libc.math cimport pow


@cython.final
cdef class Expectation:
    """One thread's working memory. A line's payoff is its score to the given power."""

    def __init__(self, Automaton automaton not None, chances, double power=1):
        cdef size_t count, state
        cdef int position
        if len(chances) != automaton.letters:
            raise ValueError(f"there must be {automaton.letters} chances, one for each letter")
        self.automaton, self.arena = automaton, Arena()
        for letter, chance in enumerate(chances):
            self.chances[letter] = chance
        for position in range(automaton.size + 1):
            count = automaton.counts[position]
            self.reached[position] = <uint32_t*>self.arena.take((count + 1) * sizeof(uint32_t))
            self.weights[position] = <double*>self.arena.take(count * sizeof(double))
            self.listed[position] = <uint8_t*>self.arena.take(count)
        count = automaton.counts[automaton.size]
        self.payoffs = <double*>self.arena.take(count * sizeof(double))
        for state in range(count):
            self.payoffs[state] = pow(automaton.points[state], power)

    cdef void sweep_forward(self, const uint8_t* line) noexcept nogil:
        cdef const uint32_t* successors
        cdef uint32_t* reached
        cdef double* weights
        cdef uint8_t* listed
        cdef uint32_t state
        cdef size_t i, count
        cdef double weight
        cdef int position, letter, first, last
        cdef bint empty
        self.reached[0][0], self.reached_count[0], self.weights[0][0] = 0, 1, 1
        for position in range(self.automaton.size):
            reached, weights = self.reached[position + 1], self.weights[position + 1]
            listed, count = self.listed[position + 1], 0
            for i in range(self.reached_count[position + 1]):
                weights[reached[i]], listed[reached[i]] = 0, False
            empty = line[position] == NO_LETTER
            first = 0 if empty else line[position]
            last = self.automaton.letters if empty else first + 1
            for i in range(self.reached_count[position]):
                state = self.reached[position][i]
                successors = next_states(self.automaton, position, state)
                weight = self.weights[position][state]
                for letter in range(first, last):
                    state = reached[count] = successors[letter]
                    count += not listed[state]    # branch-free
                    listed[state] = True
                    weights[state] += weight * self.chances[letter] if empty else weight
            self.reached_count[position + 1] = count

    cdef double of_line(self, const uint8_t* line) noexcept nogil:
        cdef int end = self.automaton.size
        cdef double total = 0
        cdef size_t i
        self.sweep_forward(line)
        for i in range(self.reached_count[end]):
            total += self.weights[end][self.reached[end][i]] * self.payoffs[self.reached[end][i]]
        return total

    cdef double best_score(self) noexcept nogil:
        cdef int end = self.automaton.size
        cdef uint32_t best = 0
        cdef size_t i
        for i in range(self.reached_count[end]):
            best = max(best, self.automaton.points[self.reached[end][i]])
        return best

    cdef double of_children(self, const uint8_t* line, double* children) noexcept nogil:
        cdef int end = self.automaton.size, letters = self.automaton.letters, position, letter
        cdef const uint32_t* successors
        cdef const double* later
        cdef double* child
        cdef double chance, payoff
        cdef uint32_t state
        cdef size_t i
        self.sweep_forward(line)
        for position in reversed(range(end)):
            later = self.payoffs if position == end - 1 else self.weights[position + 1]
            child = children + position * MAX_LETTERS
            for letter in range(letters):
                child[letter] = 0
            for i in range(self.reached_count[position]):
                state = self.reached[position][i]
                successors = next_states(self.automaton, position, state)
                if line[position] == NO_LETTER:
                    chance, payoff = self.weights[position][state], 0
                    for letter in range(letters):
                        child[letter] += chance * later[successors[letter]]
                        payoff += self.chances[letter] * later[successors[letter]]
                else:
                    payoff = later[successors[line[position]]]
                self.weights[position][state] = payoff
        return self.weights[0][0]
