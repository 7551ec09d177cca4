#include "census/store/journal.hpp"

#include <gtest/gtest.h>
#include <unistd.h>

#include <filesystem>

#include "../support/synthetic.hpp"
#include "census/incident/messages.hpp"
#include "census/store/census_file.hpp"
#include "census/store/whole_file.hpp"

namespace mc::census {
namespace {

class JournalOfThreeRanks : public testing::Test {
protected:
    void SetUp() override {
        std::filesystem::create_directory(folder_);
        ASSERT_FALSE(journal_.make_folder());
        for (const RankProfile& rank : ranks_)
            ASSERT_FALSE(journal_.write(rank.totals.rank, {invocation_, 3, encode_message(rank), /*is_whole=*/true}));
    }

    void TearDown() override { std::filesystem::remove_all(folder_); }

    const std::string folder_ = testing::TempDir() + "journal-" + std::to_string(getpid());
    const std::string path_ = folder_ + "/job.census";
    const Journal journal_{path_, "job"};
    const Invocation invocation_{"sim", {"100"}, {}, 1, 1};
    const std::vector<RankProfile> ranks_ = random_ranks(/*seed=*/1, 3);
};

TEST_F(JournalOfThreeRanks, RecoversWhatTheRanksWouldHaveMergedUnderEachOfItsNames) {
    for (const std::string& name : {path_, path_ + ".parts", journal_.folder()}) {
        Result<JobProfile> job = load_profile(name);
        ASSERT_TRUE(job) << name;
        EXPECT_TRUE(*job == merge_ranks(invocation_, ranks_));
    }
}

TEST_F(JournalOfThreeRanks, CountsAPartThatIsCutAnywhereAsMissing) {
    const std::string part = journal_.folder() + "/1.part";
    const std::string bytes = *read_whole_file(part, "");
    for (std::size_t size = 0; size < bytes.size(); size += 1 + size / 4) {
        ASSERT_FALSE(replace_file(part, bytes.substr(0, size)));
        Result<JobProfile> job = load_profile(path_);
        ASSERT_TRUE(job);
        EXPECT_EQ(job->rank_count(), 3);
        EXPECT_EQ(job->partial_ranks, std::vector{Rank{1}});
    }
}

TEST_F(JournalOfThreeRanks, YieldsToAFileOnlyIfThatIsNewer) {
    ASSERT_FALSE(replace_file(path_, encode_profile(sample_job())));
    EXPECT_EQ(load_profile(path_)->rank_count(), 4);
    std::filesystem::last_write_time(path_, std::filesystem::last_write_time(path_) - std::chrono::hours(1));
    EXPECT_EQ(load_profile(path_)->rank_count(), 3);
}

TEST_F(JournalOfThreeRanks, GoesWithItsLastPart) {
    for (const RankProfile& rank : ranks_) {
        EXPECT_FALSE(std::filesystem::is_empty(folder_));
        journal_.remove(rank.totals.rank);
    }
    EXPECT_TRUE(std::filesystem::is_empty(folder_));
}

TEST_F(JournalOfThreeRanks, IsSparedByAJobThatBeganWhileItWasBeingWritten) {
    const auto now = static_cast<std::uint64_t>(time(nullptr));
    Journal(path_, "other").remove_predecessors(now - 100);
    EXPECT_TRUE(journal_.read(Rank{0}));
    Journal(path_, "other").remove_predecessors(now + 100);
    EXPECT_TRUE(std::filesystem::is_empty(folder_));
}

}  // namespace
}  // namespace mc::census
