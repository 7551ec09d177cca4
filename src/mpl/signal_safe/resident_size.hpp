// The kernel's count of a process's resident memory.
#pragma once

#include <sys/syscall.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <cstdint>

namespace mc::mpl {

// From an open /proc/PID/statm, of which it is the second number. 0 once the process has gone.
inline std::uint64_t resident_bytes_in(int statm) {
    std::array<char, 64> text{};
    syscall(SYS_pread64, statm, text.data(), text.size() - 1, 0L);
    std::uint64_t pages = 0;
    std::from_chars(std::find(text.begin(), text.end() - 1, ' ') + 1, text.end(), pages);
    return pages * getpagesize();
}

}  // namespace mc::mpl
