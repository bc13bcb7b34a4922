# A position with opponents in it: what we believe of their grids, and the utility of a result.

cimport cython
from libc.math cimport fabsf
from libc.string cimport memset

from wordsworth._core cimport MAX_LETTERS, MAX_SIZE, Arena
# From board.pxi: NEVER, add_to
# From policies.pxi: CallMixture
# From particles.pxi: Particles

# One grid that an opponent may have.
cdef struct Sample:
    const uint8_t* cells
    void* values    # the LineValues that it would go on playing by
    float chance
    float cumulative     # the chances up to and including this one


@cython.final
cdef class Belief:
    """About one opponent: how it calls, and how it places.

    `placements` has a (chance, LineValues, Particles) for each placement policy.
    """

    cdef CallMixture call_mixture
    cdef list placements
    cdef Arena arena
    cdef Sample* samples
    cdef int count

    def __init__(self, CallMixture call_mixture not None, placements):
        cdef Particles particles
        cdef LineValues values
        cdef Sample* sample
        cdef float cumulative = 0
        self.call_mixture, self.placements, self.arena = call_mixture, list(placements), Arena()
        total = sum([chance for chance, _, _ in self.placements])
        if not 0.99 < total < 1.01 or any([None in each for each in self.placements]):
            raise ValueError("a belief needs placement policies, whose chances add up to 1")
        count = sum([(<Particles?>each).count for _, _, each in self.placements])
        self.samples = <Sample*>self.arena.take(count * sizeof(Sample))
        for chance, values, particles in self.placements:
            particles.check(values)
            call_mixture.check(values)
            for i in range(particles.count):
                sample = &self.samples[self.count]
                sample.cells, sample.values = particles.particles[i].cells, <void*>values
                sample.chance = chance * particles.particles[i].weight
                cumulative += sample.chance
                sample.cumulative = cumulative
                self.count += 1

    cdef check(self, LineValues ours, int placed):
        cdef Particles particles
        cdef LineValues values
        for _, values, particles in self.placements:
            particles.check(ours)
            if particles.placed != placed or values.has_network != ours.has_network:
                raise ValueError("a belief is of another turn, or its values of another sort")

    cdef const Sample* sample_at(self, float point) noexcept nogil:
        """The sample whose stretch of the unit interval holds the point."""
        cdef int low = 0, high = self.count - 1, middle
        while low < high:
            middle = (low + high) // 2
            if self.samples[middle].cumulative > point:
                high = middle
            else:
                low = middle + 1
        return &self.samples[low]


cdef class OpposedPosition(Position):
    """Our grid, a Belief about each tracked opponent, and our utility. The searches extend it.

    A letter that is ours to place is already in the beliefs. The utility is (spite, win_margin),
    and by default our own score. See `utility_of`.
    """

    cdef int players
    cdef float spite, win_margin
    cdef float spite_each    # the weight of one opponent's score against ours, one move deep
    cdef list kept_beliefs
    cdef (void*)[MAX_PLAYERS] beliefs
    cdef Arena arena

    def __init__(self, values, turns, grid, beliefs=(), utility=None):
        cdef Belief belief
        Position.__init__(self, values, turns, grid)
        self.kept_beliefs, self.players = list(beliefs), 1 + len(beliefs)
        if not self.turns.last_caller < self.players <= MAX_PLAYERS or None in beliefs:
            raise ValueError("every caller needs a grid")
        placing = self.turns.callers[self.board.placed] != US
        for player, belief in enumerate(beliefs, 1):
            belief.check(self.values, self.board.placed + (1 if placing else 0))
            self.beliefs[player] = <void*>belief
        self.spite, self.win_margin = utility or (0, 0)
        self.spite_each = self.spite / max(len(beliefs), 1)
        self.arena = Arena()

    cdef inline float utility_of(self, const float* scores) noexcept nogil:
        """Our score, less `spite` times the opponents' mean.

        With a `win_margin`, in points, the lead over the best of them counts instead of most of
        that, on a curve that flattens beyond so many points: it is a smooth chance of winning.
        """
        cdef float plain = scores[US], best = NEVER, lead
        cdef int player
        for player in range(1, self.players):
            plain -= self.spite_each * scores[player]
            best = max(best, scores[player])
        if self.win_margin == 0 or self.players == 1:
            return plain
        lead = scores[US] - best
        return POINTS_SHARE * plain + min(self.spite, 1) * (
            WIN_WEIGHT * self.win_margin * lead / (self.win_margin + fabsf(lead))
        )

    cdef adjust_root(self, Options* options):
        """Take off what each of our calls would gain the opponents, over all the samples."""
        cdef float[MAX_SIZE][MAX_LETTERS] gains    # by our row, which matters under follow_row
        cdef int size = self.values.size, stride = self.values.stride, row, i
        cdef int rows = size if self.turns.follow_row else 1
        memset(gains, 0, sizeof(gains))
        for row in range(rows):
            self.add_gains(row if self.turns.follow_row else ANY, gains[row])
        for i in range(options.count):
            row = options.cells[i] // size % rows
            add_to(options.values + i * stride, gains[row], stride, -self.spite_each)

    cdef add_gains(self, int row, float* gains):
        cdef Belief belief
        cdef Particles particles
        for player, belief in enumerate(self.kept_beliefs, 1):
            calls_next = self.turns.callers[self.board.placed + 1] == player
            for chance, values, particles in belief.placements:
                particles.add_gains(values, calls_next, row, chance, gains)


cdef float POINTS_SHARE = 0.2    # so that a game that is won or lost is still played well
cdef float WIN_WEIGHT = 2
