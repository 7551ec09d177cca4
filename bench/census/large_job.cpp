// Writes the profile of a job of 4,096 ranks on 64 hosts that never ran, for bench/page.
//
// Usage: bench-large-job PROFILE
//
// Each rank has 70 stacks that all have and 30 drawn at random, which makes about 100,000 in the job. It has live
// bytes, time and waits, ten censuses at times of its own, and six neighbours.
#include <fmt/format.h>

#include <random>

#include "census/profile/many_ranks.hpp"
#include "census/profile/stack_breakdowns.hpp"
#include "census/store/census_file.hpp"
#include "census/store/whole_file.hpp"

namespace mc::bench {
namespace {

using namespace census;

constexpr std::uint32_t kRanks = 4096;
constexpr std::uint32_t kRanksPerHost = 64;
constexpr std::uint32_t kCommonStacks = 70;
constexpr std::uint32_t kStacks = kCommonStacks + 30;
constexpr std::uint32_t kFunctions = 4'000;
constexpr std::uint32_t kCensuses = 10;
constexpr std::uint32_t kBands = 32;

RankProfile simulated_rank(std::uint32_t number) {
    std::mt19937 random(number);
    RankProfile rank;
    rank.totals.rank = Rank{number};
    rank.totals.host = fmt::format("node{}", number / kRanksPerHost);
    Catalogue& catalogue = rank.catalogue;
    for (StackId stack = 1; stack < kStacks; ++stack) {
        const bool is_common = stack < kCommonStacks;
        const auto function = is_common ? stack : kCommonStacks + random() % kFunctions;
        catalogue.frames.push_back({FrameKind::Code, fmt::format("Part{}", function % 40),
                                    fmt::format("step{}", function),
                                    fmt::format("Part{}.hs:{}:1-60", function % 40, function)});
        catalogue.stacks.push_back({is_common ? stack / 3 : static_cast<StackId>(random() % kCommonStacks), stack});
    }
    for (const std::string_view metric : {kLive, kTime, kMpiTime}) {
        MetricValues values{metric_named(metric), std::vector<std::uint64_t>(kStacks)};
        for (StackId stack = 1; stack < kStacks; ++stack) values.by_stack[stack] = 1 + random() % 8'000'000;
        rank.set_metric(std::move(values));
    }
    rank.totals.peak_bytes = rank.totals.metrics[kLive];
    for (BandId band = 0; band < kBands; ++band) catalogue.bands.push_back({.stacks = {1 + band}});
    for (std::uint32_t count = 1; count <= kCensuses; ++count) {
        rank.totals.end_nanoseconds += 1 + random() % 1'000'000'000;
        Census& census = rank.timeline.emplace_back(Census{rank.totals.end_nanoseconds, 0, {}});
        for (BandId band = 0; band < kBands; ++band) {
            census.amounts.push_back({band, rank.values_of(kLive)[1 + band] * count / kCensuses});
            census.live_bytes += census.amounts.back().bytes;
        }
    }
    for (const std::uint32_t step : {1U, 16U, 256U, kRanks - 1, kRanks - 16, kRanks - 256})
        rank.totals.sent_to.push_back({Rank{(number + step) % kRanks}, 1'000'000, 100});
    add_stack_bands(rank);
    return rank;
}

int write_large_job(const std::string& path) {
    std::vector<RankProfile> ranks;
    ranks.reserve(kRanks);
    for (std::uint32_t number = 0; number < kRanks; ++number) ranks.push_back(simulated_rank(number));
    const JobProfile job = merge_many_ranks({"simulated", {}, {}}, std::move(ranks));
    fmt::print("{} ranks, {} stacks in all\n", job.rank_count(), job.catalogue.stacks.size());
    const std::optional<Problem> problem = replace_file(path, encode_profile(job));
    if (problem) fmt::print(stderr, "{}\n", problem->message);
    return problem ? 1 : 0;
}

}  // namespace
}  // namespace mc::bench

int main(int argc, char** argv) {  // NOLINT(bugprone-exception-escape)
    if (argc == 2) return mc::bench::write_large_job(argv[1]);
    fmt::print(stderr, "Usage: bench-large-job PROFILE\n");
    return 2;
}
