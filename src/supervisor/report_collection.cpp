#include "supervisor/report_collection.hpp"

#include <algorithm>

#include "supervisor/reporter.hpp"

namespace mc::supervisor {
namespace {

constexpr milliseconds kBetweenLooks(50);
constexpr milliseconds kTimeToPrint(2000);
constexpr milliseconds kTimeoutAfterProfile(1000);

}  // namespace

ReportCollection::ReportCollection(const JobContext& context, const TimeSource& time, JobStorage& storage,
                                   ReportRequest request, bool is_leader)
    : context_(context), time_(time), storage_(storage), request_(std::move(request)), is_leader_(is_leader) {}

void ReportCollection::take(RankReport report) {
    if (report.request != request_.id || number_of(report.rank) >= context_.job_size) return;
    reports_[report.rank] = std::move(report);
}

std::optional<std::uint32_t> ReportCollection::advance() { return is_leader_ ? lead() : relay(); }

bool ReportCollection::is_complete() {
    const Clock::time_point now = time_.now();
    if (reports_.size() == context_.job_size) return true;
    if (now < next_look_) return false;
    next_look_ = now + kBetweenLooks;
    for (RankReport& report : mailbox_.new_reports(request_)) take(std::move(report));
    departed_ = mailbox_.departures();
    std::erase_if(departed_, [&](Rank rank) { return reports_.contains(rank); });
    if (reports_.size() + departed_.size() >= context_.job_size) return true;

    // Once the profile is written, ranks exit and leave no trace.
    const bool is_written = std::any_of(reports_.begin(), reports_.end(),
                                        [](const auto& entry) { return entry.second.is_profile_written; });
    return now - start_ >= (is_written ? kTimeoutAfterProfile : request_.time_to_collect());
}

std::vector<RankReport> ReportCollection::reports_of_all_ranks() {
    std::uint32_t size = context_.job_size;
    if (!context_.is_size_known())
        size = 1 + number_of(std::max(reports_.empty() ? context_.rank : reports_.rbegin()->first,
                                      departed_.empty() ? context_.rank : *departed_.rbegin()));
    std::vector<RankReport> all(size);
    for (std::uint32_t number = 0; number < all.size(); ++number) {
        const Rank rank{number};
        if (const auto found = reports_.find(rank); found != reports_.end()) {
            all[number] = std::move(found->second);
        } else {
            all[number].rank = rank;
            all[number].state = departed_.contains(rank) ? "had finished" : "not heard from";
            all[number].has_ended_well = departed_.contains(rank);
        }
    }
    return all;
}

std::optional<std::uint32_t> ReportCollection::lead() {
    if (!pending_report_ && is_complete())
        pending_report_ = storage_.start_report(request_, reports_of_all_ranks(), profile_time_);
    const std::optional<std::uint32_t> status = pending_report_ ? pending_report_->poll() : std::nullopt;
    if (status) mailbox_.withdraw(request_);
    return status;
}

std::optional<std::uint32_t> ReportCollection::relay() {
    const Clock::time_point now = time_.now();
    if (now < next_look_) return std::nullopt;
    next_look_ = now + kBetweenLooks;
    if (!withdrawn_at_ && mailbox_.current(request_.is_fatal()) != request_) withdrawn_at_ = now;
    if (withdrawn_at_) {
        // The report is stored, but may not be printed yet, and ending the job is for the leader.
        const bool may_end = !request_.is_fatal() || now - *withdrawn_at_ >= kTimeToPrint;
        return may_end ? std::optional(request_.exit_status) : std::nullopt;
    }
    std::vector<RankReport> batch;
    for (auto& [rank, report] : std::exchange(reports_, {})) batch.push_back(std::move(report));
    mailbox_.post_reports(batch);

    if (now - start_ < request_.time_to_collect() + time_to_report(context_.job_size)) return std::nullopt;
    mailbox_.withdraw(request_);  // The leader has gone.
    return request_.exit_status;
}

}  // namespace mc::supervisor
