#include "report/findings/findings.hpp"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "census/profile/recorder.hpp"

namespace mc::report {
namespace {

using census::StepKind;
using testing::ElementsAre;
using testing::Field;
using testing::HasSubstr;
using testing::IsEmpty;

const census::Frame kLogger{census::FrameKind::Code, "Main", "logEvent", "a.hs:2:1-9"};
const census::Frame kOpener{census::FrameKind::Code, "Main", "openLog", "a.hs:1:1-9"};
const census::Frame kServer{census::FrameKind::Code, "Main", "serve", "a.hs:3:1-9"};
constexpr std::uint64_t kLogBytes = 40'000'000;
constexpr std::uint32_t kHeapOverflow = 251;

// One rank.
struct LoggingRun {
    std::vector<std::uint64_t> megabytes{5, 10, 15, 20, 25, 30, 35, 40};  // Of what `logEvent` made, a second apart.
    census::Retention retention{};
    std::uint32_t exit_status = 0;
    std::uint64_t logger_allocated_bytes = kLogBytes;
    std::uint64_t server_allocated_bytes = 9 * kLogBytes;
    std::uint64_t rise_allocated_bytes = 10 * kLogBytes;
};

census::JobProfile job_with(const LoggingRun& run) {
    census::Recorder recorder;
    const census::StackId stack = recorder.add_stack({census::kRootStack, recorder.add_frame(kLogger)});
    recorder.add_stack({census::kRootStack, recorder.add_frame(kServer)});
    census::RankTotals totals;
    for (const std::uint64_t size : run.megabytes)
        recorder.add_census(totals.end_nanoseconds += 1'000'000'000,
                            {{{.breakdown = census::Breakdown::Stack, .stacks = {stack}}, size * 1'000'000}});
    recorder.add_retention(run.retention);
    ++totals.end_nanoseconds;
    totals.exit_status = run.exit_status;
    totals.counters.set(census::counter::kRiseAllocatedBytes, run.rise_allocated_bytes);
    const census::RankProfile rank = std::move(recorder).finish(
        totals,
        {{census::metric_named(census::kAllocated), {0, run.logger_allocated_bytes, run.server_allocated_bytes}}});
    census::JobProfile job = census::merge_ranks({}, std::span(&rank, 1));
    job.sources = {{"a.hs", "openLog = ...\r\n\tlogEvent e = ...\r\n"}};
    return job;
}

census::Retention log_in_a_variable() {
    return {{0, {}, 0, kLogBytes},
            {0, {StepKind::Thread, "main thread"}, 0, kLogBytes},
            {1, {StepKind::Mutable, "TVar", "", kOpener}, 0, kLogBytes, 1, 1},
            {2, {StepKind::Data, "list cell", "", kLogger}, kLogBytes, kLogBytes, 9000, 9000}};
}

auto has_headline(const std::string& headline) { return ElementsAre(Field(&Finding::headline, headline)); }

TEST(Findings, NameWhatGrewUntilMemoryRanOutAndQuoteItsLine) {
    const std::vector<Finding> found = findings(job_with({.exit_status = kHeapOverflow}));
    ASSERT_THAT(found, has_headline("What logEvent (a.hs:2) makes grows steadily, to 40.0 MB after 8.00 s, and the job "
                                    "was stopped before it was done."));
    EXPECT_EQ(found[0].quote, "logEvent e = ...");
}

TEST(Findings, TakeTheGrowthOfAJobThatFinishedForItsWorkingData) { EXPECT_THAT(findings(job_with({})), IsEmpty()); }

TEST(Findings, TakeNoOtherShapeForGrowth) {
    const auto findings_for = [](std::vector<std::uint64_t> megabytes) {
        return findings(job_with({.megabytes = std::move(megabytes), .exit_status = kHeapOverflow}));
    };
    EXPECT_THAT(findings_for({38, 38, 39, 39, 39, 40, 40, 40, 41}), IsEmpty());
    EXPECT_THAT(findings_for({10, 30, 10, 20, 35, 10, 30, 40}), IsEmpty());
    EXPECT_THAT(findings_for({1, 1, 1, 1, 1, 1, 1, 40}), IsEmpty());
    EXPECT_THAT(findings_for({1, 2, 3, 4, 5, 6, 7, 8}), IsEmpty());
}

TEST(Findings, BlameGrowthOnTheVariableThatHoldsIt) {
    EXPECT_THAT(findings(job_with({.retention = log_in_a_variable()})),
                has_headline("The TVar that openLog (a.hs:1) made only grows, to 40.0 MB made by logEvent (a.hs:2)."));
}

TEST(Findings, LeaveAVariableWhoseDataIsTheProgramsWork) {
    const census::Retention retention = log_in_a_variable();
    EXPECT_THAT(findings(job_with({.retention = retention, .rise_allocated_bytes = 2 * kLogBytes})), IsEmpty());
    EXPECT_THAT(findings(job_with({.retention = retention, .server_allocated_bytes = 2 * kLogBytes})), IsEmpty());
    EXPECT_THAT(
        findings(job_with(
            {.retention = retention, .logger_allocated_bytes = 9 * kLogBytes, .server_allocated_bytes = kLogBytes})),
        IsEmpty());
}

TEST(AllClear, ClaimsNoCheckThatTheProfileCouldNotServe) {
    EXPECT_THAT(all_clear(job_with({.retention = log_in_a_variable()})), HasSubstr("chains of thunks"));
    EXPECT_THAT(all_clear(job_with({})), HasSubstr("not looked for"));
    EXPECT_THAT(all_clear(job_with({.megabytes = {}})), HasSubstr("no census"));
}

}  // namespace
}  // namespace mc::report
