#include "census/incident/reporter.hpp"

#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>

#include "census/incident/fold.hpp"
#include "census/incident/incident_text.hpp"
#include "census/store/census_file.hpp"
#include "census/store/job_files.hpp"
#include "census/store/whole_file.hpp"
#include "mpl/standard_error.hpp"

namespace mc::census {
namespace {

std::string warning_text(const Problem& problem) { return "mpicensus: warning: " + problem.message + "\n"; }

bool is_profile_written(const std::vector<Testimony>& testimonies) {
    return std::any_of(testimonies.begin(), testimonies.end(), std::mem_fn(&Testimony::is_profile_written));
}

std::vector<JournalPart> parts_from(const Station& station, const Alarm& alarm, std::vector<Testimony>& testimonies) {
    // The job is named after rank 0's program, which need not be this rank's.
    const std::optional<JournalPart> first = station.rank == Rank{0} ? std::nullopt : station.journal.read(Rank{0});
    const Invocation& invocation = first ? first->invocation : station.options.invocation;
    const auto size = static_cast<std::uint32_t>(testimonies.size());
    std::vector<JournalPart> parts;
    for (Testimony& testimony : testimonies) {
        // After an inquiry a rank that is running goes on to measure more.
        const bool is_whole = testimony.is_profile_whole && (alarm.is_fatal() || testimony.sighting.threads.empty());
        if (!testimony.profile.empty()) {
            parts.push_back({invocation, size, std::move(testimony.profile), is_whole});
        } else if (std::optional<JournalPart> part = station.journal.read(testimony.rank)) {
            parts.push_back(std::move(*part));
        }
    }
    return parts;
}

std::optional<JobProfile> profile_from(const Station& station, const Alarm& alarm,
                                       std::vector<Testimony>& testimonies) {
    // Once the ranks have written the profile they drop their parts, so the file is the better source.
    if (is_profile_written(testimonies)) {
        Result<std::string> bytes = read_whole_file(station.options.files->written_profile(), "");
        Result<JobProfile> written = bytes ? decode_profile(*bytes) : bytes.problem();
        if (written) return std::move(*written);
    }
    return merge_parts(parts_from(station, alarm, testimonies));
}

void mark_casualties(JobProfile& job, const std::vector<Testimony>& testimonies) {
    const auto mark = [&](RankTotals& totals) {
        if (number_of(totals.rank) >= testimonies.size()) return;
        const Testimony& testimony = testimonies[number_of(totals.rank)];
        if (testimony.failure) totals.exit_status = testimony.failure->exit_status;
        if (totals.host.empty()) totals.host = testimony.host;
    };
    for (RankTotals& totals : job.roster.totals) mark(totals);
    for (RankProfile& whole : job.roster.wholes) mark(whole.totals);
}

// Gives the text for standard error.
std::string deliver(const Station& station, JobProfile& job, bool is_over, bool has_warned) {
    const Delivery delivery = station.options.deliver(job);
    if (delivery.unwritten) return delivery.text + (has_warned ? "" : warning_text(*delivery.unwritten));
    if (is_over) {
        if (station.options.files->supersedes_journals()) station.journal.remove_predecessors();
        station.journal.remove_all();
    }
    return delivery.text;
}

// The files come first: the launcher may lose what is printed.
void write_report(const Station& station, const Alarm& alarm, std::vector<Testimony> testimonies,
                  FileTime profile_time) {
    Symboliser symboliser;
    Incident incident = fold_testimonies(alarm, testimonies, &symboliser);
    std::string text = incident_text(incident, /*is_brief=*/true);
    const bool has_warned = std::any_of(testimonies.begin(), testimonies.end(), std::mem_fn(&Testimony::has_warned));
    try {
        std::optional<JobProfile> job = profile_from(station, alarm, testimonies);
        // A job that goes on may have ended meanwhile, and its final profile must stand.
        if (!alarm.is_fatal() && (is_profile_written(testimonies) || time_of_profile(station) != profile_time))
            job.reset();
        if (job) {
            mark_casualties(*job, testimonies);
            job->incident = std::move(incident);
            text += deliver(station, *job, alarm.is_fatal(), has_warned);
        } else if (alarm.is_fatal()) {
            station.journal.remove_all();
        }
    } catch (const std::exception& error) {
        text += warning_text({std::string("the profile could not be merged: ") + error.what()});
    }
    mpl::write_standard_error(text);
    mpl::drain_standard_error();
}

}  // namespace

FileTime time_of_profile(const Station& station) {
    std::error_code absent;
    return std::filesystem::last_write_time(station.options.files->written_profile(), absent);
}

Reporter::Reporter(const Station& station, const Alarm& alarm, std::vector<Testimony> testimonies,
                   FileTime profile_time)
    : deadline_(Clock::now() + time_to_report(static_cast<std::uint32_t>(testimonies.size()))) {
    excuse_bystanders(testimonies);
    unnamed_ = fold_testimonies(alarm, testimonies, nullptr);
    child_ = fork();
    if (child_ != 0) return;
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    try {
        write_report(station, alarm, std::move(testimonies), profile_time);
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

bool Reporter::is_done() {
    int status = -1;
    if (child_ > 0 && waitpid(child_, &status, WNOHANG) == child_) child_ = -1;
    if (child_ > 0 && Clock::now() < deadline_) return false;
    if (status != 0) {
        mpl::write_standard_error(
            incident_text(unnamed_, /*is_brief=*/true) +
            warning_text({"the report could not be finished; mpicensus report reads the journal"}));
        mpl::drain_standard_error();
    }
    return true;
}

void deliver_parts(const Station& station, std::vector<JournalPart> parts, bool is_over, bool has_warned) {
    if (std::optional<JobProfile> job = merge_parts(std::move(parts)))
        mpl::write_standard_error(deliver(station, *job, is_over, has_warned));
}

void warn_of(const Problem& problem) { mpl::write_standard_error(warning_text(problem)); }

}  // namespace mc::census
