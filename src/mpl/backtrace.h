/* Backtraces for C and C++ programs. */
#pragma once

#include <stdio.h> /* NOLINT(modernize-deprecated-headers): C includes this file too. */

#ifdef __cplusplus
extern "C" {
#endif

/* Writes the calling thread's stack to `output`, innermost frame first, and flushes it.
 * It allocates, so a signal handler must not call it. */
void MPL_backtrace_show(FILE* output); /* NOLINT(readability-identifier-naming) */

#ifdef __cplusplus
}
#endif
