#include "census/reduce/reduce.hpp"

#include <gtest/gtest.h>

#include <thread>

#include "../support/synthetic.hpp"
#include "census/reduce/agreement.hpp"
#include "census/reduce/in_process.hpp"

namespace mc::census {
namespace {

void on_every_rank(std::size_t size, const std::function<void(Collectives&, std::size_t)>& work) {
    const auto members = in_process_collectives(size);
    std::vector<std::jthread> threads;
    threads.reserve(size);
    for (std::size_t rank = 0; rank < size; ++rank) threads.emplace_back([&, rank] { work(*members[rank], rank); });
}

TEST(Reduce, GivesRankZeroWhatAMergeInOneProcessGivesWhateverTheTree) {
    for (const Limits& limits : {Limits{}, kTightLimits}) {
        for (std::uint32_t size = 1; size <= 17; ++size) {
            const std::vector<RankProfile> ranks = random_ranks(size, size, limits);
            std::vector<std::optional<JobProfile>> results(size);
            on_every_rank(size, [&](Collectives& job, std::size_t rank) {
                results[rank] = reduce(job, {}, ranks[rank], limits);
            });
            EXPECT_TRUE(results[0] == merge_ranks({}, ranks, limits)) << size;
            for (std::size_t rank = 1; rank < size; ++rank) EXPECT_FALSE(results[rank].has_value());
        }
    }
}

TEST(Agreement, TellsEveryRankOfOneRanksProblem) {
    on_every_rank(6, [](Collectives& job, std::size_t rank) {
        EXPECT_FALSE(first_problem(job, std::nullopt).has_value());
        const std::optional<Problem> mine = rank == 3 || rank == 5 ? std::optional(Problem{"no input"}) : std::nullopt;
        EXPECT_EQ(first_problem(job, mine).value_or(Problem{}).message, "no input (on rank 3)");
    });
}

}  // namespace
}  // namespace mc::census
