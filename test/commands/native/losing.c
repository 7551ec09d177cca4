// Loses one block, keeps two from different lines, and allocates nothing in `prepare` itself.
#include <stdlib.h>
#include <string.h>

void* volatile kept[2];

static void touch(void* block, size_t size) { memset(block, 1, size); }

static void lose(void) { touch(malloc(4000000), 4000000); }

static void keep(void) {
    touch(kept[0] = malloc(9000000), 9000000);
    touch(kept[1] = malloc(7000000), 7000000);
}

static void prepare(void) {
    lose();
    keep();
}

// So that no dead frame still points to the lost block.
static void clear_stack(void) {
    char space[65536];
    touch(space, sizeof space);
}

int main(void) {
    prepare();
    clear_stack();
    return 0;
}
