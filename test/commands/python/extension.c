/* What a Python program needs of C and of MPI, for ctypes to load. */
#include <mpi.h>
#include <stdlib.h>
#include <string.h>

static void* volatile kept;
static volatile int* volatile nowhere;

int start(void) {
    int rank = 0;
    MPI_Init(NULL, NULL);
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);
    return rank;
}

void finish(void) { MPI_Finalize(); }

int barrier(void) { return MPI_Barrier(MPI_COMM_WORLD) + 1; }

int receive(int tag) {
    int value = 0;
    MPI_Recv(&value, 1, MPI_INT, 0, tag, MPI_COMM_WORLD, MPI_STATUS_IGNORE);
    return value;
}

int give_up(void) { return MPI_Abort(MPI_COMM_WORLD, 1) + 1; }

void take(size_t bytes) { kept = memset(malloc(bytes), 1, bytes); }

int call_back(int (*function)(void)) { return function() + 1; }

int crash(void) { return *nowhere; }
