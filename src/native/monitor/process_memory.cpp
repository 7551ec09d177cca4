#include "native/monitor/process_memory.hpp"

#include <fcntl.h>
#include <sys/uio.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <string>

namespace mc::native {
namespace {

constexpr std::uintptr_t kLeastWindowBytes = std::uintptr_t{1} << 14;

}  // namespace

ProcessMemory::ProcessMemory(pid_t process, int memory)
    : process_(process),
      memory_(memory),
      page_map_(::open(("/proc/" + std::to_string(process) + "/pagemap").c_str(), O_RDONLY | O_CLOEXEC)),
      page_bytes_(static_cast<std::uintptr_t>(::getpagesize())),
      words_(kWindowBytes / sizeof(std::uintptr_t)) {}

// Reading a page that was never touched would give it to the process. The top two bits of an entry of the page map say
// that the page is in memory or swapped out.
std::uintptr_t ProcessMemory::untouched_bytes_at(std::uintptr_t page) const {
    std::array<std::uint64_t, 512> entries{};
    const ssize_t bytes = ::pread(page_map_.number(), entries.data(), sizeof entries,
                                  static_cast<off_t>(page / page_bytes_ * sizeof entries[0]));
    const std::span<const std::uint64_t> known(entries.data(), bytes < 0 ? 0 : bytes / sizeof entries[0]);
    return page_bytes_ *
           (std::ranges::find_if(known, [](std::uint64_t entry) { return entry >> 62 != 0; }) - known.begin());
}

// The file takes two and a half times as long, but needs no leave to trace and can read pages that are protected.
ssize_t ProcessMemory::read(std::uintptr_t address, std::size_t bytes) {
    if (may_trace_) {
        const iovec ours{words_.data(), bytes};
        const iovec theirs{reinterpret_cast<void*>(address), bytes};
        const ssize_t copied = ::process_vm_readv(process_, &ours, 1, &theirs, 1, 0);
        if (copied == static_cast<ssize_t>(bytes)) return copied;
        may_trace_ = copied >= 0 || errno == EFAULT;
    }
    return ::pread(memory_, words_.data(), bytes, static_cast<off_t>(address));
}

void ProcessMemory::move_window(std::uintptr_t address, std::uintptr_t wanted_bytes) {
    const std::uintptr_t page = address / page_bytes_ * page_bytes_;
    const bool is_large = wanted_bytes >= kWindowBytes;
    const std::uintptr_t untouched = is_large ? untouched_bytes_at(page) : 0;
    const std::uintptr_t size = is_large ? kWindowBytes : std::max(kLeastWindowBytes, page_bytes_);
    const ssize_t bytes = untouched > 0 ? 0 : read(page, size);
    has_words_ = bytes > 0;
    window_ = {page, page + (has_words_ ? static_cast<std::uintptr_t>(bytes) : std::max(untouched, page_bytes_))};
}

void CachedMemory::load(std::uintptr_t line) const {
    const std::span<std::byte> room = std::span(bytes_).subspan(line % kLineCount * kLineBytes, kLineBytes);
    lines_[line % kLineCount] = line;
    if (::pread(memory_, room.data(), room.size(), static_cast<off_t>(line * kLineBytes)) <= 0)
        std::ranges::fill(room, std::byte{0});
}

}  // namespace mc::native
