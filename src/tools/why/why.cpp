#include "tools/why/why.hpp"

#include "report/formats/paths.hpp"
#include "report/query/one_rank.hpp"
#include "tools/cli/command_line.hpp"
#include "tools/cli/output.hpp"
#include "tools/cli/profiles.hpp"
#include "tools/cli/question.hpp"
#include "tools/cli/status.hpp"

namespace mc::tools {
namespace {

constexpr std::string_view kWhyHelp = R"(Usage: mpicensus why PROFILE [NAME] [OPTIONS]

Shows what kept the heap alive at its peak: each large root, and the chain of objects by which it holds its bytes.
NAME is a function, a constructor or a root; only the chains that lead to it, or to what it made, are shown.

Options:
  --rank N   look at one rank alone
  --all      show the small roots and branches too

Examples:
  mpicensus why Main.census
  mpicensus why Main.census step --rank 2
)";

Result<census::JobProfile> rank_alone(const census::JobProfile& job, const std::string& number) {
    Result<census::Rank> rank = parse_rank(number);
    return rank ? report::one_rank_of(job, *rank) : rank.problem();
}

}  // namespace

int why_command(const std::vector<std::string>& words) {
    Result<CommandLine> line = parse_command_line(kWhyHelp, words);
    if (!line) return fail_usage("mpicensus why", line.problem());
    if (line->wants_help) return print(kWhyHelp);
    if (line->operands.empty() || line->operands.size() > 2)
        return fail_usage("mpicensus why", {"why needs a profile, and at most one name"});

    const std::string& path = line->operands[0];
    Result<std::vector<census::JobProfile>> jobs = load_profiles({path});
    if (!jobs) return fail(jobs.problem());
    const std::optional<std::string> rank = line->value_of("--rank");
    Result<census::JobProfile> job = rank ? rank_alone(jobs->front(), *rank) : std::move(jobs->front());
    if (!job) return fail(job.problem());
    if (job->retention.empty()) {
        return fail({path + ": the profile does not say what retains its heap; `run` records that unless it is given "
                            "--no-census, and `exec` when it is given --retainers"});
    }

    const report::Detail detail = line->value_of("--all") ? report::Detail::All : report::Detail::Largest;
    if (line->operands.size() == 1) return print(report::largest_paths(*job, detail));
    const std::string& name = line->operands[1];
    if (const std::optional<std::string> text = report::paths_to(*job, name, detail)) return print(*text);
    return fail(
        {"nothing in the heap at its peak is called '" + name + "'" + suggest_name(name, report::holder_names(*job))});
}

}  // namespace mc::tools
