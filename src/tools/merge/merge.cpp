#include "tools/merge/merge.hpp"

#include "census/store/census_file.hpp"
#include "census/text/escaping.hpp"
#include "import/inputs.hpp"
#include "report/query/units.hpp"
#include "tools/cli/command_line.hpp"
#include "tools/cli/output.hpp"
#include "tools/cli/status.hpp"

namespace mc::tools {
namespace {

constexpr std::string_view kMergeHelp = R"(Usage: mpicensus merge -o PROFILE INPUT... [OPTIONS]

Makes one profile of several inputs. An eventlog of GHC's, a .prof file (-p, -P, -Pa or -pj) or a .hp file is one rank,
and a .census profile brings all its ranks. Ranks are numbered in the order of the inputs; a shell's order is mended so
that rank2 comes before rank10.

Options:
  -o PROFILE   where the profile goes
  --pair       take STEM.eventlog, STEM.prof and STEM.hp as one rank, with the best that each has

Examples:
  mpicensus merge -o job.census rank*.eventlog
  mpicensus merge -o job.census --pair */solver.prof */solver.hp
)";

std::optional<Problem> find_misuse(const CommandLine& line, const std::string& output_path) {
    if (output_path.empty()) return Problem{"merge needs -o and a name for the profile"};
    if (line.operands.empty()) return Problem{"merge needs at least one input"};
    for (const std::string& input : line.operands)
        if (is_same_file(output_path, input)) return Problem{"-o " + output_path + " would overwrite an input"};
    // As when the name was forgotten before a pattern of the shell's.
    if (output_path.ends_with(".prof") || output_path.ends_with(".hp") || output_path.ends_with(".eventlog"))
        return Problem{"-o " + output_path + " names a file of GHC's, but merge writes a .census profile"};
    return std::nullopt;
}

}  // namespace

int merge_command(const std::vector<std::string>& words) {
    Result<CommandLine> line = parse_command_line(kMergeHelp, words);
    if (!line) return fail_usage("mpicensus merge", line.problem());
    if (line->wants_help) return print(kMergeHelp);
    const std::string output_path = line->value_of("-o").value_or("");
    if (const std::optional<Problem> misuse = find_misuse(*line, output_path))
        return fail_usage("mpicensus merge", *misuse);

    const std::vector<import::InputGroup> groups =
        import::group_inputs(line->operands, line->value_of("--pair").has_value());
    Result<census::JobProfile> job = import::merge_inputs(groups, warn);
    if (!job) {
        mpl::write_standard_error(census::escaped_lines(job.problem().message) + "\n");
        return kBadInput;
    }
    if (const int status = write_output(output_path, census::encode_profile(*job))) return status;
    const bool has_pairs = import::group_inputs(line->operands, true).size() < groups.size();
    mpl::write_standard_error("mpicensus: " + output_path + " has " + report::counted(job->rank_count(), "rank") +
                              (has_pairs ? "; --pair would make one rank of the files that share a stem\n" : "\n"));
    return 0;
}

}  // namespace mc::tools
