#include "census/store/journal.hpp"

#include <fcntl.h>
#include <gtest/gtest.h>
#include <sys/wait.h>
#include <unistd.h>

#include <filesystem>

#include "../support/synthetic.hpp"
#include "census/store/census_file.hpp"
#include "census/store/job_files.hpp"
#include "census/store/job_folder.hpp"
#include "census/store/protobuf.hpp"
#include "census/store/whole_file.hpp"
#include "mpl/process.hpp"

namespace mc::census {
namespace {

class JournalOfThreeRanks : public testing::Test {
protected:
    void SetUp() override {
        std::filesystem::create_directory(folder_);
        ASSERT_FALSE(journal_.make_folder());
        for (const RankProfile& rank : ranks_)
            ASSERT_FALSE(journal_.write(rank.totals.rank, {invocation_, 3, protobuf::encode(rank), /*is_whole=*/true}));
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

TEST_F(JournalOfThreeRanks, IsSparedWhileItsWriterRuns) {
    Journal(path_, "other").remove_predecessors();
    EXPECT_TRUE(journal_.read(Rank{0}));
}

TEST_F(JournalOfThreeRanks, YieldsToTheFileOfAJobThatRanAtTheSameTime) {
    ASSERT_TRUE(JobFiles(path_, "other", 4).write_profile(sample_job()).problem().message.empty());
    std::filesystem::last_write_time(path_, std::filesystem::last_write_time(path_) - std::chrono::hours(1));
    EXPECT_EQ(load_profile(path_)->rank_count(), 4);
}

TEST_F(JournalOfThreeRanks, WritesAndRemovesNothingThroughALink) {
    const std::string thesis = folder_ + "/thesis";
    ASSERT_FALSE(replace_file(thesis, "precious"));
    for (const char* const name : {"/3.part", "/3.lock", "/stalls-0"})
        std::filesystem::create_symlink(thesis, journal_.folder() + name);
    EXPECT_FALSE(journal_.write(Rank{3}, {}));
    EXPECT_TRUE(journal_.write_notice("stalls-0", "text"));
    EXPECT_EQ(*read_whole_file(thesis, ""), "precious");

    std::filesystem::create_symlink("job", path_ + ".parts/linked");
    const Journal linked(path_, "linked");
    EXPECT_TRUE(linked.make_folder());
    EXPECT_TRUE(linked.write(Rank{4}, {}));
    EXPECT_FALSE(linked.write_notice("incident", "text"));
    linked.remove_all();
    EXPECT_TRUE(journal_.read(Rank{0}));
}

TEST_F(JournalOfThreeRanks, MayBeBehindTheUsersOwnLinkWhereItClearsNothingElse) {
    journal_.unlock();
    std::filesystem::create_symlink(path_ + ".parts", folder_ + "/linked.parts");
    const Journal linked(folder_ + "/linked", "other");
    EXPECT_FALSE(linked.make_folder());
    EXPECT_FALSE(linked.write(Rank{0}, {}));
    linked.remove_predecessors();
    linked.remove_all();
    EXPECT_FALSE(std::filesystem::exists(path_ + ".parts/other"));
    EXPECT_TRUE(journal_.read(Rank{0}));
}

TEST_F(JournalOfThreeRanks, WithNoLocksIsSparedWhileItsJobListensOrIsOnAnotherHost) {
    const std::string id = "job-" + std::to_string(getpid());
    const Journal unlocked(path_, id);
    const auto survives_on = [&](const std::string& host) {
        RankProfile rank = ranks_[0];
        rank.totals.host = host;
        EXPECT_FALSE(unlocked.make_folder());
        EXPECT_FALSE(
            replace_file(unlocked.folder() + "/0.part", encode_part({invocation_, 1, protobuf::encode(rank)})));
        Journal(path_, "later").remove_predecessors();
        return unlocked.read(Rank{0}).has_value();
    };
    EXPECT_TRUE(survives_on("elsewhere"));
    std::optional<mpl::Listener> listener = mpl::Listener::claim("mpicensus/1//" + id);
    EXPECT_TRUE(survives_on(mpl::host_name()));
    listener.reset();
    EXPECT_FALSE(survives_on(mpl::host_name()));
}

TEST(JournalParts, GiveNoProfileWhileNoRankHasRecordedOne) { EXPECT_FALSE(merge_parts({JournalPart{}}).has_value()); }

class JournalOfEndedProcess : public JournalOfThreeRanks {
protected:
    void leave(std::uint32_t job_size, bool is_whole) const {
        journal_.remove_all();
        const pid_t child = fork();
        const JournalPart part{invocation_, job_size, protobuf::encode(ranks_[0]), is_whole};
        if (child == 0) _exit(journal_.make_folder() || journal_.write(Rank{0}, part) ? 1 : 0);
        int status = -1;
        waitpid(child, &status, 0);
        ASSERT_EQ(status, 0);
    }

    // Rewrites the lock as another host would have written it. Its fields are those of docs/file-format.md.
    void move_to_another_host(LockScope scope) const {
        std::string bytes = *read_whole_file(journal_.folder() + "/0.lock", "");
        protobuf::put(bytes, 3, ProcessIdentity{"another boot", "pid:[1]", 1, 1});
        protobuf::put(bytes, 4, scope);
        ASSERT_FALSE(replace_file(journal_.folder() + "/0.lock", bytes));
    }

    bool is_cleared_by_later_job() const {
        Journal(path_, "later").remove_predecessors();
        return !std::filesystem::exists(journal_.folder());
    }
};

TEST_F(JournalOfEndedProcess, IsClearedIfItsJobWasKilled) {
    leave(3, /*is_whole=*/false);
    EXPECT_TRUE(is_cleared_by_later_job());
}

TEST_F(JournalOfEndedProcess, IsSparedIfItFinishedAndOtherRanksAreYetToJournal) {
    leave(3, /*is_whole=*/true);
    EXPECT_FALSE(is_cleared_by_later_job());
}

TEST_F(JournalOfEndedProcess, IsSparedIfItIsOfAHostWhoseLocksCannotBeSeen) {
    for (const LockScope scope : {LockScope::Nobody, LockScope::Host}) {
        leave(1, /*is_whole=*/false);
        move_to_another_host(scope);
        EXPECT_FALSE(is_cleared_by_later_job());
    }
}

TEST_F(JournalOfEndedProcess, OfAnotherHostIsClearedOnceASharedLockIsFree) {
    leave(1, /*is_whole=*/false);
    if (read_rank_lock(Folder::open(journal_.folder()), "0.lock").value_or(RankLock{}).scope != LockScope::EveryHost)
        GTEST_SKIP() << "this file system's locks are not known to be shared";
    move_to_another_host(LockScope::EveryHost);
    {
        const mpl::Descriptor held = Folder::open(journal_.folder()).open_file("0.lock", O_RDWR);
        struct flock range {};
        range.l_type = F_WRLCK;
        ASSERT_EQ(fcntl(held.number(), F_OFD_SETLK, &range), 0);
        EXPECT_FALSE(is_cleared_by_later_job());
    }
    EXPECT_TRUE(is_cleared_by_later_job());
}

TEST(LockScope, IsEveryHostOnlyWhereTheMountSaysSo) {
    EXPECT_EQ(lock_scope_of_mount("nfs4", "rw,local_lock=none,addr=x"), LockScope::EveryHost);
    EXPECT_EQ(lock_scope_of_mount("nfs", "rw,nolock,local_lock=all"), LockScope::Host);
    EXPECT_EQ(lock_scope_of_mount("lustre", "rw,flock"), LockScope::EveryHost);
    EXPECT_EQ(lock_scope_of_mount("lustre", "rw,localflock"), LockScope::Host);
    EXPECT_EQ(lock_scope_of_mount("fuse.sshfs", "rw"), LockScope::Host);
}

TEST(JournalFileNames, AreOnlyThoseThatAreWritten) {
    EXPECT_EQ(kind_of_name("12.part"), JournalFile::Part);
    EXPECT_EQ(kind_of_name("12.part.345.new"), JournalFile::Draft);
    for (const char* const name : {"incident", "reports-77-3", "alarm", "testimony-77-3"})
        EXPECT_EQ(kind_of_name(name), JournalFile::Notice) << name;
    for (const char* const name : {"film.part", ".part", "alarm-clock", "alarm.txt", "draft-", "notes.1.new"})
        EXPECT_EQ(kind_of_name(name), JournalFile::Foreign) << name;
}

}  // namespace
}  // namespace mc::census
