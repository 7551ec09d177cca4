#include "tools/diff/diff.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <cmath>

#include "census/text/escaping.hpp"
#include "report/formats/changes.hpp"
#include "report/html/html.hpp"
#include "report/query/units.hpp"
#include "tools/cli/output.hpp"
#include "tools/cli/profiles.hpp"
#include "tools/cli/question.hpp"
#include "tools/cli/status.hpp"
#include "tools/run/rts_flags.hpp"

namespace mc::tools {
namespace {

constexpr std::string_view kDiffHelp = R"(Usage: mpicensus diff OLD NEW [OPTIONS]

Ranks what grew and what shrank from one profile to another. The two may have different numbers of ranks.

Options:
  --fail-above LIMIT   exit with status 1 if the total grew by more than a share, as in 10%, or a size, as in 64m
  --by KEY             what the rows are: any key of report but rank (default: line, or for Haskell cost-centre)
  --metric METRIC      what is compared (default: resident if both have it, otherwise live; live in CSV):
{metrics}
  --skip NAME          charge what this function allocates to the line that calls it; repeatable
  --ranks STATISTIC    how the ranks' amounts become one:
                         max     the most on any rank (the default)
                         mean    their mean
                         sum     their sum
  --format FORMAT      how the answer is written:
                         text    the total and the largest changes (the default)
                         csv     every row
                         html    a web page with plots
  -o FILE              write to FILE and not to standard output

Examples:
  mpicensus diff before.census after.census
  mpicensus diff main.census branch.census --metric alloc --fail-above 10%
)";

constexpr int kGrewTooMuch = 1;

// Less growth than these is left to the total. The part of a rank's heap that is MPI's is an estimate, so the rest
// varies from run to run, and a few more threads add a little to it.
constexpr double kLeastOwnGrowthBytes = 1'500'000;
constexpr double kLeastOwnGrowthShare = 1.0 / 3;

// The growth that passes is the sum of the two.
struct GrowthLimit {
    std::string spelling;
    double percent = 0;
    std::uint64_t bytes = 0;
};

Result<GrowthLimit> parse_limit(const std::string& text) {
    GrowthLimit limit{text};
    const char* const end = text.data() + text.size();
    const auto [rest, error] = std::from_chars(text.data(), end, limit.percent);
    const bool is_number = error == std::errc{} && std::isfinite(limit.percent) && limit.percent >= 0;
    if (is_number && std::string_view(rest, end) == "%") return limit;
    // A bare number could be meant either way.
    const std::optional<std::uint64_t> bytes = is_number && rest != end ? parse_size(text) : std::nullopt;
    if (!bytes) return Problem{"--fail-above needs a share, such as 10%, or a size, such as 64m; not '" + text + "'"};
    return GrowthLimit{text, 0, *bytes};
}

enum class DiffFormat : std::uint8_t { Text, Csv, Html };

struct DiffOptions {
    report::Question question;
    std::optional<GrowthLimit> limit;
    DiffFormat format = DiffFormat::Text;
    std::string output_path;
    std::vector<std::string> skipped_functions;
};

Result<DiffOptions> diff_options(const CommandLine& line) {
    if (line.operands.size() != 2) return Problem{"diff needs two profiles, the old and the new"};
    Result<report::Question> question = question_of(line);
    if (!question) return question.problem();
    Result<std::size_t> format =
        choose("--format", line.value_of("--format").value_or("text"), "formats", {"text", "csv", "html"});
    if (!format) return format.problem();
    Result<std::string> output_path = output_path_of(line);
    if (!output_path) return output_path.problem();
    Result<std::vector<std::string>> skipped = skipped_functions_of(line);
    if (!skipped) return skipped.problem();
    DiffOptions options{*question, std::nullopt, static_cast<DiffFormat>(*format), *output_path, *skipped};
    if (const std::optional<std::string> text = line.value_of("--fail-above")) {
        Result<GrowthLimit> limit = parse_limit(*text);
        if (!limit) return limit.problem();
        const std::string metric = question->metric.value_or(std::string(census::kLive));
        if (limit->bytes > 0 && census::metric_named(metric).unit != census::Unit::Bytes)
            return Problem{"--fail-above needs a share for " + metric};
        options.limit = *limit;
    }
    return options;
}

// Code and MPI can be most of a rank's resident memory, and would hide that the program's own data has doubled.
int gate(const report::Comparison& comparison, const GrowthLimit& limit) {
    const auto fails = [&](const report::Comparison::Row& row, const std::string& what, double least_growth) {
        const std::uint64_t before = comparison.amount(row, 0);
        const double allowed = static_cast<double>(before) * limit.percent / 100 + static_cast<double>(limit.bytes);
        if (comparison.growth(row) <= std::max(allowed, least_growth)) return false;
        fail({fmt::format("{} grew from {} to {}{}, which is by more than {}", what,
                          report::amount_text(comparison.metric, before),
                          report::amount_text(comparison.metric, comparison.amount(row, 1)),
                          comparison.own ? " resident" : "", limit.spelling)});
        return true;
    };
    if (fails(comparison.total, "the total", 0)) return kGrewTooMuch;
    if (!comparison.own) return 0;
    const double least_growth = std::max(
        kLeastOwnGrowthBytes, kLeastOwnGrowthShare * static_cast<double>(comparison.amount(*comparison.own, 0)));
    return fails(*comparison.own, comparison.own->name, least_growth) ? kGrewTooMuch : 0;
}

}  // namespace

int diff_command(const std::vector<std::string>& words) {
    const std::string help = with_metrics(kDiffHelp, /*indent=*/25, /*name_width=*/9);
    Result<CommandLine> line = parse_command_line(help, words);
    if (line && line->wants_help) return print(help);
    Result<DiffOptions> options = line ? diff_options(*line) : line.problem();
    if (!options) return fail_usage("mpicensus diff", options.problem());

    Result<std::vector<census::JobProfile>> jobs = load_profiles(line->operands);
    if (!jobs) return fail(jobs.problem());
    if (std::optional<Problem> problem = skip_functions(*jobs, line->operands, options->skipped_functions))
        return fail(*problem);
    const bool wants_csv = options->format == DiffFormat::Csv;
    const auto compared_for = [&](report::Reader reader) {
        return report::compare(*jobs, line->operands, options->question, census::Breakdown::CostCentre, reader);
    };
    Result<report::Comparison> comparison = compared_for(wants_csv ? report::Reader::Script : report::Reader::Person);
    if (!comparison) return fail(comparison.problem());
    const std::string text = wants_csv                             ? report::changes_csv(*comparison)
                             : options->format == DiffFormat::Html ? report::changes_html(*comparison)
                                                                   : report::changes_text(*comparison);
    const int status = write_output(options->output_path, census::escaped_lines(text));
    if (status != 0 || !options->limit) return status;
    // The verdict does not depend on the format.
    if (wants_csv) comparison = compared_for(report::Reader::Person);
    return comparison ? gate(*comparison, *options->limit) : fail(comparison.problem());
}

}  // namespace mc::tools
