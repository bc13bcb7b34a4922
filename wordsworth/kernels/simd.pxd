# Bit tricks and 256-bit vectors, from simd.h. Each header in simd/ writes them for one instruction
# set, and all give the same values. tests/primitives.c compares them, and needs a line for each.

from libc.stdint cimport uint8_t, uint32_t, uint64_t


cdef extern from "simd.h" nogil:
    const char* INSTRUCTION_SET
    bint rarely(bint condition)

    uint64_t count_bits(uint64_t x)
    uint64_t lowest_bit(uint64_t x)               # its position; 64 for 0
    uint64_t bits_below(uint64_t x, uint32_t n)   # n is at most 63

    # 256 bits. Arithmetic and shifts treat them as eight 32-bit words.
    ctypedef struct Vector:
        pass

    Vector vector_load(const void* source)
    void vector_store(void* target, Vector a)
    Vector vector_fill(uint32_t x)
    Vector vector_spread(const uint32_t* source)     # the same, straight from memory
    Vector vector_ramp()                             # 0 to 7
    Vector vector_widen(const uint8_t* eight)
    Vector vector_and(Vector a, Vector b)
    Vector vector_or(Vector a, Vector b)
    Vector vector_xor(Vector a, Vector b)
    Vector vector_add(Vector a, Vector b)
    Vector vector_left(Vector a, int n)
    Vector vector_right(Vector a, int n)
    Vector vector_bits(Vector a)                     # of words below 64: that bit, or from 32 none
    Vector vector_keep(Vector a, uint32_t chosen)    # the words whose bits are set, moved first
    Vector bit_positions(Vector a)                   # of words with one bit; anything for others
    Vector zero_halves(Vector a)                     # ones in each 16 bits that are zero
    uint32_t zero_bytes(Vector a)                    # bit i: byte i is zero
    uint32_t nonzero_words(Vector a)
    uint32_t nonzero_vectors(const Vector* eight)

    # target[i] = table[at[i * stride]]
    void gather_eight(uint32_t* target, const uint32_t* table, const uint32_t* at, size_t stride)

    # Byte i is zero if `mask` holds the letter at bit `bits[i]` of its byte `bytes[i]`.
    Vector missing_letters(uint64_t mask, bint wide, const uint8_t* bytes, const uint8_t* bits)

    ctypedef struct Floats:    # eight of them
        pass

    Floats floats_load(const float* source)
    void floats_store(float* target, Floats a)
    Floats floats_fill(float x)
    Floats floats_add(Floats a, Floats b)
    Floats floats_mul(Floats a, Floats b)
    Floats floats_sub(Floats a, Floats b)
    Floats floats_max(Floats a, Floats b)    # b unless a is greater, so b of two zeros
    Floats floats_min(Floats a, Floats b)    # b unless a is less

    # These fold the upper half onto the lower, three times.
    float floats_total(Floats a)
    float floats_highest(Floats a)
