// The file that a module was loaded from, which may since have been rebuilt or replaced.
#pragma once

#include <compare>
#include <cstdint>
#include <span>
#include <string>

namespace mc::census {

struct ModuleFile {
    std::string path;  // Empty for code that was made at run time.
    std::string id{};  // Of its content; empty if that is unknown, and any file at the path will then do.

    auto operator<=>(const ModuleFile&) const = default;
};

std::string build_id_text(std::span<const std::uint8_t> build_id);

// The build id in hexadecimal or, for a file with none, its size and a digest of its two ends, where its symbols are.
// Unlike an inode or a time, this is the same for a copy on another host. Empty if the file cannot be read.
std::string content_id(int descriptor);

}  // namespace mc::census
