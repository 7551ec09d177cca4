#include "census/profile/roster.hpp"

#include <algorithm>
#include <iterator>

namespace mc::census {

constexpr std::size_t kOutlineParts = 48;

Roster roster_of(RankProfile profile, std::size_t job_size, const Limits& limits) {
    const auto scaled = [&](std::size_t count) {
        return std::clamp<std::size_t>(count * limits.detailed_ranks / job_size, 1, count);
    };
    Roster roster;
    RankTotals& totals = roster.totals.emplace_back(profile.totals);
    totals.outline_bytes = outline_of(profile.timeline, totals.end_nanoseconds, scaled(kOutlineParts));
    totals.resident_outline_bytes =
        outline_of(profile.timeline_of(kResident), totals.end_nanoseconds, scaled(kOutlineParts));
    if (job_size > limits.whole_ranks && totals.sent_to.size() > scaled(limits.peers)) {
        totals.sent_to.resize(scaled(limits.peers));
        totals.sent_to.shrink_to_fit();
    }
    roster.wholes.push_back(std::move(profile));
    return roster;
}

Roster merge(Roster a, Roster b, std::size_t job_size, const Limits& limits) {
    const auto joint =
        a.totals.insert(a.totals.end(), std::move_iterator(b.totals.begin()), std::move_iterator(b.totals.end()));
    std::inplace_merge(a.totals.begin(), joint, a.totals.end(),
                       [](const RankTotals& x, const RankTotals& y) { return x.rank < y.rank; });

    std::move(b.wholes.begin(), b.wholes.end(), std::back_inserter(a.wholes));
    if (job_size > limits.whole_ranks && a.wholes.size() > limits.highest_whole_ranks) {
        const auto height = [](const RankTotals& totals) {
            // A rank with a collector is judged by its heap.
            const bool is_collected = totals.counters.pauses(counter::kMajorCollections).count > 0;
            return std::pair(is_collected ? 0 : totals.metrics[kResident], totals.peak_bytes);
        };
        std::sort(a.wholes.begin(), a.wholes.end(), [&](const RankProfile& x, const RankProfile& y) {
            return std::pair(height(y.totals), x.totals.rank) < std::pair(height(x.totals), y.totals.rank);
        });
        a.wholes.resize(limits.highest_whole_ranks);
    }
    std::sort(a.wholes.begin(), a.wholes.end(),
              [](const RankProfile& x, const RankProfile& y) { return x.totals.rank < y.totals.rank; });
    return a;
}

}  // namespace mc::census
