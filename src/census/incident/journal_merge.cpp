// A rank that has no part may not be under mpicensus, may not share the folder, may be late, or may not exist, if the
// launcher's variables are only inherited. These look alike from here. So the profile is written from what there is,
// and the journal is kept: a rank that comes later writes it again.
#include "census/incident/journal_merge.hpp"

#include <algorithm>
#include <thread>

#include "census/incident/board.hpp"
#include "census/incident/reporter.hpp"
#include "census/profile/rank_text.hpp"

namespace mc::census {
namespace {

constexpr milliseconds kBetweenLooksAtJournal(100);

// The ranks that have left, unless one is still running. A short list counts only if it is the same in two looks, since
// a journal that is being removed gives one too.
std::optional<std::set<Rank>> ranks_to_merge(const Station& station, const Board& board) {
    for (std::set<Rank> earlier;; std::this_thread::sleep_for(kBetweenLooksAtJournal)) {
        const std::set<Rank> journalled = station.journal.ranks();
        std::set<Rank> departed = board.departures();
        if (departed.size() >= station.job_size) return departed;
        if (!departed.contains(station.rank) || departed != journalled) return std::nullopt;
        if (departed == earlier && Clock::now() >= station.start_deadline()) return departed;
        earlier = std::move(departed);
    }
}

// Nothing but the variables says that it has peers.
bool is_lone_command(const Station& station, const std::set<Rank>& ranks) {
    const mpl::Launch& launch = mpl::this_launch();
    return ranks.size() == 1 && !station.is_rank_from_mpi && !(launch.is_hydra && launch.is_task);
}

std::vector<Rank> missing_ranks(const Station& station, const std::set<Rank>& ranks) {
    std::vector<Rank> missing;
    const std::uint32_t size = station.is_size_known() ? station.job_size : number_of(*ranks.rbegin());
    for (std::uint32_t number = 0; number < size; ++number)
        if (!ranks.contains(Rank{number})) missing.push_back(Rank{number});
    return missing;
}

Problem how_to_merge(const Station& station, const std::vector<Rank>& missing) {
    return {
        "the profile lacks " + ranks_text(missing) +
        ", which did not run under mpicensus or did not share this folder; if other hosts have parts, copy them to " +
        station.journal.folder() + " and run: mpicensus merge -o " + station.options.profile_path + " " +
        station.journal.folder()};
}

}  // namespace

void merge_if_last(const Station& station, bool has_warned) {
    const Board board(station.journal);
    board.post_departure(station.rank);
    const std::optional<std::set<Rank>> ranks = ranks_to_merge(station, board);
    if (!ranks || !board.claim_merge(ranks->size())) return;
    // A merge of fewer ranks must not finish after this one.
    const Clock::time_point deadline = Clock::now() + time_to_report(static_cast<std::uint32_t>(ranks->size()));
    while (board.has_smaller_merge(ranks->size()) && Clock::now() < deadline)
        std::this_thread::sleep_for(kBetweenLooksAtJournal);

    std::vector<JournalPart> parts;
    for (const Rank rank : *ranks)
        if (std::optional<JournalPart> part = station.journal.read(rank)) parts.push_back(std::move(*part));
    if (parts.size() == 1 && is_lone_command(station, *ranks)) {
        parts[0].job_size = 1;
        parts[0].profile = renumbered_profile(parts[0].profile, Rank{0});
    }
    const std::vector<Rank> missing = missing_ranks(station, *ranks);
    // MPI_Init has waited for every rank, so those on this host that have no part by now will have none.
    const bool are_absent_for_good = station.is_rank_from_mpi && mpl::this_launch().is_one_host;
    if (!missing.empty())
        warn_of(are_absent_for_good
                    ? Problem{"the profile lacks " + ranks_text(missing) + ", which did not run under mpicensus"}
                    : how_to_merge(station, missing));
    const bool is_over = ranks->size() >= station.job_size || are_absent_for_good;
    deliver_parts(station, std::move(parts), is_over, has_warned);
    if (!is_over) board.finish_merge(ranks->size());
}

}  // namespace mc::census
