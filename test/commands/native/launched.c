/* Small MPI jobs, chosen by the first argument. Rank r holds r + 1 MiB. */
#include <mpi.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

void* volatile held;

__attribute__((noinline)) void hold(int mebibytes) { held = malloc((size_t)mebibytes << 20); }

int main(int argc, char** argv) {
    const char* const mode = argc > 1 ? argv[1] : "";
    int rank = 0;
    int word = 0;
    MPI_Comm other = MPI_COMM_NULL;
    MPI_Init(NULL, NULL);
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);
    MPI_Comm_get_parent(&other);
    hold(other == MPI_COMM_NULL ? rank + 1 : 16);
    if (!strcmp(mode, "spawn"))
        MPI_Comm_spawn(argv[2], argv + 3, 2, MPI_INFO_NULL, 0, MPI_COMM_WORLD, &other, MPI_ERRCODES_IGNORE);
    if (other != MPI_COMM_NULL) MPI_Comm_disconnect(&other);
    if (!strcmp(mode, "slow") && rank == 1) sleep(3);
    if (!strcmp(mode, "crash") && rank == 1) abort();
    if (!strcmp(mode, "one-leaves") && rank == 1) exit(0);
    if (!strcmp(mode, "deadlock")) MPI_Recv(&word, 1, MPI_INT, 1 - rank, 0, MPI_COMM_WORLD, MPI_STATUS_IGNORE);
    MPI_Barrier(MPI_COMM_WORLD);
    if (!strcmp(mode, "all-leave")) exit(0);
    if (!strcmp(mode, "late") && rank == 1) sleep(5);
    MPI_Finalize();
    if (rank == 0) puts("done");
    return 0;
}
