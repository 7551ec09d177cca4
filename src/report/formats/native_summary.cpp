#include "report/formats/native_summary.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "census/symbols/module_kind.hpp"
#include "report/query/names.hpp"
#include "report/query/rows.hpp"
#include "report/query/units.hpp"

namespace mc::report {
namespace {

using census::Breakdown;
using census::JobProfile;

constexpr std::uint64_t kNotableLeftoverBytes = 200'000;

std::string resident_text(const JobProfile& job) {
    const census::Figure resident = over_ranks(job, &census::RankTotals::max_resident_bytes);
    const auto rank = std::ranges::find(job.roster.totals, resident.max_rank, &census::RankTotals::rank);
    if (rank == job.roster.totals.end()) return "";
    return fmt::format("at most {}{}, for {} requested", size_text(resident.max),
                       job.rank_count() > 1 ? " on " + rank_text(rank->rank) : "", size_text(rank->peak_bytes));
}

std::string mpi_text(const JobProfile& job) {
    for (const Row& row : rows_of(job, Breakdown::Module))
        if (row.name == census::kMpiModule) return "up to " + size_text(row.amount.max) + " of a rank's peak";
    return "";
}

// Over all ranks, and without what MPI has yet to free when it is finalised.
std::string leftover_text(const JobProfile& job, Breakdown breakdown) {
    std::map<census::FrameId, std::uint64_t> by_maker;
    std::uint64_t total = 0;
    for (const Row& row : rows_of(job, breakdown)) {
        if (!row.frame || job.catalogue.frames[*row.frame].owner == census::FrameOwner::Mpi) continue;
        by_maker[*row.frame] += row.amount.sum;
        total += row.amount.sum;
    }
    if (total < kNotableLeftoverBytes) return "";
    const auto [maker, bytes] = *std::ranges::max_element(by_maker, {}, [](const auto& entry) { return entry.second; });
    const census::Frame& frame = job.catalogue.frames[maker];
    const std::string line = frame_line(frame);
    return fmt::format("{}{}, {:.0f}% of it from {}{}", size_text(total), job.rank_count() > 1 ? " over all ranks" : "",
                       percent(bytes, total), frame_name(frame), line.empty() ? "" : " (" + line + ")");
}

}  // namespace

std::vector<SummaryLine> native_summary(const JobProfile& job) {
    if (job.invocation.runtime != census::Runtime::Native) return {};
    const std::uint64_t interval = job.invocation.sample_interval_bytes.value_or(0);
    return {{"Resident", resident_text(job)},
            {"MPI itself", mpi_text(job)},
            {"Never freed", leftover_text(job, Breakdown::Unfreed)},
            {"Lost", leftover_text(job, Breakdown::Lost)},
            {"Sampled", interval == 0 ? ""
                                      : fmt::format("blocks under {} are estimated; --exact counts them",
                                                    size_text(2 * interval))}};
}

}  // namespace mc::report
