// The report request for each kind of incident, with its deadlines.
#pragma once

#include "supervisor/rank_state.hpp"
#include "supervisor/supervisor.hpp"

namespace mc::supervisor {

// How long a supervisor waits for its rank to answer a stack request.
inline constexpr milliseconds kTimeToAnswer(2000);

// How long a crashed rank may take to dump core.
inline constexpr milliseconds kTimeToDumpCore(120'000);
bool are_cores_wanted();

ReportRequest request_for(const FailureEvent& event, std::uint32_t failure_status, const SupervisorOptions& options);
ReportRequest hang_request(const SupervisorOptions& options);
ReportRequest inquiry_request();

}  // namespace mc::supervisor
