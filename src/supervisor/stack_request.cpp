#include "supervisor/stack_request.hpp"

#include "supervisor/report_requests.hpp"

namespace mc::supervisor {

StackRequest::StackRequest(const TimeSource& time, RankControl& rank, ReportRequest request)
    : time_(time), rank_(rank), request_(std::move(request)) {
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
    step_end_ = time_.now() + time;
}

bool StackRequest::advance() {
    const auto is_due = [this] { return time_.now() >= step_end_; };
    if (step_ == Step::Grace && (is_due() || !rank_.is_running() || rank_.is_terminated())) {
        rank_.ask();
        take_step(Step::LastAnswer, kTimeToAnswer);
    }
    if (step_ == Step::LastAnswer && (is_due() || !rank_.owes_answer())) {
        if (request_.is_fatal() && rank_.start_core_dump()) {
            take_step(Step::CoreDump, kTimeToDumpCore);
        } else {
            step_ = Step::Done;
            if (request_.is_fatal()) rank_.stop();
        }
    }
    if (step_ == Step::CoreDump && (is_due() || rank_.has_exited())) step_ = Step::Done;
    return step_ == Step::Done;
}

}  // namespace mc::supervisor
