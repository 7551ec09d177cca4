// Decides, for the guards of one machine, whether the job merges its profiles through MPI.
#pragma once

#include <list>
#include <optional>
#include <vector>

#include "census/incident/board.hpp"
#include "census/incident/station.hpp"

namespace mc::census {

class VoteCounter {
public:
    VoteCounter(const Station& station, mpl::Listener listener) : station_(station), listener_(std::move(listener)) {}
    VoteCounter(const VoteCounter&) = delete;
    VoteCounter& operator=(const VoteCounter&) = delete;
    ~VoteCounter();

    void add_interests(std::vector<pollfd>& interests) const;
    void work();
    bool is_busy() const { return deadline_ && !outcome_; }

private:
    struct Member {
        mpl::Channel channel;
        bool awaits_outcome = false;
    };

    void hear_members();
    std::optional<bool> decide();
    std::optional<bool> consult_board();
    bool propose(bool outcome);
    void note_progress();

    const Station& station_;
    mpl::Listener listener_;
    std::list<Member> members_;
    std::uint32_t yes_votes_ = 0;
    bool is_vetoed_ = false;
    std::optional<Clock::time_point> deadline_;  // From the first vote on.
    std::optional<bool> outcome_;

    std::optional<Board> board_;  // Fixed once votes are on it.
    std::uint32_t posted_yes_votes_ = 0;
    std::uint32_t job_yes_votes_ = 0;  // On the board.
    Clock::time_point next_look_;
};

}  // namespace mc::census
