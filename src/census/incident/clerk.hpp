// The one guard of a host that speaks for it. It spreads alarms and the path of the profile, gathers testimonies, and
// tells when the job hangs.
#pragma once

#include <list>
#include <optional>
#include <vector>

#include "census/incident/hearing.hpp"

namespace mc::census {

class Clerk {
public:
    Clerk(const Station& station, mpl::Listener listener);
    Clerk(const Clerk&) = delete;
    Clerk& operator=(const Clerk&) = delete;
    ~Clerk();

    void add_interests(std::vector<pollfd>& interests) const;
    void work();
    bool is_busy() const { return hearing_.has_value(); }

private:
    struct Member {
        mpl::Channel channel;
        Stall stall{};
        std::optional<Rank> rank{};
    };

    void hear(Member& member, const mpl::Message& message);
    void enrol(Member& member, const Enrolment& enrolment);
    void look_for_profile_path();
    void spread_profile_path(const std::string& path);
    void follow_journal();
    void raise(const Alarm& alarm);
    void open_hearing(const Alarm& alarm, bool presides);
    void advance_hearing();
    bool would_hear(const Alarm& alarm) const;
    void look_at_board();
    void post_stalls();
    bool job_hangs() const;
    bool has_whole_job() const { return members_.size() >= station_.job_size; }

    const Station& station_;
    Board board_;
    mpl::Listener listener_;
    std::list<Member> members_;  // The guards of this host, its own among them.
    std::string profile_path_;   // Rank 0's, once it is known.
    Clock::time_point next_search_ = Clock::now();
    std::optional<Hearing> hearing_;
    bool has_ended_job_ = false;
    std::uint64_t last_inquiry_ = 0;
    Clock::time_point quiet_until_;
    Clock::time_point next_look_ = Clock::now();
    std::vector<Stall> stalls_;  // As posted: empty unless every member is stalled.
};

}  // namespace mc::census
