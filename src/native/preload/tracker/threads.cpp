#include "native/preload/tracker/threads.hpp"

#include <csignal>

#include "native/preload/tracker/clock.hpp"
#include "native/preload/tracker/pages.hpp"

extern "C" void* main_stack_top asm("__libc_stack_end");

namespace mc::native {
namespace {

std::array<Workspace*, std::tuple_size_v<decltype(SharedState::threads)>> workspaces;

// Nothing is undone when a thread ends, since it may allocate until its last instruction. Its slot is found free later.
Thread* claim_slot(SharedState& shared, pid_t id) {
    for (std::uint32_t index = 0; index < shared.threads.size(); ++index) {
        pid_t owner = shared.threads[index].id;
        const bool is_free =
            owner == 0 || owner == id || (syscall(SYS_tgkill, getpid(), owner, 0) != 0 && errno == ESRCH);
        if (!is_free || !shared.threads[index].id.compare_exchange_strong(owner, id)) continue;
        for (std::uint32_t count = shared.thread_count; count <= index;)
            shared.thread_count.compare_exchange_weak(count, index + 1);
        return &shared.threads[index];
    }
    return nullptr;
}

bool has_signal_stack() {
    stack_t current{};
    return sigaltstack(nullptr, &current) == 0 && (current.ss_flags & SS_DISABLE) == 0;
}

}  // namespace

void use_signal_stack(Workspace& workspace) {
    stack_t ours{};
    ours.ss_sp = workspace.signal_stack.data();
    ours.ss_size = workspace.signal_stack.size();
    sigaltstack(&ours, nullptr);
}

void enrol_thread() {
    const int saved_errno = errno;
    SharedState& shared = *this_process.shared;
    const auto id = static_cast<pid_t>(syscall(SYS_gettid));
    this_thread.random = (monotonic_time_ns() ^ static_cast<std::uint64_t>(id) << 40) | 1;
    if (Thread* const slot = claim_slot(shared, id)) {
        // The C library keeps the thread's own record at the top of every stack but the first.
        slot->thread_pointer = reinterpret_cast<std::uintptr_t>(__builtin_thread_pointer());
        slot->stack_top = id == getpid() ? reinterpret_cast<std::uintptr_t>(main_stack_top) : slot->thread_pointer;
        slot->mpi_calls = 0;
        slot->is_of_mpi = false;
        Workspace*& workspace = workspaces[slot - shared.threads.data()];
        if (workspace == nullptr) workspace = static_cast<Workspace*>(map_pages(sizeof(Workspace)));
        if (workspace != nullptr && !has_signal_stack()) use_signal_stack(*workspace);
        this_thread.slot = slot;
        this_thread.workspace = workspace;
    }
    errno = saved_errno;
}

}  // namespace mc::native
