// Decides, for the supervisors of one machine, whether the job merges its profiles through MPI.
#pragma once

#include <list>
#include <optional>
#include <vector>

#include "supervisor/job_context.hpp"
#include "supervisor/job_storage.hpp"
#include "supervisor/server.hpp"

namespace mc::supervisor {

class VoteCounter {
public:
    // `is_one_host` is what the launcher says of the job.
    VoteCounter(const JobContext& context, const TimeSource& time, JobStorage& storage, std::unique_ptr<Server> server,
                bool is_one_host)
        : context_(context), time_(time), storage_(storage), server_(std::move(server)), is_one_host_(is_one_host) {}
    VoteCounter(const VoteCounter&) = delete;
    VoteCounter& operator=(const VoteCounter&) = delete;
    ~VoteCounter();

    void add_interests(std::vector<pollfd>& interests) const;
    void work();
    bool is_busy() const { return deadline_ && !outcome_; }

private:
    struct Member {
        std::unique_ptr<Connection> connection;
        bool awaits_outcome = false;
    };

    void receive_votes();
    std::optional<bool> decide();
    std::optional<bool> consult_mailbox();
    bool propose(bool outcome);
    void note_progress();

    const JobContext& context_;
    const TimeSource& time_;
    JobStorage& storage_;
    std::unique_ptr<Server> server_;
    bool is_one_host_;
    std::list<Member> members_;
    std::uint32_t yes_votes_ = 0;
    bool is_vetoed_ = false;
    std::optional<Clock::time_point> deadline_;  // From the first vote on.
    std::optional<bool> outcome_;

    std::optional<FileMailbox> mailbox_;  // Fixed once votes are on it.
    std::uint32_t posted_yes_votes_ = 0;
    std::uint32_t job_yes_votes_ = 0;  // In the mailbox.
    Clock::time_point next_look_;
};

}  // namespace mc::supervisor
