# Run a Program: depth first over the steps, with a pool of partial grids at each.
#
# A step takes its pool a batch at a time, finds the words that fit each grid, and collects the
# extended grids in the next pool, which is worked off whenever it fills. The order of results
# depends on POOL and BATCH but not on the processor.

cimport cython
from libc.stdint cimport uint8_t, uint32_t, uint64_t
from libc.string cimport memcpy

cdef enum:
    WORTH_A_WALK = 8            # fewer grids than this are quicker scanned one by one
    PEELED = 32                 # hits at a time: with more, similar grids drift apart
    OUTPUT_SIZE = 1 << 16
    OUTPUT_PATIENCE = 1 << 18   # partial grids that a found one may wait for in the buffer


@cython.final
cdef class Enumerator:
    """One thread's working memory for a Program."""

    cdef Program program
    cdef readonly Constraints constraints
    cdef Mirror mirror
    cdef Walker walker
    cdef Arena arena
    cdef Pool* pools            # one for each step, and a last one of finished grids
    cdef uint8_t[MAX_TEXT] text

    cdef StopFlag stop
    cdef object sink
    cdef bint listing, mirroring, declined
    cdef uint64_t found
    cdef uint8_t[OUTPUT_SIZE] output
    cdef size_t buffered, waited

    def __init__(self, Program program, Constraints constraints, bint mirroring):
        cdef int step
        self.program, self.constraints, self.mirroring = program, constraints, mirroring
        self.mirror = Mirror(program) if mirroring else None
        self.walker = Walker(max([(<Trie>trie).data.word_count for trie in program.tries]))
        self.arena = Arena()
        self.pools = <Pool*>self.arena.take((program.step_count + 1) * sizeof(Pool))
        for step in range(program.step_count + 1):
            make_pool(program, self.pools, step, self.arena)
        memcpy(self.text, program.template, MAX_TEXT)

    def run(self, tasks, StopFlag stop not None, sink=None):
        """Count the grids of some tasks, and pass their text in chunks to `sink` if there is one.

        A task is a (start, stop) range of ranks for each of the first few steps. A sink ends
        the run by returning a true value.
        """
        cdef int step
        self.stop, self.sink, self.listing, self.declined = stop, sink, sink is not None, False
        self.found = self.buffered = self.waited = 0
        try:
            for task in tasks:
                for step in range(self.program.step_count):
                    self.pools[step + 1].grids.count = 0
                    self.pools[step].start, self.pools[step].stop = (
                        task[step] if step < len(task) else (0, 0xFFFFFFFF)
                    )
                self.pools[0].grids.count = 1
                with nogil:
                    self.work_off(0)
            self.hand_over()
        finally:
            self.sink = None
        return self.found

    cdef int work_off(self, int step) except -1 nogil:
        """Search on from every grid in a step's pool, and empty it."""
        cdef Pool* pool = &self.pools[step]
        if self.declined or self.stop.up():
            pool.grids.count = 0
        if step == 2 and self.mirroring:
            self.mirror.drop_skipped(self.pools)
        if self.constraints.has_say(step):
            self.drop_judged(step)
        if step == self.program.step_count:
            self.report()
        elif pool.grids.count:
            self.extend(step)
        pool.grids.count = 0
        return 0

    cdef int extend(self, int step) except -1 nogil:
        cdef Pool* pool = &self.pools[step]
        cdef const TrieData* trie = self.program.trie_of(step)
        cdef bint any_word = self.program.steps[step].filled[self.program.steps[step].entry] == 0
        cdef size_t first = 0, lanes
        cdef bint walking
        while first < pool.grids.count and not (self.declined or self.stop.up()):
            lanes = min(pool.grids.count - first, <size_t>BATCH)
            walking = any_word and lanes >= WORTH_A_WALK
            follow_tries(pool, first, lanes)
            find_allowed(self.program, self.pools, step, first, lanes, BATCH if walking else lanes)
            if step == 2 and self.mirroring:
                self.mirror.break_ties(self.pools, first, lanes)
            if walking:
                self.walker.walk(trie, pool, first)
                self.collect(step, True)
            else:
                self.scan(step, first, lanes)
            first += lanes
            self.waited += lanes
            if self.waited > OUTPUT_PATIENCE:
                self.hand_over()
        return self.work_off(step + 1)

    cdef int scan(self, int step, size_t first, size_t lanes) except -1 nogil:
        cdef Pool* pool = &self.pools[step]
        cdef const TrieData* trie = self.program.trie_of(step)
        cdef const Node* prefixes = pool.nodes[self.program.steps[step].entry]
        cdef int depths = trie.length - self.program.steps[step].first_crossed
        cdef size_t lane = 0
        while lane < lanes:
            lane = scan_words(trie, pool, prefixes, first, lane, lanes, depths)
            self.collect(step, False)
        return 0

    cdef int collect(self, int step, bint walked) except -1 nogil:
        """Turn a step's hits into grids in the next pool."""
        cdef Choices* grids = &self.pools[step + 1].grids
        cdef Hits* hits = &self.pools[step].hits
        while hits.firsts.count:
            peel(hits, min(hits.firsts.count, POOL - grids.count, <size_t>PEELED), walked, grids)
            if grids.count == POOL:
                self.work_off(step + 1)
        return 0

    cdef void drop_judged(self, int step) noexcept nogil:
        cdef Choices* grids = &self.pools[step].grids
        cdef size_t kept = 0, i
        for i in range(grids.count):
            self.spell(step, i)
            grids.parents[kept], grids.words[kept] = grids.parents[i], grids.words[i]
            kept += self.constraints.admits(self.text, step)
        grids.count = kept

    cdef inline void spell(self, int step, size_t grid) noexcept nogil:
        """Write the words of a pool's grid into `text`."""
        while step > 0:
            self.program.write_word(step - 1, self.pools[step].grids.words[grid], self.text)
            grid = self.pools[step].grids.parents[grid]
            step -= 1

    cdef int report(self) except -1 nogil:
        """Count or list the pool of finished grids."""
        cdef int last = self.program.step_count, cell
        cdef uint8_t[MAX_TEXT] twin
        cdef size_t grid
        cdef bint twinned
        for grid in range(self.pools[last].grids.count):
            twinned = self.mirroring and self.mirror.is_twinned(self.pools, last, grid)
            if not (self.listing or self.constraints.drops_transposes):
                self.found += 1 + twinned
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
                self.hand_over()
        return 0

    cdef int hand_over(self) except -1 nogil:
        if self.buffered and not self.declined:
            with gil:
                self.declined = bool(self.sink((<char*>self.output)[:self.buffered]))
            # The sink may have raised the floor beyond what even an empty grid can promise.
            self.declined |= not self.constraints.admits(self.text, 0)
        self.buffered = self.waited = 0
        return 0
