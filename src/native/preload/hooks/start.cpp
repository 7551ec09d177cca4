#include "native/preload/hooks/start.hpp"

#include <pthread.h>
#include <sys/auxv.h>

#include <cstdlib>
#include <utility>

#include "native/preload/cpu/timers.hpp"
#include "native/preload/hooks/environment.hpp"
#include "native/preload/hooks/python.hpp"
#include "native/preload/loader/next.hpp"
#include "native/preload/python/interpreter.hpp"
#include "native/preload/signal_safe/crash_record.hpp"
#include "native/preload/tracker/modules.hpp"
#include "native/preload/tracker/recording.hpp"
#include "native/protocol/control_socket.hpp"

namespace mc::native {
namespace {

enum class Start { NotTried, UnderWay, Done };

std::atomic<Start> start_state{Start::NotTried};
bool is_constructed = false;
bool has_hooks = false;
const r_debug* loader_state = &_r_debug;

// A module that defines any of the names, or null.
const link_map* find_definer(std::initializer_list<const char*> names) {
    for (const link_map* map = first_module(); map != nullptr; map = map->l_next)
        for (const char* const name : names)
            if (LoadedModule(map).find(name) != nullptr) return map;
    return nullptr;
}

// One of these serves malloc, and its reports would show our frames. Until it has started, much of the C library fails.
const link_map* find_sanitizer() {
    return find_definer({"__asan_init", "__lsan_init", "__tsan_init", "__msan_init", "__hwasan_init"});
}

StopReason reason_not_to_track() { return find_sanitizer() != nullptr ? StopReason::Sanitizer : StopReason::None; }

// The program's own definitions are left alone: it does not call them through the loader.
void hook_new_modules(LoadCounts counts) {
    static constinit LoadCounts hooked_at;
    static constinit const link_map* last_hooked = nullptr;
    if (std::exchange(hooked_at, counts).unloads != counts.unloads || last_hooked == nullptr) {
        forget_unloaded_definitions();
        python::forget_if_unloaded();
        last_hooked = first_module();
        look_for_python(LoadedModule(last_hooked));
        if (is_tracking()) hook_mappings(LoadedModule(last_hooked));
    }
    for (; last_hooked->l_next != nullptr; last_hooked = last_hooked->l_next) {
        const LoadedModule module(last_hooked->l_next);
        if (module.map() == own_module()) continue;
        if (is_tracking()) hook_allocator(module);
        if (is_tracking()) hook_mappings(module);
        hook_exceptions(module);
        hook_mpi(module);
        look_for_python(module);
    }
}

// A program that refers to _r_debug has a copy, which the loader does not keep up.
void find_loader() {
    for (const ElfW(Dyn)* entry = first_module()->l_ld; entry->d_tag != DT_NULL; ++entry)
        if (entry->d_tag == DT_DEBUG && entry->d_un.d_ptr != 0)
            loader_state = reinterpret_cast<r_debug*>(entry->d_un.d_ptr);
    for (const link_map* map = first_module(); map != nullptr; map = map->l_next)
        if (map->l_addr == loader_state->r_ldbase) loader_code = LoadedModule(map).extent();
}

void reach_deep_bound_libraries() {
    for (const char* const name :
         {"malloc", "free", "calloc", "realloc", "memalign", "aligned_alloc", "posix_memalign", "valloc", "pvalloc",
          "pthread_create", "exit", "_exit", "dlclose", "sigaction", "signal"})
        redirect_to_export(name);
}

void install_hooks(LoadCounts counts) {
    has_hooks = true;
    reach_deep_bound_libraries();
    hook_exec();
    hook_process();
    hook_signals(/*is_recorded=*/true);
    hook_new_modules(counts);
    rebind_references();
    find_loader();
}

void start() {
    const int saved_errno = errno;
    const bool was_busy = std::exchange(this_thread.is_busy, true);
    if (read_environment() && start_recording(reason_not_to_track())) {
        shared_state()->is_allocator_hidden = is_tracking() && find_definer({"malloc"}) != own_module();
        this_process.abort_message = static_cast<char* const*>(next_definition("__abort_msg"));
        with_modules_locked(install_hooks);
        if (is_tracking()) start_sampling_cpu();
    } else if (this_process.monitor[0] != '\0') {
        hook_signals(/*is_recorded=*/false);
    }
    this_thread.is_busy = was_busy;
    errno = saved_errno;
}

// errx and its like call the C library's own exit.
void at_exit(int status, void* /*data*/) {
    if (!this_thread.is_exiting) write_crash_record(CrashRecord::Kind::Exit, status);
}

// The sanitizer keeps one such function, so a program that sets its own later has its way.
void report_sanitizer_errors(const link_map* sanitizer) {
    using SetCallback = void (*)(void (*)());
    if (void* const set = original_definition(LoadedModule(sanitizer), "__sanitizer_set_death_callback"))
        reinterpret_cast<SetCallback>(set)([] { write_crash_record(CrashRecord::Kind::SanitizerError, 0); });
}

// These may allocate, so they wait for the constructor.
[[gnu::constructor]] void construct_library() {
    is_constructed = true;
    start_library();
    if (shared_state() == nullptr) return;
    pthread_atfork(nullptr, nullptr, [] {
        leave_parents_recording();
        own_signal_actions();
    });
    on_exit(at_exit, nullptr);
    python::identify();
    if (const link_map* const sanitizer = find_sanitizer()) report_sanitizer_errors(sanitizer);
}

}  // namespace

bool start_library() {
    // The loader allocates before the C library has an environment.
    const bool can_start =
        start_state == Start::NotTried && environ != nullptr && (is_constructed || find_sanitizer() == nullptr);
    if (Start before = Start::NotTried; can_start && start_state.compare_exchange_strong(before, Start::UnderWay)) {
        start();
        start_state = Start::Done;
    }
    if (start_state == Start::Done && !is_tracking()) this_thread.bytes_to_sample = UINT64_MAX;
    return is_tracking();
}

void restart_in_child() {
    leave_parents_recording();
    start_recording(reason_not_to_track());
    record_python_again();
}

void on_loader_allocation() {
    if (loader_state->r_state == r_debug::RT_ADD) on_modules_changed();
}

void on_modules_changed() {
    if (!has_hooks) return;
    const bool was_busy = std::exchange(this_thread.is_busy, true);
    with_modules_locked(hook_new_modules);
    if (shared_state() != nullptr) list_modules();
    this_thread.is_busy = was_busy;
}

}  // namespace mc::native
