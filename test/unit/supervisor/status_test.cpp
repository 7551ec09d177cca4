#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "simulation.hpp"
#include "supervisor/status/status_text.hpp"
#include "supervisor/status_relay.hpp"

namespace mc::supervisor {
namespace {

using testing::ContainsRegex;
using testing::HasSubstr;

RankStatus status_of(std::uint32_t rank, std::uint64_t request = 0) {
    RankStatus status;
    status.request = request;
    status.rank = Rank{rank};
    status.host = "node" + std::to_string(rank / 10);
    status.resident_bytes = status.peak_resident_bytes = 100'000'000;
    status.allowed_bytes = 7'000'000'000;
    status.bytes_per_second = 0;
    status.run_nanoseconds = 1000;
    status.mpi_nanoseconds = 500;
    return status;
}

TEST(StatusText, OfALargeJobIsOneScreenThatNamesTheRanksThatStandOut) {
    JobStatus job{{"so\033lver", {}, {}}, {}};
    for (std::uint32_t rank = 0; rank < 1000; ++rank) job.ranks.push_back(status_of(rank));
    job.ranks[321].resident_bytes = 900'000'000;
    job.ranks[654].bytes_per_second = 10'000'000;
    job.ranks[987].mpi_nanoseconds = 10;
    const std::string text = status_text(job, nullptr);
    EXPECT_LE(std::ranges::count(text, '\n'), 20);
    EXPECT_THAT(text, HasSubstr("so\\x1blver has been running on 1,000 ranks"));
    EXPECT_THAT(text, ContainsRegex("rank 321 +900.0 MB"));
    EXPECT_THAT(text, ContainsRegex("rank 987 [^\n]* 1%\n"));
    EXPECT_THAT(text, ContainsRegex("994 other ranks +100.0 MB +100.0 MB +steady +50%\n"));
    EXPECT_THAT(text, HasSubstr("\n\n  node65 has up to 1.0 GB resident, 14% of the 7.0 GB that it allows; at "
                                "+10.0 MB/s it reaches that limit in 10 min\n  node32 "));
}

TEST(AStatusRelay, PostsWithoutASlowRankAndClearsUpAfterACommandThatHasGone) {
    SimulatedTime time;
    const auto folder = std::make_shared<SimulatedFolder>();
    FileMailbox mailbox(folder);
    StatusRelay relay(time);
    EXPECT_EQ(relay.look_for_request(mailbox, 2), std::nullopt);
    mailbox.submit_status_request(7);
    EXPECT_EQ(mailbox.submit_status_request(8), 7U);
    EXPECT_EQ(relay.look_for_request(mailbox, 2), 7U);
    EXPECT_EQ(relay.look_for_request(mailbox, 2), std::nullopt);

    const auto is_posted = [&] { return relay.work(), mailbox.new_statuses(7).size() == 1; };
    relay.take(status_of(0, 7));
    relay.take(status_of(1, 6));
    EXPECT_EQ(time.until(is_posted), 200);
    relay.take(status_of(1, 7));
    EXPECT_EQ(time.until(is_posted), 0);
    EXPECT_EQ(time.until([&] { return relay.work(), folder->files.empty(); }), 2800);
}

}  // namespace
}  // namespace mc::supervisor
