/* For bench/failures. Each rank replaces blocks and sums a vector with the others for ever, which keeps it inside the
 * allocator's hooks or inside MPI for most of its time. */
#include <mpi.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

enum { BLOCKS = 1024, LENGTH = 512 };

static void* blocks[BLOCKS];

static void replace_blocks(void) {
    for (size_t index = 0; index < BLOCKS; ++index) {
        free(blocks[index]);
        blocks[index] = malloc(index + 1);
    }
}

int main(int argc, char** argv) {
    static double sums[LENGTH];
    int rank = 0;
    MPI_Init(&argc, &argv);
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);
    printf("ready %d %d\n", rank, getpid());
    fflush(stdout);
    for (;;) {
        replace_blocks();
        MPI_Allreduce(MPI_IN_PLACE, sums, LENGTH, MPI_DOUBLE, MPI_SUM, MPI_COMM_WORLD);
    }
}
