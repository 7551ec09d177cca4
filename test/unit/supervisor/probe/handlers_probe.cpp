// Runs a signal handler under a supervisor, with traps on the C library's ways to allocate and lock. The traps see what
// a list of symbols cannot: the inside of libgcc's unwinder. For test/commands/signal_safety_test.py.
#include <dlfcn.h>
#include <link.h>
#include <pthread.h>
#include <unistd.h>

#include <csignal>
#include <cstdlib>
#include <string_view>

#include "census/store/job_files.hpp"
#include "supervisor/supervisor.hpp"
#include "supervisor/watchdog.hpp"

namespace {

constexpr int kTrapped = 99;

thread_local bool is_armed = false;

template <class Function>
Function* unless_armed(const char* name) {
    if (is_armed) _exit(kTrapped);
    return reinterpret_cast<Function*>(dlsym(RTLD_NEXT, name));
}

class SilentInspector final : public mc::supervisor::RankInspector {
public:
    std::optional<mc::census::RawProfile> profile_so_far(mc::supervisor::Deadline /*deadline*/) override { return {}; }
    mc::supervisor::RankStacks stacks(mc::supervisor::Deadline /*deadline*/) override { return {}; }
    std::optional<mc::supervisor::BlockedState> blocked_state() override { return {}; }
};

void (*volatile no_function)() = nullptr;
void* volatile block = nullptr;
volatile int calls = 0;

[[gnu::noinline]] void call_through_null() {
    no_function();
    calls = 1;
}

[[gnu::noinline]] void recurse_for_ever() {
    if (calls == 0) recurse_for_ever();
    calls = 1;
}

// The unwinder will follow the return address into unmapped memory.
[[gnu::noinline]] void abort_on_smashed_stack() {
    auto* const frame = static_cast<void* volatile*>(__builtin_frame_address(0));
    frame[1] = reinterpret_cast<void*>(16);
    std::abort();
}

}  // namespace

// NOLINTBEGIN(bugprone-reserved-identifier, readability-identifier-naming, readability-inconsistent-declaration-*)
#ifndef __SANITIZE_ADDRESS__
extern "C" {
void* __libc_malloc(std::size_t);
void* __libc_calloc(std::size_t, std::size_t);
void* __libc_realloc(void*, std::size_t);

void* malloc(std::size_t size) { return is_armed ? (_exit(kTrapped), nullptr) : __libc_malloc(size); }
void* calloc(std::size_t count, std::size_t size) {
    return is_armed ? (_exit(kTrapped), nullptr) : __libc_calloc(count, size);
}
void* realloc(void* block, std::size_t size) {
    return is_armed ? (_exit(kTrapped), nullptr) : __libc_realloc(block, size);
}

int pthread_mutex_lock(pthread_mutex_t* mutex) { return unless_armed<int(pthread_mutex_t*)>(__func__)(mutex); }
int pthread_rwlock_rdlock(pthread_rwlock_t* lock) { return unless_armed<int(pthread_rwlock_t*)>(__func__)(lock); }
int dl_iterate_phdr(int (*visit)(dl_phdr_info*, std::size_t, void*), void* data) {
    return unless_armed<int(decltype(visit), void*)>(__func__)(visit, data);
}
}
#endif
// NOLINTEND(bugprone-reserved-identifier, readability-identifier-naming, readability-inconsistent-declaration-*)

int main(int /*argc*/, char** argv) {
    mc::supervisor::SupervisorOptions options;
    options.profile_path = "probe.census";
    options.files = std::make_shared<mc::census::JobFiles>(options.profile_path, "probe", 1);
    mc::supervisor::fork_supervisor(options);
    SilentInspector inspector;
    const mc::supervisor::Watchdog watchdog(inspector);

    const std::string_view deed = argv[1];
    is_armed = true;
    if (deed == "allocate") block = std::malloc(1);
    if (deed == "null") call_through_null();
    if (deed == "overflow") recurse_for_ever();
    if (deed == "smash") abort_on_smashed_stack();
    if (deed == "terminate" && std::raise(SIGTERM) == 0)
        for (;;) pause();
    _exit(1);
}
