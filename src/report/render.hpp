// One profile in any format.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include "report/formats/hp.hpp"
#include "report/formats/prof.hpp"
#include "report/query/comparison.hpp"

namespace mc::report {

enum class Format : std::uint8_t { Text, Html, Csv, Json, Prof, Hp, Pprof, Folded };

struct Request {
    Format format = Format::Text;
    Question question{};
    bool by_rank = false;  // Never together with a breakdown.
    std::optional<census::Rank> only_rank{};
};

// What GHC's flags choose in its formats.
struct GhcStyle {
    ProfDetail detail = ProfDetail::Shares;
    census::Breakdown bands = census::Breakdown::Stack;  // Unless the request has a breakdown.
    std::size_t label_width = kDefaultLabelWidth;
};

// Fails, saying why, if the profile lacks what was asked for.
census::Result<std::string> render(const census::JobProfile& job, const Request& request, const GhcStyle& style = {});

}  // namespace mc::report
