// One rank's run of a loaded program, with its profiler, its snapshots and its reports to the supervisor.
#pragma once

#include <string>
#include <vector>

#include "census/reduce/collectives.hpp"
#include "rts/rank/rank_inspector.hpp"
#include "supervisor/watchdog.hpp"

namespace mc::rts {

// The rank's side of the failure path: the connection to its supervisor, and what answers that one's requests.
struct Supervision {
    HaskellRankInspector inspector;
    supervisor::Watchdog client{inspector};
};

struct RankOptions {
    std::string program_name;
    std::vector<std::string> arguments;
    std::string profile_path;  // A snapshot is named after it.
};

// Collective. It does not return if the program fails.
census::RankProfile run_rank(census::Collectives& job, Machine& machine, const RankOptions& options,
                             Supervision& supervision);

}  // namespace mc::rts
