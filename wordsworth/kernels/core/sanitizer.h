/* Tells AddressSanitizer about the slack around an arena's blocks, where it would miss an overrun.
 * In other builds this does nothing. */
#ifndef WORDSWORTH_SANITIZER_H
#define WORDSWORTH_SANITIZER_H

#ifdef __SANITIZE_ADDRESS__
#include <sanitizer/asan_interface.h>
#define forbid_access(start, stop) ASAN_POISON_MEMORY_REGION(start, (char *)(stop) - (char *)(start))
#else
#define forbid_access(start, stop) ((void)0)
#endif

#endif
