// What the readers of GHC's files, `exec` and the reports share about a program that GHC built.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "census/profile/rank_profile.hpp"
#include "census/result.hpp"

namespace mc::census::ghc {

// Counters. docs/file-format.md says what each means.
inline constexpr std::string_view kProgram = "ghc.program";
inline constexpr std::string_view kFiles = "ghc.files";
inline constexpr std::string_view kCutFiles = "ghc.cut";
inline constexpr std::string_view kSamples = "ghc.samples";
inline constexpr std::string_view kHasCensus = "ghc.census";
inline constexpr std::string_view kAllocatedBytes = "ghc.allocated";
inline constexpr std::string_view kTickedNanoseconds = "ghc.ticked_ns";
inline constexpr std::string_view kHeapSizeBytes = "heap.size";

// The frame of all that is resident in the runtime's heap.
inline constexpr std::string_view kHeapName = "GHC heap";

// The frame of closures whose info tables the eventlog does not describe.
inline constexpr std::string_view kNoProvenance = "(no source information)";

inline constexpr std::string_view kThunk = "thunk";

// The band of `Breakdown::Description` for closures of one kind, or one constructor, that a frame made.
inline std::string closure_description(std::string_view kind, const Frame& maker) {
    return std::string(kind) + " in " + maker.label + (maker.span.starts_with('<') ? "" : " (" + maker.span + ")");
}

// One that a running program is writing.
struct OpenFile {
    std::string name;  // For messages.
    std::string path;  // That leads to it even if it has been moved.
};

// Times are those of the rank's profile.
struct OpenFiles {
    std::optional<OpenFile> report;
    std::optional<OpenFile> heap_profile;
    std::optional<OpenFile> eventlog;
    std::uint64_t eventlog_start_nanoseconds = 0;
    std::function<std::uint64_t(std::size_t)> time_of_heap_offset;  // When the heap profile came to have this size.
};

struct Figures {
    RankProfile profile;
    std::vector<Problem> problems;  // Of the files that could not be read to their ends.
};

// Gives what the files hold so far. It may keep its place in them, so each run needs a copy of its own.
using ReadFiles = std::function<Figures(const OpenFiles&)>;

}  // namespace mc::census::ghc
