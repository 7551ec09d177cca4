// MPI's calls, under both their names, since Fortran's bindings go straight to PMPI. The hooks are in MPI's own
// library, so any other tool that takes the MPI_ names comes before us.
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
#include "native/preload/hooks/environment.hpp"
#include "native/preload/hooks/mpi_abi.hpp"
#include "native/preload/hooks/mpi_calls.hpp"
#include "native/preload/hooks/start.hpp"
#include "native/preload/loader/next.hpp"
#include "native/preload/signal_safe/connection.hpp"
#include "native/preload/signal_safe/crash_record.hpp"
#include "native/preload/tracker/modules.hpp"
#include "native/preload/tracker/threads.hpp"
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

    bool is_outermost() const { return slot_ != nullptr; }

private:
    [[gnu::always_inline]] void count() {
        if (slot_ != nullptr)
            slot_->mpi_calls.store(slot_->mpi_calls.load(std::memory_order_relaxed) + 1, std::memory_order_relaxed);
    }

    Thread* slot_;
};

#define MC_WORDS(T) T a, T b, T c, T d, T e, T f, T g, T h, T i, T j, T k, T l

using NextCall = Next<int(MC_WORDS(Word))>;

const link_map* mpi_library = nullptr;

enum class World { Unused, Running, Finalised };

struct MpiUse {
    pid_t process = 0;
    World world = World::Unused;
    std::atomic<int> sessions = 0;
};

MpiUse mpi_use;

constinit Next<ssize_t(int, const void*, std::size_t)> next_write("write");
int launcher_socket = -1;

// When MPICH finds an error in a call, the only sign from outside is its message to the launcher.
[[gnu::noinline]] void before_telling_launcher(std::string_view message) {
    constexpr std::string_view kAbort = "cmd=abort exitcode=";
    int code = 1;
    if (!message.starts_with(kAbort)) return;
    std::from_chars(message.data() + kAbort.size(), message.data() + message.size(), code);
    write_crash_record(CrashRecord::Kind::MpiError,
                       static_cast<std::uint8_t>(code));  // As the launcher's exit status would be.
}

// Says whether the start is to be followed. A child that is forked after it is no rank.
bool before_start() {
    if (mpi_use.process == 0) {
        mpi_use.process = getpid();
        stop_passing_variables();
        if (this_process.id != getpid()) restart_in_child();
    }
    if (mpi_use.process != getpid() || shared_state() == nullptr) return false;
    own_storage();
    if (const char* const number = std::getenv("PMI_FD"))
        std::from_chars(number, number + std::strlen(number), launcher_socket);
    shared_state()->mpi_module = place_of(reinterpret_cast<std::uintptr_t>(mpi_library->l_ld)).module();
    const Connection call(Call::MpiStarting);
    return true;
}

[[gnu::always_inline]] inline int start_world(NextCall& next, MC_WORDS(Word)) {
    const bool is_followed = mpi_use.world == World::Unused && before_start();
    if (is_followed) {
        mpi_use.world = World::Running;
        shared_state()->has_world = true;
    }
    const InsideCall inside;
    const int error = next(MC_WORDS());
    if (!is_followed || error != 0) return error;
    const WorldPosition position = world_position(LoadedModule(mpi_library)).value_or(WorldPosition{});
    shared_state()->mpi_rank = position.rank;
    shared_state()->mpi_size = position.size;
    const Connection call(Call::MpiStarted);
    return error;
}

void after_last_session() {
    if (mpi_use.sessions == 0 && mpi_use.world != World::Running && own_shared_state() != nullptr)
        const Connection call(Call::SessionsEnded);
}

[[gnu::always_inline]] inline int start_session(NextCall& next, MC_WORDS(Word)) {
    if (mpi_use.world != World::Running) before_start();
    const InsideCall inside;
    const int error = next(MC_WORDS());
    if (error == 0 && inside.is_outermost()) ++mpi_use.sessions;
    if (error != 0 && inside.is_outermost()) after_last_session();
    return error;
}

[[gnu::always_inline]] inline int end_session(NextCall& next, MC_WORDS(Word)) {
    const InsideCall inside;
    const int error = next(MC_WORDS());
    if (error == 0 && inside.is_outermost() && --mpi_use.sessions == 0) after_last_session();
    return error;
}

// The relay is linked to the MPI that we were built with. The monitor asks for it only if that is the program's too.
void run_relay(int socket) {
    const bool was_busy = std::exchange(this_thread.is_busy, true);
    void* const relay = dlopen(shared_state()->settings.relay_path.data(), RTLD_NOW | RTLD_LOCAL);
    if (void* const entry = relay != nullptr ? dlsym(relay, kRelayEntry) : nullptr)
        reinterpret_cast<RelayEntry*>(entry)(socket);
    dlerror();
    this_thread.is_busy = was_busy;
}

void before_finalising() {
    if (mpi_use.world != World::Running || own_shared_state() == nullptr) return;
    mpi_use.world = World::Finalised;
    scan_at_end();
    const Connection call(Call::Finalising);
    if (call.reply().value != 0 && call.socket() >= 0) run_relay(call.socket());
}

void before_connecting() {
    if (SharedState* const shared = own_shared_state()) shared->has_other_jobs = true;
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

// Where the two names are one function, they stay one.
template <class Signature>
void redirect_pair(const LoadedModule& module, Next<Signature>& plain, Signature* plain_hook,
                   Next<Signature>& profiling, Signature* profiling_hook) {
    if (original_definition(module, plain.name()) == original_definition(module, profiling.name())) {
        profiling.redirect(module, profiling_hook, plain.name());
    } else {
        plain.redirect(module, plain_hook);
    }
    profiling.redirect(module, profiling_hook);
}

}  // namespace

MC_EXPORTED ssize_t write(int descriptor, const void* bytes, std::size_t size) {
    if (descriptor == launcher_socket && descriptor >= 0)
        before_telling_launcher({static_cast<const char*>(bytes), size});
    return next_write(descriptor, bytes, size);
}

// Each hook is hidden, but has its call's name, which a stack then shows whatever MPI's own symbols are.
#define MC_HOOK(NAME, PARAMETERS, BODY)                       \
    static constinit Next<int PARAMETERS> next_##NAME(#NAME); \
    extern "C" int NAME PARAMETERS {                          \
        auto& next = next_##NAME;                             \
        BODY;                                                 \
    }

#define MC_BOTH_NAMES(NAME, PARAMETERS, BODY) \
    MC_HOOK(MPI_##NAME, PARAMETERS, BODY) MC_HOOK(PMPI_##NAME, PARAMETERS, BODY)
#define MC_WAITING(NAME, PREPARATION) \
    MC_BOTH_NAMES(NAME, (MC_WORDS(Word)), const InsideCall inside; PREPARATION; return (next)(MC_WORDS()))
#define MC_AROUND(NAME, FUNCTION) MC_BOTH_NAMES(NAME, (MC_WORDS(Word)), return FUNCTION(next, MC_WORDS()))
#define MC_PLAIN(NAME) MC_WAITING(NAME, )
#define MC_CONNECTING(NAME) MC_WAITING(NAME, before_connecting())
#define MC_COUNTED(NAME) MC_PLAIN(NAME) MC_PLAIN(NAME##_c)

// NOLINTBEGIN(readability-identifier-naming): these are MPI's names.
MC_COUNTED_MPI_CALLS(MC_COUNTED)
MC_PLAIN_MPI_CALLS(MC_PLAIN)
MC_CONNECTING_MPI_CALLS(MC_CONNECTING)
MC_AROUND(Init, start_world)
MC_AROUND(Init_thread, start_world)
MC_AROUND(Session_init, start_session)
MC_AROUND(Session_finalize, end_session)
MC_WAITING(Finalize, before_finalising())
MC_WAITING(Abort, before_abort(b))
MC_BOTH_NAMES(Alloc_mem, (Word bytes, Word info, void** block), return allocate_memory(next, bytes, info, block))
MC_BOTH_NAMES(Free_mem, (void* block), before_release(block); return next(block))
// NOLINTEND(readability-identifier-naming)

#define MC_REDIRECT(NAME) redirect_pair(module, next_MPI_##NAME, MPI_##NAME, next_PMPI_##NAME, PMPI_##NAME);
#define MC_REDIRECT_COUNTED(NAME) MC_REDIRECT(NAME) MC_REDIRECT(NAME##_c)

// The first MPI to be loaded has the hooks, so a library that translates for another is followed, and not both.
void hook_mpi(const LoadedModule& module) {
    if (next_MPI_Init.is_known() || next_PMPI_Init.is_known() || module.find("PMPI_Comm_rank") == nullptr) return;
    mpi_library = module.map();
    MC_COUNTED_MPI_CALLS(MC_REDIRECT_COUNTED)
    MC_PLAIN_MPI_CALLS(MC_REDIRECT)
    MC_CONNECTING_MPI_CALLS(MC_REDIRECT)
    MC_OTHER_MPI_CALLS(MC_REDIRECT)
}

}  // namespace mc::native
