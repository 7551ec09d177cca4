// The flags between +RTS and -RTS, with GHC's spellings.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "census/result.hpp"
#include "report/formats/hp.hpp"
#include "report/formats/prof.hpp"
#include "rts/options.hpp"

namespace mc::tools {

struct RtsFlags {
    rts::Options runtime;

    // Which reports to write.
    std::optional<report::ProfDetail> prof;
    bool prof_as_json = false;
    std::vector<census::Breakdown> heap_profiles;  // The first goes to STEM.hp.
    std::size_t label_width = report::kDefaultLabelWidth;
    std::string stem;  // Of those files; empty for the source's.
    bool statistics = false;
};

census::Result<RtsFlags> parse_rts_flags(const std::vector<std::string>& flags);

// Bytes, or a number with k, m or g for a power of 1024, or with w for words.
std::optional<std::uint64_t> parse_size(std::string_view text);

}  // namespace mc::tools
