// How hosts talk when MPI cannot be trusted: through notices in the journal's folder. Where that is not shared, or
// cannot be written, each host finds itself alone.
#pragma once

#include <optional>
#include <set>
#include <string>
#include <vector>

#include "census/incident/messages.hpp"
#include "census/store/journal.hpp"

namespace mc::census {

class Board {
public:
    explicit Board(Journal journal) : journal_(std::move(journal)) {}

    // There is room for one fatal alarm and one inquiry. Gives the one that stands: this, unless another came first.
    Alarm raise(const Alarm& alarm) const;
    std::optional<Alarm> standing(bool is_fatal) const;
    // With its testimonies.
    void withdraw(const Alarm& alarm) const;

    // They must all answer one alarm.
    void post_testimonies(const std::vector<Testimony>& testimonies) const;
    // Those that this has not given before.
    std::vector<Testimony> new_testimonies(const Alarm& alarm);

    // Replaces what was posted under that host's name. With none, takes it down.
    void post_stalls(Rank host, const std::vector<Stall>& stalls) const;
    std::vector<Stall> stalls() const;

    // For a rank that has exited, and left its profile in the journal for another to merge.
    void post_departure(Rank rank) const;
    std::set<Rank> departures() const;
    // True for one caller in the job.
    bool claim_merge() const;

private:
    std::vector<std::string> names_with(const std::string& prefix) const;

    Journal journal_;
    std::set<std::string> read_names_;
};

}  // namespace mc::census
