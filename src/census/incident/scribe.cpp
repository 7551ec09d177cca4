#include "census/incident/scribe.hpp"

#include "census/incident/board.hpp"
#include "census/incident/reporter.hpp"
#include "census/store/job_files.hpp"

namespace mc::census {

JournalPart Scribe::part() const {
    return {station_.options.invocation, station_.job_size, ward_.profile(), ward_.has_finished()};
}

// What stops one rank from writing nearly always stops them all, so rank 0 speaks for the job.
void Scribe::warn_once(const Problem& problem) {
    if (station_.rank == Rank{0} && !std::exchange(has_warned_, true)) warn_of(problem);
}

// While the folder is empty, a rank that is leaving may remove it.
std::optional<Problem> Scribe::write_first() const {
    constexpr int kAttempts = 3;
    std::optional<Problem> problem;
    for (int attempt = 0; attempt < kAttempts; ++attempt) {
        problem = station_.journal.make_folder();
        if (!problem) problem = station_.journal.write(station_.rank, part());
        if (!problem) return std::nullopt;
    }
    station_.journal.remove_if_empty();
    return problem;
}

void Scribe::keep_up() {
    if (ward_.has_concluded() && !ward_.unwritten()) return discard();
    if (ward_.profile_edition() == edition_) return;
    edition_ = ward_.profile_edition();
    // A folder that has gone was removed after the job's report, and to make it again would hide that report.
    const std::optional<Problem> problem = has_written_ ? station_.journal.write(station_.rank, part()) : write_first();
    has_written_ = has_written_ || !problem;
    if (!problem) return;
    const std::string reason = problem->message.substr(problem->message.rfind(": ") + 2);
    warn_once(
        {station_.options.profile_path + ".parts: cannot write: " + reason + "; the job goes on with no journal"});
}

void Scribe::discard() {
    if (std::exchange(has_discarded_, true)) return;
    if (station_.rank == Rank{0} && station_.options.files->supersedes_journals())
        station_.journal.remove_predecessors();
    station_.journal.remove(station_.rank);
}

void Scribe::close() {
    keep_up();
    if (const std::optional<Problem>& unwritten = ward_.unwritten()) warn_once(*unwritten);
    if (ward_.has_concluded()) return;
    if (station_.job_size == 1) {
        deliver_parts(station_, {part()}, has_warned_);
    } else if (!ward_.profile().empty()) {
        merge_if_last();
    }
}

void Scribe::merge_if_last() const {
    const Board board(station_.journal);
    board.post_departure(station_.rank);
    if (board.departures().size() < station_.job_size || !board.claim_merge()) return;
    std::vector<JournalPart> parts;
    for (std::uint32_t number = 0; number < station_.job_size; ++number)
        if (std::optional<JournalPart> part = station_.journal.read(Rank{number})) parts.push_back(std::move(*part));
    deliver_parts(station_, std::move(parts), has_warned_);
}

}  // namespace mc::census
