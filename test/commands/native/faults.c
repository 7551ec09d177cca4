/* A fault for each finding of a native job, chosen by the first argument. Any other argument gives a healthy job. */
#include <mpi.h>
#include <mpicensus.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#include <unistd.h>

enum { kMegabyte = 1000000, kMessages = 30000 };

static int rank;
static void* volatile kept;
char coefficients[40 * kMegabyte];

static double cpu_seconds(void) {
    struct timespec now;
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
    return now.tv_sec + 1e-9 * now.tv_nsec;
}

static void smooth(double seconds) {
    for (const double end = cpu_seconds() + seconds; cpu_seconds() < end;)
        for (volatile int turn = 0; turn < 100000; ++turn) continue;
}

static void solve(double seconds_on_rank_1) {
    static char edge[5000];
    mpicensus_phase("solve");
    for (int step = 0; step < 5; ++step) {
        smooth(rank == 1 ? seconds_on_rank_1 : 0.05);
        MPI_Barrier(MPI_COMM_WORLD); /* after a step */
        if (rank == 0) MPI_Send(edge, sizeof edge, MPI_CHAR, 1, 0, MPI_COMM_WORLD);
        if (rank == 1) MPI_Recv(edge, sizeof edge, MPI_CHAR, 0, 0, MPI_COMM_WORLD, MPI_STATUS_IGNORE);
    }
}

static void describe_rows(int count) {
    for (MPI_Datatype row; count > 0; --count) MPI_Type_contiguous(count, MPI_INT, &row);
}

static void parse_records(void) {
    static void* records[20000];
    for (int index = 0; index < 20000; ++index) {
        records[index] = memset(malloc(3000), 1, 3000);
        kept = malloc(24);
    }
    for (int index = 0; index < 20000; ++index) free(records[index]);
}

static void make_field(size_t bytes) {
    kept = malloc(bytes); /* the field */
    if (kept == NULL) MPI_Abort(MPI_COMM_WORLD, 4);
    memset(kept, 1, bytes);
}

static void keep_history(void) {
    for (int step = 0; step < 80; ++step) {
        kept = memset(malloc(kMegabyte / 2), 1, kMegabyte / 2);
        usleep(30000);
    }
}

static void receive_the_last_first(void) {
    static char message[1000];
    for (int index = 0; index <= kMessages; ++index) {
        if (rank == 1) MPI_Send(message, sizeof message, MPI_CHAR, 0, index == kMessages, MPI_COMM_WORLD);
        if (rank == 0) MPI_Recv(message, sizeof message, MPI_CHAR, 1, index == 0, MPI_COMM_WORLD, MPI_STATUS_IGNORE);
    }
}

int main(int count, char** words) {
    const char* const fault = words[1];
    MPI_Init(&count, &words);
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);
    mpicensus_phase("setup");
    if (strcmp(fault, "types") == 0) {
        describe_rows(5000);
    } else if (strcmp(fault, "holes") == 0) {
        parse_records();
        make_field(30 * kMegabyte);
    } else if (strcmp(fault, "size") == 0) {
        make_field((size_t)-8 * kMegabyte);
    } else if (strcmp(fault, "leak") == 0) {
        make_field(100 * kMegabyte);
        free(kept);
        keep_history();
    } else if (strcmp(fault, "flood") == 0) {
        receive_the_last_first();
    } else if (strcmp(fault, "asleep") == 0) {
        if (rank == 0) sleep(2);
        MPI_Barrier(MPI_COMM_WORLD); /* after a sleep */
    } else {
        describe_rows(6);
        kept = malloc(300 * kMegabyte);
        memset(coefficients, 1, sizeof coefficients);
        make_field(20 * kMegabyte);
        solve(strcmp(fault, "late") == 0 ? 0.3 : 0.05);
    }
    MPI_Finalize();
}
