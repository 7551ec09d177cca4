// What a profile shows to be wrong with the program, in plain words.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "census/profile/job_profile.hpp"

namespace mc::report {

enum class FindingKind {
    ThunkChain,
    HeldByThunk,
    ListUsedTwice,
    Slices,
    LargeCaf,
    DeepRecursion,
    EndlessThreads,
    BlockedThread,
    Hoard,
    Unreachable,
    SteadyGrowth,
    Imbalance,
    FailedAllocation,
    FullHost,
    LeakedObjects,
    UnexpectedMessages,
    QueuedSends,
    Fragmentation,
    LargeStacks,
    Straggler
};

// All of it is plain text, with no markup and no line breaks.
struct Finding {
    FindingKind kind = FindingKind::ThunkChain;
    std::string headline;                      // One sentence, which names the binding and its line.
    std::vector<std::string> details{};        // A sentence each, where one is not enough.
    std::string cure;                          // The usual one, in a sentence or two.
    std::string span{};                        // Of the binding; empty if it has none.
    std::string quote{};                       // The line on which that starts, if the profile has the source.
    census::Figure amount{};                   // At stake,
    std::string_view metric = census::kLive;   // of this.
    std::optional<census::HolderId> holder{};  // In `JobProfile::retention`, if the finding comes from there.
};

inline constexpr std::size_t kMaxFindings = 3;

// No holder is a finding unless it has both this much and this share of some rank's peak.
inline constexpr std::uint64_t kNotableBytes = 1'000'000;
inline constexpr double kNotablePercent = 20;

// The weightiest first. A healthy program has none.
std::vector<Finding> findings(const census::JobProfile& job);

// A sentence or two for a job that has none: what was looked for, and what its profile cannot show.
std::string all_clear(const census::JobProfile& job);

}  // namespace mc::report
