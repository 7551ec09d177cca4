// The merge of a large job, simulated in one process.
//
// Usage: bench-merge [RANKS]
//
// A rank's steps are those of census/reduce/reduce.cpp, and are really run, one rank after another along the same
// binomial tree. Each rank has a clock, which its steps advance by their CPU time, and which waits for its children's
// messages. Only the network is modelled. The critical path is rank 0's clock once it has encoded the file.
//
// The first 1,024 ranks have nearly every stack between them, so higher up the tree a message of keys, figures or whole
// ranks grows no more. There a subtree's own stands for its neighbour's. The totals, which do grow, are run for all
// ranks.
#include <fmt/format.h>
#include <malloc.h>

#include <algorithm>
#include <bit>
#include <cstdlib>

#include "census/profile/job_profile.hpp"
#include "census/reduce/collectives.hpp"
#include "census/reduce/wire.hpp"
#include "census/store/census_file.hpp"
#include "census/store/rank_totals.hpp"
#include "meter.hpp"
#include "synthetic_ranks.hpp"

namespace mc::bench {
namespace {

using namespace census;

constexpr double kLatencySeconds = 10e-6;
constexpr double kBytesPerSecond = 5e9;
constexpr std::uint32_t kMostRunRanks = 1024;

double transfer_seconds(std::size_t bytes) { return kLatencySeconds + static_cast<double>(bytes) / kBytesPerSecond; }

// What a rank has, and its clock.
template <class Value>
struct Timed {
    Value value{};
    double seconds = 0;
};

class Simulation {
public:
    explicit Simulation(std::uint32_t size) : size_(size), baseline_bytes_(measure([] {}).held_bytes) {}

    int run() {
        const RankProfile own = ranks_.make(0);  // Rank 0 holds this throughout.
        Timed<Keys> keys = fold<Keys>(
            0, [&](const RankProfile& rank) { return keys_of(rank, limits_); },
            [&](Keys a, const std::string& b) { return merge(std::move(a), keys_from_wire(b), limits_); });
        std::string agreed;
        work(0, keys.seconds, [&] { agreed = to_wire(keys.value); });
        work(0, keys.seconds, [&] { keys.value = keys_from_wire(agreed); });  // As all other ranks do, side by side.
        keys.seconds += std::bit_width(size_ - 1) * transfer_seconds(agreed.size());

        Timed<Measures> measures = reduce_measures(0, keys.value);
        JobProfile job;
        work(0, measures.seconds, [&] { job = assemble({}, std::move(keys.value), measures.value, {}, limits_); });
        measures.value = {};

        Timed<Roster> roster = fold<Roster>(
            0, [&](RankProfile& rank) { return roster_of(std::move(rank), size_, limits_); },
            [&](Roster a, const std::string& b) { return merge(std::move(a), roster_from_wire(b), size_, limits_); });
        Timed<std::vector<RankTotals>> totals = gather_totals();
        job.roster = {std::move(totals.value), std::move(roster.value.wholes)};
        Timed<std::string> file;
        work(0, file.seconds, [&] { file.value = encode_profile(job); });

        fmt::print("{} ranks, {} stacks in all\n", size_, job.catalogue.stacks.size());
        fmt::print(
            "critical path   {:.2f} s: keys {:.2f}, figures {:.2f}, whole ranks {:.2f}, totals {:.2f}, file {:.2f}\n",
            keys.seconds + measures.seconds + roster.seconds + totals.seconds + file.seconds, keys.seconds,
            measures.seconds, roster.seconds, totals.seconds, file.seconds);
        fmt::print("memory at root  {:.0f} MB\n", static_cast<double>(root_peak_bytes_ - baseline_bytes_) / 1e6);
        fmt::print("file            {:.1f} MB\n", static_cast<double>(file.value.size()) / 1e6);
        return is_sum_of_its_parts(job) ? 0 : 1;
    }

private:
    // While rank 0 works, no other rank's data is in memory but the message that it has received.
    void work(std::uint32_t rank, double& clock, const std::function<void()>& step) {
        const Cost cost = measure(step);
        clock += cost.cpu_seconds;
        if (rank == 0) root_peak_bytes_ = std::max(root_peak_bytes_, cost.peak_bytes);
    }

    template <class Value>
    Timed<Value> start(std::uint32_t rank, auto&& from_profile) {
        RankProfile profile = ranks_.make(rank);
        Timed<Value> mine;
        work(rank, mine.seconds, [&] { mine.value = from_profile(profile); });
        return mine;
    }

    template <class Value>
    Timed<Value> fold(std::uint32_t rank, auto&& from_profile, auto&& absorb) {
        Timed<Value> mine = start<Value>(rank, from_profile);
        for (const std::size_t index : tree_children(rank, size_)) {
            const auto child = static_cast<std::uint32_t>(index);
            std::string message;
            Timed<Value> theirs = child < kMostRunRanks ? fold<Value>(child, from_profile, absorb) : mine;
            work(child, theirs.seconds, [&] { message = to_wire(theirs.value); });
            theirs.value = {};
            mine.seconds = std::max(mine.seconds, theirs.seconds) + transfer_seconds(message.size());
            work(rank, mine.seconds, [&] { mine.value = absorb(std::move(mine.value), message); });
        }
        return mine;
    }

    // Whole, where MPI_Ireduce takes them in chunks.
    Timed<Measures> reduce_measures(std::uint32_t rank, const Keys& keys) {
        Timed<Measures> mine =
            start<Measures>(rank, [&](const RankProfile& profile) { return measures_of(profile, keys, limits_); });
        for (const std::size_t child : tree_children(rank, size_)) {
            const Timed<Measures> theirs =
                child < kMostRunRanks ? reduce_measures(static_cast<std::uint32_t>(child), keys) : mine;
            const std::size_t bytes =
                std::span(theirs.value.figures).size_bytes() + std::span(theirs.value.chart_bytes).size_bytes();
            mine.seconds = std::max(mine.seconds, theirs.seconds) + transfer_seconds(bytes);
            work(rank, mine.seconds, [&] { mine.value = merge(std::move(mine.value), theirs.value); });
        }
        return mine;
    }

    RankTotals totals_of(std::uint32_t rank) const {
        return std::move(roster_of(SyntheticRanks::make_totals(rank), size_, limits_).totals.front());
    }

    Timed<std::string> join_totals(std::uint32_t rank) {
        const RankTotals totals = totals_of(rank);
        Timed<std::string> mine;
        work(rank, mine.seconds, [&] { encode_totals({&totals, 1}, mine.value); });
        receive_totals(rank, mine.seconds, [&](const std::string& theirs) { mine.value += theirs; });
        return mine;
    }

    void receive_totals(std::uint32_t rank, double& clock, const Collectives::Absorb& absorb) {
        for (const std::size_t child : tree_children(rank, size_)) {
            Timed<std::string> theirs = join_totals(static_cast<std::uint32_t>(child));
            theirs.value.shrink_to_fit();
            clock = std::max(clock, theirs.seconds) + transfer_seconds(theirs.value.size());
            work(rank, clock, [&] { absorb(theirs.value); });
        }
    }

    Timed<std::vector<RankTotals>> gather_totals() {
        Timed<std::vector<RankTotals>> all{{totals_of(0)}};
        all.value.reserve(size_);
        receive_totals(0, all.seconds, [&](const std::string& theirs) { decode_totals(theirs, all.value); });
        return all;
    }

    bool is_sum_of_its_parts(const JobProfile& job) const {
        const std::uint32_t run_ranks = std::min(size_, kMostRunRanks);
        std::uint64_t allocated_bytes = 0;
        for (std::uint32_t rank = 0; rank < run_ranks; ++rank)
            allocated_bytes += ranks_.make(rank).totals.metrics[kAllocated];
        const bool is_right =
            job.rank_count() == size_ && job.roster.totals.back() == totals_of(size_ - 1) &&
            job.figures_of(kAllocated)->inherited[kRootStack].sum == allocated_bytes * (size_ / run_ranks);
        if (!is_right) fmt::print(stderr, "The merged profile is not the sum of the ranks'.\n");
        return is_right;
    }

    SyntheticRanks ranks_;
    Limits limits_;
    std::uint32_t size_;
    std::uint64_t baseline_bytes_;
    std::uint64_t root_peak_bytes_ = 0;
};

}  // namespace
}  // namespace mc::bench

int main(int argc, char** argv) {  // NOLINT(bugprone-exception-escape)
    const unsigned long ranks = argc == 2 ? std::strtoul(argv[1], nullptr, 10) : 1 << 20;
    if (argc > 2 || ranks == 0 || ranks > UINT32_MAX ||
        (ranks > mc::bench::kMostRunRanks && !std::has_single_bit(ranks))) {
        fmt::print(stderr, "Usage: bench-merge [RANKS], of which more than 1,024 must be a power of two\n");
        return 2;
    }
    // A real rank faults in its figures once. Here they would be mapped afresh for each of thousands.
    mallopt(M_MMAP_MAX, 0);
    mallopt(M_TRIM_THRESHOLD, -1);
    return mc::bench::Simulation(static_cast<std::uint32_t>(ranks)).run();
}
