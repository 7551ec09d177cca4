#include "synthetic_ranks.hpp"

#include <fmt/format.h>

#include <random>
#include <set>

#include "census/profile/limits.hpp"
#include "census/profile/stack_breakdowns.hpp"

namespace mc::bench {
namespace {

using namespace census;

constexpr std::uint32_t kStacks = 10'000;
constexpr std::uint32_t kCommonStacks = kStacks / 100 * 95;
constexpr std::uint32_t kPoolStacks = 100'000;
constexpr std::uint32_t kFrames = 2'000;
constexpr std::uint32_t kCensuses = 10;
constexpr std::uint32_t kHolders = 20;
constexpr std::uint32_t kRanksPerHost = 64;
constexpr std::uint32_t kNeighbours = 6;

class Dice {
public:
    explicit Dice(std::uint32_t seed) : random_(seed) {}
    std::uint32_t below(std::size_t limit) { return static_cast<std::uint32_t>(random_() % limit); }

private:
    std::mt19937 random_;
};

void add_heap(RankProfile& profile, Dice& dice) {
    std::vector<std::uint64_t> live(kStacks);
    for (StackId stack = 1; stack < kStacks; stack += 10)
        profile.totals.peak_bytes += live[stack] = 8 * (1 + dice.below(100'000));
    profile.set_metric({metric_named(kLive), live});
    for (BandId band = 0; band < Limits().bands_per_census; ++band)
        profile.catalogue.bands.push_back({.breakdown = Breakdown::Stack, .stacks = {1 + 10 * band}});
    for (std::uint32_t count = 0; count < kCensuses; ++count) {
        profile.totals.end_nanoseconds += 1 + dice.below(1'000'000'000);
        Census& census = profile.timeline.emplace_back(Census{profile.totals.end_nanoseconds, 0, {}});
        for (BandId band = 0; band < Limits().bands_per_census; ++band) {
            census.amounts.push_back({band, live[1 + 10 * band] * (count + 1) / kCensuses});
            census.live_bytes += census.amounts.back().bytes;
        }
    }
    const std::uint64_t share = profile.totals.peak_bytes / kHolders;
    profile.retention.push_back({kWholeHeap, {}, 0, share * kHolders});
    for (HolderId id = 0; id < kHolders; ++id)
        profile.retention.push_back(
            {id, {StepKind::Data, "Node", "", profile.catalogue.frames[1 + id]}, share, share * (kHolders - id), 1, 1});
}

}  // namespace

SyntheticRanks::SyntheticRanks() {
    Dice dice(0);
    for (std::uint32_t frame = 1; frame < kFrames; ++frame) {
        common_.frames.push_back({FrameKind::Code, fmt::format("Solver.Part{}", frame % 40),
                                  fmt::format("step{}", frame),
                                  fmt::format("src/Solver/Part{}.hs:{}:1-60", frame % 40, frame)});
    }
    for (std::set<Stack> known; pool_.size() < kPoolStacks;) {
        const Stack stack{dice.below(common_.stacks.size()), 1 + dice.below(kFrames - 1)};
        if (known.insert(stack).second)
            (common_.stacks.size() < kCommonStacks ? common_.stacks : pool_).push_back(stack);
    }
}

RankProfile SyntheticRanks::make_totals(std::uint32_t rank) {
    Dice dice(1 + rank);
    const auto large = [&] { return std::uint64_t{1} + dice.below(1'000'000'000); };
    RankProfile profile;
    RankTotals& totals = profile.totals = {.rank = Rank{rank},
                                           .host = fmt::format("node{}", rank / kRanksPerHost),
                                           .core = rank % kRanksPerHost,
                                           .numa_node = 0,
                                           .is_bound = true,
                                           .cpu_nanoseconds = large(),
                                           .max_resident_bytes = large(),
                                           .host_memory_bytes = std::uint64_t{1} << 38,
                                           .peak_bytes = large(),
                                           .peak_nanoseconds = large(),
                                           .retainer_peak_bytes = large()};
    for (const std::string_view metric : {kLive, kResident, kEntries, kTime, kAllocated})
        totals.metrics.set(metric, large());
    for (const std::string_view name : {kComputeTime, counter::kHighWaterBytes, counter::kMaxLiveBytes,
                                        counter::kMaxStackBytes, counter::kCopiedBytes})
        totals.counters.set(name, large());
    for (const std::string_view name :
         {counter::kMinorCollections, counter::kMajorCollections, counter::kCensuses, counter::kRetainerPasses})
        totals.counters.set_pauses(name, {1 + dice.below(1000), large(), 1 + dice.below(1'000'000)});
    for (std::uint32_t step = 1; step <= kNeighbours; ++step)
        totals.sent_to.push_back({Rank{rank ^ step}, large(), dice.below(1000)});
    for (std::uint32_t count = 0; count < kCensuses; ++count)
        profile.timeline.push_back({totals.end_nanoseconds += large(), large(), {}});
    return profile;
}

RankProfile SyntheticRanks::make(std::uint32_t rank) const {
    Dice dice(1 + rank);
    RankProfile profile;
    profile.totals.rank = Rank{rank};
    profile.catalogue = common_;
    for (std::set<std::uint32_t> drawn; profile.catalogue.stacks.size() < kStacks;)
        if (const auto [place, is_new] = drawn.insert(dice.below(kPoolStacks)); is_new)
            profile.catalogue.stacks.push_back(pool_[*place]);
    MetricValues entries{metric_named(kEntries), {}};
    MetricValues time{metric_named(kTime), {}};
    MetricValues allocated{metric_named(kAllocated), {}};
    for (StackId stack = 0; stack < kStacks; ++stack) {
        entries.by_stack.push_back(1 + dice.below(100'000));
        time.by_stack.push_back(std::uint64_t{1'000'000} * dice.below(20));
        allocated.by_stack.push_back(std::uint64_t{8} * dice.below(1'000'000));
    }
    for (const MetricValues* values : {&entries, &time, &allocated}) profile.set_metric(*values);
    add_heap(profile, dice);
    return profile;
}

}  // namespace mc::bench
