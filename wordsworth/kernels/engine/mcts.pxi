# Monte Carlo tree search: UCT at our decisions, and a chance node wherever another seat calls.
#
# A decision keeps only its few best moves by the line values, which also steer the playouts.

cimport cython
from cpython.time cimport monotonic
from libc.math cimport log, sqrt
from libc.stdint cimport int64_t

from wordsworth._core cimport MAX_CELLS, Arena
from wordsworth.kernels.rng cimport letter_at, random_unit, stream
# From board.pxi: NEVER, copy_board, greedy_move, make_move, rank_moves, sum_of_lines

cdef enum:
    BRANCHES = 6

cdef struct Branch:
    IndexedMove move
    uint32_t visits
    uint32_t first_child    # 0 for none; the children are the outcomes of the next call
    double total

cdef struct Decision:
    int letter, row         # what the call that leads here asks for; ANY if it is ours
    uint32_t next_sibling
    uint32_t visits
    int count
    Branch[BRANCHES] branches


@cython.final
cdef class Tree(Position):
    """Once it has `room` decisions, playouts go on but the tree stops growing."""

    cdef Arena arena
    cdef Decision* decisions
    cdef uint32_t used, room
    cdef double exploration
    cdef uint64_t rng
    cdef Board scratch
    cdef Options options

    def __init__(
        self, values, turns, grid, int letter, int row, double exploration, uint64_t seed,
        uint32_t room
    ):
        Position.__init__(self, values, turns, grid)
        if not (ANY <= letter < self.values.letters and ANY <= row < self.values.size and room):
            raise ValueError("there is no such letter or row")
        self.exploration, self.rng, self.room = exploration, stream(seed, 0), room
        self.arena = Arena()
        self.decisions = <Decision*>self.arena.take(room * sizeof(Decision))
        self.list_ours(&self.board, &self.options)
        self.add_decision(&self.board, letter, row)

    def grow(self, int64_t playouts, double deadline):
        """Returns how many were played before the deadline, which is at least one."""
        cdef int64_t done = 0
        with nogil:
            while done < playouts and (done == 0 or monotonic() < deadline):
                self.simulate()
                done += 1
        return done

    def root(self):
        """Each first move's (cell, letter, visits)."""
        return [
            (branch.move.cell, branch.move.letter, branch.visits)
            for branch in self.decisions[0].branches[:self.decisions[0].count]
        ]

    cdef uint32_t add_decision(self, Board* board, int letter, int row) noexcept nogil:
        cdef Decision* decision = &self.decisions[self.used]
        cdef float[BRANCHES] values
        cdef IndexedMove[BRANCHES] moves
        cdef int i
        decision.letter, decision.row = letter, row
        decision.count = rank_moves(
            self.values, board, &self.options, letter, row, NEVER, BRANCHES, values, moves,
            distinct=True,
        )
        for i in range(decision.count):
            decision.branches[i].move = moves[i]
        self.used += 1
        return self.used - 1

    cdef Branch* select(self, Decision* decision) noexcept nogil:
        """The branch with the highest upper confidence bound."""
        cdef double highest = NEVER, bound, spread = log(decision.visits + 1)
        cdef Branch* best = decision.branches
        cdef Branch* branch
        cdef int i
        for i in range(decision.count):
            branch = &decision.branches[i]
            if branch.visits == 0:
                return branch
            bound = branch.total / branch.visits + self.exploration * sqrt(spread / branch.visits)
            if bound > highest:
                best, highest = branch, bound
        return best

    cdef void simulate(self) noexcept nogil:
        cdef (Branch*)[MAX_CELLS] path
        cdef Board* board = &self.scratch
        cdef Decision* decision = self.decisions    # NULL once the playout has left the tree
        cdef int length = 0, letter, row, i
        cdef bint grown = False
        cdef IndexedMove move = decision.branches[0].move
        copy_board(self.values, board, &self.board)
        while True:
            if decision != NULL:
                path[length] = self.select(decision)
                decision.visits += 1
                move = path[length].move
                length += 1
            make_move(self.values, board, move.cell, move.letter)
            if board.placed == self.turns.area:
                break
            self.list_ours(board, &self.options)
            letter = row = ANY
            if self.turns.callers[board.placed] != US:
                letter = letter_at(self.turns.chances, self.values.letters, random_unit(&self.rng))
                row = self.turns.chance_row(self.values.size, &self.options, &self.rng)
            if decision != NULL:
                decision = NULL if grown else self.outcome(path[length - 1], letter, row)
                grown = decision != NULL and decision.visits == 0
            move = greedy_move(self.values, board, &self.options, letter, row)
        for i in range(length):
            path[i].visits += 1
            path[i].total += sum_of_lines(self.values, board)

    cdef Decision* outcome(self, Branch* branch, int letter, int row) noexcept nogil:
        cdef uint32_t child = branch.first_child
        while child:
            if self.decisions[child].letter == letter and self.decisions[child].row == row:
                return &self.decisions[child]
            child = self.decisions[child].next_sibling
        if self.used == self.room:
            return NULL
        child = self.add_decision(&self.scratch, letter, row)
        self.decisions[child].next_sibling = branch.first_child
        branch.first_child = child
        return &self.decisions[child]
