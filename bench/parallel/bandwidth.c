/* Bandwidth.hs in plain C, with blocking calls and one buffer that is used again and again. */
#include <mpi.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>

enum { COUNT = 8 * 1024 * 1024, ROUNDS = 21 };

static int compare_times(const void* a, const void* b) {
    return (*(const double*)a > *(const double*)b) - (*(const double*)a < *(const double*)b);
}

int main(void) {
    static int64_t numbers[COUNT];
    double seconds[ROUNDS];
    int64_t final = 0;
    int rank = 0;
    MPI_Init(NULL, NULL);
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);
    for (int index = 0; index < COUNT; ++index) numbers[index] = rank == 0 ? index + 1 : 0;

    for (int round = 0; round < ROUNDS; ++round) {
        const double start = MPI_Wtime();
        if (rank == 0) {
            MPI_Send(numbers, COUNT, MPI_INT64_T, 1, 0, MPI_COMM_WORLD);
            MPI_Recv(&final, 1, MPI_INT64_T, 1, 0, MPI_COMM_WORLD, MPI_STATUS_IGNORE);
        } else {
            MPI_Recv(numbers, COUNT, MPI_INT64_T, 0, 0, MPI_COMM_WORLD, MPI_STATUS_IGNORE);
            MPI_Send(&numbers[COUNT - 1], 1, MPI_INT64_T, 0, 0, MPI_COMM_WORLD);
        }
        seconds[round] = MPI_Wtime() - start;
    }
    qsort(seconds, ROUNDS, sizeof seconds[0], compare_times);
    if (rank == 0) printf("%lld %f\n", (long long) final, seconds[ROUNDS / 2]);
    MPI_Finalize();
    return 0;
}
