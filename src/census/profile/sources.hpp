// The program's text, which a profile keeps so that its reports can quote it after the files have changed.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace mc::census {

struct SourceFile {
    std::string path;  // As spans spell it.
    std::string text;

    bool operator==(const SourceFile&) const = default;
};

struct SourcePlace {
    std::string path;
    std::uint32_t line = 0;  // From 1.
};

// Where a span starts: `FILE:8`, `FILE:8:1-12` or `FILE:(3,1)-(4,9)`. Nothing for the likes of `<built-in>`.
std::optional<SourcePlace> start_of_span(std::string_view span);

// The same as `Main.hs:12`, or nothing.
std::string line_text(std::string_view span);

inline constexpr std::size_t kMaxSourceFileBytes = 1'000'000;
inline constexpr std::size_t kMaxSourceBytes = 8'000'000;

// Reads the files that the spans name, in that order, leaving out any that cannot be read or would pass a limit.
std::vector<SourceFile> read_sources(const std::vector<std::string>& spans);

// The line on which a span starts, without the blanks around it; empty if it was not kept.
std::string quoted_line(const std::vector<SourceFile>& sources, std::string_view span);

}  // namespace mc::census
