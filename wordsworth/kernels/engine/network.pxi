# A small neural network that corrects the sum of line values.
#
# The sum cannot see that a row and a column want different letters where they cross, or that more
# cells need a call of ours than we have calls left. The network looks at each empty cell, then at
# each line's cells together, and then at the whole grid.

from libc.stdint cimport uint8_t
from libc.string cimport memcpy, memset

from wordsworth._core cimport MAX_CELLS, MAX_LINES, MAX_SIZE

cdef enum:
    NARROW = 16    # units for a cell or a line
    WIDE = 32      # ... and for the whole grid
    LINE_INPUTS = NARROW + LINE_FEATURES
    GRID_INPUTS = 2 * NARROW + GRID_FEATURES
    STAGES = 2 * MAX_CELLS    # by letters placed, and whether we call next

cdef float POOLING = 0.3

# Model files hold this as one array of floats.
cdef struct Network:
    float[CELL_FEATURES * NARROW] cell
    float[MAX_CELLS][NARROW] cell_by_place
    float[STAGES][NARROW] cell_by_stage
    float[LINE_INPUTS * NARROW] line
    float[MAX_SIZE << MAX_SIZE][NARROW] line_by_pattern
    float[STAGES][NARROW] line_by_stage
    float[GRID_INPUTS * WIDE] grid
    float[2][WIDE] grid_by_caller
    float[STAGES][WIDE] grid_by_stage
    float[WIDE * WIDE] last
    float[2][WIDE] last_by_caller
    float[STAGES][WIDE] last_by_stage
    float[WIDE] from_last
    float[NARROW] from_lines

# What the units were for one grid, which learning needs again.
cdef struct Activations:
    int stage, cell_count
    uint8_t[MAX_CELLS] cells
    uint8_t[MAX_LINES] patterns
    float[MAX_CELLS][CELL_FEATURES] cell_inputs
    float[MAX_CELLS][NARROW] cell_units
    float[MAX_LINES][LINE_INPUTS] line_inputs   # the sum of its cells' units, then features
    float[MAX_LINES][NARROW] line_units
    float[GRID_INPUTS] grid_inputs              # the sums over cells and over lines, then features
    float[WIDE] grid_units
    float[WIDE] last_units


def network_size():
    return sizeof(Network) // sizeof(float)


cdef inline int pattern_index(int size, int line, uint8_t pattern) noexcept nogil:
    return (line if line < size else line - size) << MAX_SIZE | pattern


cdef float forward_pass(LineValues values, const NetworkInput* given, Activations* activations) noexcept nogil:
    """The expected final score of a grid that is not full."""
    cdef const Network* network = <const Network*>&values.network[0]
    cdef const Board* board = given.board
    cdef int size = values.size, stage = 2 * board.placed + given.ours_next, i, cell, line
    activations.stage, activations.cell_count = stage, given.options.count
    memcpy(activations.cells, given.options.cells, sizeof(activations.cells))
    memcpy(activations.patterns, board.patterns, sizeof(activations.patterns))
    memset(activations.line_inputs, 0, sizeof(activations.line_inputs))
    memset(activations.grid_inputs, 0, sizeof(activations.grid_inputs))

    for i in range(activations.cell_count):
        describe_cell(values, given, i, activations.cell_inputs[i])
    cdef float ahead = describe_grid(values, given, activations.grid_inputs + 2 * NARROW)
    for i in range(activations.cell_count):
        cell = activations.cells[i]
        apply_layer(
            activations.cell_inputs[i], CELL_FEATURES, network.cell, network.cell_by_place[cell],
            network.cell_by_stage[stage], NARROW, activations.cell_units[i],
        )
        add_to(activations.line_inputs[cell // size], activations.cell_units[i], NARROW, 1)
        add_to(activations.line_inputs[size + cell % size], activations.cell_units[i], NARROW, 1)
        add_to(activations.grid_inputs, activations.cell_units[i], NARROW, POOLING)
    for line in range(2 * size):
        if board.patterns[line]:
            describe_line(values, board, line, activations.line_inputs[line] + NARROW)
            apply_layer(
                activations.line_inputs[line], LINE_INPUTS, network.line,
                network.line_by_pattern[pattern_index(size, line, board.patterns[line])],
                network.line_by_stage[stage], NARROW, activations.line_units[line],
            )
            add_to(activations.grid_inputs + NARROW, activations.line_units[line], NARROW, POOLING)
    apply_layer(
        activations.grid_inputs, GRID_INPUTS, network.grid, network.grid_by_caller[given.ours_next],
        network.grid_by_stage[stage], WIDE, activations.grid_units,
    )
    apply_layer(
        activations.grid_units, WIDE, network.last, network.last_by_caller[given.ours_next],
        network.last_by_stage[stage], WIDE, activations.last_units,
    )
    return ahead + values.unit * (
        dot(activations.last_units, network.from_last, WIDE)
        + dot(activations.grid_inputs + NARROW, network.from_lines, NARROW)
    )


cdef void add_gradient(
    const Network* network, int size, const Activations* activations, float error, Network* gradient
) noexcept nogil:
    """Add `error` times the gradient of the network's output, in units."""
    cdef float[WIDE] last_blame, grid_blame
    cdef float[2 * NARROW] pooled_blame
    cdef float[MAX_LINES][NARROW] line_input_blame
    cdef float[NARROW] blame
    cdef int stage = activations.stage, i, j, cell, line
    add_to(gradient.from_last, activations.last_units, WIDE, error)
    add_to(gradient.from_lines, activations.grid_inputs + NARROW, NARROW, error)
    for j in range(WIDE):
        last_blame[j] = error * network.from_last[j]
    blame_layer(
        activations.grid_units, WIDE, activations.last_units, last_blame, WIDE,
        gradient.last, gradient.last_by_caller[stage % 2], gradient.last_by_stage[stage],
    )
    pass_blame(network.last, last_blame, WIDE, grid_blame, WIDE)
    blame_layer(
        activations.grid_inputs, GRID_INPUTS, activations.grid_units, grid_blame, WIDE,
        gradient.grid, gradient.grid_by_caller[stage % 2], gradient.grid_by_stage[stage],
    )
    pass_blame(network.grid, grid_blame, WIDE, pooled_blame, 2 * NARROW)
    add_to(pooled_blame + NARROW, network.from_lines, NARROW, error)
    for line in range(2 * size):
        if activations.patterns[line]:
            for j in range(NARROW):
                blame[j] = POOLING * pooled_blame[NARROW + j]
            blame_layer(
                activations.line_inputs[line], LINE_INPUTS, activations.line_units[line], blame, NARROW,
                gradient.line,
                gradient.line_by_pattern[pattern_index(size, line, activations.patterns[line])],
                gradient.line_by_stage[stage],
            )
            pass_blame(network.line, blame, NARROW, line_input_blame[line], NARROW)
    for i in range(activations.cell_count):
        cell = activations.cells[i]
        for j in range(NARROW):
            blame[j] = POOLING * pooled_blame[j]
        add_to(blame, line_input_blame[cell // size], NARROW, 1)
        add_to(blame, line_input_blame[size + cell % size], NARROW, 1)
        blame_layer(
            activations.cell_inputs[i], CELL_FEATURES, activations.cell_units[i], blame, NARROW,
            gradient.cell, gradient.cell_by_place[cell], gradient.cell_by_stage[stage],
        )


