#include "tools/report/report_options.hpp"

#include <algorithm>
#include <array>

#include "report/query/rows.hpp"
#include "report/query/units.hpp"
#include "tools/cli/question.hpp"

namespace mc::tools {
namespace {

using census::Problem;
using report::Format;

constexpr std::string_view kReportHelp = R"(Usage: mpicensus report PROFILE... [OPTIONS]

Shows a .census profile. Given several of one program, it shows what grows with the number of ranks.

Options:
  --format FORMAT     how the report is written:
                        text           a summary and tables (the default)
                        html           one web page that opens offline
                        csv            one table
                        json           GHC's -pj report, with the heap and the ranks added
                        prof           GHC's time and allocation report
                        hp             GHC's heap profile
                        pprof          for pprof
                        folded         for flame graph tools
  --by KEY            what the rows are, or for hp the bands:
                        stack          the stack that made an object
                        cost-centre    the top of that stack (not for hp)
                        function       any frame of that stack, so rows overlap (not for hp)
                        line           the program's own line, above wrappers, libraries and MPI (not for hp)
                        module         the module of its top
                        type           the head of the object's type
                        closure        its constructor, or the binding that its code is part of
                        closure-type   its qualified constructor, or its kind of closure
                        retainer       the set of thunks, mutable objects and threads that hold it
                        root           the thread, CAF or global that keeps it alive (not for hp)
                        biography      lag, use, drag or void, from a run with +RTS -hb
                        unfreed        the stack of what a native program still held at its end (not for hp)
                        lost           the same, of that to which nothing pointed (not for hp)
                        region         the part of resident memory: heap, static, MPI and so on (not for hp)
                        phase          the phase that the program named (not for hp)
                        rank           one row for each rank (not for hp)
  --metric METRIC     what the rows count (default: resident in text if there is any, otherwise live):
{metrics}
  --skip NAME         charge what this function allocates to the line that calls it; repeatable
  --rank N            show rank N alone
  --ranks STATISTIC   with several profiles, how the ranks' amounts become one:
                        max            the most on any rank (the default)
                        mean           their mean
                        sum            their sum
  -o FILE             write to FILE and not to standard output

Examples:
  mpicensus report Main.census
  mpicensus report Main.census --format html -o Main.html
  mpicensus report Main.census --format csv --by cost-centre -o peak.csv
  mpicensus report Main.census --format hp --by type --rank 2 -o rank2.hp
  mpicensus report solver.census --by region
  mpicensus report solver.census --metric mpi
  mpicensus report 4.census 16.census 64.census
  mpicensus report 4.census 16.census 64.census --format html -o scaling.html
)";

struct FormatDescription {
    Format format;
    std::string_view name;
    bool takes_key;
    bool takes_metric;
    bool takes_several;
};

constexpr std::array<FormatDescription, 8> kFormats{{
    {Format::Text, "text", true, true, true},
    {Format::Html, "html", false, false, true},
    {Format::Csv, "csv", true, true, true},
    {Format::Json, "json", false, false, false},
    {Format::Prof, "prof", false, false, false},
    {Format::Hp, "hp", true, false, false},
    {Format::Pprof, "pprof", false, true, false},
    {Format::Folded, "folded", false, true, false},
}};

// Of those that have the property, or of all.
std::vector<std::string> format_names(bool FormatDescription::*property = nullptr) {
    std::vector<std::string> names;
    for (const FormatDescription& format : kFormats)
        if (property == nullptr || format.*property) names.emplace_back(format.name);
    return names;
}

std::optional<Problem> find_conflict(const ReportOptions& options, const FormatDescription& format,
                                     const CommandLine& line) {
    const auto only = [](const std::string& what, bool FormatDescription::*property) {
        return Problem{what + " applies only to the formats " + report::joined(format_names(property), ", ")};
    };
    const std::optional<std::string> key = line.value_of("--by");
    const std::optional<census::Breakdown>& breakdown = options.question.breakdown;
    const bool has_several = options.profile_paths.size() > 1;
    // One profile's page has every key and metric, and a study's has those that are asked for.
    const bool is_study = has_several && format.takes_several;
    if (key && !is_study && !format.takes_key && !(format.takes_metric && *key == "stack"))
        return only("--by", &FormatDescription::takes_key);
    if (options.question.metric && !is_study && !format.takes_metric)
        return only("--metric", &FormatDescription::takes_metric);
    if (has_several && !format.takes_several)
        return only("a study of several profiles", &FormatDescription::takes_several);
    if (has_several && (options.by_rank || options.only_rank)) return Problem{"--rank and --by rank take one profile"};
    if (!has_several && line.value_of("--ranks"))
        return Problem{"--ranks takes several profiles; for one rank, use --rank"};
    if (key && options.format == Format::Hp && !(breakdown && census::is_charted(*breakdown))) {
        std::vector<std::string> keys;
        for (const census::BreakdownName& name : census::kBreakdownNames)
            if (census::is_charted(name.breakdown)) keys.emplace_back(name.key);
        return Problem{"--format hp has no bands by " + *key + "; its keys are " + report::joined(keys, ", ")};
    }
    return std::nullopt;
}

}  // namespace

census::Result<ReportOptions> parse_report_options(const std::vector<std::string>& words) {
    census::Result<CommandLine> line = parse_command_line(report_help(), words);
    if (!line) return line.problem();
    ReportOptions options;
    options.wants_help = line->wants_help;
    if (options.wants_help) return options;
    if (line->operands.empty()) return Problem{"report needs a PROFILE, as in: mpicensus report Main.census"};
    options.profile_paths = line->operands;

    census::Result<std::size_t> format =
        choose("--format", line->value_of("--format").value_or("text"), "formats", format_names());
    if (!format) return format.problem();
    options.format = kFormats[*format].format;

    census::Result<report::Question> question = question_of(*line, "rank");
    if (!question) return question.problem();
    options.question = *question;
    options.by_rank = line->value_of("--by") == "rank";

    if (const std::optional<std::string> text = line->value_of("--rank")) {
        census::Result<census::Rank> rank = parse_rank(*text);
        if (!rank) return rank.problem();
        options.only_rank = *rank;
    }
    census::Result<std::vector<std::string>> skipped = skipped_functions_of(*line);
    if (!skipped) return skipped.problem();
    options.skipped_functions = *skipped;
    census::Result<std::string> output_path = output_path_of(*line);
    if (!output_path) return output_path.problem();
    options.output_path = *output_path;

    if (std::optional<Problem> conflict = find_conflict(options, kFormats[*format], *line)) return *conflict;
    return options;
}

std::string report_help() { return with_metrics(kReportHelp, /*indent=*/24, /*name_width=*/15); }

}  // namespace mc::tools
