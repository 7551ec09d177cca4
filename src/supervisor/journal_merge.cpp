// A rank that has no part may not be under mpicensus, may not share the folder, may be late, or may not exist, if the
// launcher's variables are only inherited. These look alike from here. So the profile is written from what there is,
// and the journal is kept: a rank that comes later writes it again.
#include "supervisor/journal_merge.hpp"

#include <algorithm>
#include <filesystem>
#include <thread>

#include "census/profile/rank_text.hpp"
#include "supervisor/file_mailbox.hpp"
#include "supervisor/reporter.hpp"

namespace mc::supervisor {
namespace {

constexpr milliseconds kBetweenLooksAtJournal(100);

// The ranks that have left, unless one is still running. A short list counts only if it is the same in two looks, since
// a journal that is being removed gives one too.
std::optional<std::set<Rank>> ranks_to_merge(const JobContext& context, const FileMailbox& mailbox) {
    for (std::set<Rank> earlier;; std::this_thread::sleep_for(kBetweenLooksAtJournal)) {
        const std::set<Rank> journalled = context.journal.ranks();
        std::set<Rank> departed = mailbox.departures();
        if (departed.size() >= context.job_size) return departed;
        if (!departed.contains(context.rank) || departed != journalled) return std::nullopt;
        if (departed == earlier && Clock::now() >= context.start_deadline()) return departed;
        earlier = std::move(departed);
    }
}

// Nothing but the variables says that it has peers.
bool is_lone_command(const JobContext& context, const std::set<Rank>& ranks) {
    const mpl::Launch& launch = mpl::this_launch();
    return ranks.size() == 1 && !context.is_rank_from_mpi && !(launch.is_hydra && launch.is_task);
}

std::vector<Rank> missing_ranks(const JobContext& context, const std::set<Rank>& ranks) {
    std::vector<Rank> missing;
    const std::uint32_t size = context.is_size_known() ? context.job_size : number_of(*ranks.rbegin());
    for (std::uint32_t number = 0; number < size; ++number)
        if (!ranks.contains(Rank{number})) missing.push_back(Rank{number});
    return missing;
}

census::Problem how_to_merge(const JobContext& context, const std::vector<Rank>& missing) {
    return {
        "the profile lacks " + census::ranks_text(missing) +
        ", which did not run under mpicensus or did not share this folder; if other hosts have parts, copy them to " +
        context.journal.folder() + " and run: mpicensus merge -o " + context.options.profile_path + " " +
        context.journal.folder()};
}

}  // namespace

bool merge_if_last(const JobContext& context, bool has_warned) {
    const FileMailbox mailbox(context.journal);
    mailbox.post_departure(context.rank);
    const std::optional<std::set<Rank>> ranks = ranks_to_merge(context, mailbox);
    if (!ranks || !mailbox.claim_merge(ranks->size())) return false;
    // A merge of fewer ranks must not finish after this one.
    const Clock::time_point deadline = Clock::now() + time_to_report(static_cast<std::uint32_t>(ranks->size()));
    while (mailbox.has_smaller_merge(ranks->size()) && Clock::now() < deadline)
        std::this_thread::sleep_for(kBetweenLooksAtJournal);

    std::vector<census::JournalPart> parts;
    for (const Rank rank : *ranks)
        if (std::optional<census::JournalPart> part = context.journal.read(rank)) parts.push_back(std::move(*part));
    if (parts.size() == 1 && is_lone_command(context, *ranks)) {
        parts[0].job_size = 1;
        parts[0].profile = renumbered_profile(parts[0].profile, Rank{0});
    }
    const std::vector<Rank> missing = missing_ranks(context, *ranks);
    // MPI_Init has waited for every rank, so those on this host that have no part by now will have none.
    const bool are_absent_for_good = context.is_rank_from_mpi && mpl::this_launch().is_one_host;
    if (!missing.empty())
        warn_of(are_absent_for_good ? census::Problem{"the profile lacks " + census::ranks_text(missing) +
                                                      ", which did not run under mpicensus"}
                                    : how_to_merge(context, missing));
    const bool is_over = ranks->size() >= context.job_size || are_absent_for_good;
    if (!deliver_parts(context, std::move(parts), is_over, has_warned)) mailbox.finish_merge(ranks->size());
    return true;
}

void wait_for_merge(const JobContext& context) {
    context.journal.unlock();
    const FileMailbox mailbox(context.journal);
    const Clock::time_point start = Clock::now();
    const auto may_come = [&] {
        const Clock::duration waited = Clock::now() - start;
        return waited < kTimeForOthersToExit ||
               (waited < time_to_report(context.job_size) && mailbox.has_smaller_merge(SIZE_MAX));
    };
    for (std::error_code unreadable; std::filesystem::exists(context.journal.folder(), unreadable) && may_come();)
        std::this_thread::sleep_for(kBetweenLooksAtJournal);
}

}  // namespace mc::supervisor
