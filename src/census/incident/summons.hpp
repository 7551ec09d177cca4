// One alarm, as a guard answers it: ask the rank, let it run on for the alarm's grace, ask again, stop it, testify.
#pragma once

#include <optional>

#include "census/incident/ward.hpp"

namespace mc::census {

class Summons {
public:
    Summons(Ward& ward, Alarm alarm);

    const Alarm& alarm() const { return alarm_; }

    // Does what is due. True once the rank has no more to say.
    bool advance();

private:
    enum class Step : std::uint8_t { Grace, LastAnswer, CoreDump, Done };

    void take_step(Step step, Clock::duration time);

    Ward& ward_;
    Alarm alarm_;
    Step step_ = Step::Grace;
    Clock::time_point step_end_;
};

}  // namespace mc::census
