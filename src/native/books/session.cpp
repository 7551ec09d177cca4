#include "native/books/session.hpp"

#include <dlfcn.h>
#include <pthread.h>

#include <cstdlib>

#include "native/books/books.hpp"
#include "native/books/modules.hpp"
#include "native/books/pages.hpp"
#include "native/books/threads.hpp"
#include "native/signal_safe/channel.hpp"

namespace mc::native {
namespace {

enum class Opening { NotTried, UnderWay, Done };

std::atomic<Opening> opening{Opening::NotTried};

Ledger* fetch_ledger() {
    const char* const keeper = std::getenv(kKeeperVariable);
    if (keeper != nullptr) std::strncpy(this_process.keeper.data(), keeper, this_process.keeper.size() - 1);
    if (this_process.keeper[0] == '\0') return nullptr;
    const Connection hello(this_process.keeper.data(), Call::Hello);
    if (hello.reply().descriptor < 0) return nullptr;
    return static_cast<Ledger*>(map_pages(sizeof(Ledger), MAP_SHARED, hello.reply().descriptor));
}

void open_ledger() {
    Ledger* const ledger = fetch_ledger();
    if (ledger == nullptr) return;
    const int saved_errno = errno;
    madvise(ledger, sizeof(Ledger), MADV_DONTDUMP);
    this_process.ledger = ledger;
    this_process.id = getpid();
    ledger->own_module = place_of(reinterpret_cast<std::uintptr_t>(&open_ledger)).module();
    ledger->mpi_module = Place::kNoModule;
    enrol_thread();
    if (open_books(*ledger)) {
        this_process.is_recording = true;
    } else {
        ledger->stoppage = Stoppage::OutOfMemory;
    }
    errno = saved_errno;
}

// A child is not the rank. It never touches the books, so it does not matter who had them locked.
void leave_parents_session() {
    this_process.is_recording = false;
    this_process.ledger = nullptr;
    this_thread.slot = nullptr;
}

[[gnu::constructor]] void start_session() {
    pthread_atfork(nullptr, nullptr, leave_parents_session);
    if (!is_session_open()) return;
    const auto address_of = [](const char* name) {
        return reinterpret_cast<std::uintptr_t>(dlsym(RTLD_DEFAULT, name));
    };
    this_process.ledger->is_allocator_hidden =
        place_of(address_of("malloc")).module() != this_process.ledger->own_module;
    this_process.abort_message = reinterpret_cast<char* const*>(address_of("__abort_msg"));
}

}  // namespace

bool open_session() {
    // The loader allocates before the C library has an environment.
    if (Opening before = Opening::NotTried;
        environ != nullptr && opening.compare_exchange_strong(before, Opening::UnderWay)) {
        open_ledger();
        opening = Opening::Done;
    }
    if (opening == Opening::Done && !this_process.is_recording) this_thread.bytes_to_sample = UINT64_MAX;
    return this_process.is_recording;
}

void reopen_session() {
    this_thread = {};
    ++unload_count;  // Modules get new numbers.
    opening = Opening::NotTried;
    open_session();
}

void stop_recording(Stoppage reason) {
    if (this_process.is_recording.exchange(false)) this_process.ledger->stoppage = reason;
}

}  // namespace mc::native
