# Checking what Python passes in, before code without bounds checks relies on it.

from libc.stdint cimport uint8_t


cdef size_t count_words(const uint8_t[::1] words, int length, positions) except? 0:
    cdef Py_ssize_t i
    cdef uint8_t used_bits = 0
    if not 1 <= length <= MAX_LENGTH or words.shape[0] % length:
        raise ValueError(f"the words do not all have {length} letters")
    if len(set(positions) & set(range(length))) != len(positions):
        raise ValueError(f"{positions} are not positions in a word of {length} letters")
    for i in range(words.shape[0]):
        used_bits |= words[i]
    if used_bits >= MAX_LETTERS:
        raise ValueError(f"there are more than {MAX_LETTERS} letters")
    return words.shape[0] // length


cdef const uint8_t* checked_cells(bytes cells, int size, int letters) except NULL:
    cdef uint8_t letter
    if len(cells) != size * size:
        raise ValueError(f"a grid has {size * size} cells, not {len(cells)}")
    for letter in cells:
        if letter >= letters and letter != NO_LETTER:
            raise ValueError(f"there is no letter {letter}")
    return <const uint8_t*><const char*>cells


cdef read_chances(chances, int letters, float* out):
    if len(chances) != letters:
        raise ValueError(f"there must be {letters} chances, one for each letter")
    for letter, chance in enumerate(chances):
        out[letter] = chance
