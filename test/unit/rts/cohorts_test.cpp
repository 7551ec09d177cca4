#include "rts/profile/cohorts.hpp"

#include <gtest/gtest.h>

#include <map>
#include <random>

namespace mc::rts {
namespace {

using Totals = std::map<std::pair<SortId, Phase>, std::uint64_t>;

// An object, with its whole history.
struct Life {
    std::uint64_t bytes = 0;
    Cohorts::Stamp stamp = 0;
    SortId sort = 0;
    bool is_dead = false;
    std::vector<std::size_t> uses{};        // How many censuses had been taken at each.
    std::map<std::size_t, SortId> sorts{};  // At each census that found it alive.

    Phase phase_at(std::size_t census) const {
        if (uses.empty()) return Phase::Void;
        if (uses.front() > census) return Phase::Lag;
        return uses.back() > census ? Phase::Use : Phase::Drag;
    }
};

std::vector<Totals> replayed(const Cohorts& cohorts) {
    std::vector<Totals> censuses;
    cohorts.replay([&](std::span<const Portion> portions) {
        Totals& totals = censuses.emplace_back();
        for (const Portion& portion : portions) totals[{portion.sort, portion.phase}] += portion.bytes;
    });
    return censuses;
}

TEST(Cohorts, GiveThePhasesOfTheDefinitions) {
    std::mt19937 random(1);
    for (int trial = 0; trial < 100; ++trial) {
        Cohorts cohorts(7);
        std::vector<Life> lives;
        std::size_t census_count = 0;
        for (int event = 0; event < 400; ++event) {
            if (lives.empty() || random() % 6 == 0) lives.push_back({8 * (1 + random() % 5)});
            Life& life = lives[random() % lives.size()];
            if (random() % 4 == 0) life.sort = static_cast<SortId>(random() % 3);
            if (!life.is_dead && random() % 3 == 0) {
                cohorts.note_use(life.stamp, life.bytes);
                life.uses.push_back(census_count);
            }
            if (random() % 10 == 0) life.is_dead = true;
            if (random() % 20 != 0) continue;
            for (Life& each : lives)
                if (!each.is_dead) cohorts.count(&each.stamp, each.sorts[census_count] = each.sort, each.bytes);
            cohorts.end_census();
            ++census_count;
        }
        std::vector<Totals> expected(census_count);
        for (const Life& life : lives)
            for (const auto& [census, sort] : life.sorts) expected[census][{sort, life.phase_at(census)}] += life.bytes;
        ASSERT_EQ(replayed(cohorts), expected) << "trial " << trial;
    }
}

TEST(Cohorts, IgnoreAStampFromAnotherRank) {
    Cohorts here(1);
    Cohorts there(2);
    Cohorts::Stamp ours = 0;
    Cohorts::Stamp theirs = 0;
    here.count(&ours, 0, 16);
    here.end_census();
    there.count(&theirs, 0, 16);
    here.note_use(theirs, 16);
    EXPECT_EQ(replayed(here), (std::vector<Totals>{{{{0, Phase::Void}, 16}}}));
}

}  // namespace
}  // namespace mc::rts
