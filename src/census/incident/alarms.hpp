// The alarm for each kind of incident, with its deadlines.
#pragma once

#include "census/incident/guard.hpp"
#include "census/incident/ward.hpp"

namespace mc::census {

// How long a guard waits for its rank to answer a question.
inline constexpr milliseconds kTimeToAnswer(2000);

// How long a crashed rank may take to dump core.
inline constexpr milliseconds kTimeToDumpCore(120'000);
bool are_cores_wanted();

Alarm alarm_for(const Mishap& mishap, std::uint32_t failure_status, const GuardOptions& options);
Alarm hang_alarm(const GuardOptions& options);
Alarm inquiry_alarm();

}  // namespace mc::census
