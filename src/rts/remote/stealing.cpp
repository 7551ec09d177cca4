#include "rts/remote/stealing.hpp"

#include <algorithm>
#include <iterator>

namespace mc::rts::remote {
namespace {

constexpr std::size_t kAskedAtEachDistance = 3;

// Sparks that all wait for one value must not all be started here, where no other rank could take them.
constexpr std::size_t kMaxSparkThreads = 8;

constexpr std::uint64_t kLongestRestNs = 50'000'000;

}  // namespace

Victims::Victims(Rank thief, const std::vector<Location>& locations) : thief_(thief), random_(number_of(thief) + 1) {
    const Location here = locations[number_of(thief)];
    for (std::uint32_t other = 0; other < locations.size(); ++other) {
        if (other == number_of(thief)) continue;
        const bool shares_host = locations[other].host == here.host;
        const bool shares_memory = shares_host && locations[other].numa_node == here.numa_node;
        by_distance_[shares_memory ? 0 : (shares_host ? 1 : 2)].push_back(static_cast<Rank>(other));
    }
}

std::vector<Rank> Victims::next_round(std::optional<Rank> last_donor) {
    std::vector<Rank> round;
    const auto add = [&](Rank victim) {
        if (victim != thief_ && std::ranges::count(round, victim) == 0) round.push_back(victim);
    };
    for (const std::vector<Rank>& ranks : by_distance_) {
        if (last_donor && std::ranges::binary_search(ranks, *last_donor)) add(*last_donor);
        if (!ranks.empty() && ranks.front() == Rank{0}) add(Rank{0});  // All work starts there.
        const std::size_t first = ranks.empty() ? 0 : random_() % ranks.size();
        for (std::size_t step = 0; step < std::min(ranks.size(), kAskedAtEachDistance); ++step) {
            add(ranks[(first + step) % ranks.size()]);
        }
    }
    return round;
}

Stealing::Stealing(Machine& machine, Link& link, SparkPool& pool, Shipping& shipping)
    : machine_(machine),
      link_(link),
      pool_(pool),
      shipping_(shipping),
      victims_(link.rank(), link.transport().locations()) {}

void Stealing::forget_ended_threads() {
    std::erase_if(threads_, [](const Thread* thread) { return thread->has_ended(); });
}

void Stealing::start(Ref spark) {
    threads_.push_back(&spawn_evaluator(machine_, spark, "spark"));
    since_work_.restart();
}

void Stealing::find_work() {
    forget_ended_threads();
    if (threads_.size() >= kMaxSparkThreads) return;
    if (const Ref spark = pool_.take()) {
        ++pool_.counts.run;
        return start(spark);
    }
    if (is_asking_ || link_.size() == 1) return;

    if (round_.empty()) {
        const std::uint64_t now_ns = mpl::wall_time_ns();
        if (now_ns < next_round_ns_) return;
        next_round_ns_ = now_ns + std::min(since_work_.waited_ns() / 4, kLongestRestNs);
        round_ = victims_.next_round(last_donor_);
        std::ranges::reverse(round_);
    }
    link_.send(round_.back(), Topic::Steal);
    round_.pop_back();
    is_asking_ = true;
}

void Stealing::take_thief(Rank thief) {
    while (const Ref spark = is_closed_ ? Ref{} : pool_.take()) {
        if (shipping_.ship(thief, {word_of(Topic::Spark)}, spark, true)) return;
        ++pool_.counts.dud;
    }
    link_.send(thief, Topic::NoSpark);
}

// A rank that has found other work meanwhile hands the spark back, for one that is still idle.
void Stealing::take_spark(Rank from, Reader shipment) {
    is_asking_ = false;
    last_donor_ = from;
    round_.clear();
    next_round_ns_ = 0;
    const bool is_idle = !is_closed_ && machine_.scheduler.run_queue().empty();
    if (const Ref spark = shipping_.take_shipment(from, shipment, is_idle)) start(spark);
}

}  // namespace mc::rts::remote
