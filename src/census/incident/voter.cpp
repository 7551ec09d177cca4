#include "census/incident/voter.hpp"

#include <unistd.h>

namespace mc::census {

Voter::Voter(const Station& station, Ward& ward)
    : ward_(ward), rendezvous_(meet_at("mpicensus/vote/" + std::to_string(geteuid()) + "/" + station.name.job)) {
    if (rendezvous_.listener) counter_.emplace(station, std::move(*rendezvous_.listener));
}

void Voter::add_interests(std::vector<pollfd>& interests) const {
    interests.push_back(rendezvous_.link.interest());
    if (counter_) counter_->add_interests(interests);
}

void Voter::work() {
    mpl::Channel& link = rendezvous_.link;
    const bool is_countable = !mpl::this_launch().may_share_id;  // Or the votes of two jobs might make up one.
    if (const std::optional<bool> vote = ward_.vote(); vote && !std::exchange(has_voted_, true))
        post(link, Topic::Vote, *vote && is_countable ? kYes : kNo);
    if (counter_) counter_->work();
    const std::vector<mpl::Message> outcome = link.exchange();
    // A counter goes only when its own rank has, and the reduce needs every rank.
    if (has_voted_ && (!outcome.empty() || link.is_closed()) && !std::exchange(has_answered_, true))
        ward_.tell_outcome(!outcome.empty() && outcome.front().body == kYes);
}

}  // namespace mc::census
