#include "report/findings/trends.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <csignal>
#include <map>
#include <span>

#include "report/query/holders.hpp"
#include "report/query/metric.hpp"
#include "report/query/rows.hpp"
#include "report/query/units.hpp"

namespace mc::report {
namespace {

constexpr std::size_t kLeastCensuses = 6;
constexpr std::uint64_t kLeastGrowthBytes = 10'000'000;  // On one rank. Many a healthy program builds less and ends.
constexpr std::uint64_t kLeastImbalanceFactor = 2;
constexpr std::uint32_t kHeapOverflowStatus = 251;

// Censuses thin out as the heap grows, so the last one may come well before the end.
constexpr double kLeastPercentOfRun = 50;

// It rises from a low start in several steps, and never falls by much.
bool rises_in_steps(const std::vector<std::uint64_t>& bytes) {
    std::uint64_t highest = 0;
    std::size_t steps = 0;
    for (const std::uint64_t each : bytes) {
        if (each > highest) ++steps;
        if (each + bytes.back() / 10 < highest) return false;
        highest = std::max(highest, each);
    }
    return steps >= kLeastCensuses - 1 && percent(bytes.front(), bytes.back()) <= 75;
}

// Half way through it was neither still to come nor already there.
bool is_even_in_time(std::span<const census::Census> censuses, const std::vector<std::uint64_t>& bytes) {
    const std::uint64_t middle_ns = censuses.back().time_nanoseconds / 2;
    const auto later = static_cast<std::size_t>(
        std::ranges::lower_bound(censuses, middle_ns, {}, &census::Census::time_nanoseconds) - censuses.begin());
    return later > 0 && percent(bytes[later - 1], bytes.back()) <= 75 && percent(bytes[later], bytes.back()) >= 25 &&
           percent(bytes[later - 1], bytes.back()) >= 10;
}

census::Figure bytes_made_by(const census::JobProfile& job, census::FrameId maker) {
    for (const Row& row : rows_of(job, census::Breakdown::CostCentre))
        if (row.frame == maker) return row.amount;
    return {};
}

bool was_stopped(const census::JobProfile& job) {
    const auto lacked_memory = [](const census::RankTotals& rank) {
        return rank.exit_status == kHeapOverflowStatus || rank.exit_status == 128 + SIGKILL;
    };
    return (job.incident && job.incident->kind == census::IncidentKind::Termination) ||
           std::ranges::any_of(job.roster.totals, lacked_memory);
}

}  // namespace

std::optional<Growth> steady_growth(const census::JobProfile& job) {
    if (job.timeline.empty()) return std::nullopt;
    const auto peak = std::ranges::max_element(job.timeline, {}, &census::Census::live_bytes);
    const std::span<const census::Census> rise(job.timeline.begin(), peak + 1);
    const std::uint64_t end_ns = over_ranks(job, &census::RankTotals::end_nanoseconds).max;
    // Allocation is the same in every run, so it stands for time where the runtime has counted it.
    const std::uint64_t rise_bytes = counter_total(job, census::counter::kRiseAllocatedBytes).sum;
    const double percent_of_run = rise_bytes > 0 ? percent(rise_bytes, metric_total(job, census::kAllocated).sum)
                                                 : percent(peak->time_nanoseconds, end_ns);
    if (rise.size() < kLeastCensuses || percent_of_run < kLeastPercentOfRun) return std::nullopt;

    std::map<census::FrameId, std::vector<std::uint64_t>> series;
    for (std::size_t moment = 0; moment < rise.size(); ++moment) {
        for (const census::Amount& amount : rise[moment].amounts) {
            const census::Band& band = job.catalogue.bands[amount.band];
            if (band.breakdown != census::Breakdown::Stack || band.stacks.empty()) continue;
            const census::FrameId maker = job.catalogue.stacks[band.stacks[0]].frame;
            series.try_emplace(maker, rise.size(), 0).first->second[moment] += amount.bytes;
        }
    }
    std::optional<Growth> largest;
    for (const auto& [maker, bytes] : series) {
        const bool is_notable = percent(bytes.back(), peak->live_bytes) >= kNotablePercent;
        if (!is_notable || !is_function(job.catalogue.frames[maker]) || !rises_in_steps(bytes)) continue;
        if (rise_bytes == 0 && !is_even_in_time(rise, bytes)) continue;
        if (!largest || bytes.back() > largest->bytes) largest = {maker, bytes.back(), peak->time_nanoseconds};
    }
    return largest;
}

std::optional<Finding> growth_finding(const census::JobProfile& job) {
    const bool is_native = job.invocation.runtime == census::Runtime::Native;
    const std::optional<Growth> found = is_native || was_stopped(job) ? steady_growth(job) : std::nullopt;
    if (!found) return std::nullopt;
    const Growth& growth = *found;
    const census::Figure bytes = bytes_made_by(job, growth.maker);
    if (bytes.max < kLeastGrowthBytes) return std::nullopt;
    const census::Frame& maker = job.catalogue.frames[growth.maker];
    return Finding{
        .kind = FindingKind::SteadyGrowth,
        .headline = fmt::format("What {} makes grows steadily, to {} after {}{}.", name_at(maker.label, maker.span),
                                most_text(job, bytes), duration_text(growth.nanoseconds),
                                is_native ? "" : ", and the job was stopped before it was done"),
        .cure = growth_cure(job),
        .span = maker.span,
        .amount = bytes};
}

std::string growth_cure(const census::JobProfile& job) {
    if (!job.retention.empty())
        return "A longer run will need more. If the old data is not needed, `mpicensus why` shows what keeps it.";
    if (job.invocation.runtime == census::Runtime::Native)
        return "A longer run will need more. Free the old data; a run with `exec --retainers` shows what keeps it.";
    return "A longer run will need more. If the old data is not needed, drop the references to it.";
}

std::optional<Finding> imbalance_finding(const census::JobProfile& job) {
    std::vector<std::uint64_t> sizes;
    for (const census::RankTotals& rank : job.roster.totals) sizes.push_back(rank.peak_bytes);
    std::ranges::sort(sizes);
    const std::uint64_t median = sizes[(sizes.size() - 1) / 2];
    const census::Figure peaks = over_ranks(job, &census::RankTotals::peak_bytes);
    if (median == 0 || peaks.max < kLeastImbalanceFactor * median || peaks.max - median < kNotableBytes)
        return std::nullopt;

    Finding finding{.kind = FindingKind::Imbalance,
                    .headline = fmt::format("The peak of {} is {}, {:.1f} times the median", rank_text(peaks.max_rank),
                                            size_text(peaks.max), percent(peaks.max, median) / 100),
                    .cure = "That rank will run out of memory first. Divide the input or the keys more evenly.",
                    .amount = peaks};
    // Whatever is furthest above its own mean there.
    const std::vector<Row> rows = rows_of(job, census::Breakdown::CostCentre);
    const auto excess = [&](const Row& row) {
        if (row.name == census::kUnmeasured) return std::uint64_t{0};
        return row.frame && row.amount.max_rank == peaks.max_rank ? row.amount.max - row.amount.sum / sizes.size() : 0;
    };
    if (const auto cause = std::ranges::max_element(rows, {}, excess); cause != rows.end() && excess(*cause) > 0) {
        const bool is_of_mpi = cause->frame && job.catalogue.frames[*cause->frame].owner == census::FrameOwner::Mpi;
        if (is_of_mpi && peaks.max < kLeastGrowthBytes) return std::nullopt;
        finding.span = cause->source;
        finding.headline +=
            fmt::format("; {} made {} of it", name_at(cause->name, cause->source), size_text(cause->amount.max));
    }
    finding.headline += ".";
    return finding;
}

}  // namespace mc::report
