#include "supervisor/report_requests.hpp"

#include <fmt/format.h>
#include <sys/resource.h>

#include <random>

#include "supervisor/causes.hpp"

namespace mc::supervisor {
namespace {

constexpr std::uint32_t kHangStatus = 70;  // EX_SOFTWARE

// Ranks that crash alike do so within moments of each other, and should be reported as one.
constexpr milliseconds kGraceAfterCrash(250);

// Beyond the time to answer, for another host to find the request and post its rank reports. A launcher sends SIGTERM
// to every host itself, and a scheduler's SIGKILL follows soon.
constexpr milliseconds kTimeToCrossHosts(4000);
constexpr milliseconds kTimeToCrossHostsWhenTerminated(1000);

std::uint32_t whole_milliseconds(std::chrono::nanoseconds time) {
    return static_cast<std::uint32_t>(std::chrono::duration_cast<milliseconds>(time).count());
}

ReportRequest new_request(census::IncidentKind kind, std::string headline, std::uint32_t exit_status) {
    std::random_device source;
    const std::uint64_t id = std::uniform_int_distribution<std::uint64_t>(1)(source);
    return {id, kind, std::move(headline), exit_status, 0, whole_milliseconds(kTimeToAnswer + kTimeToCrossHosts)};
}

}  // namespace

bool are_cores_wanted() {
    rlimit limit{};
    return getrlimit(RLIMIT_CORE, &limit) == 0 && limit.rlim_cur > 0;
}

ReportRequest request_for(const FailureEvent& event, std::uint32_t failure_status, const SupervisorOptions& options) {
    ReportRequest request = new_request(census::IncidentKind::Failure, "", failure_status);
    switch (event.kind) {
    case FailureEvent::Kind::Terminated:
        request.kind = census::IncidentKind::Termination;
        request.headline = "the job was ended by " + signal_name(event.signal);
        request.exit_status = static_cast<std::uint32_t>(status_for_signal(event.signal));
        request.timeout_ms = whole_milliseconds(kTimeToAnswer + kTimeToCrossHostsWhenTerminated);
        break;
    case FailureEvent::Kind::Crashed:
        request.grace_ms = whole_milliseconds(kGraceAfterCrash);
        if (event.signal != 0 && are_cores_wanted()) request.timeout_ms += whole_milliseconds(kTimeToDumpCore);
        break;
    case FailureEvent::Kind::FailedAfterRun: request.grace_ms = whole_milliseconds(options.grace); break;
    case FailureEvent::Kind::Exited: break;  // Its peers are stopped before MPI notices, and aborts the job.
    }
    return request;
}

ReportRequest hang_request(const SupervisorOptions& options) {
    const std::chrono::duration<double> timeout = options.hang_timeout.value_or(milliseconds(0));
    return new_request(census::IncidentKind::Hang,
                       fmt::format("the job hangs: no rank has been able to go on for {:g} s", timeout.count()),
                       kHangStatus);
}

ReportRequest inquiry_request() {
    return new_request(census::IncidentKind::Inquiry, "SIGUSR1 asked where the job is, and it goes on", 0);
}

}  // namespace mc::supervisor
