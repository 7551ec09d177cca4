// Trends over jobs of several sizes, and when memory runs out.
#include "report/formats/scaling.hpp"

#include <gmock/gmock.h>

#include "report/query/scaling_trend.hpp"

namespace mc::report {
namespace {

using testing::ContainsRegex;
using testing::HasSubstr;

struct ScaledRow {
    std::string name;
    std::array<std::uint64_t, 3> bytes;  // On 2, 4 and 8 ranks.
    bool is_on_every_rank = true;
};

// Sampled as `exec` does by default, with 8 ranks to a host of 16 GB.
Comparison study_of(const std::vector<ScaledRow>& rows) {
    Comparison comparison;
    comparison.metric = census::metric_named(census::kLive);
    comparison.total = {"TOTAL", "", "", std::vector<census::Figure>(3)};
    for (const ScaledRow& row : rows) comparison.rows.push_back({row.name, "", "", std::vector<census::Figure>(3)});
    for (std::size_t job = 0; job < 3; ++job) {
        const std::uint32_t size = 2U << job;
        comparison.jobs.push_back({"job", size, 14'000, 16'000'000'000, size});
        for (std::uint32_t rank = 0; rank < size; ++rank) {
            const auto add = [&](Comparison::Row& row, std::uint64_t bytes) {
                row.figures[job] = merge(row.figures[job], census::Figure::of(census::Rank{rank}, bytes));
            };
            std::uint64_t total = 0;
            for (std::size_t row = 0; row < rows.size(); ++row) {
                const std::uint64_t bytes = rank == 0 || rows[row].is_on_every_rank ? rows[row].bytes.at(job) : 0;
                add(comparison.rows[row], bytes);
                total += bytes;
            }
            add(comparison.total, total);
        }
    }
    return comparison;
}

TEST(Scaling, LeadsWithWhatIsLargestAndShowsNoTrendInNoise) {
    const Comparison study =
        study_of({{"noise", {14'000, 28'000, 42'000}}, {"array", {80'000'000, 80'000'000, 80'000'000}}});
    const std::string text = scaling_text(study);
    EXPECT_THAT(text, ContainsRegex("steady +array\n.*within error +noise\n$"));
    EXPECT_THAT(scaling_csv(study), HasSubstr(",job,8,,,\n"));
    EXPECT_EQ(project_memory(study), std::nullopt);
}

TEST(Scaling, ProjectsWhenAHostIsFull) {
    // Each rank has 2 GB, of which 1 GB is steady and 1 MB goes to each peer.
    const ScaledRow steady{"grid", {1'000'000'000, 1'000'000'000, 1'000'000'000}};
    ScaledRow buffers{"buffers", {2'000'000, 4'000'000, 8'000'000}};
    const auto ranks_that_fit = [&] {
        return project_memory(study_of({steady, buffers})).value_or(Projection{}).ranks;
    };
    EXPECT_NEAR(ranks_that_fit(), 1000, 11);
    EXPECT_THAT(scaling_text(study_of({steady, buffers})),
                ContainsRegex("runs out of memory at about 1,000 ranks, with 8 ranks to a host of 16.0 GB.* buffers"));

    // What grows on one rank alone can have all that the others leave.
    buffers.is_on_every_rank = false;
    EXPECT_NEAR(ranks_that_fit(), 8000, 90);
}

}  // namespace
}  // namespace mc::report
