/* Built twice, with another NAME and SIZE, so that both copies load at one address. */
#include "keep.h"

#ifndef NAME
#define NAME allocate
#define SIZE MIB
#endif

KEEP void* NAME(void) { return used(malloc(SIZE)); }
void* enter(void) { return used(NAME()); }
void consume(void* block) { free(block); }
