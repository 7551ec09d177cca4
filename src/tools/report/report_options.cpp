#include "tools/report/report_options.hpp"

#include <CLI/App.hpp>
#include <CLI/Config.hpp>
#include <CLI/Formatter.hpp>
#include <algorithm>
#include <array>
#include <charconv>

#include "tools/render/rows.hpp"

namespace mc::tools {
namespace {

using census::Problem;

constexpr std::string_view kReportHelp = R"(Usage: mpicensus report PROFILE [OPTIONS]

Shows a .census profile. Sizes are live bytes at each rank's own peak.

Options:
  --format FORMAT   text (the default), csv, json, or GHC's prof or hp
  --by KEY          what the rows are, or for hp the bands:
                      stack          the cost-centre stack that made an object
                      cost-centre    the top of that stack (not for hp)
                      function       any frame of that stack, so rows overlap (not for hp)
                      module         the module of its top
                      type           the head of the object's type
                      closure        its constructor, or the binding that its code is part of
                      closure-type   its qualified constructor, or its kind of closure
                      retainer       the set of thunks, mutable objects and threads that hold it
                      rank           one row for each rank (not for hp)
  --rank N          show rank N alone
  -o FILE           write to FILE and not to standard output

Examples:
  mpicensus report Main.census
  mpicensus report Main.census --format csv --by cost-centre -o peak.csv
  mpicensus report Main.census --format hp --by type --rank 2 -o rank2.hp
)";

constexpr std::array<std::pair<std::string_view, Format>, 5> kFormats{
    {{"text", Format::Text}, {"csv", Format::Csv}, {"json", Format::Json}, {"prof", Format::Prof}, {"hp", Format::Hp}}};

std::optional<Problem> set_format(ReportOptions& options, const std::string& name) {
    for (const auto& [spelling, format] : kFormats) {
        if (spelling != name) continue;
        options.format = format;
        return std::nullopt;
    }
    return Problem{"--format " + name + " is not supported; the formats are text, csv, json, prof and hp"};
}

std::optional<Problem> set_key(ReportOptions& options, const std::string& key) {
    std::string keys;
    for (const BreakdownName& name : kBreakdownNames) {
        if (name.key == key) options.breakdown = name.breakdown;
        keys.append(name.key).append(", ");
    }
    options.by_rank = key == "rank";
    if (!options.breakdown && !options.by_rank)
        return Problem{"--by " + key + " is not supported; the keys are " + keys + "rank"};
    if (options.format == Format::Json || options.format == Format::Prof)
        return Problem{"--by applies only to the formats text, csv and hp"};
    if (options.format == Format::Hp && !(options.breakdown && census::is_charted(*options.breakdown)))
        return Problem{"--format hp has no bands by " + key +
                       "; use stack, module, type, closure, closure-type or retainer"};
    return std::nullopt;
}

std::optional<Problem> set_rank(ReportOptions& options, std::string_view text) {
    std::uint32_t number = 0;
    const auto [end, error] = std::from_chars(text.begin(), text.end(), number);
    if (error != std::errc{} || end != text.end())
        return Problem{"--rank needs the number of a rank, not '" + std::string(text) + "'"};
    options.only_rank = census::Rank{number};
    return std::nullopt;
}

}  // namespace

census::Result<ReportOptions> parse_report_options(const std::vector<std::string>& words) {
    ReportOptions options;
    std::string format = "text";
    std::string key;
    std::string rank;
    CLI::App parser;
    parser.add_option("PROFILE", options.profile_path)->required();
    parser.add_option("--format", format);
    const CLI::Option* key_option = parser.add_option("--by", key);
    const CLI::Option* rank_option = parser.add_option("--rank", rank);
    parser.add_option("-o", options.output_path);
    try {
        parser.parse(std::vector<std::string>(words.rbegin(), words.rend()));  // It takes them last first.
    } catch (const CLI::CallForHelp&) {
        options.wants_help = true;
        return options;
    } catch (const CLI::ParseError& error) {
        return Problem{error.what()};
    }

    std::optional<Problem> problem = set_format(options, format);
    if (!problem && key_option->count() > 0) problem = set_key(options, key);
    if (!problem && rank_option->count() > 0) problem = set_rank(options, rank);
    if (problem) return *problem;
    return options;
}

std::string_view report_help() { return kReportHelp; }

}  // namespace mc::tools
