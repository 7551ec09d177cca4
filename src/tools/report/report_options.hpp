// The command line of `mpicensus report`.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "report/query/comparison.hpp"

namespace mc::tools {

enum class Format : std::uint8_t { Text, Html, Csv, Json, Prof, Hp, Pprof, Folded };

struct ReportOptions {
    bool wants_help = false;
    std::vector<std::string> profile_paths;
    Format format = Format::Text;
    report::Question question;
    bool by_rank = false;  // Never together with a breakdown.
    std::optional<census::Rank> only_rank;
    std::string output_path;  // Empty for standard output.
};

census::Result<ReportOptions> parse_report_options(const std::vector<std::string>& words);
std::string_view report_help();

}  // namespace mc::tools
