/* Does next to nothing but allocate: COUNT blocks of three sizes from three depths, each replacing an old one.
 * With HOLD, it then keeps that many megabytes of small blocks among others that it frees, says so, and waits for a
 * file called "go". */
#include <mpi.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#if __has_attribute(noipa)
#define KEEP __attribute__((noipa))
#else
#define KEEP __attribute__((noinline))
#endif

enum { SLOTS = 4096, SMALL = 48 };

static char* slots[SLOTS];

KEEP char* filled(char* block, size_t size) { return memset(block, 1, size); }

KEEP char* make_small(void) { return filled(malloc(SMALL), SMALL); }
KEEP char* make_medium(void) { return filled(malloc(256), 256); }
KEEP char* make_held(void) { return filled(malloc(SMALL), SMALL); }

KEEP char* make_deep(int depth) {
    char* const block = depth > 0 ? make_deep(depth - 1) : filled(malloc(512), 512);
    ++block[0];
    return block;
}

KEEP void storm(long count) {
    unsigned random = 1;
    for (long i = 0; i < count; ++i) {
        random = random * 1664525 + 1013904223;
        char** const slot = &slots[random >> 20];
        free(*slot);
        *slot = i % 10 < 6 ? make_small() : i % 10 < 9 ? make_medium() : make_deep(8);
    }
}

KEEP void hold(long megabytes) {
    for (long i = 0; i < megabytes * 1000000 / SMALL; ++i) {
        make_held();
        free(make_medium());
    }
    puts("holding");
    fflush(stdout);
    while (access("go", F_OK) != 0) usleep(10000);
}

int main(int count, char** words) {
    const int is_launched = getenv("PMI_RANK") != NULL;
    if (is_launched) MPI_Init(&count, &words);
    storm(atol(words[1]));
    if (count > 2) hold(atol(words[2]));
    if (is_launched) MPI_Finalize();
    return 0;
}
