#include "report/findings/ghc_heap.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "census/profile/ghc_run.hpp"
#include "report/findings/leaks.hpp"
#include "report/findings/trends.hpp"
#include "report/query/holders.hpp"
#include "report/query/metric.hpp"
#include "report/query/names.hpp"
#include "report/query/units.hpp"

namespace mc::report {
namespace {

constexpr std::uint64_t kLeastGhcBytes = 10'000'000;

// Each thunk of a chain holds an argument of about its own size, so a heap of nothing else is near this.
constexpr double kLeastThunkPercent = 40;

// Many a healthy program spends a while on building its data.
constexpr double kLeastRisePercent = 60;

// Data that is built on purpose tends to be of many kinds, and a leak of one.
constexpr double kLeastGrowingPercent = 30;

// A part of one rank's heap: what a function made, or a band of the one breakdown that GHC was asked for.
struct HeapPart {
    std::string subject;  // Of a sentence.
    std::string span{};

    auto operator<=>(const HeapPart&) const = default;
};

std::optional<HeapPart> heap_part_of(const census::Catalogue& catalogue, const census::Band& band, bool has_makers) {
    using census::Breakdown;
    const std::string name = band_name(catalogue, band);
    if (band.kind != census::BandKind::Plain || has_makers != (band.breakdown == Breakdown::Stack)) return std::nullopt;
    if (has_makers) {
        const census::Frame& maker = catalogue.top_frame(band.stacks[0]);
        if (maker.label == census::ghc::kNoProvenance) return HeapPart{"The memory that has no source information"};
        if (maker.label == census::kUnmeasured) return std::nullopt;
        return HeapPart{"What " + name_at(frame_name(maker), maker.span) + " makes", maker.span};
    }
    if (name == census::kUnmeasured) return std::nullopt;
    if (band.breakdown == Breakdown::Module) return HeapPart{"What the module " + name + " makes"};
    if (band.breakdown == Breakdown::Retainer) return HeapPart{"What " + name + " retains"};
    if (band.breakdown == Breakdown::Type) return HeapPart{"The data of type " + name};
    if (band.breakdown == Breakdown::Biography) return HeapPart{"The data in the state " + name};
    const std::string plain = band.breakdown == Breakdown::ClosureType ? plain_name(name) : name;
    return HeapPart{"The memory in " + (name.ends_with(plain) ? name + " closures" : plain)};
}

class GhcHeap {
public:
    GhcHeap(const census::JobProfile& job, const census::RankProfile& rank) : job_(job), rank_(rank) {}

    std::optional<Finding> thunks() const {
        std::uint64_t total = 0;
        std::map<std::string_view, std::uint64_t> by_description;
        for (const auto& [id, bytes] : rank_.peak) {
            const census::Band& band = rank_.catalogue.bands[id];
            if (band.breakdown == census::Breakdown::ClosureType && plain_name(band.name) == "thunks") total += bytes;
            if (band.breakdown == census::Breakdown::Description) by_description[band.name] += bytes;
        }
        if (total < kLeastGhcBytes || peak_percent(total) < kLeastThunkPercent) return std::nullopt;

        const auto thunks_of = [&](const census::Frame& frame) {
            const auto found = by_description.find(census::ghc::closure_description(census::ghc::kThunk, frame));
            return found != by_description.end() ? found->second : 0;
        };
        const census::Frame& maker = *std::ranges::max_element(rank_.catalogue.frames, {}, thunks_of);
        const bool has_line = peak_percent(thunks_of(maker)) >= kNotablePercent;
        return Finding{.kind = FindingKind::ThunkChain,
                       .headline = has_line ? fmt::format("{} leaves thunks unevaluated: {}.",
                                                          name_at(maker.label, maker.span), share(thunks_of(maker)))
                                            : fmt::format("The heap fills with unevaluated thunks: {}.", share(total)),
                       .cure =
                           "Evaluate each value as it is stored: with seq, a bang pattern, foldl' or a container's "
                           ".Strict module.",
                       .span = has_line ? maker.span : "",
                       .amount = figure(total)};
    }

    // Of the largest part that grows, or of the whole if it has no parts.
    std::optional<Finding> growth() const {
        const std::vector<census::Census>& timeline = rank_.timeline;
        std::optional<Finding> largest;
        for (const auto& [part, bytes] : histories())
            if (std::optional<Finding> found = growth_of(part, bytes))
                if (!largest || found->amount.max > largest->amount.max) largest = std::move(found);
        if (rank_.totals.counters[census::ghc::kSamples] > 0 || timeline.empty()) return largest;
        Amounts totals(timeline.size());
        std::ranges::transform(timeline, totals.begin(), &census::Census::live_bytes);
        return growth_of({"The live heap"}, totals);
    }

private:
    std::map<HeapPart, Amounts> histories() const {
        const census::Catalogue& catalogue = rank_.catalogue;
        const std::span<const std::uint64_t> live = rank_.values_of(census::kLive);
        bool has_makers = false;
        for (census::StackId stack = 0; stack < live.size(); ++stack)
            has_makers = has_makers || (live[stack] > 0 && catalogue.top_frame(stack).label != census::kUnmeasured);

        std::map<HeapPart, Amounts> series;
        std::map<census::BandId, Amounts*> of_band;
        for (std::size_t moment = 0; moment < rank_.timeline.size(); ++moment) {
            for (const auto& [id, bytes] : rank_.timeline[moment].amounts) {
                const auto [known, is_new] = of_band.try_emplace(id);
                if (is_new)
                    if (const std::optional<HeapPart> part = heap_part_of(catalogue, catalogue.bands[id], has_makers))
                        known->second = &series.try_emplace(*part, rank_.timeline.size(), 0).first->second;
                if (known->second != nullptr) (*known->second)[moment] += bytes;
            }
        }
        return series;
    }

    // A sample takes time in proportion to the heap, so the rise must span most of the samples as well as of the time.
    std::optional<Finding> growth_of(const HeapPart& part, const Amounts& bytes) const {
        const std::vector<census::Census>& timeline = rank_.timeline;
        const std::optional<Rise> rise = steady_rise(timeline, bytes);
        if (!rise || rise->bytes < kLeastGhcBytes || peak_percent(rise->bytes) < kLeastGrowingPercent)
            return std::nullopt;
        const auto samples = std::ranges::count_if(timeline, [&](const census::Census& census) {
            return census.time_nanoseconds >= rise->start_ns && census.time_nanoseconds <= rise->end_ns;
        });
        const std::uint64_t span_ns = timeline.back().time_nanoseconds - timeline.front().time_nanoseconds;
        if (std::min(percent(samples, timeline.size()), percent(rise->nanoseconds(), span_ns)) < kLeastRisePercent)
            return std::nullopt;
        return Finding{
            .kind = FindingKind::SteadyGrowth,
            .headline = fmt::format("{} grows steadily, to {} after {}.", part.subject,
                                    most_text(job_, figure(rise->bytes)), duration_text(rise->end_ns)),
            .cure = "A longer run will need more. Evaluate it if it is lazy, and drop it once it is not needed.",
            .span = part.span,
            .amount = figure(rise->bytes)};
    }

    census::Figure figure(std::uint64_t bytes) const { return census::Figure::of(rank_.totals.rank, bytes); }
    double peak_percent(std::uint64_t bytes) const { return percent(bytes, rank_.totals.peak_bytes); }

    std::string share(std::uint64_t bytes) const {
        return fmt::format("{}, {:.0f}% of {} live heap", most_text(job_, figure(bytes)), peak_percent(bytes),
                           job_.rank_count() > 1 ? "its" : "the");
    }

    const census::JobProfile& job_;
    const census::RankProfile& rank_;
};

// A large job keeps the ranks that peak highest.
std::optional<Finding> on_worst_rank(const census::JobProfile& job, std::optional<Finding> (GhcHeap::*rule)() const) {
    std::optional<Finding> worst;
    for (const census::RankProfile& rank : job.roster.wholes) {
        if (rank.totals.counters[census::ghc::kHasCensus] == 0) continue;
        std::optional<Finding> found = (GhcHeap(job, rank).*rule)();
        if (found && (!worst || found->amount.max > worst->amount.max)) worst = std::move(found);
    }
    return worst;
}

// Whether some rank's file is cut well before the others end, so that it may lack the rank's peak.
bool has_early_ends(const census::JobProfile& job) {
    constexpr double kLeastCoveredPercent = 75;
    const std::uint64_t most_samples = counter_total(job, census::ghc::kSamples).max;
    return std::ranges::any_of(job.roster.totals, [&](const census::RankTotals& rank) {
        const std::uint64_t samples = rank.counters[census::ghc::kSamples];
        return rank.counters[census::ghc::kCutFiles] > 0 && percent(samples, most_samples) < kLeastCoveredPercent;
    });
}

// Under `exec`, resident memory says more unless every rank has samples and the heap is large.
bool has_comparable_peaks(const census::JobProfile& job) {
    return job.invocation.runtime != census::Runtime::Native ||
           (std::ranges::all_of(
                job.roster.totals,
                [](const census::RankTotals& rank) { return rank.counters[census::ghc::kSamples] > 0; }) &&
            over_ranks(job, &census::RankTotals::peak_bytes).max >= kLeastGhcBytes);
}

}  // namespace

bool is_of_ghc(const census::JobProfile& job) { return counter_total(job, census::ghc::kProgram).sum > 0; }

bool has_ghc_census(const census::JobProfile& job) {
    return counter_total(job, census::ghc::kHasCensus).sum > 0 && job.retention.empty();
}

void add_ghc_findings(const census::JobProfile& job, std::vector<Finding>& causes, std::vector<Finding>& imbalances) {
    if (!has_ghc_census(job)) return;
    std::erase_if(causes, [](const Finding& finding) { return finding.kind == FindingKind::SteadyGrowth; });
    const std::optional<Finding> thunks = on_worst_rank(job, &GhcHeap::thunks);
    const std::optional<Finding> growth = on_worst_rank(job, &GhcHeap::growth);
    // What ended the job stays first. Thunks explain the growth of themselves, and of what they hold.
    const auto place = std::ranges::find_if(
        causes, [](const Finding& finding) { return finding.kind != FindingKind::FailedAllocation; });
    if (const std::optional<Finding>& cause = thunks ? thunks : growth) causes.insert(place, *cause);

    const auto is_imbalance = [](const Finding& finding) { return finding.kind == FindingKind::Imbalance; };
    if (has_early_ends(job)) {
        if (job.invocation.runtime != census::Runtime::Native) std::erase_if(imbalances, is_imbalance);
    } else if (const std::optional<Finding> imbalance =
                   has_comparable_peaks(job) ? imbalance_finding(job) : std::nullopt) {
        std::erase_if(imbalances, is_imbalance);
        imbalances.insert(imbalances.begin(), *imbalance);
    }
}

}  // namespace mc::report
