#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "../support/test_files.hpp"
#include "import/ghc_file.hpp"

namespace mc::import {
namespace {

std::vector<std::string> sample_eventlogs() {
    std::vector<std::string> logs = files_in("commands/profiles/eventlogs");
    std::erase_if(logs, [](const std::string& bytes) { return !bytes.starts_with(kEventlogStart); });
    EXPECT_EQ(logs.size(), 2);
    return logs;
}

census::RankProfile profile_of_log(const EventlogReader& reader) {
    ImportedRank rank;
    add_eventlog(reader, rank);
    return rank.finish();
}

TEST(Eventlog, InPiecesOfAnySizeItGivesTheSame) {
    for (const std::string_view bytes : sample_eventlogs()) {
        EventlogReader at_once("f");
        ASSERT_FALSE(at_once.add(bytes));
        for (const std::size_t size : {1, 7, 4096}) {
            EventlogReader reader("f");
            for (std::size_t place = 0; place < bytes.size(); place += size)
                ASSERT_FALSE(reader.add(bytes.substr(place, size)));
            EXPECT_TRUE(profile_of_log(reader) == profile_of_log(at_once)) << size;
        }
    }
}

TEST(Eventlog, CutAnywhereItWarnsAndItsPeakOnlyRises) {
    for (const std::string_view bytes : sample_eventlogs()) {
        constexpr std::size_t kStep = 1009;
        EventlogReader reader("f");
        std::uint64_t peak_bytes = 0;
        for (std::size_t place = 0; place < bytes.size(); place += kStep) {
            ASSERT_TRUE(reader.warning()) << place;
            ASSERT_FALSE(reader.add(bytes.substr(place, kStep)));
            if (reader.log()->samples.count() == 0) continue;
            const std::uint64_t earlier_bytes = std::exchange(peak_bytes, profile_of_log(reader).totals.peak_bytes);
            ASSERT_GE(peak_bytes, earlier_bytes) << place;
        }
        EXPECT_FALSE(reader.warning());
        EXPECT_GT(peak_bytes, 0);
    }
}

}  // namespace
}  // namespace mc::import
