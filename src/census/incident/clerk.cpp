#include "census/incident/clerk.hpp"

#include <algorithm>
#include <map>

#include "census/incident/alarms.hpp"
#include "census/incident/profile_path.hpp"

namespace mc::census {
namespace {

constexpr milliseconds kBetweenLooksAtBoard(500);

// One SIGUSR1 reaches every guard, and some only after the inquiry that it started is over.
constexpr milliseconds kQuietAfterInquiry(500);

}  // namespace

Clerk::Clerk(const Station& station, mpl::Listener listener)
    : station_(station), board_(station.journal), listener_(std::move(listener)) {}

Clerk::~Clerk() {
    if (!stalls_.empty()) board_.post_stalls(station_.rank, {});
}

void Clerk::add_interests(std::vector<pollfd>& interests) const {
    interests.push_back(listener_.interest());
    for (const Member& member : members_) interests.push_back(member.channel.interest());
}

void Clerk::work() {
    while (std::optional<mpl::Channel> channel = listener_.accept()) {
        if (hearing_) post(*channel, Topic::Sounded, encode_message(hearing_->alarm()));
        members_.push_back({std::move(*channel)});
    }
    for (Member& member : members_)
        for (const mpl::Message& message : member.channel.exchange()) hear(member, message);
    members_.remove_if([](const Member& member) { return member.channel.is_closed(); });
    if (has_ended_job_) return;

    look_for_profile_path();
    follow_journal();
    post_stalls();
    if (Clock::now() >= next_look_) {
        next_look_ = Clock::now() + kBetweenLooksAtBoard;
        if (!has_whole_job()) look_at_board();
        if (!hearing_ && job_hangs()) raise(hang_alarm(station_.options));
    }
    if (hearing_) advance_hearing();
}

void Clerk::hear(Member& member, const mpl::Message& message) {
    const Topic topic = topic_of(message);
    if (topic == Topic::Enrolled) {
        if (const std::optional<Enrolment> enrolment = decode_message<Enrolment>(message.body))
            enrol(member, *enrolment);
    } else if (topic == Topic::Raised) {
        const std::optional<Alarm> alarm = decode_message<Alarm>(message.body);
        if (alarm && would_hear(*alarm) && (alarm->is_fatal() || Clock::now() >= quiet_until_)) raise(*alarm);
    } else if (topic == Topic::Testified && hearing_) {
        if (std::optional<Testimony> testimony = decode_message<Testimony>(message.body))
            hearing_->take(std::move(*testimony));
    } else if (topic == Topic::Stalled) {
        member.stall = decode_message<Stall>(message.body).value_or(Stall{});
    }
}

// Two commands that claim one rank have only inherited its variables, and must not share a fate.
void Clerk::enrol(Member& member, const Enrolment& enrolment) {
    const auto is_rival = [&](const Member& other) {
        return &other != &member && other.rank == enrolment.rank && !other.channel.is_closed();
    };
    if (!enrolment.is_rank_from_mpi && station_.is_size_known() && std::ranges::any_of(members_, is_rival))
        return post(member.channel, Topic::Refused);
    member.rank = enrolment.rank;
    if (!enrolment.profile_path.empty() && (profile_path_.empty() || enrolment.rank == Rank{0})) {
        if (enrolment.profile_path != profile_path_) spread_profile_path(enrolment.profile_path);
    } else if (!profile_path_.empty()) {
        post(member.channel, Topic::ProfilePath, profile_path_);
    }
}

// A search lists a folder that may be large, so searches come ever less often.
void Clerk::look_for_profile_path() {
    const Clock::time_point now = Clock::now();
    if (!station_.shares_profile || !profile_path_.empty() || now < next_search_) return;
    next_search_ = now + milliseconds(50) + (now - station_.start) / 2;
    if (const std::optional<std::string> path = find_profile_of_rank_0(station_)) spread_profile_path(*path);
}

void Clerk::spread_profile_path(const std::string& path) {
    profile_path_ = path;
    for (Member& member : members_)
        if (member.rank) post(member.channel, Topic::ProfilePath, path);
}

void Clerk::follow_journal() {
    if (board_.folder() == station_.journal.folder()) return;
    if (!std::exchange(stalls_, {}).empty()) board_.post_stalls(station_.rank, {});
    board_ = Board(station_.journal);
}

// A fatal alarm cuts an inquiry short.
bool Clerk::would_hear(const Alarm& alarm) const {
    if (has_ended_job_ || alarm.id == last_inquiry_) return false;
    return !hearing_ || (alarm.is_fatal() && !hearing_->alarm().is_fatal());
}

void Clerk::raise(const Alarm& alarm) {
    follow_journal();
    const Alarm standing = has_whole_job() ? alarm : board_.raise(alarm);
    if (would_hear(standing)) open_hearing(standing, standing.id == alarm.id);
}

void Clerk::look_at_board() {
    for (const bool is_fatal : {true, false})
        if (const std::optional<Alarm> alarm = board_.standing(is_fatal); alarm && would_hear(*alarm))
            open_hearing(*alarm, /*presides=*/false);
}

void Clerk::open_hearing(const Alarm& alarm, bool presides) {
    hearing_.emplace(station_, alarm, presides);
    for (Member& member : members_) post(member.channel, Topic::Sounded, encode_message(alarm));
}

void Clerk::advance_hearing() {
    const std::optional<std::uint32_t> status = hearing_ ? hearing_->advance() : std::nullopt;
    if (!hearing_ || !status) return;
    if (hearing_->alarm().is_fatal()) {
        has_ended_job_ = true;
        for (Member& member : members_) post(member.channel, Topic::Ended, std::to_string(*status));
    } else {
        last_inquiry_ = hearing_->alarm().id;
        quiet_until_ = Clock::now() + kQuietAfterInquiry;
    }
    hearing_.reset();
}

void Clerk::post_stalls() {
    std::vector<Stall> stalls;
    for (const Member& member : members_) stalls.push_back(member.stall);
    if (std::any_of(stalls.begin(), stalls.end(), [](const Stall& one) { return one.progress == Progress::Moving; }))
        stalls.clear();
    if (stalls == stalls_) return;
    // Other hosts need to know, and those that were told need to be told again.
    if (!has_whole_job() || !stalls_.empty())
        board_.post_stalls(station_.rank, has_whole_job() ? std::vector<Stall>() : stalls);
    stalls_ = std::move(stalls);
    next_look_ = Clock::now();
}

// Ranks that have all finished are merging their profiles, however long that takes.
bool Clerk::job_hangs() const {
    if (stalls_.empty()) return false;
    std::map<Rank, Progress> ranks;
    if (!has_whole_job()) {
        for (const Rank rank : board_.departures()) ranks[rank] = Progress::Finished;
        for (const Stall& stall : board_.stalls()) ranks[stall.rank] = stall.progress;
    }
    for (const Stall& stall : stalls_) ranks[stall.rank] = stall.progress;
    return ranks.size() >= station_.job_size &&
           std::any_of(ranks.begin(), ranks.end(), [](const auto& rank) { return rank.second == Progress::Blocked; });
}

}  // namespace mc::census
