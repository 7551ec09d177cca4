/* MPI jobs that come to their end in unusual ways. argv[1] chooses. With COUNTER, a PMPI tool is linked in. */
#include <err.h>
#include <fcntl.h>
#include <mpi.h>
#include <signal.h>
#include <stdio.h>
#include <unistd.h>

#include "keep.h"

#ifdef COUNTER
static long* calls;

int MPI_Init(int* count, char*** words) {
    calls = used(calloc(1, sizeof *calls));
    return PMPI_Init(count, words);
}

int MPI_Comm_rank(MPI_Comm communicator, int* rank) { return ++*calls, PMPI_Comm_rank(communicator, rank); }
int MPI_Test(MPI_Request* request, int* done, MPI_Status* status) { return ++*calls, PMPI_Test(request, done, status); }

int MPI_Finalize(void) {
    printf("%ld calls\n", *calls);
    free(calls);
    calls = NULL;
    return PMPI_Finalize();
}
#endif

static volatile int signals;
static int word;

KEEP void* build_mesh(int rank) { return used(malloc((rank == 0 ? 6 : 8) * MIB)); }

KEEP void give_up(int rank) {
    if (rank == 1) errx(3, "no input");
}

static void count_signal(int signal) { signals += signal > 0; }

static int stop_server(MPI_Comm communicator, int key, void* value, void* state) {
    (void)communicator, (void)key, (void)value, (void)state;
    return MPI_Send(&word, 1, MPI_INT, 1, 0, MPI_COMM_WORLD);
}

static int use_sessions(const char* habit) {
#if MPI_VERSION >= 4 || defined(MPI_SESSION_NULL)
    MPI_Session session;
    MPI_Group group;
    MPI_Comm all;
    int rank = 0;
    MPI_Session_init(MPI_INFO_NULL, MPI_ERRORS_ARE_FATAL, &session);
    MPI_Group_from_session_pset(session, "mpi://WORLD", &group);
    MPI_Comm_create_from_group(group, "all", MPI_INFO_NULL, MPI_ERRORS_ARE_FATAL, &all);
    MPI_Comm_rank(all, &rank);
    build_mesh(rank);
    MPI_Barrier(all);
    if (strcmp(habit, "session-fails") == 0) give_up(rank);
    printf("rank %d is done\n", rank);
    fflush(stdout);
    MPI_Barrier(all);
    MPI_Comm_free(&all);
    MPI_Group_free(&group);
    MPI_Session_finalize(&session);
    return strcmp(habit, "session-status") == 0 ? 5 : 0;
#else
    return printf("this MPI has no %s\n", habit) < 0;
#endif
}

int main(int count, char** words) {
    const char* const habit = count > 1 ? words[1] : "";
    if (strncmp(habit, "session", 7) == 0) return use_sessions(habit);
    int rank = 0;
    MPI_Init(&count, &words);
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);
    build_mesh(rank);
    MPI_Barrier(MPI_COMM_WORLD);
    if (strcmp(habit, "callback") == 0) {
        int key = 0;
        MPI_Comm_create_keyval(MPI_COMM_NULL_COPY_FN, stop_server, &key, NULL);
        if (rank == 0) MPI_Comm_set_attr(MPI_COMM_SELF, key, NULL);
        if (rank == 1) MPI_Recv(&word, 1, MPI_INT, 0, 0, MPI_COMM_WORLD, MPI_STATUS_IGNORE);
    } else if (strcmp(habit, "descriptors") == 0) {
        while (rank == 1 && open("/dev/null", O_RDONLY) >= 0) continue;
    } else if (strcmp(habit, "communicators") == 0) {
        MPI_Comm copy;
        MPI_Comm_set_errhandler(MPI_COMM_SELF, MPI_ERRORS_RETURN);
        for (int i = 0; i < 3000 && rank == 1 && MPI_Comm_dup(MPI_COMM_SELF, &copy) == MPI_SUCCESS; ++i) continue;
    } else if (strcmp(habit, "late") == 0) {
        if (rank == 1) sleep(4);
    } else if (strcmp(habit, "group-signals") == 0) {
        signal(SIGABRT, count_signal);
        signal(SIGFPE, count_signal);
        kill(0, SIGABRT);
        kill(0, SIGFPE);
        for (int i = 0; i < 5; ++i) usleep(100000);
        printf("%d signals\n", signals);
    } else if (strcmp(habit, "errx") == 0) {
        give_up(rank);
        MPI_Barrier(MPI_COMM_WORLD);
    }
    MPI_Finalize();
    printf("rank %d is done\n", rank);
    return 0;
}
