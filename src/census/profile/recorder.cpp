#include "census/profile/recorder.hpp"

#include <algorithm>
#include <functional>
#include <iterator>
#include "census/profile/stack_breakdowns.hpp"

namespace mc::census {
namespace {

bool comes_from_retainer_pass(const Reading& reading) {
    return reading.band.breakdown == Breakdown::Retainer || reading.band.breakdown == Breakdown::Holding;
}

void add_modules_and_retainers(std::vector<Reading>& readings, const Catalogue& catalogue) {
    std::vector<Reading> derived;
    for (const auto& [band, bytes] : readings) {
        if (band == Band::other(Breakdown::Stack)) {
            derived.push_back({Band::other(Breakdown::Module), bytes});
        } else if (band.breakdown == Breakdown::Stack) {
            derived.push_back(
                {{.breakdown = Breakdown::Module, .name = catalogue.top_frame(band.stacks[0]).module}, bytes});
        } else if (band.breakdown == Breakdown::Holding) {
            derived.push_back(
                {{Breakdown::Retainer, band.kind, kRootFrame, {band.stacks.begin() + 1, band.stacks.end()}}, bytes});
        }
    }
    std::move(derived.begin(), derived.end(), std::back_inserter(readings));
}

// Leaves the readings sorted by band.
void add_up_repeats(std::vector<Reading>& readings) {
    std::sort(readings.begin(), readings.end(), [](const Reading& a, const Reading& b) { return a.band < b.band; });
    std::vector<Reading> distinct;
    for (Reading& reading : readings) {
        if (!distinct.empty() && distinct.back().band == reading.band) {
            distinct.back().bytes += reading.bytes;
        } else if (reading.bytes > 0) {
            distinct.push_back(std::move(reading));
        }
    }
    readings = std::move(distinct);
}

std::vector<Reading> root_readings(const Retention& retention) {
    std::vector<Reading> readings;
    for (HolderId id = 0; id < retention.size(); ++id) {
        const auto& holder = retention[id];
        if (id == kWholeHeap) {
            readings.push_back({Band::other(Breakdown::Root), holder.own_bytes});
        } else if (holder.parent == kWholeHeap) {
            readings.push_back({{.breakdown = Breakdown::Root, .name = step_name(holder.step)}, holder.retained_bytes});
        }
    }
    add_up_repeats(readings);
    return readings;
}

}  // namespace

FrameId Recorder::add_frame(Frame frame) {
    catalogue_.frames.push_back(std::move(frame));
    return static_cast<FrameId>(catalogue_.frames.size() - 1);
}

StackId Recorder::add_stack(Stack stack) {
    catalogue_.stacks.push_back(stack);
    return static_cast<StackId>(catalogue_.stacks.size() - 1);
}

void Recorder::add_census(std::uint64_t time_nanoseconds, std::vector<Reading> readings) {
    add_modules_and_retainers(readings, catalogue_);
    add_up_repeats(readings);
    std::uint64_t live_bytes = 0;
    for (const Reading& reading : readings)
        if (reading.band.breakdown == Breakdown::Stack) live_bytes += reading.bytes;

    Census census{time_nanoseconds, live_bytes, largest_charted(readings)};
    const auto retainers =
        std::stable_partition(readings.begin(), readings.end(), std::not_fn(comes_from_retainer_pass));
    if (retainers == readings.end()) {
        if (live_bytes > 0) census.amounts.push_back({intern({Breakdown::Retainer, BandKind::Unmeasured}), live_bytes});
    } else if (live_bytes > retainer_peak_.live_bytes) {
        retainer_peak_ = {time_nanoseconds, live_bytes, {retainers, readings.end()}};
    }
    readings.erase(retainers, readings.end());
    if (live_bytes > peak_.live_bytes) peak_ = {time_nanoseconds, live_bytes, std::move(readings)};
    timeline_.add(std::move(census));
}

void Recorder::add_holdings(std::uint64_t time_nanoseconds, std::uint64_t live_bytes, std::vector<Reading> readings) {
    add_modules_and_retainers(readings, catalogue_);
    add_up_repeats(readings);
    late_retainers_[time_nanoseconds] = largest_charted(readings);
    // As with retention, a later census that is near the peak says more.
    if (live_bytes > retainer_peak_.live_bytes || is_near_peak(live_bytes, peak_.live_bytes))
        retainer_peak_ = {time_nanoseconds, live_bytes, std::move(readings)};
}

std::vector<Census> Recorder::take_timeline() {
    std::vector<Census> censuses = timeline_.take();
    for (Census& census : censuses) {
        const auto late = late_retainers_.find(census.time_nanoseconds);
        if (late == late_retainers_.end()) continue;
        std::erase_if(census.amounts, [&](const Amount& amount) {
            return catalogue_.bands[amount.band].breakdown == Breakdown::Retainer;
        });
        census.amounts.insert(census.amounts.end(), late->second.begin(), late->second.end());
    }
    return censuses;
}

void Recorder::add_retention(const Retention& retention) {
    if (retention.empty()) return;
    retention_peak_bytes_ = std::max(retention_peak_bytes_, retention[kWholeHeap].retained_bytes);
    if (is_near_peak(retention[kWholeHeap].retained_bytes, retention_peak_bytes_))
        retention_ = bounded(retention, limits_.rank_holders);
}

void Recorder::add_mark(std::uint64_t time_nanoseconds, const std::string& label, std::uint64_t live_bytes) {
    if (marks_.size() == limits_.marks) return;
    const auto occurrence = std::ranges::count(marks_, label, &Mark::label);
    marks_.push_back(
        {label, static_cast<std::uint32_t>(occurrence), time_nanoseconds, Figure::of(kNoRank, live_bytes)});
}

BandId Recorder::intern(const Band& band) {
    if (const auto found = band_ids_.find(band); found != band_ids_.end()) return found->second;
    catalogue_.bands.push_back(band);
    return band_ids_[band] = static_cast<BandId>(catalogue_.bands.size() - 1);
}

std::vector<Amount> Recorder::largest_charted(const std::vector<Reading>& readings) {
    std::vector<std::vector<const Reading*>> by_breakdown(kBreakdownCount);
    for (const Reading& reading : readings)
        if (is_charted(reading.band.breakdown))
            by_breakdown[static_cast<std::size_t>(reading.band.breakdown)].push_back(&reading);

    std::vector<Amount> amounts;
    for (std::vector<const Reading*>& parts : by_breakdown) {
        std::stable_sort(parts.begin(), parts.end(),
                         [](const Reading* a, const Reading* b) { return a->bytes > b->bytes; });
        std::uint64_t rest_bytes = 0;
        for (; parts.size() > limits_.bands_per_census; parts.pop_back()) rest_bytes += parts.back()->bytes;
        for (const Reading* part : parts) amounts.push_back({intern(part->band), part->bytes});
        if (rest_bytes > 0) amounts.push_back({intern(Band::other(parts[0]->band.breakdown)), rest_bytes});
    }
    return amounts;
}

RankProfile Recorder::finish(RankTotals totals, std::vector<MetricValues> metrics, std::vector<Reading> lines) && {
    RankProfile profile;
    std::vector<std::uint64_t> live(stack_count(), 0);
    for (const std::vector<Reading>& readings :
         {std::move(peak_.readings), std::move(retainer_peak_.readings), root_readings(retention_), std::move(lines)}) {
        for (const auto& [band, bytes] : readings) {
            if (band.breakdown == Breakdown::Stack) {
                live[band.stacks.empty() ? kRootStack : band.stacks[0]] += bytes;
            } else {
                profile.peak.push_back({intern(band), bytes});
            }
        }
    }
    for (Mark& mark : marks_) mark.live_bytes = Figure::of(totals.rank, mark.live_bytes.sum);

    profile.totals = std::move(totals);
    profile.totals.peak_bytes = peak_.live_bytes;
    profile.totals.peak_nanoseconds = peak_.time_nanoseconds;
    profile.totals.retainer_peak_bytes = retainer_peak_.live_bytes;
    profile.timeline = take_timeline();
    profile.catalogue = std::move(catalogue_);
    profile.retention = std::move(retention_);
    profile.marks = std::move(marks_);
    profile.set_metric({metric_named(kLive), std::move(live)});
    for (MetricValues& values : metrics) profile.set_metric(std::move(values));
    add_stack_bands(profile);
    return profile;
}

}  // namespace mc::census
