#include "native/monitor/ghc_profile.hpp"

#include <algorithm>
#include <functional>
#include <map>

#include "census/profile/ghc_run.hpp"
#include "census/profile/limits.hpp"
#include "census/profile/measures.hpp"
#include "census/profile/stack_breakdowns.hpp"
#include "native/monitor/ghc_names.hpp"

namespace mc::native {
namespace {

// The catalogue of the joint profile.
class JointCatalogue {
public:
    // Gives the new id of each stack. Code with no symbol has one name, and a run of it is one frame.
    std::vector<census::StackId> add_stacks(const census::Catalogue& source, auto&& rename) {
        std::vector<census::FrameId> frames;
        frames.reserve(source.frames.size());
        for (const census::Frame& frame : source.frames) frames.push_back(id_in(all.frames, frames_, rename(frame)));
        std::vector<census::StackId> ids{census::kRootStack};
        for (const auto& [old_parent, frame] : std::span(source.stacks).subspan(1)) {
            const census::StackId parent = ids[old_parent];
            const bool is_repeat =
                all.stacks[parent].frame == frames[frame] && all.top_frame(parent).label.starts_with(kNoSymbolStart);
            ids.push_back(is_repeat ? parent : id_in(all.stacks, stacks_, {parent, frames[frame]}));
        }
        return ids;
    }

    census::BandId add_band(census::Band band) { return id_in(all.bands, bands_, std::move(band)); }

    census::Catalogue all;

private:
    template <class T>
    static std::uint32_t id_in(std::vector<T>& table, std::map<T, std::uint32_t>& ids, T entry) {
        const auto [found, is_new] = ids.try_emplace(entry, table.size());
        if (is_new) table.push_back(std::move(entry));
        return found->second;
    }

    std::map<census::Frame, census::FrameId> frames_{{all.frames[0], census::kRootFrame}};
    std::map<census::Stack, census::StackId> stacks_;
    std::map<census::Band, census::BandId> bands_;
};

// One of the two profiles, as a source of figures.
struct ProfilePart {
    const census::RankProfile& profile;
    JointCatalogue& joint;
    std::vector<census::StackId> stacks;
    std::function<bool(const census::Band&)> is_wanted;

    // Those that follow from stacks are worked out anew.
    std::vector<census::Amount> amounts(const std::vector<census::Amount>& own) const {
        std::map<census::BandId, std::uint64_t> sums;
        for (const auto& [id, bytes] : own) {
            census::Band band = profile.catalogue.bands[id];
            if (!is_wanted(band) || band.frame != census::kRootFrame) continue;
            for (census::StackId& stack : band.stacks) stack = stacks[stack];
            sums[joint.add_band(std::move(band))] += bytes;
        }
        std::vector<census::Amount> distinct;
        distinct.reserve(sums.size());
        for (const auto& [id, bytes] : sums) distinct.push_back({id, bytes});
        return distinct;
    }

    std::vector<census::Census> censuses(std::vector<census::Census> own) const {
        for (census::Census& census : own) census.amounts = amounts(census.amounts);
        return own;
    }

    std::vector<std::uint64_t> values(std::string_view metric) const {
        return census::placed_values(profile.values_of(metric), stacks, joint.all.stacks.size());
    }
};

bool is_about_holders(census::Breakdown breakdown) {
    using enum census::Breakdown;
    return breakdown == Retainer || breakdown == Holding || breakdown == Root || breakdown == Unfreed ||
           breakdown == Lost;
}

}  // namespace

census::RankProfile ghc_rank_profile(const census::RankProfile& recorded, const census::RankProfile& from_ghc) {
    const bool has_census = !from_ghc.timeline.empty();
    JointCatalogue joint;
    const ProfilePart ours{recorded, joint, joint.add_stacks(recorded.catalogue, with_haskell_name),
                           [&](const census::Band& band) {
                               return !is_about_holders(band.breakdown) && !(has_census && band.metric.empty());
                           }};
    const ProfilePart theirs{from_ghc, joint, joint.add_stacks(from_ghc.catalogue, std::identity()),
                             [](const census::Band&) { return true; }};

    census::RankProfile profile;
    census::RankTotals& totals = profile.totals = recorded.totals;
    for (const census::MetricValues& own : recorded.metrics)
        profile.set_metric({own.metric, ours.values(own.metric.name)});
    for (const census::MetricValues& own : from_ghc.metrics) {
        const std::string& name = own.metric.name;
        if (from_ghc.totals.metrics[name] == 0) continue;
        std::vector<std::uint64_t> values = theirs.values(name);
        if (name == census::kAllocated) std::ranges::transform(values, ours.values(name), values.begin(), std::plus());
        profile.set_metric({own.metric, std::move(values)});
    }

    profile.peak = ours.amounts(recorded.peak);
    for (const census::Amount& amount : theirs.amounts(from_ghc.peak)) profile.peak.push_back(amount);
    profile.timeline = has_census ? theirs.censuses(from_ghc.timeline) : ours.censuses(recorded.timeline);
    for (const auto& [metric, censuses] : recorded.metric_timelines)
        profile.metric_timelines.push_back({metric, ours.censuses(censuses)});
    profile.marks = merge(recorded.marks, from_ghc.marks, census::Limits().marks);
    profile.catalogue = std::move(joint.all);

    totals.retainer_peak_bytes = from_ghc.totals.retainer_peak_bytes;
    if (has_census) {
        totals.peak_bytes = from_ghc.totals.peak_bytes;
        totals.peak_nanoseconds = from_ghc.totals.peak_nanoseconds;
        totals.end_nanoseconds = std::max(totals.end_nanoseconds, profile.timeline.back().time_nanoseconds);
        totals.counters.set(census::counter::kHighWaterBytes, 0);
    }
    for (const auto& [name, value] : from_ghc.totals.counters.all()) totals.counters.set(name, value);
    totals.counters.set(census::ghc::kProgram, 1);
    add_stack_bands(profile);
    return profile;
}

}  // namespace mc::native
