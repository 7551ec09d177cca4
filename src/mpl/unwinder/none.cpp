// The back end for a system with no unwinder: every stack is empty.
#include "mpl/unwinder/unwinder.hpp"

namespace mc::mpl {

std::size_t record_stack(std::span<std::uintptr_t> /*buffer*/) { return 0; }

std::vector<SourceFrame> source_frames_at(std::uintptr_t /*address*/) { return {}; }

}  // namespace mc::mpl
