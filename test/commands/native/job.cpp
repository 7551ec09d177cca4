// An MPI job in which rank 1 holds most, and then does what argv[1] says while the others wait for it.
#include <mpi.h>
#include <unistd.h>

#include <cassert>
#include <csignal>
#include <cstdio>
#include <mutex>
#include <stdexcept>
#include <string_view>
#include <thread>

#include "keep.h"

[[gnu::always_inline]] inline void* inlined_helper(size_t bytes) { return used(malloc(bytes)); }

// Rank 0 allocates on one line and the others on another, so a maximum by line is not the function's.
KEEP void build_mesh(int rank) {
    if (rank == 0) used(malloc(6 * MIB));
    if (rank > 0) inlined_helper(rank == 1 ? 8 * MIB : MIB);
    used(&rank);
}

KEEP void* window_memory() {
    void* block = nullptr;
    MPI_Alloc_mem(3 * MIB, MPI_INFO_NULL, &block);
    return used(block);
}

KEEP long descend(long depth) {
    volatile char frame[200];
    frame[0] = 1;
    return depth < 0 ? 0 : descend(depth + 1) + frame[0];
}

KEEP void throw_deep() { throw std::out_of_range("no such cell"); }

KEEP void corrupt_heap() {
    void* const block = used(malloc(40));
    free(used(block));
    free(used(block));  // NOLINT
    used(block);
}

void say_goodbye(int /*signal*/) { _exit(write(STDOUT_FILENO, "goodbye\n", 8) == 8 ? 9 : 1); }

KEEP void misbehave(std::string_view how) {
    static std::mutex lock;
    if (how == "own-handler") std::signal(SIGSEGV, say_goodbye);
    if (how == "segv" || how == "own-handler") *static_cast<volatile int*>(used(reinterpret_cast<void*>(24))) = 1;
    if (how == "assert") assert(how.empty());
    if (how == "abort") abort();
    if (how == "wild-call") reinterpret_cast<void (*)()>(used(reinterpret_cast<void*>(8)))();
    if (how == "overflow") std::thread([] { used(reinterpret_cast<void*>(descend(0))); }).join();
    if (how == "corrupt") corrupt_heap();
    if (how == "mpi-abort") std::thread([] { used(reinterpret_cast<void*>(MPI_Abort(MPI_COMM_WORLD, 42))); }).join();
    if (how == "bad-call") MPI_Send(nullptr, 0, MPI_INT, 99, 0, MPI_COMM_WORLD);
    if (how == "exit") exit(3);
    if (how == "kill") raise(SIGKILL);
    if (how == "terminate") raise(SIGTERM);
    if (how == "receive") MPI_Recv(nullptr, 0, MPI_INT, 0, 0, MPI_COMM_WORLD, MPI_STATUS_IGNORE);
    if (how == "lock") std::thread([guard = std::unique_lock(lock)] { lock.lock(); }).join();
    if (how == "slow") sleep(3);
    try {
        if (how == "throw") throw_deep();
    } catch (...) {
        throw;
    }
    used(&how);
}

KEEP void wait_for_all() {
    MPI_Barrier(MPI_COMM_WORLD);
    used(stdout);
}

int main(int count, char** words) {  // NOLINT(bugprone-exception-escape): that is one of its ways to die.
    const std::string_view how = count > 1 ? words[1] : "";
    int rank = 0;
    int threading = 0;
    MPI_Init_thread(&count, &words, MPI_THREAD_MULTIPLE, &threading);
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);
    if (how == "late-crash-unheard") usleep(300'000);  // So that the journal has a part without the mesh.
    build_mesh(rank);
    void* const window = window_memory();
    MPI_Barrier(MPI_COMM_WORLD);
    MPI_Free_mem(window);
    if (how == "error-after-fault" && rank == 0) usleep(100'000);
    if (how == "error-after-fault") misbehave(rank == 0 ? "bad-call" : "segv");
    if (rank == 1) misbehave(how);
    wait_for_all();
    if (rank == 0) std::puts("done");
    if (how == "finalise-at-exit") return atexit([] { MPI_Finalize(); });
    if (how != "never-finalise") MPI_Finalize();
    if (how == "late-crash-unheard" && rank == 0) kill(getppid(), SIGSTOP);
    if ((how == "late-crash" || how == "late-crash-unheard") && rank == 1) misbehave("segv");
    return how == "status" && rank == 1 ? 5 : 0;
}
