/* What the programs of this folder share. They are built with -O2, as real ones are. */
#pragma once

#include <stdlib.h>
#include <string.h>

#define KEEP __attribute__((noipa))
enum { MIB = 1 << 20 };

/* Stops the compiler from dropping an allocation, or turning the call that made it into a jump. */
KEEP static void* used(void* block) {
    if (block == NULL) abort();
    return block;
}
