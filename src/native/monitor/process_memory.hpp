// Reads another process's memory, in which any page may turn out to be missing.
#pragma once

#include <sys/types.h>

#include <algorithm>
#include <cstdint>
#include <cstring>
#include <span>
#include <vector>

#include "mpl/channel.hpp"
#include "native/protocol/shared_state.hpp"

namespace mc::native {

class ProcessMemory {
public:
    static constexpr std::uintptr_t kWindowBytes = std::uintptr_t{1} << 18;  // No piece is larger.

    ProcessMemory(pid_t process, int memory);

    // Calls `visit(address, words)` for the aligned words of the extent, in pieces. Reading in order of address is
    // quick.
    void for_each_piece(Extent extent, auto&& visit) {
        constexpr std::uintptr_t kWord = sizeof(std::uintptr_t);
        for (std::uintptr_t at = (extent.start + kWord - 1) / kWord * kWord; at + kWord <= extent.end;) {
            if (!window_.contains(at)) move_window(at, extent.end - at);
            const std::uintptr_t end = std::min(window_.end, extent.end / kWord * kWord);
            if (has_words_)
                visit(at, std::span<const std::uintptr_t>(&words_[(at - window_.start) / kWord], (end - at) / kWord));
            at = end;
        }
    }

private:
    ssize_t read(std::uintptr_t address, std::size_t bytes);
    void move_window(std::uintptr_t address, std::uintptr_t wanted_bytes);
    std::uintptr_t untouched_bytes_at(std::uintptr_t page) const;

    pid_t process_;
    bool may_trace_ = true;
    int memory_;
    mpl::Descriptor page_map_;
    std::uintptr_t page_bytes_;
    Extent window_{};
    bool has_words_ = false;  // If not, the window is of pages that cannot be read or were never written.
    std::vector<std::uintptr_t> words_;
};

// For small reads in any order, while the process is stopped. What cannot be read is zeros.
class CachedMemory {
public:
    static constexpr std::uintptr_t kLineBytes = 4096;

    explicit CachedMemory(int memory) : memory_(memory) {}

    // Likewise 0 unless it is aligned.
    template <class T>
    T at(std::uintptr_t address) const {
        T value{};
        if (address % sizeof value != 0) return value;
        const std::uintptr_t line = address / kLineBytes;
        if (lines_[line % kLineCount] != line) load(line);
        std::memcpy(&value, &bytes_[address % (kLineCount * kLineBytes)], sizeof value);
        return value;
    }

private:
    static constexpr std::size_t kLineCount = 4096;

    void load(std::uintptr_t line) const;

    int memory_;
    mutable std::vector<std::uintptr_t> lines_ = std::vector<std::uintptr_t>(kLineCount, 0);
    mutable std::vector<std::byte> bytes_ = std::vector<std::byte>(kLineCount * kLineBytes);
};

}  // namespace mc::native
