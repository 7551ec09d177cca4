#include "import/inputs.hpp"

#include <algorithm>
#include <cstring>
#include <filesystem>
#include <map>

#include "census/backtrace/incident_text.hpp"
#include "census/profile/excerpts.hpp"
#include "census/profile/ghc_run.hpp"
#include "census/profile/many_ranks.hpp"
#include "census/profile/stack_breakdowns.hpp"
#include "census/store/census_file.hpp"
#include "census/text/secrets.hpp"
#include "import/heap_bands.hpp"
#include "import/input_file.hpp"

namespace mc::import {
namespace {

using census::JobProfile;
using census::Problem;
using census::Result;

Problem placeless(const std::string& message) { return {"mpicensus: " + message}; }

// Only its invocation and its whole ranks are filled in, unless it is a stored profile.
struct Input {
    JobProfile job;
    bool is_stored = false;
    bool has_figures = true;
};

Result<Input> read_stored(const std::string& path, const Warn& warn) {
    Result<JobProfile> job = census::load_profile(path);
    if (!job) return placeless(job.problem().message);
    if (job->is_partial()) warn({path + ": " + census::lack_text(job->partial_ranks)});
    return Input{std::move(*job), true};
}

Result<Input> read_group(const InputGroup& paths, const Warn& warn) {
    ImportedRank rank;
    std::map<FileKind, std::string> paths_by_kind;
    for (const std::string& path : paths) {
        Result<InputFile> file = read_input_file(path);
        // A profile that is not there may yet be recovered from its journal.
        if (paths.size() == 1 && (!file || file->text.starts_with('\x89'))) return read_stored(path, warn);
        if (!file) return placeless(file.problem().message);
        // An empty file may be of any kind.
        if (const auto [other, is_new] = paths_by_kind.try_emplace(file->kind(), path);
            !is_new && file->kind() != FileKind::Empty)
            return placeless(other->second + " and " + path + " are of one kind, so they are not of one run");
        if (std::optional<Problem> problem = std::move(*file).add_to(rank)) return *problem;
    }
    if (rank.heap_profile.count() > 0 && key_of(rank.heap_profile) == HeapKey::InfoTable && !rank.eventlog) {
        find_info_tables(paths_by_kind[FileKind::HeapProfile], rank);
    } else if (rank.eventlog && rank.eventlog->samples.key == HeapKey::InfoTable && rank.eventlog->is_whole &&
               rank.eventlog->info_tables.is_empty()) {
        rank.warnings.push_back({paths_by_kind[FileKind::Eventlog] +
                                 ": the bands are addresses, since the program was built without -finfo-table-map"});
    }
    for (const Problem& warning : rank.warnings) warn(warning);

    Input input;
    input.has_figures = rank.has_figures();
    input.job.roster.wholes.push_back(rank.finish());
    input.job.roster.wholes.back().totals.counters.set(census::ghc::kFiles, paths.size());
    input.job.invocation = rank.invocation;
    if (input.job.invocation.program.empty()) input.job.invocation.program = std::filesystem::path(paths[0]).stem();
    return input;
}

void renumber(census::RankProfile& rank, census::Rank number) {
    // The ranks of one input stay side by side, so its peers move as far as it does.
    const std::uint32_t distance = number_of(number) - number_of(rank.totals.rank);
    for (census::Traffic& traffic : rank.totals.sent_to)
        traffic.peer = census::Rank{number_of(traffic.peer) + distance};
    rank.totals.rank = number;
    for (census::Mark& mark : rank.marks) mark.live_bytes = census::Figure::of(number, mark.live_bytes.sum);
}

void round_times(census::RankProfile& rank, std::uint64_t tick_nanoseconds) {
    const std::span<const std::uint64_t> times = rank.values_of(census::kTime);
    if (times.empty()) return;
    census::MetricValues rounded{census::metric_named(census::kTime), {times.begin(), times.end()}};
    for (std::uint64_t& time : rounded.by_stack)
        time = (time + tick_nanoseconds / 2) / tick_nanoseconds * tick_nanoseconds;
    rank.set_metric(std::move(rounded));
}

// The first input's that has figures, with the shortest tick of any.
census::Invocation common_invocation(const std::vector<Input>& inputs, const std::vector<InputGroup>& groups,
                                     const Warn& warn) {
    census::Invocation common;
    std::uint64_t tick = 0;
    bool has_warned = false;
    for (std::size_t index = 0; index < inputs.size(); ++index) {
        const census::Invocation& own = inputs[index].job.invocation;
        if (!inputs[index].has_figures) continue;
        if (own.tick_nanoseconds > 0 && (tick == 0 || own.tick_nanoseconds < tick)) tick = own.tick_nanoseconds;
        if (common.program.empty()) common = own;
        if (own.program != common.program && !std::exchange(has_warned, true))
            warn({groups[index].front() + " is of " + own.program + ", and not of " + common.program});
    }
    common.tick_nanoseconds = tick;
    return common;
}

// Whether the names differ only in their numbers, and are as a shell sorts them: rank10 before rank2, and in a locale
// that ignores punctuation before rank1 too.
bool is_numbered_in_shell_order(const std::vector<InputGroup>& groups) {
    const auto without = [](int (*is_dropped)(int)) {
        return [is_dropped](const InputGroup& group) {
            std::string name = group.front();
            std::erase_if(name, [&](unsigned char byte) { return is_dropped(byte) != 0; });
            return name;
        };
    };
    return std::ranges::adjacent_find(groups, std::not_equal_to(), without(::isdigit)) == groups.end() &&
           (std::ranges::is_sorted(groups) || std::ranges::is_sorted(groups, {}, without(::ispunct)));
}

}  // namespace

std::vector<InputGroup> group_inputs(std::vector<std::string> paths, bool by_stem) {
    std::vector<InputGroup> groups;
    std::map<std::filesystem::path, std::size_t> positions;
    for (std::string& path : paths) {
        const auto [position, is_new] =
            positions.try_emplace(std::filesystem::path(path).replace_extension(), groups.size());
        if (is_new || !by_stem) groups.emplace_back();
        groups[by_stem ? position->second : groups.size() - 1].push_back(std::move(path));
    }
    if (is_numbered_in_shell_order(groups)) {
        std::stable_sort(groups.begin(), groups.end(), [](const InputGroup& a, const InputGroup& b) {
            return ::strverscmp(a.front().c_str(), b.front().c_str()) < 0;
        });
    }
    return groups;
}

Result<JobProfile> merge_inputs(const std::vector<InputGroup>& groups, const Warn& warn) {
    std::vector<Input> inputs;
    for (const InputGroup& group : groups) {
        Result<Input> input = read_group(group, warn);
        if (!input) return input.problem();
        if (input->is_stored && groups.size() == 1) return std::move(input->job);
        if (input->is_stored && !input->job.has_every_rank_whole())
            return placeless(group.front() + ": it keeps only the totals of some of its " +
                             std::to_string(input->job.rank_count()) + " ranks, so it cannot be merged with others");
        if (input->job.incident) warn({group.front() + ": its incident is left out, since its ranks get new numbers"});
        inputs.push_back(std::move(*input));
    }
    if (std::none_of(inputs.begin(), inputs.end(), [](const Input& input) { return input.has_figures; }))
        return placeless("no input holds any figures, so there is nothing to merge");

    census::Invocation invocation = common_invocation(inputs, groups, warn);
    invocation.arguments = census::with_secrets_masked(std::move(invocation.arguments));
    std::vector<census::RankProfile> ranks;
    std::vector<census::Rank> partial_ranks;
    std::vector<census::SourceFile> sources;
    for (Input& input : inputs) {
        for (census::SourceFile& source : input.job.sources) add_source(sources, std::move(source));
        for (census::RankProfile& rank : input.job.roster.wholes) {
            const auto number = static_cast<census::Rank>(ranks.size());
            if (std::ranges::binary_search(input.job.partial_ranks, rank.totals.rank)) partial_ranks.push_back(number);
            renumber(rank, number);
            round_times(rank, invocation.tick_length());
            add_stack_bands(rank, invocation.skipped_functions);  // Inputs may differ in which they have.
            ranks.push_back(std::move(rank));
        }
    }
    JobProfile job = merge_many_ranks(invocation, std::move(ranks));
    job.partial_ranks = std::move(partial_ranks);
    job.sources = std::move(sources);
    return job;
}

}  // namespace mc::import
