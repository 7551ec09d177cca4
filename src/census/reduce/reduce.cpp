#include "census/reduce/reduce.hpp"

#include <algorithm>

#include "census/profile/stack_breakdowns.hpp"
#include "census/reduce/wire.hpp"
#include "census/store/rank_totals.hpp"

namespace mc::census {
namespace {

Keys agree_on_keys(Collectives& job, const RankProfile& mine, const Limits& limits) {
    Keys keys = keys_of(mine, limits);
    job.fold([&](const std::string& theirs) { keys = merge(std::move(keys), keys_from_wire(theirs), limits); },
             [&] { return to_wire(keys); });
    std::string agreed = job.is_root() ? to_wire(keys) : std::string();
    job.broadcast(agreed);
    if (!job.is_root()) keys = keys_from_wire(agreed);
    return keys;
}

// The totals grow with the job, so only rank 0 decodes them.
std::vector<RankTotals> gather_totals(Collectives& job, std::vector<RankTotals> totals) {
    std::string message;
    encode_totals(totals, message);
    if (job.is_root()) totals.reserve(job.size());
    job.fold(
        [&](const std::string& theirs) { job.is_root() ? decode_totals(theirs, totals) : void(message += theirs); },
        [&] { return std::move(message); });
    if (!std::ranges::is_sorted(totals, {}, &RankTotals::rank)) std::ranges::sort(totals, {}, &RankTotals::rank);
    return totals;
}

Roster gather_roster(Collectives& job, RankProfile mine, const Limits& limits) {
    Roster roster = roster_of(std::move(mine), job.size(), limits);
    job.fold(
        [&](const std::string& theirs) {
            roster = merge(std::move(roster), roster_from_wire(theirs), job.size(), limits);
        },
        [&] { return to_wire(roster); });
    roster.totals = gather_totals(job, std::move(roster.totals));
    return roster;
}

}  // namespace

std::optional<JobProfile> reduce(Collectives& job, Invocation invocation, RankProfile mine, const Limits& limits) {
    if (!invocation.skipped_functions.empty()) add_stack_bands(mine, invocation.skipped_functions);
    Keys keys = agree_on_keys(job, mine, limits);
    Measures measures = measures_of(mine, keys, limits);
    job.merge_figures(measures.figures);
    job.add_up(measures.chart_bytes);
    std::optional<JobProfile> merged;
    if (job.is_root()) merged = assemble(std::move(invocation), std::move(keys), measures, {}, limits);
    measures = {};  // Before the totals come, which in a very large job need the room.
    Roster roster = gather_roster(job, std::move(mine), limits);
    if (merged) merged->roster = std::move(roster);
    return merged;
}

}  // namespace mc::census
