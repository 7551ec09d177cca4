// The merged profile of a job: what a .census file holds and what every report reads.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "census/incident/incident.hpp"
#include "census/profile/measures.hpp"
#include "census/profile/roster.hpp"
#include "census/profile/sources.hpp"

namespace mc::census {

// How the job was started.
struct Invocation {
    std::string program;
    std::vector<std::string> arguments;
    std::vector<std::string> runtime_flags;
    std::uint64_t start_unix_seconds = 0;
    std::uint64_t tick_nanoseconds = 0;
    std::optional<std::uint64_t> sample_interval_bytes{};  // Of a native program only; 0 if every block was recorded.

    bool operator==(const Invocation&) const = default;
};

// "Peak" means each rank's own, whenever that was.
struct JobProfile {
    Invocation invocation;
    Catalogue catalogue;
    std::vector<StackFigures> stacks;
    std::vector<Figure> band_peak_bytes;  // Empty figures for `Breakdown::Stack`, which `stacks` covers.
    std::vector<Census> timeline;         // The sum over ranks.
    Roster roster;
    JobRetention retention{};
    std::vector<Mark> marks{};
    std::vector<SourceFile> sources{};  // The merge leaves this empty, for whoever writes the file to fill.

    std::optional<Incident> incident{};
    std::vector<Rank> partial_ranks{};  // Those that died with more measured than they had journalled.

    std::size_t rank_count() const { return roster.totals.size(); }
    bool is_partial() const { return !partial_ranks.empty(); }

    bool operator==(const JobProfile&) const = default;
};

// From the three parts of the merge, each merged over all ranks.
JobProfile assemble(Invocation invocation, Keys keys, const Measures& measures, Roster roster, const Limits& limits);

// The whole merge within one process. There must be at least one rank.
JobProfile merge_ranks(Invocation invocation, std::span<const RankProfile> ranks, const Limits& limits = {});

}  // namespace mc::census
