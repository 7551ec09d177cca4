#include "census/symbols/named_profile.hpp"

#include <algorithm>
#include <set>

#include "census/profile/measures.hpp"
#include "census/profile/recorder.hpp"
#include "census/profile/stack_breakdowns.hpp"
#include "census/symbols/demangle.hpp"
#include "census/symbols/module_kind.hpp"
#include "census/symbols/python_frame.hpp"

namespace mc::census {
namespace {

// `std::vector<double>` for `std::vector<double, std::allocator<double> >::resize`.
std::string container_of(const Frame& frame) {
    std::string name(scope_of(frame.label));
    if (name.starts_with("std::basic_string<char,")) return "std::string";
    for (const std::string_view policy : {", std::allocator<", ", std::less<", ", std::hash<"})
        if (const std::size_t at = name.find(policy); at != std::string::npos) {
            name.erase(at);
            name.append(std::ranges::count(name, '<') - std::ranges::count(name, '>'), '>');
        }
    return name == "std" ? frame.label.substr(0, frame.label.find('<')) : name;
}

// From mpicensus.h or its Fortran module.
bool announces_pool_block(const Frame& call) {
    return call.label == "mpicensus_pool_alloc" || call.label == "mpicensus::mpicensus_pool_alloc";
}

bool is_of_census(const Band& band) { return band.metric.empty() && band.breakdown != Breakdown::Phase; }

class Renaming {
public:
    Renaming(const RawProfile& unnamed, const FrameNames& names) : unnamed_(unnamed) {
        const Catalogue& catalogue = unnamed.catalogue;
        std::vector<std::span<const Frame>> calls;  // By frame, innermost first.
        for (const Frame& frame : catalogue.frames) {
            const auto found = names.find(frame);
            calls.push_back(found != names.end() ? std::span(found->second) : std::span(&frame, 1));
        }
        for (const auto& [parent, frame] : catalogue.stacks) {
            const auto outer = calls[catalogue.stacks[parent].frame];
            if (calls[frame].empty() || outer.empty() || !announces_pool_block(calls[frame][0])) continue;
            pool_functions_.insert(function_of(calls[frame].size() > 1 ? calls[frame][1] : outer[0]));
        }
        for (const auto& [parent, frame] : std::span(catalogue.stacks).subspan(1)) {
            Birth birth = births_[parent];
            for (auto call = calls[frame].rbegin(); call != calls[frame].rend(); ++call) add_call(birth, *call);
            births_.push_back(std::move(birth));
        }
    }

    RankProfile profile() && {
        add_censuses();
        Retention retention = unnamed_.retention;
        for (auto& holder : retention) name_maker(holder.step);
        recorder_.add_retention(retention);

        std::vector<MetricValues> metrics;  // Live bytes come with the censuses.
        for (const auto& [metric, values] : unnamed_.metrics)
            if (metric.name != kLive)
                metrics.push_back({metric, placed_values(values, named_stacks(metric), recorder_.stack_count())});
        RankProfile named = std::move(recorder_).finish(unnamed_.totals, std::move(metrics));
        named.marks = unnamed_.marks;
        add_other_bands(named);
        return named;
    }

private:
    struct Birth {
        StackId whole = kRootStack;
        StackId stack = kRootStack;  // Without the C++ library's frames at its top.
        FrameId maker = kRootFrame;  // The top of that, or the caller of the wrappers there.
        std::string type = "block";
    };

    // A pool's function is a wrapper of the blocks that it hands out. What it allocates is the pool itself, which is no
    // more the first user's than any other's.
    void add_call(Birth& birth, Frame call) {
        if (announces_pool_block(call) && birth.whole != kRootStack) {
            const Stack pool = *stacks_[birth.whole];
            call = *frames_[pool.frame];
            call.is_wrapper = true;
            birth.whole = pool.parent;
        } else if (call.is_wrapper && pool_functions_.contains(function_of(call))) {
            call.is_wrapper = false;
        }
        descend(birth, call);
    }

    void descend(Birth& birth, const Frame& call) {
        const auto [frame, is_new_frame] = frame_ids_.try_emplace(call);
        if (is_new_frame) frame->second = recorder_.add_frame(*frames_.emplace_back(&frame->first));
        const auto [stack, is_new_stack] = stack_ids_.try_emplace({birth.whole, frame->second});
        if (is_new_stack) stack->second = recorder_.add_stack(*stacks_.emplace_back(&stack->first));

        if (call.kind != FrameKind::Code || !is_standard_frame(call) || birth.whole == kRootStack) {
            const FrameId maker = call.is_wrapper && birth.whole != kRootStack ? birth.maker : frame->second;
            birth = {stack->second, stack->second, maker, call.module == kMpiModule ? "MPI's block" : "block"};
            return;
        }
        if (std::string container = container_of(call); birth.type == "block" && !container.empty())
            birth.type = std::move(container);
        birth.whole = stack->second;
    }

    void name_maker(Step& step) const {
        if (step.kind != StepKind::Data || !step.name.empty() || step.maker.offset >= births_.size()) return;
        const Birth& birth = births_[step.maker.offset];
        step.name = birth.type;
        step.maker = birth.maker == kRootFrame ? Frame{} : *frames_[birth.maker];
    }

    void add_readings(std::vector<Reading>& readings, Band band, std::uint64_t bytes) const {
        if (band.breakdown == Breakdown::Stack && band.stacks.empty())
            readings.push_back({Band::other(Breakdown::Type), bytes});
        if (band.breakdown == Breakdown::Stack && !band.stacks.empty())
            readings.push_back({{.breakdown = Breakdown::Type, .name = births_[band.stacks[0]].type}, bytes});
        for (StackId& stack : band.stacks) stack = births_[stack].stack;
        if (!band.stacks.empty()) std::sort(band.stacks.begin() + 1, band.stacks.end());
        readings.push_back({std::move(band), bytes});
    }

    std::vector<Reading> readings_of(const std::vector<Amount>& amounts) const {
        std::vector<Reading> readings;
        for (const auto& [id, bytes] : amounts)
            if (const Band& band = unnamed_.catalogue.bands[id]; is_of_census(band))
                add_readings(readings, band, bytes);
        return readings;
    }

    std::vector<Reading> peak_readings() const {
        std::vector<Reading> readings = readings_of(unnamed_.peak);
        const std::span<const std::uint64_t> live = unnamed_.values_of(kLive);
        for (StackId stack = 0; stack < live.size(); ++stack)
            if (live[stack] > 0) add_readings(readings, {.stacks = {stack}}, live[stack]);
        return readings;
    }

    // The timeline has only the largest bands. The peak has all, and takes its place among the others. Their own errors
    // of sampling and of timing can put them above it, and they are then scaled down.
    void add_censuses() {
        const RankTotals& totals = unnamed_.totals;
        auto census = unnamed_.timeline.begin();
        const auto end = unnamed_.timeline.end();
        const auto add_at_most = [&](std::uint64_t bytes) {
            std::vector<Amount> amounts = census->amounts;
            if (census->live_bytes > bytes)
                for (Amount& amount : amounts)
                    amount.bytes = static_cast<std::uint64_t>(__uint128_t{amount.bytes} * bytes / census->live_bytes);
            recorder_.add_census(census->time_nanoseconds, readings_of(amounts));
        };
        for (; census != end && census->time_nanoseconds < totals.peak_nanoseconds; ++census)
            add_at_most(std::max<std::uint64_t>(totals.peak_bytes, 1) - 1);
        recorder_.add_census(totals.peak_nanoseconds, peak_readings());
        for (; census != end; ++census) add_at_most(totals.peak_bytes);
    }

    // Time is spent in the C++ library's own code, but what that allocates is its caller's.
    std::vector<StackId> named_stacks(const Metric& metric) const {
        std::vector<StackId> stacks;
        stacks.reserve(births_.size());
        for (const Birth& birth : births_) stacks.push_back(metric.name == kTime ? birth.whole : birth.stack);
        return stacks;
    }

    // Those that are no part of a census of live bytes.
    void add_other_bands(RankProfile& named) const {
        std::map<Band, BandId> ids;
        const auto renamed = [&](const std::vector<Amount>& amounts) {
            std::map<BandId, std::uint64_t> sums;
            for (const auto& [id, bytes] : amounts) {
                Band band = unnamed_.catalogue.bands[id];
                if (is_of_census(band)) continue;
                band.metric = band_metric(band.metric);
                for (StackId& stack : band.stacks) stack = births_[stack].stack;
                const auto [found, is_new] = ids.try_emplace(band, named.catalogue.bands.size());
                if (is_new) named.catalogue.bands.push_back(std::move(band));
                sums[found->second] += bytes;
            }
            std::vector<Amount> distinct;
            distinct.reserve(sums.size());
            for (const auto& [id, bytes] : sums) distinct.push_back({id, bytes});
            return distinct;
        };
        for (const Amount& amount : renamed(unnamed_.peak)) named.peak.push_back(amount);
        named.metric_timelines = unnamed_.metric_timelines;
        for (MetricTimeline& timeline : named.metric_timelines)
            for (Census& census : timeline.censuses) census.amounts = renamed(census.amounts);
    }

    const RawProfile& unnamed_;
    Recorder recorder_;
    std::map<Frame, FrameId> frame_ids_;
    std::vector<const Frame*> frames_{nullptr};
    std::map<Stack, StackId> stack_ids_;
    std::vector<const Stack*> stacks_{nullptr};
    std::set<Frame> pool_functions_;
    std::vector<Birth> births_{Birth{}};  // By unnamed stack.
};

}  // namespace

void add_unnamed_frames(FrameNames& names, const RawProfile& profile) {
    for (const Frame& frame : profile.catalogue.frames)
        if (is_unnamed(frame)) names.try_emplace(frame);
}

void find_names(FrameNames& names, Symboliser& symboliser) {
    for (auto& [frame, calls] : names) calls = symboliser.calls_at(frame);
}

RankProfile named_profile(RawProfile profile, const FrameNames& names) {
    const auto& [frames, stacks, bands] = profile.catalogue;
    const bool is_raw = std::ranges::count(bands, Breakdown::CostCentre, &Band::breakdown) == 0;
    // Python's frames come with their names.
    const bool is_raw_python = is_raw && std::ranges::count(frames, interpreter_frame()) > 0;
    if (is_raw_python || std::ranges::any_of(frames, is_unnamed)) return Renaming(profile, names).profile();
    // A process that made no call has no frames to name, but it has regions.
    if (is_raw) add_stack_bands(profile);
    return {std::move(profile)};
}

std::vector<RankProfile> named_profiles(std::vector<RawProfile> profiles) {
    FrameNames names;
    for (const RawProfile& profile : profiles) add_unnamed_frames(names, profile);
    if (!names.empty()) {
        Symboliser symboliser;
        find_names(names, symboliser);
    }
    std::vector<RankProfile> named;
    named.reserve(profiles.size());
    for (RawProfile& profile : profiles) named.push_back(named_profile(std::move(profile), names));
    return named;
}

}  // namespace mc::census
