# A position with opponents in it: what we believe of their grids, and what a result is worth.

cimport cython
from libc.math cimport fabsf
from libc.stdint cimport uint8_t
from libc.string cimport memset

from wordsworth._core cimport MAX_LETTERS, MAX_SIZE, Arena

# One grid that an opponent may have.
cdef struct Guess:
    const uint8_t* cells
    void* values    # the LineValues that it would go on playing by
    float chance
    float reach     # the chances up to and including this one


@cython.final
cdef class Belief:
    """About one opponent: how it calls, and a (chance, LineValues, Particles) for each style."""

    cdef Calling calling
    cdef list styles
    cdef Arena arena
    cdef Guess* guesses
    cdef int count

    def __init__(self, Calling calling not None, styles):
        cdef Particles particles
        cdef LineValues values
        cdef Guess* guess
        cdef float reach = 0
        self.calling, self.styles, self.arena = calling, list(styles), Arena()
        total = sum([chance for chance, _, _ in self.styles])
        if not 0.99 < total < 1.01 or any([None in style for style in self.styles]):
            raise ValueError("a belief needs styles, with chances that add up to 1")
        count = sum([(<Particles?>particles).count for _, _, particles in self.styles])
        self.guesses = <Guess*>self.arena.take(count * sizeof(Guess))
        for chance, values, particles in self.styles:
            particles.check(values)
            calling.check(values)
            for i in range(particles.count):
                guess = &self.guesses[self.count]
                guess.cells, guess.values = particles.particles[i].cells, <void*>values
                guess.chance = chance * particles.particles[i].weight
                reach += guess.chance
                guess.reach = reach
                self.count += 1

    cdef check(self, LineValues ours, int placed):
        cdef Particles particles
        cdef LineValues values
        for _, values, particles in self.styles:
            particles.check(ours)
            if particles.placed != placed or values.has_network != ours.has_network:
                raise ValueError("a belief is of another turn, or its values of another sort")

    cdef const Guess* guess_at(self, float point) noexcept nogil:
        """The guess whose stretch of the unit interval holds the point."""
        cdef int low = 0, high = self.count - 1, middle
        while low < high:
            middle = (low + high) // 2
            if self.guesses[middle].reach > point:
                high = middle
            else:
                low = middle + 1
        return &self.guesses[low]


cdef class OpposedPosition(Position):
    """Our grid, a Belief about each tracked opponent, and our aim. The searches extend it.

    A letter that is ours to place is already in the beliefs. The aim is (spite, closeness), and
    by default our own score. See `worth`.
    """

    cdef int players
    cdef float spite, closeness
    cdef float stake    # the weight of one opponent's score against ours, one move deep
    cdef list kept_beliefs
    cdef (void*)[MAX_PLAYERS] beliefs
    cdef Arena arena

    def __init__(self, values, turns, grid, beliefs=(), aim=None):
        cdef Belief belief
        Position.__init__(self, values, turns, grid)
        self.kept_beliefs, self.players = list(beliefs), 1 + len(beliefs)
        if not self.turns.last_caller < self.players <= MAX_PLAYERS or None in beliefs:
            raise ValueError("every caller needs a grid")
        placing = self.turns.callers[self.board.placed] != US
        for player, belief in enumerate(beliefs, 1):
            belief.check(self.values, self.board.placed + (1 if placing else 0))
            self.beliefs[player] = <void*>belief
        self.spite, self.closeness = aim or (0, 0)
        self.stake = self.spite / max(len(beliefs), 1)
        self.arena = Arena()

    cdef inline float worth(self, const float* scores) noexcept nogil:
        """Our score, less `spite` times the opponents' mean.

        With a `closeness`, in points, the lead over the best of them counts instead of most of
        that, on a curve that flattens beyond so many points: it is a smooth chance of winning.
        """
        cdef float plain = scores[US], best = NEVER, lead
        cdef int player
        for player in range(1, self.players):
            plain -= self.stake * scores[player]
            best = max(best, scores[player])
        if self.closeness == 0 or self.players == 1:
            return plain
        lead = scores[US] - best
        return POINTS_SHARE * plain + min(self.spite, 1) * (
            WIN_WEIGHT * self.closeness * lead / (self.closeness + fabsf(lead))
        )

    cdef adjust_root(self, Options* options):
        """Take off what each of our calls would gain the opponents, over all the guesses."""
        cdef float[MAX_SIZE][MAX_LETTERS] gains    # by our row, which matters under follow_row
        cdef int size = self.values.size, stride = self.values.stride, row, i
        cdef int rows = size if self.turns.follow_row else 1
        memset(gains, 0, sizeof(gains))
        for row in range(rows):
            self.add_gains(row if self.turns.follow_row else ANY, gains[row])
        for i in range(options.count):
            row = options.cells[i] // size % rows
            add_to(options.values + i * stride, gains[row], stride, -self.stake)

    cdef add_gains(self, int row, float* gains):
        cdef Belief belief
        cdef Particles particles
        for player, belief in enumerate(self.kept_beliefs, 1):
            calls_next = self.turns.callers[self.board.placed + 1] == player
            for chance, values, particles in belief.styles:
                particles.add_gains(values, calls_next, row, chance, gains)


cdef float POINTS_SHARE = 0.2    # so that a game that is won or lost is still played well
cdef float WIN_WEIGHT = 2
