// What a backtrace back end provides. `configure` chooses the one file of this folder that defines it.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <vector>

namespace mc::mpl {

struct SourceFrame {
    std::string symbol;  // Mangled; empty if unknown.
    std::string file;    // Empty if unknown.
    int line = 0;
};

// Records the calling thread's frames, innermost first, each as an address inside its call instruction.
// Returns how many were stored: a full buffer means that there may be more.
std::size_t record_stack(std::span<std::uintptr_t> buffer);

// The calls in progress at `address`, innermost first, so that all but the last were inlined. May be empty.
std::vector<SourceFrame> source_frames_at(std::uintptr_t address);

}  // namespace mc::mpl
