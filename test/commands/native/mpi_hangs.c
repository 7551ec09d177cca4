/* Jobs that hang, or only seem to, chosen by the first argument. */
#include <mpi.h>
#include <sched.h>
#include <time.h>
#include <unistd.h>

#include "keep.h"

#define WORLD MPI_COMM_WORLD

static int rank, size, word;
static const char* variant;

static int is(const char* name) { return strcmp(variant, name) == 0; }

static double seconds_on(clockid_t clock) {
    struct timespec now;
    clock_gettime(clock, &now);
    return (double)now.tv_sec + (double)now.tv_nsec * 1e-9;
}

static void compute(int steps) {
    for (volatile double x = 1; steps > 0; --steps) x = x / 3 + 1;
}

KEEP void poll_inbox(void) {
    MPI_Request requests[2];
    MPI_Irecv(&word, 1, MPI_INT, 0, 5, WORLD, &requests[0]);
    MPI_Irecv(&word, 1, MPI_INT, MPI_PROC_NULL, 5, WORLD, &requests[1]);
    const int probes = is("probe"), sleeps = is("sleep"), yields = is("yield");
    for (int found = 0, ignored; !found;) {
        if (probes) MPI_Iprobe(0, 5, WORLD, &found, MPI_STATUS_IGNORE);
        if (!probes) MPI_Test(&requests[1], &ignored, MPI_STATUS_IGNORE);
        if (!probes) MPI_Test(&requests[0], &found, MPI_STATUS_IGNORE);
        if (sleeps) usleep(20000);
        if (yields) sched_yield();
    }
}

/* It lasts well beyond the tests' limit of one second. */
KEEP void work_between_polls(void) {
    const int is_fine = is("fine"), has_bursts = is("bursts"), sleeps = is("sleep"), stops = is("stops");
    for (const double end = seconds_on(CLOCK_MONOTONIC) + (stops ? 0.4 : 2.2); seconds_on(CLOCK_MONOTONIC) < end;) {
        for (int poll = has_bursts ? 20000 : 1; poll > 0; --poll) MPI_Iprobe(0, 5, WORLD, &word, MPI_STATUS_IGNORE);
        if (!stops) compute(is_fine ? 100 : 100000);
        if (sleeps) usleep(20000);
    }
    if (stops) sleep(2);
}

/* The ranks of `reversed` are not those of the world. Rank 0 has had one message with the tag, by a wildcard. */
KEEP void receive_once_too_often(void) {
    MPI_Comm reversed;
    MPI_Request request;
    /* More counts than there is room for, but of communicators that have gone. */
    for (int turn = 0; turn < 400; ++turn) {
        MPI_Comm_dup(MPI_COMM_SELF, &reversed);
        for (int tag = 0; tag < 50; ++tag)
            MPI_Sendrecv(&rank, 1, MPI_INT, 0, tag, &word, 1, MPI_INT, 0, tag, reversed, MPI_STATUS_IGNORE);
        MPI_Comm_free(&reversed);
    }
    MPI_Comm_split(WORLD, 0, -rank, &reversed);
    MPI_Comm_set_name(reversed, "reversed");
    if (rank == 2) MPI_Send(&word, 1, MPI_INT, 2, 7, reversed);
    if (rank == 2) MPI_Ssend(&word, 1, MPI_INT, 2, 8, reversed);
    if (rank != 0) return;
    MPI_Irecv(&word, 1, MPI_INT, MPI_ANY_SOURCE, MPI_ANY_TAG, reversed, &request);
    MPI_Wait(&request, MPI_STATUS_IGNORE);
    MPI_Recv_init(&word, 1, MPI_INT, 0, 7, reversed, &request);
    MPI_Start(&request);
    MPI_Wait(&request, MPI_STATUS_IGNORE);
}

/* Rank 1 takes part in the first collective of the odd ranks, but not in the second. */
KEEP void skip_in_a_half(void) {
    MPI_Comm half, copy;
    MPI_Request request;
    MPI_Comm_split(WORLD, rank % 2, 0, &half);
    MPI_Comm_dup(half, &copy);
    MPI_Comm_set_name(copy, rank % 2 != 0 ? "odd" : "even");
    MPI_Barrier(copy);
    if (rank == 1) MPI_Recv(&word, 1, MPI_INT, 3, 9, WORLD, MPI_STATUS_IGNORE);
    MPI_Iallreduce(MPI_IN_PLACE, &word, 1, MPI_INT, MPI_SUM, copy, &request);
    MPI_Wait(&request, MPI_STATUS_IGNORE);
}

/* The last of many sends from one line is too large to be buffered, and has another tag or a bad buffer. */
static void spoil_the_last_send(void) {
    static char room[1 << 22];
    const int is_crash = strcmp(variant, "crash") == 0;
    for (volatile int left = 300; left >= 0; --left) {
        const char* const data = left == 0 && is_crash ? (char*)64 : room;
        const int bytes = left == 0 && !is_crash ? (int)sizeof room : 4;
        if (rank == 0) MPI_Send(data, bytes, MPI_CHAR, 1, left == 0 ? 7 : 3, WORLD);
        if (rank == 1) MPI_Recv(room, sizeof room, MPI_CHAR, 0, 3, WORLD, MPI_STATUS_IGNORE);
    }
}

int main(int count, char** words) {
    MPI_Init(&count, &words);
    MPI_Comm_rank(WORLD, &rank);
    MPI_Comm_size(WORLD, &size);
    variant = words[count - 1];
    if (strcmp(words[1], "poll") == 0 && rank == size - 1) poll_inbox();
    if (strcmp(words[1], "work") == 0) work_between_polls();
    if (strcmp(words[1], "tag") == 0) receive_once_too_often();
    if (strcmp(words[1], "skip") == 0) skip_in_a_half();
    if (strcmp(words[1], "last") == 0) spoil_the_last_send();
    if (strcmp(words[1], "openmp") == 0) {
#pragma omp parallel num_threads(2)
#pragma omp master
        MPI_Recv(&word, 1, MPI_INT, 0, 5, WORLD, MPI_STATUS_IGNORE);
    }
    MPI_Barrier(WORLD);
    return MPI_Finalize();
}
