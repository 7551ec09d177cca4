// Questions about a job's retention, which the findings and `why` share.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "census/profile/job_profile.hpp"

namespace mc::report {

class Holders {
public:
    explicit Holders(const census::JobProfile& job);

    const census::Holder<census::Figure>& operator[](census::HolderId id) const { return job_.retention[id]; }
    census::HolderId size() const { return static_cast<census::HolderId>(job_.retention.size()); }

    // Those that retain most come first.
    const std::vector<census::HolderId>& children(census::HolderId id) const { return children_[id]; }

    // From its root down to itself.
    std::vector<census::HolderId> path_to(census::HolderId id) const;
    bool is_within(census::HolderId id, census::HolderId ancestor) const;

    // The function that made most of what it retains; null if none of the user's did.
    const census::Frame* main_maker(census::HolderId id) const;

    // How much of what it retains is thunks.
    double thunk_percent(census::HolderId id) const;

    // What a rank's deep pass saw, which may have been before its peak.
    std::uint64_t explained_bytes(census::Rank rank) const;

    // Its share of that, on the rank where it retains most.
    double peak_percent(census::HolderId id) const;

    // As `ranks 0-1,3`, or as `300 ranks` if the profile does not say which.
    std::string ranks_with(census::HolderId id) const;

private:
    const census::JobProfile& job_;
    std::vector<std::vector<census::HolderId>> children_;
};

// Whether it is a function of the user's, as opposed to nothing or a module's CAF.
bool is_function(const census::Frame& frame);

// Where the source has it: its own code, or else the function that made it. May be empty.
const std::string& span_of(const census::Step& step);

using census::line_text;

std::string name_at(const std::string& name, const std::string& span);  // step (Main.hs:12)

// The most on any rank, as in `8.0 MB on rank 2`.
std::string most_text(const census::JobProfile& job, const census::Figure& bytes);

const census::RankTotals& rank_totals(const census::JobProfile& job, census::Rank rank);

}  // namespace mc::report
