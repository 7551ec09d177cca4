// What keeps a profile safe to pass on: masking, escaping and excerpts.
#include <gmock/gmock.h>

#include "census/profile/excerpts.hpp"
#include "census/text/columns.hpp"
#include "census/text/escaping.hpp"
#include "census/text/secrets.hpp"

namespace mc::census {
namespace {

using Words = std::vector<std::string>;

TEST(Secrets, AreMaskedByNameByPlaceAndByForm) {
    const std::string random = "0123456789abcdefXYZ";
    const std::vector<std::pair<Words, Words>> cases{
        {{"--password=two words", "in.txt"}, {"--password=***", "in.txt"}},
        {{"--api-key", "-k3y", "-n", "4"}, {"--api-key", "***", "-n", "4"}},
        {{"PGPASSWORD=x", "AWS_SECRET_ACCESS_KEY=y", "./a"}, {"PGPASSWORD=***", "AWS_SECRET_ACCESS_KEY=***", "./a"}},
        {{"-Ddb.authToken=x", "--key=y"}, {"-Ddb.authToken=***", "--key=***"}},
        {{"--db=postgres://ann:p@ss@db/x"}, {"--db=postgres://ann:***@db/x"}},
        {{"https://h:80/a?token=x&page=2"}, {"https://h:80/a?token=***&page=2"}},
        {{"-H", "Authorization: Bearer x"}, {"-H", "Authorization: ***"}},
        {{R"({"user": "a", "password": "x\"y"})"}, {R"({"user": "a", "password": "***"})"}},
        {{"-c", "./a --token x --pass='y z' in"}, {"-c", "./a --token *** --pass='***' in"}},
        {{"ghp_" + random, "--as=sk-" + random}, {"***", "--as=***"}},
    };
    for (const auto& [given, masked] : cases) {
        EXPECT_EQ(with_secrets_masked(given), masked);
        EXPECT_EQ(with_secrets_masked(masked), masked);
    }
}

TEST(Secrets, AreNotSeenInOrdinaryArguments) {
    const Words plain{"--max-tokens=512", "--key-size", "8",       "--password-file", "a.txt",   "--passes=3",
                      "--monkey=1",       "key",        "value",   "--no-password",   "in",      "--use-token",
                      "--verbose",        "hf_h2o.inp", "sk-1.db", "http://h:80/a@b", "--token="};
    EXPECT_EQ(with_secrets_masked(plain), plain);
}

TEST(Escaping, LeavesNothingThatATerminalWouldActOn) {
    EXPECT_EQ(escaped("a\x1b[2J\r\n\x7f\xff\xc2\x9b\xc3\xa9"), "a\\x1b[2J\\x0d\\x0a\\u007f\\xff\\u009b\xc3\xa9");
    EXPECT_EQ(escaped_lines("a\tb\n\a"), "a\tb\n\\x07");
}

TEST(Escaping, KeepsColumnsAligned) {
    Columns table("<<", " ");
    table.add({"a\n", "1"});
    table.add({"b", "2"});
    EXPECT_EQ(table.text(), "a\\x0a 1\nb     2\n");
}

TEST(Excerpts, OfOneFileAreJoinedUnlessItHasChanged) {
    std::vector<SourceFile> sources{{"a.c", "one\n\x1a\nthree\n"}};
    add_source(sources, {"a.c", "uno\ntwo\n\x1a\n"});
    add_source(sources, {"a.c", "one\ntwo\nthree\nfour\n"});
    EXPECT_EQ(sources.at(0).text, "one\n\x1a\nthree\n");
    add_source(sources, {"a.c", "one\ntwo\n\x1a\n"});
    EXPECT_THAT(sources, testing::ElementsAre(SourceFile{"a.c", "one\ntwo\nthree\n"}));
}

}  // namespace
}  // namespace mc::census
