# A small neural network that corrects the sum of line values.
#
# The sum cannot see that a row and a column want different letters where they cross, or that more
# cells need a call of ours than we have calls left. The network looks at each empty cell, then at
# each line's cells together, and then at the whole grid.
#
# A layer is dense, of 16 or 32 rectified units, and its weights are [input][output]. Every sum is
# taken in a fixed order, so that all builds agree to the last bit.

from libc.string cimport memcpy, memset

from wordsworth._core cimport MAX_CELLS, MAX_LINES, MAX_SIZE
from wordsworth.kernels.simd cimport (
    Floats, floats_add, floats_fill, floats_load, floats_max, floats_mul, floats_store,
)
# From board.pxi: add_to, dot, index_of_line, stage_of
# From features.pxi: CELL_FEATURES, DIVE_CALLS, DIVE_FEATURES, GRID_FEATURES, LINE_FEATURES,
#     NetworkInput, describe_cell, describe_dive, describe_grid, describe_line,
#     describe_others_letters

cdef enum:
    NARROW = 16    # units for a cell or a line
    WIDE = 32      # ... and for the whole grid
    LINE_INPUTS = NARROW + LINE_FEATURES
    GRID_INPUTS = 2 * NARROW + GRID_FEATURES + DIVE_CALLS * DIVE_FEATURES
    STAGES = 2 * MAX_CELLS    # by letters placed, and whether we call next

cdef float POOLING = 0.3

# Model files hold this as one array of floats.
cdef struct Network:
    float[CELL_FEATURES * NARROW] cell
    float[MAX_CELLS][NARROW] cell_by_location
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

# What the units were for one grid, which backpropagation needs again.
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


cdef inline void apply_layer(
    const float* inputs, int input_count, const float* weights, const float* bias,
    const float* other_bias, int count, float* outputs
) noexcept nogil:
    # A sum for the even inputs and one for the odd, which do not wait for each other.
    cdef Floats[2][4] sums
    cdef int i, half, j
    for j in range(count // 8):
        sums[0][j], sums[1][j] = floats_load(bias + 8 * j), floats_load(other_bias + 8 * j)
    for i in range(0, input_count, 2):
        for half in range(2):
            for j in range(count // 8):
                sums[half][j] = floats_add(sums[half][j], floats_mul(
                    floats_fill(inputs[i + half]), floats_load(weights + (i + half) * count + 8 * j)
                ))
    for j in range(count // 8):
        sums[0][j] = floats_add(sums[0][j], sums[1][j])
        floats_store(outputs + 8 * j, floats_max(sums[0][j], floats_fill(0)))


cdef inline void add_layer_gradient(
    const float* inputs, int input_count, const float* outputs, float* output_gradient, int count,
    float* weights, float* bias, float* other_bias
) noexcept nogil:
    """Clear the gradient of the outputs that were off, and add to the gradients of the weights."""
    cdef int i
    for i in range(count):
        output_gradient[i] = output_gradient[i] if outputs[i] > 0 else 0
    add_to(bias, output_gradient, count, 1)
    add_to(other_bias, output_gradient, count, 1)
    for i in range(input_count):
        add_to(weights + i * count, output_gradient, count, inputs[i])


cdef inline void backpropagate(
    const float* weights, const float* output_gradient, int count, float* input_gradient,
    int input_count
) noexcept nogil:
    cdef int i
    for i in range(input_count):
        input_gradient[i] = dot(weights + i * count, output_gradient, count)


def network_size():
    return sizeof(Network) // sizeof(float)


cdef Network* as_network(float[::1] weights) except NULL:
    if weights.shape[0] != network_size():
        raise ValueError("the weights are for another network")
    return <Network*>&weights[0]


cdef inline int pattern_index(int size, int line, uint8_t pattern) noexcept nogil:
    return index_of_line(size, line) << MAX_SIZE | pattern


def rotate_network(float[::1] weights, int size, reversed_patterns):
    """Make it see a grid as it saw the same grid after half a turn."""
    cdef Network* network = as_network(weights)
    cdef Network before = network[0]
    cdef int cell, index, at, was_at
    if not 0 < size <= MAX_SIZE or sorted(reversed_patterns) != list(range(1 << size)):
        raise ValueError("there is no such size, or these are not its patterns")
    for cell in range(size * size):
        network.cell_by_location[cell] = before.cell_by_location[size * size - 1 - cell]
    for index in range(size):
        for pattern, reverse in enumerate(reversed_patterns):
            at = pattern_index(size, index, pattern)
            was_at = pattern_index(size, size - 1 - index, reverse)
            network.line_by_pattern[at] = before.line_by_pattern[was_at]


cdef float forward_pass(
    LineValues values, const NetworkInput* given, Activations* saved
) noexcept nogil:
    """The expected final score of a grid that is not full."""
    cdef const Network* network = <const Network*>&values.network[0]
    cdef const Board* board = given.board
    cdef int size = values.size, stage = stage_of(board.placed, given.ours_next), i, cell, line
    cdef float[MAX_CELLS] tops
    saved.stage, saved.cell_count = stage, given.options.count
    memcpy(saved.cells, given.options.cells, sizeof(saved.cells))
    memcpy(saved.patterns, board.patterns, sizeof(saved.patterns))
    memset(saved.line_inputs, 0, sizeof(saved.line_inputs))
    memset(saved.grid_inputs, 0, sizeof(saved.grid_inputs))

    # In two passes, so that the processor need not wait for each cell's top.
    for i in range(saved.cell_count):
        tops[i] = describe_cell(values, given, i, saved.cell_inputs[i])
    for i in range(saved.cell_count):
        describe_others_letters(values, given, i, tops[i], saved.cell_inputs[i])
    cdef float ahead = describe_grid(values, given, saved.grid_inputs + 2 * NARROW)
    describe_dive(values, given, saved.grid_inputs + 2 * NARROW + GRID_FEATURES)
    for i in range(saved.cell_count):
        cell = saved.cells[i]
        apply_layer(
            saved.cell_inputs[i], CELL_FEATURES, network.cell, network.cell_by_location[cell],
            network.cell_by_stage[stage], NARROW, saved.cell_units[i],
        )
        add_to(saved.line_inputs[cell // size], saved.cell_units[i], NARROW, 1)
        add_to(saved.line_inputs[size + cell % size], saved.cell_units[i], NARROW, 1)
        add_to(saved.grid_inputs, saved.cell_units[i], NARROW, POOLING)
    for line in range(2 * size):
        if board.patterns[line]:
            describe_line(values, board, line, saved.line_inputs[line] + NARROW)
            apply_layer(
                saved.line_inputs[line], LINE_INPUTS, network.line,
                network.line_by_pattern[pattern_index(size, line, board.patterns[line])],
                network.line_by_stage[stage], NARROW, saved.line_units[line],
            )
            add_to(saved.grid_inputs + NARROW, saved.line_units[line], NARROW, POOLING)
    apply_layer(
        saved.grid_inputs, GRID_INPUTS, network.grid, network.grid_by_caller[stage % 2],
        network.grid_by_stage[stage], WIDE, saved.grid_units,
    )
    apply_layer(
        saved.grid_units, WIDE, network.last, network.last_by_caller[stage % 2],
        network.last_by_stage[stage], WIDE, saved.last_units,
    )
    return ahead + values.unit * (
        dot(saved.last_units, network.from_last, WIDE)
        + dot(saved.grid_inputs + NARROW, network.from_lines, NARROW)
    )


cdef void add_gradient(
    const Network* network, int size, const Activations* saved, float error, Network* gradient
) noexcept nogil:
    """Add `error` times the gradient of the network's output, in units."""
    cdef float[WIDE] last_gradient, grid_gradient
    cdef float[2 * NARROW] pooled_gradient
    cdef float[MAX_LINES][NARROW] line_input_gradient
    cdef float[NARROW] unit_gradient
    cdef int stage = saved.stage, i, j, cell, line
    add_to(gradient.from_last, saved.last_units, WIDE, error)
    add_to(gradient.from_lines, saved.grid_inputs + NARROW, NARROW, error)
    for j in range(WIDE):
        last_gradient[j] = error * network.from_last[j]
    add_layer_gradient(
        saved.grid_units, WIDE, saved.last_units, last_gradient, WIDE,
        gradient.last, gradient.last_by_caller[stage % 2], gradient.last_by_stage[stage],
    )
    backpropagate(network.last, last_gradient, WIDE, grid_gradient, WIDE)
    add_layer_gradient(
        saved.grid_inputs, GRID_INPUTS, saved.grid_units, grid_gradient, WIDE,
        gradient.grid, gradient.grid_by_caller[stage % 2], gradient.grid_by_stage[stage],
    )
    backpropagate(network.grid, grid_gradient, WIDE, pooled_gradient, 2 * NARROW)
    add_to(pooled_gradient + NARROW, network.from_lines, NARROW, error)
    for line in range(2 * size):
        if saved.patterns[line]:
            for j in range(NARROW):
                unit_gradient[j] = POOLING * pooled_gradient[NARROW + j]
            add_layer_gradient(
                saved.line_inputs[line], LINE_INPUTS, saved.line_units[line], unit_gradient, NARROW,
                gradient.line,
                gradient.line_by_pattern[pattern_index(size, line, saved.patterns[line])],
                gradient.line_by_stage[stage],
            )
            backpropagate(network.line, unit_gradient, NARROW, line_input_gradient[line], NARROW)
    for i in range(saved.cell_count):
        cell = saved.cells[i]
        for j in range(NARROW):
            unit_gradient[j] = POOLING * pooled_gradient[j]
        add_to(unit_gradient, line_input_gradient[cell // size], NARROW, 1)
        add_to(unit_gradient, line_input_gradient[size + cell % size], NARROW, 1)
        add_layer_gradient(
            saved.cell_inputs[i], CELL_FEATURES, saved.cell_units[i], unit_gradient, NARROW,
            gradient.cell, gradient.cell_by_location[cell], gradient.cell_by_stage[stage],
        )
