#include "census/incident/scribe.hpp"

#include "census/incident/board.hpp"
#include "census/incident/journal_merge.hpp"
#include "census/incident/reporter.hpp"
#include "census/store/job_files.hpp"

namespace mc::census {

JournalPart Scribe::part() const {
    const std::uint32_t size = station_.is_size_known() ? station_.job_size : number_of(station_.rank) + 1;
    return {station_.options.invocation, size, ward_.profile(), ward_.has_finished()};
}

// What stops one rank from writing nearly always stops them all, so rank 0 speaks for the job.
void Scribe::warn_once(const Problem& problem) {
    if (station_.rank == Rank{0} && !std::exchange(has_warned_, true)) warn_of(problem);
}

// While the folder is empty, a rank that is leaving may remove it.
std::optional<Problem> Scribe::write_first() const {
    constexpr int kAttempts = 3;
    Board(station_.journal).forget_departure(station_.rank);
    std::optional<Problem> problem;
    for (int attempt = 0; attempt < kAttempts; ++attempt) {
        problem = station_.journal.make_folder();
        if (!problem) problem = station_.journal.write(station_.rank, part());
        if (!problem) return std::nullopt;
    }
    if (has_marked_) Board(station_.journal).remove_rank_0_mark();
    station_.journal.remove_if_empty();
    return problem;
}

// Other hosts wait for the mark, so it does not wait for the first profile.
void Scribe::mark_journal() {
    if (station_.rank != Rank{0} || !station_.shares_profile || std::exchange(has_marked_, true)) return;
    const Board board(station_.journal);
    if (!board.post_rank_0_mark() && !board.post_rank_0_mark()) station_.journal.remove_if_empty();  // As above.
}

void Scribe::move_from(const Station& old) {
    const bool is_same_folder = old.journal.folder() == station_.journal.folder();
    if (is_same_folder && old.rank == station_.rank && old.job_size == station_.job_size) return;
    if (std::exchange(has_marked_, false)) Board(old.journal).remove_rank_0_mark();
    // In the same folder, the part under the old number is another rank's to replace.
    if (!is_same_folder && has_written_) old.journal.remove(old.rank);
    if (!is_same_folder) old.journal.remove_if_empty();
    has_written_ = false;
    edition_ = 0;
}

void Scribe::keep_up() {
    if (ward_.has_concluded() && !ward_.unwritten()) return discard();
    mark_journal();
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
    if (has_marked_) Board(station_.journal).remove_rank_0_mark();
    station_.journal.remove(station_.rank);
}

void Scribe::close() {
    keep_up();
    if (const std::optional<Problem>& unwritten = ward_.unwritten()) warn_once(*unwritten);
    if (!has_written_ && has_marked_) {
        Board(station_.journal).remove_rank_0_mark();
        station_.journal.remove_if_empty();
    }
    if (ward_.has_concluded()) return;
    if (station_.job_size > 1 && has_written_) {
        merge_if_last(station_, has_warned_);
    } else if (station_.rank == Rank{0}) {
        deliver_parts(station_, {part()}, /*is_over=*/station_.job_size == 1, has_warned_);
    }
}

}  // namespace mc::census
