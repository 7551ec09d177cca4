// The rules for leaving frames out that backtraces and the stacks of allocations share. Each takes the roles of a
// stack's frames, outermost first.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>

namespace mc::census {

enum class FrameRole : std::uint8_t {
    Program,
    Support,    // The C library and its like, or a hook of ours.
    InsideMpi,  // Or its bindings for Fortran.
    MpiCall,    // It has the name of a function of the MPI standard.
};

// The frames from `first` up to, and without, `end`.
struct FrameRange {
    std::size_t first = 0;
    std::size_t end = 0;

    bool is_empty() const { return first == end; }
};

// Without the support code that started the thread, and that which the program called last. Empty if there is nothing
// else. With `has_entry_point` the first frame is `_start`, which is in the program's file but is not the program.
FrameRange program_frames(std::span<const FrameRole> roles, bool has_entry_point);

// The outermost in `range`, which represents all that MPI does inside it. `range.end` if there is none.
std::size_t outermost_mpi_call(std::span<const FrameRole> roles, FrameRange range);

}  // namespace mc::census
