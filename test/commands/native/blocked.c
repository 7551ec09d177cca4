/* A rank that is blocked outside MPI in several ways. It prints for how many seconds each function was. */
#include <mpi.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#define TIMED(name, call)                           \
    __attribute__((noinline)) void name(void) {     \
        const double start = MPI_Wtime();           \
        if ((call) != 0) abort();                   \
        printf(#name " %f\n", MPI_Wtime() - start); \
    }

static int nap_often(void) {
    for (int nap = 0; nap < 100; ++nap)
        if (usleep(10000) != 0) return 1;
    return 0;
}

static int spin(double seconds) {
    for (const double end = MPI_Wtime() + seconds; MPI_Wtime() < end;) {
    }
    return 0;
}

/* MPI calls it. */
static void slow_sum(void* in, void* out, int* count, MPI_Datatype* type) {
    (void)in, (void)out, (void)count, (void)type;
    usleep(500000);
}

static int reduce_slowly(void) {
    int in = 0, out = 0;
    MPI_Op sum;
    MPI_Op_create(slow_sum, 1, &sum);
    MPI_Reduce_local(&in, &out, 1, MPI_INT, sum);
    return MPI_Op_free(&sum);
}

TIMED(sleeps_once, usleep(600000))
TIMED(sleeps_often, nap_often())
TIMED(waits_for_a_child, system("sleep 0.8"))
TIMED(computes, spin(0.5))
TIMED(sleeps_in_mpi, reduce_slowly())

int main(int count, char** words) {
    usleep(300000);
    MPI_Init(&count, &words);
    sleeps_once();
    computes();
    sleeps_often();
    sleeps_in_mpi();
    waits_for_a_child();
    MPI_Finalize();
    usleep(300000);
    return 0;
}
