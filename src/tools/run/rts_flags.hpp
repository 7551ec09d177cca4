// The flags between +RTS and -RTS, with GHC's spellings.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "census/result.hpp"
#include "rts/options.hpp"
#include "tools/render/hp.hpp"
#include "tools/render/prof.hpp"

namespace mc::tools {

struct RtsFlags {
    rts::Options runtime;

    // Which reports to write.
    std::optional<ProfDetail> prof;
    bool prof_as_json = false;
    std::vector<census::Breakdown> heap_profiles;  // The first goes to STEM.hp.
    std::size_t label_width = kDefaultLabelWidth;
    std::string stem;  // Of those files; empty for the source's.
    bool statistics = false;
};

census::Result<RtsFlags> parse_rts_flags(const std::vector<std::string>& flags);

// Bytes, or a number with k, m or g for a power of 1024, or with w for words.
std::optional<std::uint64_t> parse_size(std::string_view text);

struct SplitWords {
    std::vector<std::string> plain;
    std::vector<std::string> rts;
};

// There may be several +RTS sections, and the last needs no -RTS. After `--RTS` or `--` every word is plain; the first
// of those two is dropped and the second kept.
SplitWords split_rts_words(const std::vector<std::string>& words);

}  // namespace mc::tools
