// One alarm, as a clerk deals with it.
#pragma once

#include <map>
#include <optional>

#include "census/incident/board.hpp"
#include "census/incident/reporter.hpp"

namespace mc::census {

// The clerk whose alarm stands on the board presides: it gathers every testimony and reports. The others post their
// hosts' testimonies for it, and are done when the alarm is taken down.
class Hearing {
public:
    Hearing(const Station& station, Alarm alarm, bool presides);

    const Alarm& alarm() const { return alarm_; }
    void take(Testimony testimony);

    // Does what is due, and gives the job's exit status once the hearing is over.
    std::optional<std::uint32_t> advance();

private:
    bool has_heard_enough();
    std::vector<Testimony> roll_call();
    std::optional<std::uint32_t> preside();
    std::optional<std::uint32_t> relay();

    const Station& station_;
    Board board_;
    Alarm alarm_;
    bool presides_;
    FileTime profile_time_ = time_of_profile(station_);
    Clock::time_point start_ = Clock::now();
    Clock::time_point next_look_ = start_;  // At the board.
    std::map<Rank, Testimony> testimonies_;
    std::optional<Clock::time_point> withdrawn_at_;
    std::set<Rank> departed_;
    std::optional<Reporter> reporter_;
};

}  // namespace mc::census
