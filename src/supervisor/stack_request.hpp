// A supervisor's handling of one report request: ask the rank for its stacks, let it run on for the grace period, ask
// again, and stop it.
#pragma once

#include "supervisor/messages.hpp"
#include "supervisor/rank_control.hpp"

namespace mc::supervisor {

class StackRequest {
public:
    StackRequest(const TimeSource& time, RankControl& rank, ReportRequest request);

    const ReportRequest& request() const { return request_; }

    // Does what is due. True once the rank has answered, or is waited for no longer.
    bool advance();

private:
    enum class Step : std::uint8_t { Grace, LastAnswer, CoreDump, Done };

    void take_step(Step step, Clock::duration time);

    const TimeSource& time_;
    RankControl& rank_;
    ReportRequest request_;
    Step step_ = Step::Grace;
    Clock::time_point step_end_;
};

}  // namespace mc::supervisor
