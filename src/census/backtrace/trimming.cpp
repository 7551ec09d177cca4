#include "census/backtrace/trimming.hpp"

namespace mc::census {

FrameRange program_frames(std::span<const FrameRole> roles, bool has_entry_point) {
    FrameRange range{has_entry_point ? 1U : 0U, roles.size()};
    while (!range.is_empty() && roles[range.first] == FrameRole::Support) ++range.first;
    while (!range.is_empty() && roles[range.end - 1] == FrameRole::Support) --range.end;
    return range;
}

std::size_t outermost_mpi_call(std::span<const FrameRole> roles, FrameRange range) {
    while (!range.is_empty() && roles[range.first] != FrameRole::MpiCall) ++range.first;
    return range.first;
}

}  // namespace mc::census
