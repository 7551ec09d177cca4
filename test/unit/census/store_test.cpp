#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <cstdlib>
#include <filesystem>
#include <thread>

#include "../support/synthetic.hpp"
#include "census/store/census_file.hpp"
#include "census/store/compression.hpp"
#include "census/store/exclusive_write.hpp"
#include "census/store/job_files.hpp"
#include "census/store/protobuf.hpp"
#include "census/store/rank_totals.hpp"
#include "census/store/whole_file.hpp"

namespace mc::census {
namespace {

using testing::HasSubstr;

constexpr std::size_t kHeaderBytes = 15;

std::string refusal_of(std::string_view bytes) {
    const Result<JobProfile> profile = decode_profile(bytes);
    return profile ? "" : profile.problem().message;
}

TEST(CensusFile, GivesBackWhatWasStored) {
    for (std::uint32_t seed = 0; seed < 50; ++seed) {
        const JobProfile job = merge_ranks({"a", {"", "\xff"}, {"-p"}, 1, 2}, random_ranks(seed, 1 + seed % 5));
        Result<JobProfile> read = decode_profile(encode_profile(job));
        ASSERT_TRUE(read) << read.problem().message;
        EXPECT_TRUE(*read == job) << seed;
    }
}

TEST(CensusFile, GivesBackTheTotalsOfMoreRanksThanOneSectionHolds) {
    JobProfile job = sample_job();
    job.roster.totals.resize(10'000, job.roster.totals.back());
    for (std::uint32_t rank = 0; rank < job.rank_count(); ++rank) job.roster.totals[rank].rank = Rank{rank};
    Result<JobProfile> loaded = decode_profile(encode_profile(job));
    ASSERT_TRUE(loaded);
    EXPECT_TRUE(*loaded == job);
}

TEST(Counters, KeepAnyNameAndAnyValue) {
    Counters counters;
    for (const std::string_view name : {kLive, std::string_view("novel")}) {
        for (const std::uint64_t value : {std::uint64_t{1}, UINT64_MAX, UINT64_MAX / 256, UINT64_MAX / 256 + 1}) {
            counters.set(name, value);
            EXPECT_EQ(counters[name], value);
            EXPECT_EQ(counters.all(), std::vector{(Counter{std::string(name), value})});
        }
        counters.set(name, 0);
        EXPECT_EQ(counters, Counters{});
    }
}

TEST(Counters, IgnoreANumberOfALaterRelease) {
    Counters counters;
    for (std::uint64_t number = 0; number < 256; ++number) counters.numbered.push_back(256 + number);
    EXPECT_EQ(counters["novel"], 0U);
    for (const Counter& counter : counters.all()) EXPECT_EQ(counters[counter.name], 1U) << counter.name;
}

TEST(CensusFile, RefusesEveryTruncation) {
    const std::string bytes = encode_profile(sample_job());
    EXPECT_EQ(refusal_of(""), "the file is empty");
    for (std::size_t size = 1; size < bytes.size(); ++size)
        ASSERT_THAT(refusal_of(bytes.substr(0, size)),
                    HasSubstr(size < kHeaderBytes - 1 ? "not a .census" : "cut short"));
}

TEST(CensusFile, NeverGivesWrongFiguresAfterABitIsFlipped) {
    const JobProfile job = sample_job();
    const std::string bytes = encode_profile(job);
    for (std::size_t place = 0; place < bytes.size(); ++place) {
        std::string damaged = bytes;
        damaged[place] = static_cast<char>(damaged[place] ^ (1 << place % 8));
        Result<JobProfile> read = decode_profile(damaged);
        ASSERT_TRUE(!read || *read == job) << place;  // zstd ignores a few bits of its own.
    }
}

TEST(CensusFile, RefusesALaterVersionAndTrailingData) {
    std::string bytes = encode_profile(sample_job());
    EXPECT_THAT(refusal_of(bytes + bytes), HasSubstr("other data follows its end"));
    bytes[kHeaderBytes - 1] = 3;
    EXPECT_THAT(refusal_of(bytes), HasSubstr("format version 3"));
}

TEST(CensusFile, RefusesIdsThatAreOutOfRange) {
    const std::vector<void (*)(JobProfile&)> damages{
        [](JobProfile& job) { job.catalogue.stacks[2].parent = 2; },
        [](JobProfile& job) { job.catalogue.stacks[2].frame = 99; },
        [](JobProfile& job) { job.catalogue.bands[0].stacks = {99}; },
        [](JobProfile& job) { job.catalogue.bands[0].stacks = {}; },
        [](JobProfile& job) { job.timeline[0].amounts[0].band = 999; },
        [](JobProfile& job) { job.metrics[0].own.pop_back(); },
        [](JobProfile& job) { job.metrics[0].inherited.clear(); },
        [](JobProfile& job) { job.roster.totals.clear(); },
        [](JobProfile& job) { job.roster.wholes[1].metrics[0].by_stack.pop_back(); },
    };
    for (const auto damage : damages) {
        JobProfile job = sample_job();
        damage(job);
        EXPECT_THAT(refusal_of(encode_profile(job)), HasSubstr("its tables do not agree"));
    }
}

TEST(CensusFile, SkipsTheFieldsAndSectionsOfALaterRelease) {
    JobProfile job = sample_job();
    job.roster.wholes.clear();
    std::string message = protobuf::encode(job);
    protobuf::add_bytes(message, 99, "a new field");
    std::string totals = "\4";
    protobuf::add_bytes(totals, 99, "a new field");
    encode_totals(job.roster.totals, totals);
    const std::string bytes = encode_profile(job).substr(0, kHeaderBytes) + compress_frame("\1" + message) +
                              compress_frame(totals) + compress_frame("\77a new section") +
                              compress_frame(std::string(1, '\0'));
    Result<JobProfile> read = decode_profile(bytes);
    ASSERT_TRUE(read) << read.problem().message;
    EXPECT_TRUE(*read == job);
}

class WholeFile : public testing::Test {
protected:
    void SetUp() override { ASSERT_NE(::mkdtemp(folder.data()), nullptr); }
    void TearDown() override { std::filesystem::remove_all(folder); }

    std::string folder = testing::TempDir() + "whole-file-XXXXXX";
};

TEST_F(WholeFile, ReplacesWhatALinkPointsToAndLeavesNothingElse) {
    ASSERT_FALSE(replace_file(folder + "/real", "old").has_value());
    std::filesystem::create_symlink("real", folder + "/link");
    ASSERT_FALSE(replace_file(folder + "/link", "new").has_value());
    EXPECT_EQ(*read_whole_file(folder + "/real", ""), "new");
    EXPECT_EQ(std::distance(std::filesystem::directory_iterator(folder), {}), 2);
}

TEST_F(WholeFile, NamesTheFileAndTheCause) {
    const std::string path = folder + "/absent/x";
    const std::string expected = path + ": cannot write: No such file or directory";
    EXPECT_EQ(check_replaceable(path).value_or(Problem{}).message, expected);
    EXPECT_EQ(replace_file(path, "").value_or(Problem{}).message, expected);
    EXPECT_THAT(check_replaceable(folder).value_or(Problem{}).message, HasSubstr("Is a directory"));
    EXPECT_THAT(load_profile(folder).problem().message, HasSubstr("Is a directory"));
    EXPECT_FALSE(check_replaceable(folder + "/new").has_value());
}

TEST_F(WholeFile, WritersThatChooseAtOneMomentTakeTurns) {
    constexpr int kWriters = 6;
    const Folder opened = Folder::open(folder);
    const auto first_free_name = [&](uid_t /*user*/) {
        int number = 0;
        while (opened.status(std::to_string(number))) ++number;
        std::this_thread::sleep_for(std::chrono::milliseconds(10));
        return std::to_string(number);
    };
    std::vector<std::jthread> writers(kWriters);
    for (std::jthread& writer : writers)
        writer = std::jthread([&] { EXPECT_EQ(write_exclusively(opened, "0", "text", first_free_name), 0); });
    writers.clear();
    EXPECT_EQ(opened.names().size(), kWriters);
}

TEST_F(WholeFile, AWriterThatStallsLosesItsTurnAndChoosesAgain) {
    const Folder opened = Folder::open(folder);
    const auto choose_and_stall = [&](uid_t /*user*/) {
        if (opened.status("file")) return "beside";
        EXPECT_EQ(write_exclusively(opened, "file", "quick", [](uid_t /*user*/) { return "file"; }), 0);
        return "file";
    };
    EXPECT_EQ(write_exclusively(opened, "file", "slow", choose_and_stall), 0);
    EXPECT_EQ(opened.read("file"), "quick");
    EXPECT_EQ(opened.read("beside"), "slow");
    EXPECT_EQ(opened.names().size(), 2);
}

TEST_F(WholeFile, AJobsFinalProfileIsNotReplacedByALateInterimOne) {
    const JobFiles files(folder + "/job.census", "job", 4);
    JobProfile job = sample_job();
    EXPECT_EQ(files.write_profile(job)->path, folder + "/job.census");
    job.incident.emplace().kind = IncidentKind::Inquiry;
    EXPECT_EQ(files.write_profile(job)->path, "");
    EXPECT_FALSE(load_profile(files.written_profile())->incident);
}

TEST_F(WholeFile, AProfileStaysWhileItsWriterRunsEvenIfTheNextJobHasTheSameId) {
    for (const char* const name : {"/job.census", "/job.id.census", "/job.id-2.census"}) {
        JobProfile job = sample_job();
        job.invocation.program = name;
        EXPECT_EQ(JobFiles(folder + "/job.census", "id", 4).write_profile(job)->path, folder + name);
    }
}

}  // namespace
}  // namespace mc::census
