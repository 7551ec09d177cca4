// Note [After MPI_Finalize]
// The ranks merge through MPI while they still can, and rank 0 writes the profile. But a rank may go on to use more
// memory than it had, so the journal is kept and the summary is held back until the last rank has exited. A rank that
// has grown leaves a notice, and only then are the parts read and merged again. That needs a folder which all ranks
// share, and they find out during the merge whether they do. If not, rank 0 prints the summary when it exits.
#include "supervisor/merged_exit.hpp"

#include <algorithm>
#include <filesystem>
#include <thread>

#include "census/profile/rank_text.hpp"
#include "census/store/job_files.hpp"
#include "mpl/standard_error.hpp"
#include "supervisor/file_mailbox.hpp"
#include "supervisor/journal_merge.hpp"
#include "supervisor/reporter.hpp"

namespace mc::supervisor {
namespace {

// Each rank then removes its own files, which in a large job would take one process long, and a script's next command
// finds the journal gone.
void wait_for_last_rank(const JobContext& context, const FileMailbox& mailbox) {
    const Clock::time_point deadline = Clock::now() + kTimeForOthersToExit;
    const auto comes_true = [&](auto&& condition) {
        for (; Clock::now() < deadline; std::this_thread::sleep_for(milliseconds(std::min(context.job_size, 250U))))
            if (condition()) return true;
        return false;
    };
    if (!comes_true([&] { return !mailbox.has_rank_0_mark(); })) return;
    context.journal.remove(context.rank);
    std::error_code unreadable;
    comes_true([&] { return !std::filesystem::exists(context.journal.folder(), unreadable); });
}

bool merge_again(const JobContext& context) {
    std::vector<census::JournalPart> parts;
    for (std::uint32_t number = 0; number < context.job_size; ++number) {
        std::optional<census::JournalPart> part = context.journal.read(Rank{number});
        if (!part || !part->is_whole) return false;
        parts.push_back(std::move(*part));
    }
    deliver_parts(context, std::move(parts), /*is_over=*/true, /*has_warned=*/false);
    return true;
}

}  // namespace

void warn_of_lost_growth(Rank rank) {
    warn_of({"the profile lacks what " + census::rank_text(rank) +
             " used after MPI_Finalize, since the ranks have no journal that they can all write"});
}

void leave_merged_job(const JobContext& context, const MergeRecord& merge, bool has_grown) {
    const FileMailbox mailbox(context.journal);
    if (!merge.summary.empty() && !mailbox.post_summary(merge.summary)) mpl::write_standard_error(merge.summary);
    if (has_grown && !mailbox.post_growth()) warn_of_lost_growth(context.rank);
    context.journal.unlock();
    if (!mailbox.is_last_to_exit(merge.id, context.rank, context.job_size)) return wait_for_last_rank(context, mailbox);

    if (mailbox.has_growth()) {
        if (merge_again(context)) return;
        warn_of({"the journal is incomplete, so the profile lacks what the ranks used after MPI_Finalize"});
    }
    print_before_exit(mailbox.summary());
    if (context.options.files->supersedes_journals()) context.journal.remove_predecessors();
    mailbox.remove_rank_0_mark();
    context.journal.remove_all();
}

}  // namespace mc::supervisor
