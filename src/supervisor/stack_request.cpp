#include "supervisor/stack_request.hpp"

#include "supervisor/report_requests.hpp"

namespace mc::supervisor {

StackRequest::StackRequest(RankState& rank, ReportRequest request) : rank_(rank), request_(std::move(request)) {
    rank_.forget_answers();
    rank_.ask();
    if (request_.grace_ms > 0 && rank_.is_running()) {
        take_step(Step::Grace, milliseconds(request_.grace_ms));
    } else {
        take_step(Step::LastAnswer, kTimeToAnswer);
    }
}

void StackRequest::take_step(Step step, Clock::duration time) {
    step_ = step;
    step_end_ = Clock::now() + time;
}

bool StackRequest::advance() {
    const auto is_due = [this] { return Clock::now() >= step_end_; };
    if (step_ == Step::Grace && (is_due() || !rank_.is_running() || rank_.is_terminated())) {
        rank_.ask();
        take_step(Step::LastAnswer, kTimeToAnswer);
    }
    if (step_ == Step::LastAnswer && (is_due() || !rank_.owes_answer())) {
        if (request_.is_fatal() && rank_.holds_crashed_thread() && are_cores_wanted()) {
            rank_.release_crashed_thread();
            take_step(Step::CoreDump, kTimeToDumpCore);
        } else {
            step_ = Step::Done;
            if (request_.is_fatal()) rank_.stop();
        }
    }
    if (step_ == Step::CoreDump && (is_due() || rank_.exit_status())) step_ = Step::Done;
    return step_ == Step::Done;
}

}  // namespace mc::supervisor
