// The job's files, where its context says that they are.
#pragma once

#include "supervisor/job_storage.hpp"
#include "supervisor/profile_path.hpp"
#include "supervisor/reporter.hpp"

namespace mc::supervisor {

class DiskStorage final : public JobStorage {
public:
    explicit DiskStorage(const JobContext& context) : context_(context) {}

    FileMailbox mailbox() const override { return FileMailbox(context_.journal); }
    std::optional<std::string> find_profile_of_rank_0() const override {
        return supervisor::find_profile_of_rank_0(context_);
    }
    FileTime time_of_profile() const override { return supervisor::time_of_profile(context_); }

    std::unique_ptr<PendingReport> start_report(const ReportRequest& request, std::vector<RankReport> reports,
                                                FileTime profile_time) override {
        return std::make_unique<Reporter>(context_, request, std::move(reports), profile_time);
    }

private:
    const JobContext& context_;
};

}  // namespace mc::supervisor
