#include "census/store/wire_format.hpp"

#include <gtest/gtest.h>

namespace mc::census::protobuf {
namespace {

using namespace std::string_view_literals;

void skip_every_field(std::string_view message) {
    for (Reader reader(message); reader.next();) reader.skip();
}

TEST(WireFormat, HasProtobufsBytes) {
    std::string message;
    add_number(message, 1, 300);
    add_bytes(message, 16, "ab");
    add_nested(message, 3, [&] { add_number(message, 2, UINT64_MAX); });
    EXPECT_EQ(message, "\x08\xAC\x02\x82\x01\2ab\x1A\x0B\x10\xFF\xFF\xFF\xFF\xFF\xFF\xFF\xFF\xFF\x01");
}

TEST(WireFormat, GivesALongNestedMessageItsLength) {
    std::string nested = "before";
    add_nested(nested, 1, [&] { nested.append(20'000, 'x'); });
    EXPECT_EQ(nested, "before\x0A\xA0\x9C\x01" + std::string(20'000, 'x'));
}

TEST(WireFormat, ReadsVarintsOfEveryLength) {
    for (int bits = 0; bits < 64; ++bits) {
        for (const std::uint64_t value : {std::uint64_t{1} << bits, UINT64_MAX >> bits}) {
            std::string bytes;
            add_varint(bytes, value);
            bytes += "rest";
            std::string_view rest = bytes;
            EXPECT_EQ(take_varint(rest), value);
            EXPECT_EQ(rest, "rest");
        }
    }
}

TEST(WireFormat, AlternatesSignsInZigzag) {
    const std::pair<std::int64_t, std::uint64_t> pairs[] = {
        {0, 0}, {-1, 1}, {1, 2}, {-2, 3}, {INT64_MAX, UINT64_MAX - 1}, {INT64_MIN, UINT64_MAX}};
    for (const auto& [value, stored] : pairs) {
        EXPECT_EQ(to_zigzag(value), stored);
        EXPECT_EQ(from_zigzag(stored), value);
    }
}

TEST(WireFormat, SkipsFieldsOfEveryType) {
    Reader reader("\x08\x80\x01\x11ghijklmn\x1A\2xy\x25wxyz\x28\x07");
    while (reader.next() && reader.field() != 5) reader.skip();
    EXPECT_EQ(reader.number(), 7U);
    EXPECT_FALSE(reader.next());
}

TEST(WireFormat, RefusesWhatIsMalformed) {
    for (const std::string_view message : {"\x08"sv, "\x08\x80"sv, "\x08\x80\x80\x80\x80\x80\x80\x80\x80\x80\x80\x01"sv,
                                           "\x00\x01"sv, "\x0A\3xy"sv, "\x0A\xFF\xFF\xFF\xFF\xFF\xFF\xFF\xFF\xFF\x01"sv,
                                           "\x09short"sv, "\x0Dxyz"sv, "\x0B"sv, "\x88\x80\x80\x80\x10\x01"sv}) {
        EXPECT_THROW(skip_every_field(message), Malformed) << testing::PrintToString(message);
    }
}

TEST(WireFormat, RefusesToReadAFieldAsAnotherType) {
    Reader number("\x08\x01x");
    Reader bytes("\x0A\x01x");
    ASSERT_TRUE(number.next() && bytes.next());
    EXPECT_THROW(number.bytes(), Malformed);
    EXPECT_THROW(bytes.number(), Malformed);
}

}  // namespace
}  // namespace mc::census::protobuf
