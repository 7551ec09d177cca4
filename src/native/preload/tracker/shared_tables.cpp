#include "native/preload/tracker/shared_tables.hpp"

#include <sys/mman.h>
#include <sys/shm.h>

#include "native/preload/signal_safe/connection.hpp"

namespace mc::native {

// These are system calls, since UCX and Open MPI put their own code in the C library's.
void* attach_segment(int id) {
    const int saved_errno = errno;
    shmid_ds status{};
    const long address = syscall(SYS_shmctl, id, IPC_STAT, &status) == 0 ? syscall(SYS_shmat, id, nullptr, 0) : -1;
    if (address != -1) syscall(SYS_madvise, address, status.shm_segsz, MADV_DONTDUMP);
    errno = saved_errno;
    return address == -1 ? nullptr : reinterpret_cast<void*>(address);
}

// After one refusal the monitor is asked no more, or every allocation might call it.
void* fetch_chunk(TableName table) {
    static constinit std::atomic<bool> was_refused = false;
    if (was_refused) return nullptr;
    const Connection call(Call::Grow, static_cast<std::int32_t>(table));
    void* const chunk = call.reply().value != 0 ? attach_segment(call.reply().argument) : nullptr;
    was_refused = chunk == nullptr;
    return chunk;
}

}  // namespace mc::native
