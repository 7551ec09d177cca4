// Note [The vote on the reduce]
// A rank that enters a collective which another never enters waits for ever, so the ranks agree first, without MPI.
// Each asks its supervisor, which passes the vote to the one counter of its machine. No rank decides for itself, not
// even when time is up.
//
// A counter that has a yes from every rank of the job says yes. Otherwise it posts the number that it has in the
// mailbox, and from then on the outcome is whichever is linked there first: yes, by a counter that finds the numbers to
// add up to the job's size, or no, by one that is out of time. A counter that has posted nothing can say no by itself,
// since the sum is short without it. Where the mailbox is not shared the sum is short on every machine.
#include "supervisor/vote_counter.hpp"

namespace mc::supervisor {
namespace {

// From the latest vote.
constexpr milliseconds kTimeoutOnOneMachine(2000);
constexpr milliseconds kTimeoutBetweenMachines(3000);

constexpr milliseconds kBetweenLooksAtVotes(50);

}  // namespace

// After a yes the reduce is over by now, so every counter has read it. A no stays for those that come late.
VoteCounter::~VoteCounter() {
    if (mailbox_ && outcome_ == true) mailbox_->remove_vote();
}

void VoteCounter::add_interests(std::vector<pollfd>& interests) const {
    interests.push_back(server_->interest());
    for (const Member& member : members_) interests.push_back(member.connection->interest());
}

void VoteCounter::work() {
    receive_votes();
    if (!deadline_) return;
    const bool is_late = outcome_.has_value();
    if (!is_late) outcome_ = decide();
    if (!outcome_) return;
    for (Member& member : members_)
        if (std::exchange(member.awaits_outcome, false))
            member.connection->send(Topic::Outcome, *outcome_ && !is_late ? kYes : kNo);
}

void VoteCounter::receive_votes() {
    while (std::unique_ptr<Connection> connection = server_->accept()) members_.push_back({std::move(connection)});
    for (Member& member : members_) {
        for (const mpl::Message& vote : member.connection->exchange()) {
            member.awaits_outcome = true;
            if (vote.body == kYes) ++yes_votes_;
            is_vetoed_ = is_vetoed_ || vote.body != kYes;
            note_progress();
        }
    }
    if (members_.remove_if([](const Member& member) { return member.connection->is_closed(); }) > 0) is_vetoed_ = true;
}

void VoteCounter::note_progress() {
    const bool is_one_machine = members_.size() >= context_.job_size || is_one_host_;
    deadline_ = time_.now() + (is_one_machine ? kTimeoutOnOneMachine : kTimeoutBetweenMachines);
}

std::optional<bool> VoteCounter::decide() {
    if (!is_vetoed_ && yes_votes_ == context_.job_size) return true;
    const bool has_whole_job = members_.size() >= context_.job_size;
    if (!has_whole_job && !is_vetoed_)
        if (const std::optional<bool> outcome = consult_mailbox()) return outcome;
    if (!is_vetoed_ && time_.now() < deadline_) return std::nullopt;
    return !has_whole_job && propose(false);
}

std::optional<bool> VoteCounter::consult_mailbox() {
    if (time_.now() < next_look_ || (!mailbox_ && context_.awaits_path(time_.now()))) return std::nullopt;
    next_look_ = time_.now() + kBetweenLooksAtVotes;
    const FileMailbox mailbox = mailbox_.value_or(storage_.mailbox());
    // A yes that is there without our votes is an earlier job's.
    if (const std::optional<bool> current = mailbox.outcome()) return *current && mailbox_;
    if (yes_votes_ == members_.size() && yes_votes_ != posted_yes_votes_ &&
        mailbox.post_yes_votes(context_.rank, posted_yes_votes_, yes_votes_)) {
        posted_yes_votes_ = yes_votes_;
        mailbox_ = mailbox;
    }
    const std::uint32_t job_yes_votes = mailbox.yes_votes();
    if (job_yes_votes > job_yes_votes_) note_progress();
    job_yes_votes_ = std::max(job_yes_votes_, job_yes_votes);
    return mailbox_ && job_yes_votes == context_.job_size ? std::optional(propose(true)) : std::nullopt;
}

// Gives the outcome that was written first. If ours cannot be written, the votes are taken down, so that nobody else
// says yes.
bool VoteCounter::propose(bool outcome) {
    const FileMailbox mailbox = mailbox_.value_or(storage_.mailbox());
    std::optional<bool> current = mailbox.propose_outcome(outcome);
    if (!current && mailbox_) {
        mailbox.remove_yes_votes();
        current = mailbox.outcome();
    }
    return current.value_or(false) && mailbox_;
}

}  // namespace mc::supervisor
