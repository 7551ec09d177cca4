// A node coordinator's handling of one report request.
#pragma once

#include <map>
#include <optional>

#include "supervisor/job_context.hpp"
#include "supervisor/job_storage.hpp"

namespace mc::supervisor {

// The coordinator whose request is in the mailbox leads: it collects every rank report and starts the reporter. The
// others post their hosts' reports for it, and are done when the request is withdrawn.
class ReportCollection {
public:
    ReportCollection(const JobContext& context, const TimeSource& time, JobStorage& storage, ReportRequest request,
                     bool is_leader);

    const ReportRequest& request() const { return request_; }
    void take(RankReport report);

    // Does what is due, and gives the job's exit status once the collection is over.
    std::optional<std::uint32_t> advance();

private:
    bool is_complete();
    std::vector<RankReport> reports_of_all_ranks();
    std::optional<std::uint32_t> lead();
    std::optional<std::uint32_t> relay();

    const JobContext& context_;
    const TimeSource& time_;
    JobStorage& storage_;
    FileMailbox mailbox_ = storage_.mailbox();
    ReportRequest request_;
    bool is_leader_;
    FileTime profile_time_ = storage_.time_of_profile();
    Clock::time_point start_ = time_.now();
    Clock::time_point next_look_ = start_;  // At the mailbox.
    std::map<Rank, RankReport> reports_;
    std::optional<Clock::time_point> withdrawn_at_;
    std::set<Rank> departed_;
    std::unique_ptr<PendingReport> pending_report_;
};

}  // namespace mc::supervisor
