// MPI's calls, under both their names, since Fortran's bindings go straight to PMPI.
//
// This file knows no MPI's header. Every parameter of these calls is an integer, a pointer or a handle that is one of
// those, so each hook takes as many machine words as the longest call has, and passes them all on.
#include <dlfcn.h>

#include <charconv>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <string_view>

#include "native/preload/hooks/allocation.hpp"
#include "native/preload/hooks/mpi_calls.hpp"
#include "native/preload/hooks/next.hpp"
#include "native/preload/signal_safe/handlers.hpp"
#include "native/preload/tracker/modules.hpp"
#include "native/preload/tracker/recording.hpp"
#include "native/preload/tracker/threads.hpp"
#include "native/protocol/control_socket.hpp"
#include "native/protocol/relay_entry.hpp"

namespace mc::native {
namespace {

using Word = std::intptr_t;

// Lets the monitor see that this thread is in an MPI call, and whether it is still the same one.
class InsideCall {
public:
    [[gnu::always_inline]] InsideCall() : slot_(this_thread.slot) {
        if (slot_ != nullptr && slot_->mpi_calls.load(std::memory_order_relaxed) % 2 != 0) slot_ = nullptr;
        count();
    }

    InsideCall(const InsideCall&) = delete;
    InsideCall& operator=(const InsideCall&) = delete;
    [[gnu::always_inline]] ~InsideCall() { count(); }

private:
    [[gnu::always_inline]] void count() {
        if (slot_ != nullptr)
            slot_->mpi_calls.store(slot_->mpi_calls.load(std::memory_order_relaxed) + 1, std::memory_order_relaxed);
    }

    Thread* slot_;
};

pid_t mpi_process = 0;  // From the start of MPI in it to the end.

constinit Next<ssize_t(int, const void*, std::size_t)> next_write("write");
int launcher_socket = -1;

// A signal handler may write, and must not search then.
[[gnu::constructor]] void find_write() { next_write.function(); }

// When MPICH finds an error in a call, the only sign from outside is its message to the launcher.
[[gnu::noinline]] void before_telling_launcher(std::string_view message) {
    constexpr std::string_view kAbort = "cmd=abort exitcode=";
    int code = 1;
    if (!message.starts_with(kAbort)) return;
    std::from_chars(message.data() + kAbort.size(), message.data() + message.size(), code);
    write_crash_record(CrashRecord::Kind::MpiError,
                       static_cast<std::uint8_t>(code));  // As the launcher's exit status would be.
}

void before_start() {
    if (mpi_process == getpid()) return;
    mpi_process = getpid();
    if (this_process.id != 0 && this_process.id != getpid()) restart_recording();
    if (this_process.shared == nullptr) return;
    own_workspace();
    if (const char* const number = std::getenv("PMI_FD"))
        std::from_chars(number, number + std::strlen(number), launcher_socket);
    this_process.shared->mpi_module = place_of(reinterpret_cast<std::uintptr_t>(find_next("PMPI_Comm_rank"))).module();
    const Connection call(this_process.monitor.data(), Call::MpiStarted);
}

// The relay is linked to the MPI that we were built with. The monitor asks for it only if that is the program's too.
void run_relay(int socket) {
    const bool was_busy = std::exchange(this_thread.is_busy, true);
    if (void* const relay = dlopen(this_process.shared->settings.relay_path.data(), RTLD_NOW | RTLD_LOCAL))
        if (void* const entry = dlsym(relay, kRelayEntry)) reinterpret_cast<RelayEntry*>(entry)(socket);
    this_thread.is_busy = was_busy;
}

void before_finalising() {
    if (std::exchange(mpi_process, 0) != getpid() || this_process.shared == nullptr) return;
    scan_at_end();
    const Connection call(this_process.monitor.data(), Call::Finalising);
    if (call.reply().value != 0) run_relay(call.socket());
}

// The monitor ends the job from here. MPI would have flushed the output.
void before_abort(Word code) {
    std::fflush(stdout);
    write_crash_record(CrashRecord::Kind::MpiAbort, static_cast<int>(code));
}

// The block belongs to the caller, whether MPI takes it from malloc or from a store of its own.
[[gnu::always_inline]] inline int allocate_memory(Next<int(Word, Word, void**)>& next, Word bytes, Word info,
                                                  void** block) {
    int error = 0;
    const auto size = static_cast<std::size_t>(bytes);
    allocate_and_record(size, [&] { return (error = next(bytes, info, block)) == 0 ? *block : nullptr; });
    return error;
}

}  // namespace

MC_HOOK ssize_t write(int descriptor, const void* bytes, std::size_t size) {
    if (descriptor == launcher_socket && descriptor >= 0)
        before_telling_launcher({static_cast<const char*>(bytes), size});
    return next_write(descriptor, bytes, size);
}

#define MC_WORDS(T) T a, T b, T c, T d, T e, T f, T g, T h, T i, T j, T k, T l

#define MC_WAITING_HOOK(NAME, PREPARATION)                      \
    MC_HOOK int NAME(MC_WORDS(Word)) {                          \
        static constinit Next<int(MC_WORDS(Word))> next(#NAME); \
        const InsideCall inside;                                \
        PREPARATION;                                            \
        return next(MC_WORDS());                                \
    }

#define MC_BOTH_NAMES(NAME, PREPARATION) \
    MC_WAITING_HOOK(MPI_##NAME, PREPARATION) MC_WAITING_HOOK(PMPI_##NAME, PREPARATION)
#define MC_PLAIN(NAME) MC_BOTH_NAMES(NAME, )
#define MC_COUNTED(NAME) MC_PLAIN(NAME) MC_PLAIN(NAME##_c)

#define MC_MEMORY_HOOKS(PREFIX)                                                   \
    MC_HOOK int PREFIX##Alloc_mem(Word bytes, Word info, void** block) {          \
        static constinit Next<int(Word, Word, void**)> next(#PREFIX "Alloc_mem"); \
        return allocate_memory(next, bytes, info, block);                         \
    }                                                                             \
    MC_HOOK int PREFIX##Free_mem(void* block) {                                   \
        static constinit Next<int(void*)> next(#PREFIX "Free_mem");               \
        before_release(block);                                                    \
        return next(block);                                                       \
    }

// NOLINTBEGIN(readability-identifier-naming): these are MPI's names.
MC_COUNTED_MPI_CALLS(MC_COUNTED)
MC_PLAIN_MPI_CALLS(MC_PLAIN)
MC_BOTH_NAMES(Init, before_start())
MC_BOTH_NAMES(Init_thread, before_start())
MC_BOTH_NAMES(Finalize, before_finalising())
MC_BOTH_NAMES(Abort, before_abort(b))
MC_MEMORY_HOOKS(MPI_)
MC_MEMORY_HOOKS(PMPI_)
// NOLINTEND(readability-identifier-naming)

}  // namespace mc::native
