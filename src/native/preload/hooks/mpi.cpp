// What the hooks of MPI's calls do, beyond recording them: its start and end, and the failures that it reports.
#include "native/preload/hooks/mpi.hpp"

#include <dlfcn.h>

#include <charconv>
#include <climits>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <string_view>

#include "native/preload/hooks/allocation.hpp"
#include "native/preload/hooks/environment.hpp"
#include "native/preload/hooks/start.hpp"
#include "native/preload/loader/next.hpp"
#include "native/preload/mpi/recorder.hpp"
#include "native/preload/signal_safe/connection.hpp"
#include "native/preload/signal_safe/crash_record.hpp"
#include "native/preload/tracker/modules.hpp"
#include "native/preload/tracker/threads.hpp"
#include "native/protocol/relay_entry.hpp"

namespace mc::native {
namespace {

const link_map* mpi_library = nullptr;
bool is_library_new = false;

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
    if (std::exchange(is_library_new, false)) open_mpi_records(LoadedModule(mpi_library));
    const Connection call(Call::MpiStarting);
    return true;
}

int start_world(const Invocation& invocation) {
    const bool is_followed = mpi_use.world == World::Unused && before_start();
    if (is_followed) {
        mpi_use.world = World::Running;
        shared_state()->has_world = true;
    }
    const InsideCall inside(invocation.id);
    const int error = invocation();
    if (!is_followed || error != 0) return error;
    note_world_started();
    const Connection call(Call::MpiStarted);
    return error;
}

void after_last_session() {
    if (mpi_use.sessions == 0 && mpi_use.world != World::Running && own_shared_state() != nullptr)
        const Connection call(Call::SessionsEnded);
}

int start_session(const Invocation& invocation) {
    if (mpi_use.world != World::Running) before_start();
    const InsideCall inside(invocation.id);
    if (inside.is_outermost()) note_session_starting();
    const int error = invocation();
    if (error == 0 && inside.is_outermost()) ++mpi_use.sessions;
    if (error != 0 && inside.is_outermost()) after_last_session();
    return error;
}

int end_session(const Invocation& invocation) {
    const InsideCall inside(invocation.id);
    const int error = invocation();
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
    // After an exception the monitor ends the job from here.
    if (shared_state()->crash.kind == CrashRecord::Kind::PythonException) std::fflush(nullptr);
    scan_at_end();
    const Connection call(Call::Finalising);
    if (call.reply().value != 0 && call.socket() >= 0) run_relay(call.socket());
}

// The monitor ends the job from here. MPI would have flushed the output.
void before_abort(Word code) {
    std::fflush(stdout);
    write_crash_record(CrashRecord::Kind::MpiAbort, static_cast<int>(code));
}

// The block belongs to the caller, whether MPI takes it from malloc or from a store of its own.
int allocate_memory(const Invocation& invocation) {
    int error = 0;
    auto* const block = reinterpret_cast<void**>(invocation.words[2]);
    allocate_and_record(invocation.words[0], [&] { return (error = invocation()) == 0 ? *block : nullptr; });
    return error;
}

void change_level(int level) {
    static constinit std::atomic<std::int64_t> last_level = INT64_MIN;
    std::array<char, 24> name{"level "};
    std::to_chars(name.data() + std::strlen(name.data()), &name.back(), level);
    if (last_level.exchange(level) != level) start_phase(name.data());
}

[[gnu::noinline]] int make_untimed_call(const Invocation& invocation) {
    const MpiCallId id = invocation.id;
    if (id == MpiCallId::Init || id == MpiCallId::Init_thread) return start_world(invocation);
    if (id == MpiCallId::Session_init) return start_session(invocation);
    if (id == MpiCallId::Session_finalize) return end_session(invocation);
    const InsideCall inside(id);
    if (id == MpiCallId::Alloc_mem) return allocate_memory(invocation);
    if (id == MpiCallId::Free_mem) before_release(reinterpret_cast<void*>(invocation.words[0]));
    if (id == MpiCallId::Finalize) before_finalising();
    if (id == MpiCallId::Abort) before_abort(invocation.words[1]);
    if (id == MpiCallId::Pcontrol) change_level(static_cast<int>(invocation.words[0]));
    return invocation();
}

constinit Next<int()> next_yield("sched_yield");

int hooked_yield() {
    return yield_between_polls([] { return next_yield(); });
}

}  // namespace

MC_EXPORTED ssize_t write(int descriptor, const void* bytes, std::size_t size) {
    if (descriptor == launcher_socket && descriptor >= 0)
        before_telling_launcher({static_cast<const char*>(bytes), size});
    return next_write(descriptor, bytes, size);
}

int on_mpi_call(MC_WORDS(Word), std::uint32_t hook) {
    Invocation invocation(MC_WORDS(), static_cast<MpiCallId>(hook / kHooksOfCall), hook, __builtin_frame_address(0),
                          __builtin_return_address(0));
    if (invocation.call.action == MpiAction::Untimed) return make_untimed_call(invocation);
    if (invocation.id == MpiCallId::Win_free) before_giving_back(UINT64_MAX);
    if (invocation.call.action == MpiAction::Connect && own_shared_state() != nullptr)
        shared_state()->has_other_jobs = true;
    return record_call(invocation);
}

// The first MPI to be loaded has the hooks, so a library that translates for another is followed, and not both.
void hook_mpi(const LoadedModule& module) {
    const std::size_t init = static_cast<std::size_t>(MpiCallId::Init) * kHooksOfCall;
    const bool has_hooks = mpi_originals[init] != nullptr || mpi_originals[init + kProfilingHook] != nullptr;
    if (has_hooks || module.find("PMPI_Comm_rank") == nullptr) return;
    mpi_library = module.map();
    is_library_new = true;
    module.with_writable_symbols(redirect_mpi_names);
    redirect_error_handlers(module);
    if (!next_yield.is_known()) next_yield.redirect_next(hooked_yield);
}

}  // namespace mc::native
