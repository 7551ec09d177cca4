#include "census/incident/hearing.hpp"

#include <algorithm>

namespace mc::census {
namespace {

constexpr milliseconds kBetweenLooks(50);
constexpr milliseconds kTimeToPrint(2000);
constexpr milliseconds kPatienceAfterProfile(1000);

}  // namespace

Hearing::Hearing(const Station& station, Alarm alarm, bool presides)
    : station_(station), board_(station.journal), alarm_(std::move(alarm)), presides_(presides) {}

void Hearing::take(Testimony testimony) {
    if (testimony.alarm != alarm_.id || number_of(testimony.rank) >= station_.job_size) return;
    testimonies_[testimony.rank] = std::move(testimony);
}

std::optional<std::uint32_t> Hearing::advance() { return presides_ ? preside() : relay(); }

bool Hearing::has_heard_enough() {
    const Clock::time_point now = Clock::now();
    if (testimonies_.size() == station_.job_size) return true;
    if (now < next_look_) return false;
    next_look_ = now + kBetweenLooks;
    for (Testimony& testimony : board_.new_testimonies(alarm_)) take(std::move(testimony));
    departed_ = board_.departures();
    std::erase_if(departed_, [&](Rank rank) { return testimonies_.contains(rank); });
    if (testimonies_.size() + departed_.size() >= station_.job_size) return true;

    // Once the profile is written, ranks exit and leave no trace.
    const bool is_written = std::any_of(testimonies_.begin(), testimonies_.end(),
                                        [](const auto& entry) { return entry.second.is_profile_written; });
    return now - start_ >= (is_written ? kPatienceAfterProfile : alarm_.time_to_testify());
}

std::vector<Testimony> Hearing::roll_call() {
    std::uint32_t size = station_.job_size;
    if (!station_.is_size_known())
        size = 1 + number_of(std::max(testimonies_.empty() ? station_.rank : testimonies_.rbegin()->first,
                                      departed_.empty() ? station_.rank : *departed_.rbegin()));
    std::vector<Testimony> all(size);
    for (std::uint32_t number = 0; number < all.size(); ++number) {
        const Rank rank{number};
        if (const auto found = testimonies_.find(rank); found != testimonies_.end()) {
            all[number] = std::move(found->second);
        } else {
            all[number].rank = rank;
            all[number].state = departed_.contains(rank) ? "had finished" : "not heard from";
            all[number].has_ended_well = departed_.contains(rank);
        }
    }
    return all;
}

std::optional<std::uint32_t> Hearing::preside() {
    if (!reporter_ && has_heard_enough()) reporter_.emplace(station_, alarm_, roll_call(), profile_time_);
    if (!reporter_ || !reporter_->is_done()) return std::nullopt;
    board_.withdraw(alarm_);
    return reporter_->unnamed_incident().exit_status;
}

std::optional<std::uint32_t> Hearing::relay() {
    const Clock::time_point now = Clock::now();
    if (now < next_look_) return std::nullopt;
    next_look_ = now + kBetweenLooks;
    if (!withdrawn_at_ && board_.standing(alarm_.is_fatal()) != alarm_) withdrawn_at_ = now;
    if (withdrawn_at_) {
        // The report is stored, but may not be printed yet, and ending the job is for the clerk that presides.
        const bool may_end = !alarm_.is_fatal() || now - *withdrawn_at_ >= kTimeToPrint;
        return may_end ? std::optional(alarm_.exit_status) : std::nullopt;
    }
    std::vector<Testimony> batch;
    for (auto& [rank, testimony] : std::exchange(testimonies_, {})) batch.push_back(std::move(testimony));
    board_.post_testimonies(batch);

    if (now - start_ < alarm_.time_to_testify() + time_to_report(station_.job_size)) return std::nullopt;
    board_.withdraw(alarm_);  // Its clerk has gone.
    return alarm_.exit_status;
}

}  // namespace mc::census
