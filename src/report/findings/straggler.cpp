#include "report/findings/straggler.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <functional>
#include <map>
#include <utility>

#include "census/profile/mpi_span.hpp"
#include "census/profile/stack_breakdowns.hpp"
#include "census/text/columns.hpp"
#include "report/query/holders.hpp"
#include "report/query/metric.hpp"
#include "report/query/units.hpp"

namespace mc::report {
namespace {

constexpr std::uint64_t kLeastDelayNanoseconds = 300'000'000;
constexpr double kLeastWorkPercent = 135;  // Of a typical rank's. Equal work can take a quarter longer on a busy core.
constexpr double kLeastDelayPercent = 5;   // Of the run.
constexpr std::uint64_t kLeastBlockedNanoseconds = 1'000'000'000;
constexpr double kLeastBlockedPercent = 10;  // Of the run.
constexpr std::size_t kNamedCallers = 2;
constexpr std::size_t kLateRanksWidth = 32;

constexpr std::uint64_t above(std::uint64_t amount, std::uint64_t level) { return amount - std::min(amount, level); }

std::uint64_t work_of(const census::RankTotals& rank) { return rank.metrics[census::kTime]; }

bool is_haskell(const census::JobProfile& job) { return job.invocation.runtime == census::Runtime::Haskell; }

// A Haskell rank's ticks go on while it is idle, and during our censuses.
std::uint64_t haskell_work_of(const census::RankTotals& rank) {
    return above(rank.counters[census::kComputeTime],
                 rank.counters.pauses(census::counter::kCensuses).total_nanoseconds +
                     rank.counters.pauses(census::counter::kRetainerPasses).total_nanoseconds);
}

// The main thread may also be blocked inside MPI, or while other threads compute, or for a scan of ours.
std::uint64_t blocked_time_of(const census::RankTotals& rank) {
    const std::uint64_t busy = rank.metrics[census::kMpiTime] + work_of(rank);
    return above(std::min(rank.counters[census::kBlockedInSpan], above(census::mpi_span_of(rank), busy)),
                 rank.counters.pauses(census::counter::kRetainerPasses).total_nanoseconds);
}

using AmountOfRank = std::function<std::uint64_t(const census::RankTotals&)>;

// The median of all but the highest. It is the upper one, so that a rank which only hands out work makes no other late.
std::uint64_t typical_amount(const census::JobProfile& job, const AmountOfRank& amount_of) {
    std::vector<std::uint64_t> amounts(job.rank_count());
    std::ranges::transform(job.roster.totals, amounts.begin(), amount_of);
    std::ranges::sort(amounts);
    return amounts[(amounts.size() - 1) / 2];
}

bool is_more_work(std::uint64_t amount, std::uint64_t typical) {
    return percent(amount, std::max<std::uint64_t>(typical, 1)) >= kLeastWorkPercent;
}

// Those ticks are of the wall clock, so a rank that shares its core has more too. It has no more of these.
bool has_counted_more_work(const census::JobProfile& job, const census::RankTotals& late) {
    return std::ranges::any_of(std::array{census::kAllocated, census::kEntries}, [&](std::string_view metric) {
        const auto amount_of = [&](const census::RankTotals& rank) { return rank.metrics[metric]; };
        return is_more_work(amount_of(late), typical_amount(job, amount_of));
    });
}

// One metric of the late rank beside the mean of the others, by stack.
struct Contrast {
    Contrast(const Sites& sites, std::string_view metric, census::Rank late)
        : own(sites.stacks_on_rank(metric, late)), others(sums_by_stack(sites.job(), metric)) {
        for (census::StackId stack = 0; stack < own.size(); ++stack)
            others[stack] = above(others[stack], own[stack]) / (sites.job().rank_count() - 1);
    }

    Amounts own;
    Amounts others;
};

struct ExtraWork {
    census::StackId stack = census::kRootStack;  // Where the function has most of it.
    std::uint64_t nanoseconds = 0;
};

// The user's function in which the late rank is furthest above the others, with the libraries that it calls.
ExtraWork extra_work(const Sites& sites, std::string_view metric, census::Rank late) {
    const census::Catalogue& catalogue = sites.job().catalogue;
    const Contrast time(sites, metric, late);
    struct Function {
        std::uint64_t own = 0;
        std::uint64_t others = 0;
        ExtraWork largest;
    };
    std::map<std::pair<std::string_view, std::string_view>, Function> functions;
    for (census::StackId stack = 1; stack < time.own.size(); ++stack) {
        const census::Frame& frame = *sites[sites.of_stack(stack)].frame;
        if (is_haskell(sites.job()) && frame.kind == census::FrameKind::Runtime) continue;
        Function& function = functions[{frame.module, frame.label}];
        function.own += time.own[stack];
        function.others += time.others[stack];
        if (const std::uint64_t extra = above(time.own[stack], time.others[stack]);
            extra > function.largest.nanoseconds)
            function.largest = {stack, extra};
    }
    ExtraWork most;
    for (const auto& [name, function] : functions)
        if (const std::uint64_t extra = above(function.own, function.others); extra > most.nanoseconds)
            most = {function.largest.stack, extra};
    for (const census::Frame* const user = sites[sites.of_stack(most.stack)].frame;
         &catalogue.top_frame(most.stack) != user;)
        most.stack = catalogue.stacks[most.stack].parent;
    return most;
}

// A small function is called from all over, so its callers say what the work was.
std::string with_callers(const census::Catalogue& catalogue, census::StackId stack) {
    std::vector<std::string> callers;
    const std::string* callee = &catalogue.top_frame(stack).label;
    for (census::StackId at = stack; at != census::kRootStack && callers.size() < kNamedCallers;
         at = catalogue.stacks[at].parent) {
        const census::Frame& frame = catalogue.top_frame(at);
        const bool is_users = frame.owner == catalogue.top_frame(stack).owner;
        if (!is_users || frame.label == *callee || frame.label == "main") continue;
        callers.push_back(short_frame_text(frame));
        callee = &frame.label;
    }
    return short_frame_text(catalogue.top_frame(stack)) +
           (callers.empty() ? "" : ", under " + joined(callers, " and "));
}

std::string extra_sentence(const census::Catalogue& catalogue, census::Rank late, ExtraWork extra) {
    return fmt::format("Of {}'s extra time, {} is in {}.", rank_text(late), duration_text(extra.nanoseconds),
                       with_callers(catalogue, extra.stack));
}

struct ExtraWaits {
    std::uint64_t nanoseconds = 0;  // By which the others, on average, waited longer than the late rank.
    std::optional<SiteId> site{};
    std::uint64_t site_nanoseconds = 0;
};

ExtraWaits extra_waits(const Sites& sites, const census::RankTotals& late) {
    const Contrast mpi(sites, census::kMpiTime, late.rank);
    std::uint64_t own = late.metrics[census::kMpiTime];
    std::uint64_t others = above(metric_total(sites.job(), census::kMpiTime).sum, own) / (sites.job().rank_count() - 1);
    Amounts own_by_site(sites.size(), 0);
    Amounts others_by_site(sites.size(), 0);
    for (census::StackId stack = 0; stack < mpi.own.size(); ++stack) {
        if (mpi.own[stack] == 0 && mpi.others[stack] == 0) continue;
        const SiteId site = sites.of_stack(stack);
        if (sites[site].starts_or_ends_mpi()) {
            own = above(own, mpi.own[stack]);
            others = above(others, mpi.others[stack]);
        } else {
            own_by_site[site] += mpi.own[stack];
            others_by_site[site] += mpi.others[stack];
        }
    }
    ExtraWaits waits{above(others, own)};
    waits.site = sites.heaviest([&](SiteId id) { return above(others_by_site[id], own_by_site[id]); });
    if (waits.site) waits.site_nanoseconds = others_by_site[*waits.site];
    return waits;
}

// Names the ranks that are nearer to the latest than to a typical one. The verb is for one, or for several.
std::string late_headline(const census::JobProfile& job, const AmountOfRank& time_of, std::uint64_t most,
                          std::uint64_t typical, std::string_view singular, std::string_view plural) {
    std::vector<census::Rank> ranks;
    for (const census::RankTotals& rank : job.roster.totals)
        if (time_of(rank) > typical + (most - typical) / 2) ranks.push_back(rank.rank);
    return fmt::format("The job waits for {}, which {} for {}{} against {} on {}.",
                       census::shortened(ranks_text(ranks), kLateRanksWidth), ranks.size() == 1 ? singular : plural,
                       ranks.size() == 1 ? "" : "up to ", duration_text(most), duration_text(typical),
                       job.rank_count() == 2 ? "the other rank" : "a typical rank");
}

std::string wait_sentence(const census::JobProfile& job, const Site& wait, std::uint64_t nanoseconds) {
    return fmt::format("{} {} in {}, at {}.", job.rank_count() == 2 ? "The other waits" : "The others each wait",
                       duration_text(nanoseconds), wait.mpi_call.empty() ? "MPI" : wait.mpi_call, wait.name());
}

std::string run_length_text(const census::JobProfile& job) {
    return duration_text(over_ranks(job, &census::RankTotals::end_nanoseconds).max);
}

std::optional<Finding> computing_straggler(const Sites& sites) {
    const census::JobProfile& job = sites.job();
    const AmountOfRank time_of = is_haskell(job) ? haskell_work_of : work_of;
    const census::Figure work = over_ranks(job, time_of);
    const std::uint64_t typical = typical_amount(job, time_of);
    if (work.max < kLeastDelayNanoseconds || !is_more_work(work.max, typical)) return std::nullopt;
    const census::RankTotals& late = rank_totals(job, work.max_rank);
    if (is_haskell(job) && !has_counted_more_work(job, late)) return std::nullopt;

    // Threads do their work side by side, so it delays a rank by less than their CPU time.
    const std::uint64_t outside_ns = above(late.end_nanoseconds, late.metrics[census::kMpiTime]);
    const auto delay_above = [&](std::uint64_t level) {
        const double wall_share = std::min(1.0, percent(outside_ns, work.max) / 100);
        return static_cast<std::uint64_t>(wall_share * static_cast<double>(above(work.max, level)));
    };
    const std::uint64_t delay = delay_above((work.sum - work.max) / (job.rank_count() - 1));
    const ExtraWaits waits = extra_waits(sites, late);
    const ExtraWork extra = extra_work(sites, census::kTime, late.rank);
    if (delay < kLeastDelayNanoseconds || percent(delay, late.end_nanoseconds) < kLeastDelayPercent ||
        waits.nanoseconds < delay / 2 || !waits.site || extra.nanoseconds == 0)
        return std::nullopt;
    // The time of threads that could not be sampled is on a stack of no function, and may be spinning in MPI.
    if (job.catalogue.top_frame(extra.stack).owner == census::FrameOwner::None) return std::nullopt;

    return Finding{
        .kind = FindingKind::Straggler,
        .headline = late_headline(job, time_of, work.max, typical, "computes", "compute"),
        .details = {wait_sentence(job, sites[*waits.site], waits.site_nanoseconds),
                    extra_sentence(job.catalogue, late.rank, extra)},
        .cure = fmt::format("Dividing that work evenly would save about {} of the run's {}.",
                            duration_text(std::min(delay_above(work.sum / job.rank_count()), waits.nanoseconds)),
                            run_length_text(job)),
        .span = job.catalogue.top_frame(extra.stack).span,
        .amount = work,
        .metric = census::kTime};
}

// A rank that is blocked may be one that has nothing to do. So the evidence must be stronger.
std::optional<Finding> blocked_straggler(const Sites& sites) {
    const census::JobProfile& job = sites.job();
    const census::RankTotals& late = *std::ranges::max_element(job.roster.totals, {}, blocked_time_of);
    const std::uint64_t blocked = blocked_time_of(late);
    const std::uint64_t typical = typical_amount(job, blocked_time_of);
    const std::uint64_t delay = blocked - typical;
    if (delay < kLeastBlockedNanoseconds || percent(delay, late.end_nanoseconds) < kLeastBlockedPercent)
        return std::nullopt;
    const ExtraWaits waits = extra_waits(sites, late);
    if (!waits.site || std::min(waits.nanoseconds, waits.site_nanoseconds) < delay / 4 * 3) return std::nullopt;

    const Site& wait = sites[*waits.site];
    Finding finding{.kind = FindingKind::Straggler,
                    .headline = late_headline(job, blocked_time_of, blocked, typical, "is blocked", "are blocked"),
                    .details = {wait_sentence(job, wait, waits.site_nanoseconds)},
                    .cure = fmt::format("Without the delay, the run's {} would be about {} shorter.",
                                        run_length_text(job), duration_text(std::min(delay, waits.nanoseconds))),
                    .span = wait.frame->span,
                    .amount = metric_total(job, census::kMpiTime),
                    .metric = census::kMpiTime};
    // There are no samples where the system forbids reading the rank's stack.
    ExtraWork extra = late.metrics[census::kBlocked] > 0 ? extra_work(sites, census::kBlocked, late.rank) : ExtraWork{};
    if (extra.nanoseconds == 0 || job.catalogue.top_frame(extra.stack).owner == census::FrameOwner::None) {
        finding.details.push_back(
            fmt::format("Look for file I/O, a sleep or a child process on {} before that call.", rank_text(late.rank)));
        return finding;
    }
    extra.nanoseconds = std::min(extra.nanoseconds, delay);
    finding.details.push_back(extra_sentence(job.catalogue, late.rank, extra));
    finding.span = job.catalogue.top_frame(extra.stack).span;
    finding.amount = metric_total(job, census::kBlocked);
    finding.metric = census::kBlocked;
    return finding;
}

}  // namespace

std::optional<Finding> straggler_finding(const Sites& sites) {
    const census::JobProfile& job = sites.job();
    // The report of a hang says who waits, and the figures of ranks that were cut short cover unequal times.
    const bool has_hung = job.incident && job.incident->kind == census::IncidentKind::Hang;
    if (job.rank_count() < 2 || has_hung || job.is_partial()) return std::nullopt;
    if (std::optional<Finding> finding = computing_straggler(sites)) return finding;
    // The report of a failure says who waits too.
    return job.incident ? std::nullopt : blocked_straggler(sites);
}

}  // namespace mc::report
