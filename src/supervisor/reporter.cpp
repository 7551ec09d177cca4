#include "supervisor/reporter.hpp"

#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>

#include "census/backtrace/incident_text.hpp"
#include "census/store/census_file.hpp"
#include "census/store/job_files.hpp"
#include "census/store/whole_file.hpp"
#include "mpl/standard_error.hpp"
#include "supervisor/fold.hpp"
#include "supervisor/memory_shortage.hpp"

namespace mc::supervisor {
namespace {

std::string warning_text(const census::Problem& problem) { return "mpicensus: warning: " + problem.message + "\n"; }

bool is_profile_written(const std::vector<RankReport>& reports) {
    return std::any_of(reports.begin(), reports.end(), std::mem_fn(&RankReport::is_profile_written));
}

std::vector<census::JournalPart> parts_from(const JobContext& context, const ReportRequest& request,
                                            std::vector<RankReport>& reports) {
    // The job is named after rank 0's program, which need not be this rank's.
    const std::optional<census::JournalPart> first =
        context.rank == Rank{0} ? std::nullopt : context.journal.read(Rank{0});
    const census::Invocation& invocation = first ? first->invocation : context.options.invocation;
    const auto size = static_cast<std::uint32_t>(reports.size());
    std::vector<census::JournalPart> parts;
    for (RankReport& report : reports) {
        // After an inquiry a rank that is running goes on to measure more.
        const bool is_whole = report.is_profile_whole && (request.is_fatal() || report.sample.threads.empty());
        if (!report.profile.empty()) {
            parts.push_back({invocation, size, std::move(report.profile), is_whole});
        } else if (std::optional<census::JournalPart> part = context.journal.read(report.rank)) {
            parts.push_back(std::move(*part));
        }
    }
    return parts;
}

std::optional<census::JobProfile> written_profile(const JobContext& context) {
    census::Result<std::string> bytes = census::read_whole_file(context.options.files->written_profile(), "");
    census::Result<census::JobProfile> written = bytes ? census::decode_profile(*bytes) : bytes.problem();
    return written ? std::optional(std::move(*written)) : std::nullopt;
}

bool is_as_new_on_every_rank(const census::JobProfile& job, const census::JobProfile& other) {
    constexpr auto kEnd = &census::RankTotals::end_nanoseconds;
    return std::ranges::equal(job.roster.totals, other.roster.totals, std::greater_equal(), kEnd, kEnd);
}

// Under `exec` the ranks go on measuring after they have written the profile: see Note [After MPI_Finalize]. But one
// that does not answer may have dropped its part, or have left one from before the merge.
std::optional<census::JobProfile> profile_from(const JobContext& context, const ReportRequest& request,
                                               std::vector<RankReport>& reports) {
    std::optional<census::JobProfile> written = is_profile_written(reports) ? written_profile(context) : std::nullopt;
    if (written && !context.options.has_monitor) return written;
    std::optional<census::JobProfile> merged = census::merge_parts(parts_from(context, request, reports));
    if (written && !(merged && is_as_new_on_every_rank(*merged, *written))) return written;
    return merged;
}

void mark_failed_ranks(census::JobProfile& job, const std::vector<RankReport>& reports) {
    const auto mark = [&](census::RankTotals& totals) {
        if (number_of(totals.rank) >= reports.size()) return;
        const RankReport& report = reports[number_of(totals.rank)];
        if (report.failure) totals.exit_status = report.failure->exit_status;
        if (totals.host.empty()) totals.host = report.host;
    };
    for (census::RankTotals& totals : job.roster.totals) mark(totals);
    for (census::RankProfile& whole : job.roster.wholes) mark(whole.totals);
}

// Calls `take_text` with what is for standard error. Other ranks may be waiting for the journal to go, and then exit.
// Gives whether it has gone.
bool deliver(const JobContext& context, census::JobProfile& job, bool is_over, bool has_warned, auto&& take_text) {
    const Delivery delivery = context.options.deliver(job);
    take_text(delivery.text + (delivery.unwritten && !has_warned ? warning_text(*delivery.unwritten) : ""));
    if (delivery.unwritten || !is_over) return false;
    if (context.options.files->supersedes_journals()) context.journal.remove_predecessors();
    context.journal.remove_all();
    return true;
}

// After the ranks have written the profile, one that exits tells no coordinator.
void find_exited_ranks(const JobContext& context, std::vector<RankReport>& reports) {
    if (!is_profile_written(reports)) return;
    for (RankReport& report : reports) {
        const std::optional<census::JournalPart> part =
            report.host.empty() ? context.journal.read(report.rank) : std::nullopt;
        if (part && part->is_whole) report.state = "had finished";
    }
}

// The files come first: the launcher may lose what is printed.
void write_report(const JobContext& context, const ReportRequest& request, std::vector<RankReport> reports,
                  FileTime profile_time) {
    find_exited_ranks(context, reports);
    census::Symboliser symboliser;
    census::Incident incident = fold_reports(request, reports, &symboliser);
    std::string text = census::incident_text(incident, /*is_brief=*/true);
    const bool has_warned = std::any_of(reports.begin(), reports.end(), std::mem_fn(&RankReport::has_warned));
    try {
        std::optional<census::JobProfile> job = profile_from(context, request, reports);
        // A job that goes on may have ended meanwhile, and its final profile must not be replaced.
        if (!request.is_fatal() && (is_profile_written(reports) || time_of_profile(context) != profile_time))
            job.reset();
        if (job) {
            mark_failed_ranks(*job, reports);
            name_holders_of_memory(incident, job->roster.totals);
            text = census::incident_text(incident, /*is_brief=*/true);
            job->incident = std::move(incident);
            deliver(context, *job, request.is_fatal(), has_warned, [&](const std::string& more) { text += more; });
        } else if (request.is_fatal()) {
            context.journal.remove_all();
        }
    } catch (const std::exception& error) {
        text += warning_text({std::string("the profile could not be merged: ") + error.what()});
    }
    print_before_exit(text);
}

}  // namespace

FileTime time_of_profile(const JobContext& context) {
    std::error_code absent;
    return std::filesystem::last_write_time(context.options.files->written_profile(), absent);
}

Reporter::Reporter(const JobContext& context, const ReportRequest& request, std::vector<RankReport> reports,
                   FileTime profile_time)
    : deadline_(Clock::now() + time_to_report(static_cast<std::uint32_t>(reports.size()))) {
    discount_secondary_mpi_errors(reports);
    unnamed_ = fold_reports(request, reports, nullptr);
    child_ = fork();
    if (child_ != 0) return;
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    try {
        write_report(context, request, std::move(reports), profile_time);
    } catch (const std::exception&) {
        _exit(1);
    }
    _exit(0);
}

Reporter::~Reporter() {
    if (child_ <= 0) return;
    kill(child_, SIGKILL);
    waitpid(child_, nullptr, WNOHANG);  // One that is stuck in the file system cannot die yet.
}

std::optional<std::uint32_t> Reporter::poll() {
    int status = -1;
    if (child_ > 0 && waitpid(child_, &status, WNOHANG) == child_) child_ = -1;
    if (child_ > 0 && Clock::now() < deadline_) return std::nullopt;
    if (status != 0) {
        print_before_exit(census::incident_text(unnamed_, /*is_brief=*/true) +
                          warning_text({"the report could not be finished; mpicensus report reads the journal"}));
    }
    return unnamed_.exit_status;
}

bool deliver_parts(const JobContext& context, std::vector<census::JournalPart> parts, bool is_over, bool has_warned) {
    std::optional<census::JobProfile> job = census::merge_parts(std::move(parts));
    return job && deliver(context, *job, is_over, has_warned, print_before_exit);
}

void print_before_exit(const std::string& text) {
    mpl::write_standard_error(text);
    mpl::drain_standard_error();
}

void warn_of(const census::Problem& problem) { mpl::write_standard_error(warning_text(problem)); }

}  // namespace mc::supervisor
