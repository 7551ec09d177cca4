#include "report/query/one_rank.hpp"

#include "report/query/units.hpp"

namespace mc::report {

census::Result<census::JobProfile> one_rank_of(const census::JobProfile& job, census::Rank rank) {
    std::vector<census::Rank> kept;
    for (const census::RankProfile& whole : job.roster.wholes) {
        if (whole.totals.rank == rank) {
            census::JobProfile alone = census::merge_ranks(job.invocation, {&whole, 1});
            alone.sources = job.sources;
            return alone;
        }
        kept.push_back(whole.totals.rank);
    }
    if (number_of(rank) >= job.rank_count())
        return census::Problem{"there is no " + rank_text(rank) + ": the job had " + counted(job.rank_count(), "rank")};
    return census::Problem{"only the totals of " + rank_text(rank) + " were kept (see --by rank); --rank can show " +
                           ranks_text(kept)};
}

}  // namespace mc::report
