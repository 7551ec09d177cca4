// This process's memory that is in RAM, as the kernel divides it.
#pragma once

#include <cstdint>

namespace mc::mpl {

struct ResidentMemory {
    std::uint64_t anonymous_bytes = 0;
    std::uint64_t file_bytes = 0;
    std::uint64_t shared_bytes = 0;
    std::uint64_t peak_bytes = 0;  // Of all three together.

    std::uint64_t bytes() const { return anonymous_bytes + file_bytes + shared_bytes; }
};

// All 0 if the system does not say.
ResidentMemory resident_memory();

}  // namespace mc::mpl
