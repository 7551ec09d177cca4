// The starts and ends of threads, of libraries and of the process.
#include <dlfcn.h>
#include <pthread.h>
#include <unistd.h>

#include <cstdlib>
#include <utility>

#include "native/preload/hooks/next.hpp"
#include "native/preload/signal_safe/handlers.hpp"
#include "native/preload/tracker/modules.hpp"
#include "native/preload/tracker/recording.hpp"
#include "native/preload/tracker/threads.hpp"
#include "native/preload/tracker/tracker.hpp"

namespace mc::native {
namespace {

using Main = int (*)(int, char**, char**);
using ThreadBody = void* (*)(void*);

constinit Next<int(Main, int, char**, void*, void*, void*, void*)> next_start_main("__libc_start_main");
constinit Next<void(int)> next_exit("exit");
constinit Next<void(int)> next_immediate_exit("_exit");
constinit Next<int(void*)> next_dlclose("dlclose");
constinit Next<int(pthread_t*, const pthread_attr_t*, ThreadBody, void*)> next_pthread_create("pthread_create");

Main program_main = nullptr;

// Whether this is a failure is for the monitor to say, since a destructor may yet finalise MPI.
void before_exit(int status) {
    if (this_process.id != getpid()) return;
    write_crash_record(CrashRecord::Kind::Exit, status);
    scan_at_end();
}

int run_main(int count, char** arguments, char** environment) {
    const int status = program_main(count, arguments, environment);
    before_exit(status);
    return status;
}

struct ThreadStart {
    ThreadBody body;
    void* argument;
    bool is_of_mpi;
};

// A thread needs a stack for signals before its own overflows, even if it never allocates.
void* run_thread(void* data) {
    const ThreadStart start = *static_cast<ThreadStart*>(data);
    std::free(data);
    if (own_workspace() != nullptr) this_thread.slot->is_of_mpi = start.is_of_mpi;
    return start.body(start.argument);
}

// A signal handler may leave this way, and must not search then.
[[gnu::constructor]] void find_exits() { next_immediate_exit.function(); }

}  // namespace

// NOLINTBEGIN(bugprone-reserved-identifier, readability-identifier-naming): these are the C library's names.
MC_HOOK int __libc_start_main(Main main, int count, char** arguments, void* init, void* fini, void* loader_fini,
                              void* stack_end) {
    program_main = main;
    return next_start_main(run_main, count, arguments, init, fini, loader_fini, stack_end);
}

MC_HOOK void _exit(int status) {
    write_crash_record(CrashRecord::Kind::Exit, status);
    next_immediate_exit(status);
    __builtin_unreachable();
}

MC_HOOK void _Exit(int status) noexcept { _exit(status); }
// NOLINTEND(bugprone-reserved-identifier, readability-identifier-naming)

MC_HOOK void exit(int status) noexcept {
    before_exit(status);
    next_exit(status);
    __builtin_unreachable();
}

// dlopen has no hook, since it searches by who called it. A new library is noticed when it is first met in a stack.
MC_HOOK int dlclose(void* handle) noexcept {
    const int result = next_dlclose(handle);
    if (this_process.shared != nullptr) list_modules();
    return result;
}

MC_HOOK int pthread_create(pthread_t* thread, const pthread_attr_t* attributes, ThreadBody body,
                           void* argument) noexcept {
    const bool was_busy = std::exchange(this_thread.is_busy, true);
    void* const start = this_process.shared != nullptr ? std::malloc(sizeof(ThreadStart)) : nullptr;
    this_thread.is_busy = was_busy;
    if (start == nullptr) return next_pthread_create(thread, attributes, body, argument);

    const Thread* const parent = this_thread.slot;
    *static_cast<ThreadStart*>(start) = {body, argument,
                                         parent != nullptr && (parent->is_of_mpi || parent->mpi_calls % 2 != 0)};
    const int error = next_pthread_create(thread, attributes, run_thread, start);
    if (error != 0) std::free(start);
    return error;
}

}  // namespace mc::native
