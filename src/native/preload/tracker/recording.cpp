#include "native/preload/tracker/recording.hpp"

#include <dlfcn.h>
#include <pthread.h>

#include <cstdlib>

#include "native/preload/tracker/modules.hpp"
#include "native/preload/tracker/pages.hpp"
#include "native/preload/tracker/threads.hpp"
#include "native/preload/tracker/tracker.hpp"
#include "native/protocol/control_socket.hpp"

namespace mc::native {
namespace {

enum class Opening { NotTried, UnderWay, Done };

std::atomic<Opening> opening{Opening::NotTried};

SharedState* fetch_shared_state() {
    const char* const monitor = std::getenv(kMonitorVariable);
    if (monitor != nullptr) std::strncpy(this_process.monitor.data(), monitor, this_process.monitor.size() - 1);
    if (this_process.monitor[0] == '\0') return nullptr;
    const Connection hello(this_process.monitor.data(), Call::Hello);
    if (hello.reply().descriptor < 0) return nullptr;
    return static_cast<SharedState*>(map_pages(sizeof(SharedState), MAP_SHARED, hello.reply().descriptor));
}

void open_shared_state() {
    SharedState* const shared = fetch_shared_state();
    if (shared == nullptr) return;
    const int saved_errno = errno;
    madvise(shared, sizeof(SharedState), MADV_DONTDUMP);
    this_process.shared = shared;
    this_process.id = getpid();
    shared->own_module = place_of(reinterpret_cast<std::uintptr_t>(&open_shared_state)).module();
    shared->mpi_module = Place::kNoModule;
    enrol_thread();
    if (open_tracker(*shared)) {
        this_process.is_recording = true;
    } else {
        shared->stop_reason = StopReason::OutOfMemory;
    }
    errno = saved_errno;
}

// A child is not the rank. It never touches the tracker, so it does not matter who had it locked.
void stop_recording_in_child() {
    this_process.is_recording = false;
    this_process.shared = nullptr;
    this_thread.slot = nullptr;
}

[[gnu::constructor]] void start_library() {
    pthread_atfork(nullptr, nullptr, stop_recording_in_child);
    if (!is_recording_started()) return;
    const auto address_of = [](const char* name) {
        return reinterpret_cast<std::uintptr_t>(dlsym(RTLD_DEFAULT, name));
    };
    this_process.shared->is_allocator_hidden =
        place_of(address_of("malloc")).module() != this_process.shared->own_module;
    this_process.abort_message = reinterpret_cast<char* const*>(address_of("__abort_msg"));
}

}  // namespace

bool start_recording() {
    // The loader allocates before the C library has an environment.
    if (Opening before = Opening::NotTried;
        environ != nullptr && opening.compare_exchange_strong(before, Opening::UnderWay)) {
        open_shared_state();
        opening = Opening::Done;
    }
    if (opening == Opening::Done && !this_process.is_recording) this_thread.bytes_to_sample = UINT64_MAX;
    return this_process.is_recording;
}

void restart_recording() {
    this_thread = {};
    ++unload_count;  // Modules get new numbers.
    opening = Opening::NotTried;
    start_recording();
}

void stop_recording(StopReason reason) {
    if (this_process.is_recording.exchange(false)) this_process.shared->stop_reason = reason;
}

}  // namespace mc::native
