#include "import/ghc_file.hpp"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "../support/test_files.hpp"

namespace mc::import {
namespace {

TEST(GhcFile, CutAnywhereItGivesNoMoreThanTheWholeHolds) {
    for (const std::string& text : files_in("commands/profiles/ghc")) {
        ImportedRank whole;
        ASSERT_FALSE(read_ghc_file("f", text, whole));
        ASSERT_THAT(whole.warnings, testing::IsEmpty());
        const census::RankTotals most = whole.finish().totals;
        for (std::size_t size = 0; size < text.size(); size += 1 + text.size() / 4000 * 12) {
            ImportedRank rank;
            const std::optional<census::Problem> problem = read_ghc_file("f", text.substr(0, size), rank);
            if (problem) {  // Too little is left to tell what it is.
                ASSERT_LT(size, text.find('\n')) << problem->message;
                continue;
            }
            const bool has_warned = !rank.warnings.empty();
            const census::RankTotals totals = rank.finish().totals;
            ASSERT_LE(totals.metrics[census::kAllocated], most.metrics[census::kAllocated] * 1.002) << size;
            ASSERT_LE(totals.peak_bytes, most.peak_bytes) << size;
            ASSERT_TRUE(has_warned || (totals.metrics[census::kAllocated] == most.metrics[census::kAllocated] &&
                                       totals.peak_bytes == most.peak_bytes))
                << size;
        }
    }
}

}  // namespace
}  // namespace mc::import
