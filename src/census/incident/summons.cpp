#include "census/incident/summons.hpp"

#include "census/incident/alarms.hpp"

namespace mc::census {

Summons::Summons(Ward& ward, Alarm alarm) : ward_(ward), alarm_(std::move(alarm)) {
    ward_.forget_answers();
    ward_.ask();
    if (alarm_.grace_ms > 0 && ward_.is_running()) {
        take_step(Step::Grace, milliseconds(alarm_.grace_ms));
    } else {
        take_step(Step::LastAnswer, kTimeToAnswer);
    }
}

void Summons::take_step(Step step, Clock::duration time) {
    step_ = step;
    step_end_ = Clock::now() + time;
}

bool Summons::advance() {
    const auto is_due = [this] { return Clock::now() >= step_end_; };
    if (step_ == Step::Grace && (is_due() || !ward_.is_running() || ward_.is_terminated())) {
        ward_.ask();
        take_step(Step::LastAnswer, kTimeToAnswer);
    }
    if (step_ == Step::LastAnswer && (is_due() || !ward_.owes_answer())) {
        if (alarm_.is_fatal() && ward_.holds_crashed_thread() && are_cores_wanted()) {
            ward_.release_crashed_thread();
            take_step(Step::CoreDump, kTimeToDumpCore);
        } else {
            step_ = Step::Done;
            if (alarm_.is_fatal()) ward_.stop();
        }
    }
    if (step_ == Step::CoreDump && (is_due() || ward_.exit_status())) step_ = Step::Done;
    return step_ == Step::Done;
}

}  // namespace mc::census
