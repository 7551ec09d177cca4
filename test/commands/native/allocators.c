/* Uses the entry points of the allocator that it is linked to. Each by_ function keeps one MiB, and frees the rest. */
#define _GNU_SOURCE /* NOLINT(bugprone-reserved-identifier) */
#include <stdio.h>

#include "keep.h"

#define WEAK __attribute__((weak))
WEAK void* mallocx(size_t, int);
WEAK void* rallocx(void*, size_t, int);
WEAK void dallocx(void*, int);
WEAK void sdallocx(void*, size_t, int);
WEAK void* mi_malloc(size_t);
WEAK void* mi_calloc_aligned(size_t, size_t, size_t);
WEAK void* mi_realloc(void*, size_t);
WEAK void mi_free(void*);
WEAK void mi_free_size(void*, size_t);
WEAK void* tc_malloc(size_t);
WEAK void* tc_realloc(void*, size_t);
WEAK void* tc_newarray(size_t);
WEAK void tc_deletearray(void*);
WEAK void tc_free_sized(void*, size_t);

KEEP void by_jemalloc(void) {
    dallocx(used(mallocx(MIB / 2, 0)), 0);
    sdallocx(used(malloc(MIB / 4)), MIB / 4, 0);
    used(rallocx(used(mallocx(MIB / 8, 0)), MIB, 0));
}

KEEP void by_mimalloc(void) {
    mi_free(used(mi_calloc_aligned(MIB / 8, 4, 64)));
    mi_free_size(used(mi_malloc(MIB / 4)), MIB / 4);
    used(mi_realloc(used(mi_malloc(MIB / 8)), MIB));
}

KEEP void by_tcmalloc(void) {
    tc_deletearray(used(tc_newarray(MIB / 2)));
    tc_free_sized(used(malloc(MIB / 4)), MIB / 4);
    used(tc_realloc(used(tc_malloc(MIB / 8)), MIB));
}

KEEP void by_array(void) { used(reallocarray(used(malloc(MIB / 8)), MIB / 4, 4)); }

/* The allocator's aligned_alloc may call another of its own entry points, and the block must still count once. */
KEEP void in_small_blocks(void) {
    for (int i = 0; i < 16 * MIB / 64; ++i) used(aligned_alloc(64, 64));
}

int main(void) {
    if (mallocx != NULL) by_jemalloc();
    if (mi_malloc != NULL) by_mimalloc();
    if (tc_malloc != NULL) by_tcmalloc();
    by_array();
    in_small_blocks();
    return puts("done") < 0;
}
