#include "exercise.hpp"

#include <stdexcept>

#include "census/profile/many_ranks.hpp"
#include "census/store/census_file.hpp"
#include "census/store/compression.hpp"
#include "census/store/consistency.hpp"
#include "import/ghc_file.hpp"
#include "report/formats/changes.hpp"
#include "report/formats/csv.hpp"
#include "report/formats/folded.hpp"
#include "report/formats/hp.hpp"
#include "report/formats/json.hpp"
#include "report/formats/pprof.hpp"
#include "report/formats/prof.hpp"
#include "report/formats/scaling.hpp"
#include "report/formats/tables.hpp"
#include "report/html/html.hpp"
#include "report/query/rows.hpp"
#include "rts/inspect/commands.hpp"
#include "rts/snapshot/snapshot_file.hpp"

namespace mc::tools {
namespace {

constexpr std::string_view kProfileHeader = "\x89mpicensus\r\n\x1a\n\1";
constexpr std::string_view kSnapshotHeader = "\x89mpicensus heap\r\n\x1a\n\1";

void render_in_every_way(const census::JobProfile& job) {
    report::html_report(job);  // With the summary and the findings.
    report::json_report(job);
    report::prof_report(job, report::ProfDetail::Everything);
    for (const census::Metric& metric : report::metrics_of(job)) {
        report::pprof_report(job, metric);
        report::folded_report(job, metric);
    }
    report::ranks_table(job);
    report::ranks_csv(job);
    for (const census::BreakdownName& name : census::kBreakdownNames) {
        for (const census::Metric& metric : report::metrics_of(job)) {
            census::Result<report::Table> table = report::query(job, name.breakdown, metric.name);
            if (!table) continue;
            report::table_text(*table);
            report::table_csv(*table);
        }
        if (census::is_charted(name.breakdown)) report::hp_report(job, name.breakdown, report::kDefaultLabelWidth);
    }
    if (census::Result<report::Comparison> comparison =
            report::compare({job, job}, {"a", "b"}, {}, census::Breakdown::Stack)) {
        report::changes_text(*comparison);
        report::scaling_text(*comparison);
    }
}

}  // namespace

std::string exercise_ghc_file(std::string_view bytes) {
    import::ImportedRank rank;
    if (const std::optional<census::Problem> problem = read_ghc_file("f", bytes, rank)) return problem->message;
    census::RankProfile profile = rank.finish();
    const census::JobProfile job = merge_many_ranks(rank.invocation, {std::move(profile)});
    if (!is_consistent(job)) throw std::logic_error("a file was accepted whose profile cannot be read back");
    render_in_every_way(job);
    return "";
}

std::string exercise_profile(std::string_view bytes) {
    census::Result<census::JobProfile> job = census::decode_profile(bytes);
    if (!job) return job.problem().message;
    render_in_every_way(*job);
    if (!job->roster.wholes.empty()) merge_many_ranks(job->invocation, job->roster.wholes);
    return "";
}

std::string exercise_snapshot(std::string_view bytes) {
    census::Result<rts::snapshot::Snapshot> snapshot = rts::snapshot::decode(bytes);
    if (!snapshot) return snapshot.problem().message;
    rts::inspect::Inspector inspector(*snapshot);
    for (const char* command : {"summary", "threads", "thread 1", "thread 2", "top", "find CONSTR", "roots"})
        static_cast<void>(inspector.answer(command));
    for (const std::string command : {"closure ", "value ", "referrers ", "path "})
        for (const char* object : {"exception", "Main.prices", "@2", "@31", "@231", "@375"})
            static_cast<void>(inspector.answer(command + object));
    return "";
}

bool is_profile(std::string_view bytes) { return bytes.starts_with(kProfileHeader); }
bool is_snapshot(std::string_view bytes) { return bytes.starts_with(kSnapshotHeader); }

std::string with_section_changed(std::string_view file, std::size_t choice,
                                 const std::function<void(std::string&)>& change) {
    const std::string_view header = is_snapshot(file) ? kSnapshotHeader : kProfileHeader;
    std::vector<std::string> sections;
    file.remove_prefix(header.size());
    while (census::Result<std::string> section = census::take_frame(file)) sections.push_back(std::move(*section));
    if (sections.empty()) sections.emplace_back();
    // A profile's first section has most kinds of record, so it has half the turns.
    change(sections[choice % 2 == 0 && header == kProfileHeader ? 0 : choice / 2 % sections.size()]);
    std::string changed(header);
    for (const std::string& section : sections) changed += census::compress_frame(section);
    return changed;
}

}  // namespace mc::tools
