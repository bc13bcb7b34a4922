# Dense layers of rectified units, forwards and backwards.
#
# A layer has 16 or 32 outputs, and its weights are [input][output]. Every sum is taken in a fixed
# order, so that all builds agree to the last bit.

from wordsworth.kernels.simd cimport (
    Floats, floats_add, floats_fill, floats_load, floats_max, floats_mul, floats_store,
    floats_total,
)


cdef inline void add_to(float* to, const float* values, int count, float scale) noexcept nogil:
    cdef int i
    for i in range(0, count, 8):
        floats_store(to + i, floats_add(
            floats_load(to + i), floats_mul(floats_fill(scale), floats_load(values + i))
        ))


cdef inline float dot(const float* a, const float* b, int count) noexcept nogil:
    cdef Floats total = floats_fill(0)
    cdef int i
    for i in range(0, count, 8):
        total = floats_add(total, floats_mul(floats_load(a + i), floats_load(b + i)))
    return floats_total(total)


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
