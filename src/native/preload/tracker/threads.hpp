// Each thread's slot in the shared state, and the memory that goes with it.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

#include "native/preload/signal_safe/state.hpp"
#include "native/preload/tracker/unwinder.hpp"

namespace mc::native {

// The last exception that a thread threw.
struct Throw {
    const void* type;
    void* object;
    std::uint32_t depth;
    decltype(CrashRecord::throw_site) site;
};

// Takes memory only as far as it is used.
struct Workspace {
    std::array<std::byte, std::size_t{1} << 18> signal_stack;  // The program's own handlers run on it too.
    Throw last_throw;
    Unwinder unwinder;
};

// Gives the calling thread a slot, a workspace and a stack for signals, if there is room. The shared state must be
// open.
void enrol_thread();

void use_signal_stack(Workspace& workspace);

// Null if there was no room.
inline Workspace* own_workspace() {
    if (this_thread.random == 0) [[unlikely]]
        enrol_thread();
    return this_thread.workspace;
}

}  // namespace mc::native
