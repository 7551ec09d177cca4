// Backtraces from the C library, which can name only the functions that a program or library exports.
#include <dlfcn.h>
#include <execinfo.h>

#include <algorithm>
#include <climits>

#include "mpl/unwinder/unwinder.hpp"

namespace mc::mpl {

std::size_t record_stack(std::span<std::uintptr_t> buffer) {
    const auto capacity = static_cast<int>(std::min<std::size_t>(buffer.size(), INT_MAX));
    const auto count = static_cast<std::size_t>(backtrace(reinterpret_cast<void**>(buffer.data()), capacity));
    for (std::uintptr_t& return_address : buffer.first(count)) --return_address;
    return count;
}

std::vector<SourceFrame> source_frames_at(std::uintptr_t address) {
    Dl_info found;
    if (dladdr(reinterpret_cast<void*>(address), &found) == 0 || found.dli_sname == nullptr) return {};
    return {{found.dli_sname, "", 0}};
}

}  // namespace mc::mpl
