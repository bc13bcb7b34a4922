# Run a Program: depth first over the steps, with a frontier of partial grids at each.
#
# A step takes its frontier a batch at a time, finds the words that fit each grid, and collects the
# extended grids in the next frontier, which is exhausted whenever it fills. The order of results
# depends on the width of a Wide, and on nothing else about the processor.

cimport cython
from libc.string cimport memcpy

from wordsworth._core cimport Arena, StopFlag, Trie, TrieData, is_raised
from wordsworth.kernels.wide cimport Wide
# From hits.pxi: count_choices, peel
# From follow.pxi: find_allowed, find_places, hand_on, make_frontier
# From variants.pxi: MERGED_STEPS, drop_scanned_variants, mark_variants
# From scan.pxi: scan_words
# From walk.pxi: Walker, allow_own_letters, list_lanes, suits_a_walk
# From lookahead.pxi: look_ahead, make_lookahead
# From mirror.pxi: Mirror
# From reporter.pxi: Reporter, spell
# From promise.pxi: LEVELS, Promises, Sieve
# From descent.pxi: Descent

cdef enum:
    PEELED = 32                 # hits at a time: with more, similar grids drift apart
    COST_OF_FLOOR = 6           # checking a grid against the floor takes as long as extending these
    LONGEST_REST = 255          # frontiers that go unchecked after a check that did not pay


@cython.final
cdef class Enumerator:
    """One thread's working memory for a Program."""

    cdef Program program
    cdef readonly Constraints constraints
    cdef Mirror mirror
    cdef Walker walker
    cdef Reporter reporter
    cdef Descent descent
    cdef Arena arena
    cdef Frontier* frontiers            # one for each step, and a last one of finished grids
    cdef uint8_t[MAX_TEXT] text

    cdef StopFlag stop
    cdef Sieve sieve    # or None
    cdef bint mirroring, merging
    cdef bint only_counts    # finished grids are only counted, so as a rule none need be made
    cdef bint may_lack_twins    # some grid of frontier 3 does
    cdef readonly uint64_t extended    # partial grids, so far

    def __init__(
        self, Program program not None, Constraints constraints not None, *, int mirror_rule,
        bint merging
    ):
        """A `mirror_rule` of 0 is none. `merging` suits only constraints on finished grids."""
        cdef int step
        self.program, self.constraints, self.mirroring = program, constraints, mirror_rule > 0
        self.mirror = Mirror(program, mirror_rule) if self.mirroring else None
        most_words = max([(<Trie>trie).data.word_count for trie in program.tries])
        self.walker = Walker(most_words, self.mirror.corners if self.mirroring else None)
        self.reporter = Reporter(program, constraints)
        self.descent = Descent(program, constraints, self.reporter)
        self.arena = Arena()
        self.frontiers = <Frontier*>self.arena.take((program.step_count + 1) * sizeof(Frontier))
        for step in range(program.step_count + 1):
            make_frontier(program, self.frontiers, step, self.arena)
            make_lookahead(program, self.frontiers + step, step, self.arena)
            if merging and step < min(<int>MERGED_STEPS, program.step_count):
                mark_variants(program, self.frontiers + step, step, self.arena)
                self.merging |= self.frontiers[step].is_variant != NULL
        if self.walker.corners is not None:
            self.frontiers[2].has_corners = True
        memcpy(self.text, program.template, MAX_TEXT)

    def run(self, tasks, StopFlag stop not None, sink=None):
        """Count the grids of some tasks, and pass their text in chunks to `sink` if there is one.

        A task is a (start, stop) range of ranks for each of the first few steps. A sink ends
        the run by returning a true value.
        """
        cdef int step
        self.stop = self.descent.stop = stop
        self.reporter.start(sink)
        self.only_counts = not (
            self.reporter.needs_text() or self.merging
            or self.constraints.has_floor or self.program.misses.most
            or self.constraints.apply_after(self.program.step_count)
        )
        # Rests change the order of grids, so an earlier run's would let timing break ties.
        for step in range(self.program.step_count):
            self.frontiers[step].rest = self.frontiers[step].last_rest = 0
        try:
            for task in tasks:
                for step in range(self.program.step_count):
                    self.frontiers[step + 1].grids.count = 0
                    self.frontiers[step].start, self.frontiers[step].stop = (
                        task[step] if step < len(task) else (0, 0xFFFFFFFF)
                    )
                self.frontiers[0].grids.count = 1
                with nogil:
                    self.exhaust(0)
            self.reporter.flush()
        finally:
            self.reporter.sink = None
        return self.reporter.found

    def keep_to(self, Promises promises, band):
        """From now on, go past the promises' step only from a (low, high) band; for None, from all.

        With an empty band it goes no further, and `survey` tells what it has met.
        """
        if promises is not None and promises.program is not self.program:
            raise ValueError("the promises are another program's")
        self.sieve = None if promises is None else Sieve(promises, band)

    def survey(self):
        """By promise, the number of partial grids."""
        if self.sieve is None:
            raise ValueError("there is no band")
        cdef const uint64_t* counts = self.sieve.counts
        return {level: counts[level] for level in range(LEVELS) if counts[level]}

    cdef inline bint should_stop(self) noexcept nogil:
        return self.reporter.declined or is_raised(self.stop)

    cdef int exhaust(self, int step) except -1 nogil:
        """Search on from every grid in a step's frontier, and empty it."""
        cdef Frontier* frontier = &self.frontiers[step]
        if self.should_stop():
            frontier.grids.count = 0
        if step == 2 and self.mirroring:
            self.mirror.drop_skipped(self.frontiers)
        if step == 3 and self.mirroring and self.only_counts:
            self.may_lack_twins = self.mirror.may_lack_twins(self.frontiers)
        if self.sieve is not None and step == self.sieve.promises.step:
            self.sieve.sift(frontier)
        look_ahead(frontier)
        cdef bint by_floor = self.constraints.has_floor and frontier.rest == 0
        cdef size_t checked = frontier.grids.count
        cdef uint64_t extended_before = self.extended
        cdef bint is_last = step == self.program.step_count
        if (by_floor or self.constraints.apply_after(step)) and not self.merging:
            self.apply_constraints(step, by_floor)
        if is_last and self.program.misses.most:
            self.finish_with_misses()
        elif is_last and self.merging:
            self.reporter.report_variants(self.frontiers)
        elif is_last:
            self.reporter.report(self.frontiers, self.mirror)
        elif frontier.grids.count:
            self.extend(step)
            if by_floor:
                set_rest(frontier, checked, self.extended - extended_before)
            elif frontier.rest:
                frontier.rest -= 1
        frontier.grids.count = 0
        return 0

    cdef int finish_with_misses(self) except -1 nogil:
        cdef size_t grid
        self.descent.visited = 0
        for grid in range(self.frontiers[self.program.step_count].grids.count):
            self.descent.finish(self.frontiers, grid)
        self.extended += self.descent.visited
        return 0

    cdef int extend(self, int step) except -1 nogil:
        cdef Frontier* frontier = &self.frontiers[step]
        cdef const TrieData* trie = self.program.trie_of(step)
        cdef size_t first = 0, lanes
        while first < frontier.grids.count and not self.should_stop():
            lanes = min(frontier.grids.count - first, <size_t>BATCH)
            find_places(frontier, first, lanes)
            find_allowed(frontier, lanes, trie.wide)
            if step == 2 and self.mirroring:
                self.mirror.prepare(self.frontiers, first, lanes)
            if frontier.has_corners or suits_a_walk(trie, frontier, lanes):
                self.walk(step, first, lanes)
            else:
                self.scan(step, first, lanes)
            first += lanes
            self.extended += lanes
            self.reporter.wait(lanes)
        return self.exhaust(step + 1)

    cdef int walk(self, int step, size_t first, size_t lanes) except -1 nogil:
        cdef Frontier* frontier = &self.frontiers[step]
        cdef const TrieData* trie = self.program.trie_of(step)
        cdef const Step* chosen = &self.program.steps[step]
        cdef uint32_t[BATCH] grids
        allow_own_letters(trie, frontier, lanes, chosen.filled[chosen.entry])
        cdef Wide with_hits = self.walker.walk(trie, frontier, first, lanes)
        if step + 1 < self.program.step_count:
            hand_on(frontier, first, grids, list_lanes(with_hits, first, grids))
        return self.collect(step, walked=True)

    cdef int scan(self, int step, size_t first, size_t lanes) except -1 nogil:
        cdef Frontier* frontier = &self.frontiers[step]
        cdef const TrieData* trie = self.program.trie_of(step)
        cdef int depths = trie.length - self.program.steps[step].first_crossed
        cdef size_t lane = 0
        while lane < lanes:
            lane = scan_words(trie, frontier, first, lane, lanes, depths)
            if frontier.is_variant != NULL:
                drop_scanned_variants(frontier)
            hand_on(frontier, first, frontier.hits.firsts.parents, frontier.hits.firsts.count)
            self.collect(step, walked=False)
        return 0

    cdef int collect(self, int step, bint walked) except -1 nogil:
        """Turn a step's hits into grids in the next frontier."""
        cdef Choices* grids = &self.frontiers[step + 1].grids
        cdef Hits* hits = &self.frontiers[step].hits
        cdef size_t count
        if step + 1 == self.program.step_count and self.only_counts:
            if not self.mirroring:
                self.reporter.found += count_choices(hits[0])
                return 0
            if step > 2 and not self.may_lack_twins:
                self.reporter.found += 2 * count_choices(hits[0])
                return 0
        while hits.firsts.count:
            count = min(hits.firsts.count, FRONTIER_SIZE - grids.count, <size_t>PEELED)
            peel(hits, count, walked, grids)
            if grids.count == FRONTIER_SIZE:
                self.exhaust(step + 1)
        return 0

    cdef void apply_constraints(self, int step, bint by_floor) noexcept nogil:
        cdef Choices* grids = &self.frontiers[step].grids
        cdef size_t kept = 0, i
        for i in range(grids.count):
            spell(self.program, self.frontiers, step, i, self.text)
            grids.parents[kept], grids.words[kept] = grids.parents[i], grids.words[i]
            kept += self.constraints.admits(self.text, step, by_floor)    # branch-free
        grids.count = kept


cdef inline void set_rest(Frontier* frontier, size_t checked, uint64_t work) noexcept nogil:
    """Check the floor less often while it saves less than it costs, as where grids are rare.

    The grids that it dropped are taken to be as much work each as those that it kept were.
    """
    cdef size_t kept = frontier.grids.count
    if (checked - kept) * work >= COST_OF_FLOOR * checked * kept:
        frontier.last_rest = 0
    else:
        frontier.last_rest = min(8 * frontier.last_rest + 7, <int>LONGEST_REST)
    frontier.rest = frontier.last_rest
