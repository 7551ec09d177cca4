// Allocates, and waits to be killed.
#include <stdlib.h>
#include <unistd.h>

void* volatile last_block;

__attribute__((noinline)) static void make_blocks(int count, size_t bytes) {
    while (count-- > 0) last_block = malloc(bytes);
}

int main(void) {
    make_blocks(200, 5000);
    make_blocks(3, 100000);
    sleep(60);
}
