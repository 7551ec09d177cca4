#include "report/findings/findings.hpp"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "census/profile/recorder.hpp"

namespace mc::report {
namespace {

using census::StepKind;
using testing::ElementsAre;
using testing::Field;
using testing::IsEmpty;

const census::Frame kLogger{census::FrameKind::Code, "Main", "logEvent", "a.hs:2:1-9"};
const census::Frame kOpener{census::FrameKind::Code, "Main", "openLog", "a.hs:1:1-9"};

// One rank, on which what `logEvent` made has these sizes, a second apart.
census::JobProfile job_with(const std::vector<std::uint64_t>& megabytes, const census::Retention& retention = {}) {
    census::Recorder recorder;
    const census::StackId stack = recorder.add_stack({census::kRootStack, recorder.add_frame(kLogger)});
    census::RankTotals totals;
    for (const std::uint64_t size : megabytes)
        recorder.add_census(totals.end_nanoseconds += 1'000'000'000,
                            {{{.breakdown = census::Breakdown::Stack, .stacks = {stack}}, size * 1'000'000}});
    recorder.add_retention(retention);
    ++totals.end_nanoseconds;
    const census::RankProfile rank = std::move(recorder).finish(totals);
    census::JobProfile job = census::merge_ranks({}, std::span(&rank, 1));
    job.sources = {{"a.hs", "openLog = ...\r\n\tlogEvent e = ...\r\n"}};
    return job;
}

auto has_headline(const std::string& headline) { return ElementsAre(Field(&Finding::headline, headline)); }

TEST(Findings, NameWhatGrowsSteadilyAndQuoteItsLine) {
    const std::vector<Finding> found = findings(job_with({5, 10, 15, 20, 25, 30, 35, 40}));
    ASSERT_THAT(found, has_headline("What logEvent (a.hs:2) makes grows steadily, to 40.0 MB after 8.00 s."));
    EXPECT_EQ(found[0].quote, "logEvent e = ...");
}

TEST(Findings, TakeNoOtherShapeForGrowth) {
    EXPECT_THAT(findings(job_with({38, 38, 39, 39, 39, 40, 40, 40, 41})), IsEmpty());
    EXPECT_THAT(findings(job_with({10, 30, 10, 20, 35, 10, 30, 40})), IsEmpty());
    EXPECT_THAT(findings(job_with({1, 1, 1, 1, 1, 1, 1, 40})), IsEmpty());
    EXPECT_THAT(findings(job_with({1, 2, 3, 4, 5, 6, 7, 8})), IsEmpty());
}

TEST(Findings, BlameGrowthOnTheVariableThatHoldsIt) {
    constexpr std::uint64_t kBytes = 40'000'000;
    const census::Retention retention{{0, {}, 0, kBytes},
                                      {0, {StepKind::Thread, "main thread"}, 0, kBytes},
                                      {1, {StepKind::Mutable, "TVar", "", kOpener}, 0, kBytes, 1, 1},
                                      {2, {StepKind::Data, "list cell", "", kLogger}, kBytes, kBytes, 9000, 9000}};
    EXPECT_THAT(findings(job_with({5, 10, 15, 20, 25, 30, 35, 40}, retention)),
                has_headline("The TVar that openLog (a.hs:1) made only grows, to 40.0 MB made by logEvent (a.hs:2)."));
}

}  // namespace
}  // namespace mc::report
