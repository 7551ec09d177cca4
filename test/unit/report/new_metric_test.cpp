// See Note [Adding a metric]. No code but this file's knows of the metric that it adds.
#include <gmock/gmock.h>
#include <gtest/gtest.h>
#include <zlib.h>

#include "census/store/census_file.hpp"
#include "census/store/journal.hpp"
#include "census/store/protobuf.hpp"
#include "census/symbols/symboliser.hpp"
#include "report/formats/changes.hpp"
#include "report/formats/scaling.hpp"
#include "report/render.hpp"

namespace mc::report {
namespace {

using testing::ContainsRegex;
using testing::HasSubstr;

constexpr census::MetricDefinition kSwapped{
    "swapped", "Swapped bytes", census::Unit::Bytes, census::Aggregation::Peak, "", ""};

// From raw addresses, through the journal's encoding, naming, the merge and the file.
census::JobProfile job_that_swapped(std::uint32_t rank_count) {
    std::vector<census::JournalPart> parts;
    for (std::uint32_t rank = 0; rank < rank_count; ++rank) {
        census::RawProfile raw;
        raw.totals.rank = census::Rank{rank};
        raw.catalogue.frames.push_back(census::unnamed_frame({"/absent/solver", ""}, 0x10));
        raw.catalogue.stacks.push_back({census::kRootStack, 1});
        raw.set_metric({kSwapped.metric(), {0, std::uint64_t{3000} * (1 + rank)}});
        parts.push_back({{}, rank_count, census::protobuf::encode(raw), /*is_whole=*/true});
    }
    return *census::decode_profile(census::encode_profile(census::merge_parts(parts).value_or(census::JobProfile())));
}

std::string shown(Request request) {
    request.question.metric = kSwapped.name;
    census::Result<std::string> text = render(job_that_swapped(2), request);
    return text ? *text : text.problem().message;
}

std::string gunzipped(std::string packed) {
    std::string plain(1 << 16, '\0');
    z_stream stream{};
    inflateInit2(&stream, MAX_WBITS + 16);
    stream.next_in = reinterpret_cast<Bytef*>(packed.data());
    stream.avail_in = static_cast<uInt>(packed.size());
    stream.next_out = reinterpret_cast<Bytef*>(plain.data());
    stream.avail_out = static_cast<uInt>(plain.size());
    EXPECT_EQ(inflate(&stream, Z_FINISH), Z_STREAM_END);
    plain.resize(stream.total_out);
    inflateEnd(&stream);
    return plain;
}

TEST(NewMetric, HasATableByEveryKeyThatFollowsFromStacks) {
    using enum census::Breakdown;
    for (const census::Breakdown key : {Stack, CostCentre, Function, Line, Module}) {
        EXPECT_THAT(shown({Format::Csv, {{}, key}}), ContainsRegex("\nsolver(\\+0x10)?,9000,3000,4500,6000,1,1500,"));
        EXPECT_THAT(
            shown({Format::Text, {{}, key}}),
            ContainsRegex(
                "^Swapped bytes by [a-z-]+, at each rank's own peak\n.* 9.0 kB +3.0 kB +4.5 kB +6.0 kB +1 +solver"));
    }
    EXPECT_THAT(shown({.format = Format::Csv, .only_rank = census::Rank{0}}), HasSubstr("\nsolver+0x10,3000,"));
}

TEST(NewMetric, IsAColumnOfTheTablesOfRanks) {
    EXPECT_THAT(shown({.format = Format::Csv, .by_rank = true}),
                ContainsRegex(",swapped,compute_ns,mpi_ns\n.*,3000,,\n.*,6000,,\n$"));
    EXPECT_THAT(shown({.format = Format::Text, .by_rank = true}), ContainsRegex(" swapped .* 3.0 kB .* 6.0 kB "));
}

TEST(NewMetric, IsInJsonFoldedStacksAndThePage) {
    EXPECT_EQ(shown({Format::Folded}), "solver+0x10 9000\n");
    for (const char* part : {R"({"name":"swapped","unit":"bytes","at_peak":true,"sum":9000})",
                             R"("metrics":{"swapped":6000})", R"("metrics":{"swapped":9000},"children":[])"})
        EXPECT_THAT(shown({Format::Json}), HasSubstr(part));
    for (const char* part :
         {R"({"isPeak":true,"name":"swapped","title":"Swapped bytes","unit":"bytes"})",
          R"("swapped":{"inherited":{"max":[6000,6000],"min":[3000,3000],"rank":[1,1],"sum":[9000,9000]})"})
        EXPECT_TRUE(shown({Format::Html}).find(part) != std::string::npos) << part;
}

TEST(NewMetric, IsASampleTypeOfPprof) {
    const std::string message = gunzipped(shown({Format::Pprof}));
    std::vector<std::string> strings;
    std::vector<std::uint64_t> values;
    std::size_t default_type = 0;
    for (census::protobuf::Reader profile(message); profile.next();) {
        if (profile.field() == 2) {
            census::protobuf::Reader sample(profile.bytes());
            while (sample.next() && sample.field() != 2) sample.skip();
            for (std::string_view packed = sample.bytes(); !packed.empty();)
                values.push_back(census::protobuf::take_varint(packed));
        } else if (profile.field() == 6) {
            strings.emplace_back(profile.bytes());
        } else if (profile.field() == 14) {
            default_type = profile.number();
        } else {
            profile.skip();
        }
    }
    EXPECT_THAT(values, testing::ElementsAre(0, 0, 0, 0, 9000));
    EXPECT_EQ(strings.at(default_type), "swapped");
}

TEST(NewMetric, CanBeCompared) {
    census::Result<Comparison> comparison = compare({job_that_swapped(1), job_that_swapped(2)}, {"a", "b"},
                                                    {std::string(kSwapped.name), {}}, census::Breakdown::CostCentre);
    ASSERT_TRUE(comparison) << comparison.problem().message;
    EXPECT_THAT(changes_csv(*comparison), HasSubstr("\nsolver+0x10,3000,6000,3000,"));
    EXPECT_THAT(scaling_text(*comparison), ContainsRegex("3.0 kB +6.0 kB +grows as ranks\\^1.0 +solver"));
}

}  // namespace
}  // namespace mc::report
