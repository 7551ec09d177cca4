#include "supervisor/journal_writer.hpp"

#include "census/store/job_files.hpp"
#include "mpl/standard_error.hpp"
#include "supervisor/file_mailbox.hpp"
#include "supervisor/journal_merge.hpp"
#include "supervisor/merged_exit.hpp"
#include "supervisor/reporter.hpp"

namespace mc::supervisor {

census::JournalPart JournalWriter::part() const {
    const std::uint32_t size = context_.is_size_known() ? context_.job_size : number_of(context_.rank) + 1;
    return {context_.options.invocation, size, rank_.profile(), rank_.has_finished()};
}

// What stops one rank from writing nearly always stops them all, so rank 0 warns for the job.
void JournalWriter::warn_once(const census::Problem& problem) {
    if (context_.rank == Rank{0} && !std::exchange(has_warned_, true)) warn_of(problem);
}

// While the folder is empty, a rank that is leaving may remove it.
std::optional<census::Problem> JournalWriter::write_first() const {
    constexpr int kAttempts = 3;
    FileMailbox(context_.journal).forget_departure(context_.rank);
    std::optional<census::Problem> problem;
    for (int attempt = 0; attempt < kAttempts; ++attempt) {
        problem = context_.journal.make_folder();
        if (!problem) problem = context_.journal.write(context_.rank, part());
        if (!problem) return std::nullopt;
    }
    if (has_marked_) FileMailbox(context_.journal).remove_rank_0_mark();
    context_.journal.remove_if_empty();
    return problem;
}

// Other hosts wait for the mark, so it does not wait for the first profile.
void JournalWriter::mark_journal() {
    if (context_.rank != Rank{0} || !context_.shares_profile || std::exchange(has_marked_, true)) return;
    const FileMailbox mailbox(context_.journal);
    if (!mailbox.post_rank_0_mark() && !mailbox.post_rank_0_mark()) context_.journal.remove_if_empty();  // As above.
}

void JournalWriter::move_from(const JobContext& old) {
    const bool is_same_folder = old.journal.folder() == context_.journal.folder();
    if (is_same_folder && old.rank == context_.rank && old.job_size == context_.job_size) return;
    if (std::exchange(has_marked_, false)) FileMailbox(old.journal).remove_rank_0_mark();
    // In the same folder, the part under the old number is another rank's to replace.
    if (!is_same_folder && has_written_) old.journal.remove(old.rank);
    if (!is_same_folder) old.journal.remove_if_empty();
    has_written_ = false;
    edition_ = 0;
}

bool JournalWriter::is_shared() const { return !has_failed_ && FileMailbox(context_.journal).has_rank_0_mark(); }

void JournalWriter::update() {
    const std::optional<MergeRecord>& merge = rank_.merge();
    if ((rank_.has_concluded() || (merge && merge->id == 0)) && !rank_.unwritten()) return discard();
    mark_journal();
    if (rank_.profile_edition() == edition_) return;
    edition_ = rank_.profile_edition();
    // A folder that has gone was removed after the job's report, and to make it again would hide that report.
    const std::optional<census::Problem> problem =
        has_written_ ? context_.journal.write(context_.rank, part()) : write_first();
    has_written_ = has_written_ || !problem;
    has_failed_ = problem.has_value();
    if (!problem) return;
    const std::string reason = problem->message.substr(problem->message.rfind(": ") + 2);
    warn_once(
        {context_.options.profile_path + ".parts: cannot write: " + reason + "; the job goes on with no journal"});
}

void JournalWriter::discard() {
    if (std::exchange(has_discarded_, true)) return;
    if (context_.rank == Rank{0} && context_.options.files->supersedes_journals())
        context_.journal.remove_predecessors();
    if (has_marked_) FileMailbox(context_.journal).remove_rank_0_mark();
    context_.journal.remove(context_.rank);
}

void JournalWriter::close_after(const MergeRecord& merge) {
    if (merge.id != 0) return leave_merged_job(context_, merge, rank_.has_grown());
    if (rank_.has_grown() && !rank_.unwritten()) warn_of_lost_growth(context_.rank);
    mpl::write_standard_error(merge.summary);
}

void JournalWriter::close() {
    update();
    if (const std::optional<MergeRecord>& merge = rank_.merge()) close_after(*merge);
    if (const std::optional<census::Problem>& unwritten = rank_.unwritten()) warn_once(*unwritten);
    if (!has_written_ && has_marked_) {
        FileMailbox(context_.journal).remove_rank_0_mark();
        context_.journal.remove_if_empty();
    }
    if (rank_.has_concluded() || rank_.merge()) return;
    if (context_.job_size > 1 && has_written_) {
        if (!merge_if_last(context_, has_warned_) && rank_.exit_status() != 0) wait_for_merge(context_);
    } else if (context_.rank == Rank{0}) {
        deliver_parts(context_, {part()}, /*is_over=*/context_.job_size == 1, has_warned_);
    }
}

}  // namespace mc::supervisor
