# Run a Program: depth first over the steps, with a frontier of partial grids at each.
#
# A step takes its frontier a batch at a time, finds the words that fit each grid, and collects the
# extended grids in the next frontier, which is exhausted whenever it fills. The order of results
# does not depend on the processor.

cimport cython
from libc.stdint cimport uint8_t, uint64_t
from libc.string cimport memcpy

from wordsworth._core cimport Arena, Node, StopFlag, Trie, TrieData, is_raised

cdef enum:
    FEWEST_TO_WALK = 8          # fewer grids than this are quicker scanned one by one
    PEELED = 32                 # hits at a time: with more, similar grids drift apart
    OUTPUT_SIZE = 1 << 16
    OUTPUT_PATIENCE = 1 << 18   # partial grids that a found one may wait for in the buffer
    COST_OF_FLOOR = 6           # checking a grid against the floor takes as long as extending these
    LONGEST_REST = 255          # frontiers that go unchecked after a check that did not pay


@cython.final
cdef class Enumerator:
    """One thread's working memory for a Program."""

    cdef Program program
    cdef readonly Constraints constraints
    cdef Mirror mirror
    cdef Walker walker
    cdef Arena arena
    cdef Frontier* frontiers            # one for each step, and a last one of finished grids
    cdef uint8_t[MAX_TEXT] text

    cdef StopFlag stop
    cdef object sink
    cdef bint listing, mirroring, declined
    cdef uint64_t found
    cdef uint8_t[OUTPUT_SIZE] output
    cdef size_t buffered, waited
    cdef uint64_t extended    # partial grids, so far

    def __init__(
        self, Program program not None, Constraints constraints not None, *, bint mirroring
    ):
        cdef int step
        self.program, self.constraints, self.mirroring = program, constraints, mirroring
        self.mirror = Mirror(program) if mirroring else None
        self.walker = Walker(max([(<Trie>trie).data.word_count for trie in program.tries]))
        self.arena = Arena()
        self.frontiers = <Frontier*>self.arena.take((program.step_count + 1) * sizeof(Frontier))
        for step in range(program.step_count + 1):
            make_frontier(program, self.frontiers, step, self.arena)
        memcpy(self.text, program.template, MAX_TEXT)

    def run(self, tasks, StopFlag stop not None, sink=None):
        """Count the grids of some tasks, and pass their text in chunks to `sink` if there is one.

        A task is a (start, stop) range of ranks for each of the first few steps. A sink ends
        the run by returning a true value.
        """
        cdef int step
        self.stop, self.sink, self.listing, self.declined = stop, sink, sink is not None, False
        self.found = self.buffered = self.waited = 0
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
            self.flush()
        finally:
            self.sink = None
        return self.found

    cdef int exhaust(self, int step) except -1 nogil:
        """Search on from every grid in a step's frontier, and empty it."""
        cdef Frontier* frontier = &self.frontiers[step]
        if self.declined or is_raised(self.stop):
            frontier.grids.count = 0
        if step == 2 and self.mirroring:
            self.mirror.drop_skipped(self.frontiers)
        cdef bint by_floor = self.constraints.has_floor and frontier.rest == 0
        cdef size_t checked = frontier.grids.count
        cdef uint64_t extended_before = self.extended
        if by_floor or self.constraints.apply_after(step):
            self.apply_constraints(step, by_floor)
        if step == self.program.step_count:
            self.report()
        elif frontier.grids.count:
            self.extend(step)
            if by_floor:
                set_rest(frontier, checked, self.extended - extended_before)
            elif frontier.rest:
                frontier.rest -= 1
        frontier.grids.count = 0
        return 0

    cdef int extend(self, int step) except -1 nogil:
        cdef Frontier* frontier = &self.frontiers[step]
        cdef const TrieData* trie = self.program.trie_of(step)
        cdef bint any_word = self.program.steps[step].filled[self.program.steps[step].entry] == 0
        cdef size_t first = 0, lanes, padded
        cdef bint walking
        while first < frontier.grids.count and not (self.declined or is_raised(self.stop)):
            lanes = min(frontier.grids.count - first, <size_t>BATCH)
            walking = any_word and lanes >= FEWEST_TO_WALK
            follow_tries(frontier, first, lanes)
            padded = BATCH if walking else lanes
            find_allowed(self.program, self.frontiers, step, first, lanes, padded)
            if step == 2 and self.mirroring:
                self.mirror.break_ties(self.frontiers, first, lanes)
            if walking:
                self.walker.walk(trie, frontier, first)
                self.collect(step, walked=True)
            else:
                self.scan(step, first, lanes)
            first += lanes
            self.waited += lanes
            self.extended += lanes
            if self.waited > OUTPUT_PATIENCE:
                self.flush()
        return self.exhaust(step + 1)

    cdef int scan(self, int step, size_t first, size_t lanes) except -1 nogil:
        cdef Frontier* frontier = &self.frontiers[step]
        cdef const TrieData* trie = self.program.trie_of(step)
        cdef const Node* prefixes = frontier.nodes[self.program.steps[step].entry]
        cdef int depths = trie.length - self.program.steps[step].first_crossed
        cdef size_t lane = 0
        while lane < lanes:
            lane = scan_words(trie, frontier, prefixes, first, lane, lanes, depths)
            self.collect(step, walked=False)
        return 0

    cdef int collect(self, int step, bint walked) except -1 nogil:
        """Turn a step's hits into grids in the next frontier."""
        cdef Choices* grids = &self.frontiers[step + 1].grids
        cdef Hits* hits = &self.frontiers[step].hits
        cdef size_t count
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
            self.spell(step, i)
            grids.parents[kept], grids.words[kept] = grids.parents[i], grids.words[i]
            kept += self.constraints.admits(self.text, step, by_floor)    # branch-free
        grids.count = kept

    cdef inline void spell(self, int step, size_t grid) noexcept nogil:
        """Write the words of a frontier's grid into `text`."""
        while step > 0:
            self.program.write_word(step - 1, self.frontiers[step].grids.words[grid], self.text)
            grid = self.frontiers[step].grids.parents[grid]
            step -= 1

    cdef int report(self) except -1 nogil:
        """Count or list the frontier of finished grids."""
        cdef int last = self.program.step_count, cell
        cdef uint8_t[MAX_TEXT] twin
        cdef size_t grid
        cdef bint twinned
        for grid in range(self.frontiers[last].grids.count):
            twinned = self.mirroring and self.mirror.is_twinned(self.frontiers, last, grid)
            if not (self.listing or self.constraints.drops_transposes):
                self.found += 2 if twinned else 1
                continue
            self.spell(last, grid)
            self.emit(self.text)
            if twinned:
                for cell in range(self.program.text_size):
                    twin[cell] = self.text[self.program.transposed[cell]]
                self.emit(twin)
        return 0

    cdef inline int emit(self, const uint8_t* text) except -1 nogil:
        if self.constraints.yields_to_transpose(text):
            return 0
        self.found += 1
        if self.listing:
            memcpy(self.output + self.buffered, text, self.program.text_size)
            self.buffered += self.program.text_size
            if self.buffered > OUTPUT_SIZE - MAX_TEXT:
                self.flush()
        return 0

    cdef int flush(self) except -1 nogil:
        if self.buffered and not self.declined:
            with gil:
                self.declined = bool(self.sink((<char*>self.output)[:self.buffered]))
            # The sink may have raised the floor beyond what even an empty grid can promise.
            self.declined |= not self.constraints.admits(self.text, 0, self.constraints.has_floor)
        self.buffered = self.waited = 0
        return 0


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
