#include "native/preload/tracker/threads.hpp"

#include <pthread.h>

#include <utility>

#include "native/preload/signal_safe/signal_stack.hpp"
#include "native/preload/tracker/clock.hpp"
#include "native/preload/tracker/pages.hpp"
#include "native/preload/tracker/shared_tables.hpp"

extern "C" void* main_stack_top asm("__libc_stack_end");

namespace mc::native {
namespace {

struct SlotList {
    pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
    TableView<ThreadTable> slots;
    Thread* first_free = nullptr;
    std::uint32_t next_sweep = 0;  // The number of slots at which to look for those of threads that have ended.
};

constinit SlotList list;

// Nothing is undone when a thread ends, since it may allocate until its last instruction. A sweep frees at least half
// as many slots as it looks at, or lets the table grow by that many.
void sweep(std::uint32_t count) {
    std::uint32_t live = 0;
    for (std::uint32_t index = count; index-- > 0;) {
        Thread& slot = list.slots[index];
        const pid_t id = slot.id;
        if (id == Thread::kStarting || (id != 0 && syscall(SYS_tgkill, getpid(), id, 0) == 0)) {
            ++live;
        } else {
            slot.id = 0;
            slot.next_free = std::exchange(list.first_free, &slot);
        }
    }
    list.next_sweep = 2 * live + 8;
}

// From the lowest address: a guard page, the signal stack, the storage.
void* map_storage() {
    const std::size_t page_bytes = getpagesize();
    auto* const memory = static_cast<std::byte*>(map_pages(page_bytes + kSignalStackBytes + sizeof(ThreadStorage)));
    if (memory == nullptr) return nullptr;
    syscall(SYS_mprotect, memory, page_bytes, PROT_NONE);
    return memory + page_bytes + kSignalStackBytes;
}

Thread* free_slot(ThreadTable& table) {
    if (list.first_free == nullptr && table.count >= list.next_sweep) sweep(table.count);
    if (list.first_free != nullptr) return std::exchange(list.first_free, list.first_free->next_free);
    if (!reaches(list.slots, TableName::Threads, table.count)) return nullptr;
    Thread& slot = list.slots[table.count];
    slot.storage = map_storage();
    if (slot.storage == nullptr) return nullptr;
    const auto storage = reinterpret_cast<std::uintptr_t>(slot.storage);
    slot.own_memory = {storage - kSignalStackBytes, storage + sizeof(ThreadStorage)};
    ++table.count;
    return &slot;
}

}  // namespace

void open_thread_list(SharedState& shared) {
    list = {};
    list.slots.open(shared.threads);
}

Thread* reserve_slot() {
    const int saved_errno = errno;
    const bool was_busy = std::exchange(this_thread.is_busy, true);
    pthread_mutex_lock(&list.lock);
    Thread* const slot = free_slot(shared_state()->threads);
    if (slot != nullptr) {
        slot->id = Thread::kStarting;
        slot->mpi_calls = 0;
        slot->is_of_mpi = false;
        slot->python_thread = 0;
    }
    pthread_mutex_unlock(&list.lock);
    this_thread.is_busy = was_busy;
    errno = saved_errno;
    return slot;
}

void cancel_slot(Thread& slot) { slot.id = 0; }

void take_slot(Thread* slot) {
    const pid_t id = thread_id();
    this_thread.random = (monotonic_time_ns() ^ static_cast<std::uint64_t>(id) << 40) | 1;
    if (slot == nullptr) return;
    const int saved_errno = errno;
    // The C library keeps the thread's own record at the top of every stack but the first.
    slot->thread_pointer = reinterpret_cast<std::uintptr_t>(__builtin_thread_pointer());
    slot->stack_top = id == getpid() ? reinterpret_cast<std::uintptr_t>(main_stack_top) : slot->thread_pointer;
    slot->id = id;
    this_thread.slot = slot;
    this_thread.storage = static_cast<ThreadStorage*>(slot->storage);
    use_signal_stack(static_cast<std::byte*>(slot->storage) - kSignalStackBytes);
    if (on_slot_taken != nullptr) on_slot_taken(*slot);
    errno = saved_errno;
}

std::span<const Place> own_stack() {
    ThreadStorage* const storage = own_storage();
    return storage != nullptr ? storage->unwinder.unwind() : std::span<const Place>();
}

}  // namespace mc::native
