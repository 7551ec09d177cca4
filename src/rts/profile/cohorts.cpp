#include "rts/profile/cohorts.hpp"

#include <algorithm>
#include <utility>

namespace mc::rts {
namespace {

enum Usage : std::uint32_t { kUnused, kUsed, kUntracked, kUsageCount };

void add_phases(std::vector<Portion>& portions, std::uint32_t key, std::uint64_t bytes, std::uint64_t awaited_bytes) {
    const auto add = [&](Phase phase, std::uint64_t part) {
        if (part > 0) portions.push_back({key / kUsageCount, phase, part});
    };
    if (key % kUsageCount == kUntracked) return add(Phase::InherentUse, bytes);
    const bool is_used = key % kUsageCount == kUsed;
    awaited_bytes = std::min(awaited_bytes, bytes);  // A copy of an object has its stamp too.
    add(is_used ? Phase::Use : Phase::Lag, awaited_bytes);
    add(is_used ? Phase::Drag : Phase::Void, bytes - awaited_bytes);
}

}  // namespace

// A stamp is the salt in its upper half, then the cohort, then whether the object has been used.
Cohorts::CohortId Cohorts::cohort_of(Stamp stamp) const {
    const CohortId cohort = static_cast<std::uint32_t>(stamp) >> 1U;
    return stamp >> 32U == salt_ && cohort < cohorts_.size() ? cohort : kNoCohort;
}

void Cohorts::count(Stamp* stamp, SortId sort, std::uint64_t bytes) {
    const Key key = sort * kUsageCount + (stamp == nullptr ? kUntracked : (*stamp & kUsedBit) != 0 ? kUsed : kUnused);
    if (key >= live_bytes_.size()) {
        live_bytes_.resize(key + 1, 0);
        used_bytes_.resize(key + 1, 0);
    }
    live_bytes_[key] += bytes;
    if (stamp == nullptr) return;

    const CohortId earlier = cohort_of(*stamp);
    if (earlier != kNoCohort && cohorts_[earlier].key == key) return;
    const auto [place, is_new] =
        new_cohorts_.try_emplace(std::uint64_t{earlier} << 32U | key, static_cast<CohortId>(cohorts_.size()));
    if (is_new) cohorts_.push_back({earlier, key, static_cast<std::uint32_t>(censuses_.size())});
    *stamp = Stamp{salt_} << 32U | place->second << 1U | (*stamp & kUsedBit);
}

void Cohorts::end_census() {
    censuses_.push_back({take(live_bytes_), take(used_bytes_)});
    new_cohorts_.clear();
}

std::vector<Cohorts::KeyedBytes> Cohorts::take(std::vector<std::uint64_t>& bytes_by_key) {
    std::vector<KeyedBytes> taken;
    for (Key key = 0; key < bytes_by_key.size(); ++key)
        if (bytes_by_key[key] > 0) taken.push_back({key, std::exchange(bytes_by_key[key], 0)});
    return taken;
}

void Cohorts::leave_cohort(Stamp stamp, std::uint64_t bytes) {
    const CohortId cohort = cohort_of(stamp);
    if (cohort == kNoCohort) return;
    cohorts_[cohort].used_bytes += bytes;
    used_bytes_[cohorts_[cohort].key] += bytes;
}

void Cohorts::replay(const std::function<void(std::span<const Portion>)>& visit) const {
    std::vector<std::uint64_t> ever_used(cohorts_.size(), 0);
    for (std::size_t cohort = cohorts_.size() - 1; cohort != kNoCohort; --cohort)
        ever_used[cohorts_[cohort].earlier] += ever_used[cohort] += cohorts_[cohort].used_bytes;

    std::vector<std::uint64_t> awaited(live_bytes_.size(), 0);  // By key: live now, and to be used later.
    std::size_t next = kNoCohort + 1;
    for (std::uint32_t census = 0; census < censuses_.size(); ++census) {
        for (const auto& [key, bytes] : censuses_[census].used) awaited[key] -= bytes;
        for (; next < cohorts_.size() && cohorts_[next].first_census == census; ++next) {
            const Cohort& cohort = cohorts_[next];
            awaited[cohort.key] += ever_used[next];
            if (cohort.earlier != kNoCohort) awaited[cohorts_[cohort.earlier].key] -= ever_used[next];
        }
        std::vector<Portion> portions;
        for (const auto& [key, bytes] : censuses_[census].live) add_phases(portions, key, bytes, awaited[key]);
        visit(portions);
    }
}

}  // namespace mc::rts
