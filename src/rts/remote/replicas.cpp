#include "rts/remote/replicas.hpp"

#include <algorithm>

#include "mpl/clock.hpp"
#include "rts/storage/collector.hpp"

namespace mc::rts::remote {
namespace {

constexpr std::size_t kMaxOriginals = 128;                  // For each receiver.
constexpr std::uint64_t kShortestPeriodNs = 1'000'000'000;  // Censuses bring major collections in bursts.

}  // namespace

std::vector<Word> Replicas::leave_outside(Rank to, Packer& packer) {
    std::vector<Word> numbers;
    for (const Original& original : originals_[to]) {
        if (!original.can_be_named()) continue;
        packer.leave_outside(*original.object);
        numbers.push_back(original.number);
    }
    return numbers;
}

std::vector<Replicas::Order> Replicas::note_packed(Rank to, const Packer& packer, Word shipment) {
    std::vector<Original>& originals = originals_[to];
    std::vector<Order> orders;
    std::vector<Original> used;
    std::size_t outside = 0;
    std::erase_if(originals, [&](Original original) {
        const std::optional<std::uint32_t> index = packer.index_of(*original.object);
        if (original.can_be_named() ? packer.outside()[outside++] == nullptr : !index) return false;
        if (index && original.number == 0) {
            original = {original.object, ++numbers_given_, shipment};
            orders.push_back({original.number, *index});
        }
        original.is_used = true;
        used.push_back(original);
        return true;
    });

    for (const Ref summit : packer.summits()) {
        if (std::ranges::find(used, summit, &Original::object) == used.end()) originals.push_back({summit});
    }
    originals.insert(originals.end(), used.begin(), used.end());
    if (originals.size() > kMaxOriginals) {
        const auto kept = originals.end() - kMaxOriginals;
        for (auto original = originals.begin(); original != kept; ++original) {
            if (original->number != 0) withdrawn_[to].push_back(original->number);
        }
        originals.erase(originals.begin(), kept);
    }
    return orders;
}

void Replicas::note_answer(Rank to, Word shipment, bool was_accepted) {
    for (Original& original : originals_[to]) {
        if (original.unanswered != shipment) continue;
        original.unanswered = 0;
        if (!was_accepted) withdrawn_[to].push_back(std::exchange(original.number, 0));
    }
}

void Replicas::sweep(Collector& collector) {
    const bool ends_period = collector.is_major() && mpl::wall_time_ns() - period_start_ns_ >= kShortestPeriodNs;
    if (ends_period) period_start_ns_ = mpl::wall_time_ns();
    for (auto& [to, originals] : originals_) {
        std::vector<Original> kept;
        for (Original original : originals) {
            const bool is_stale = ends_period && !std::exchange(original.is_used, false);
            if (!is_stale && collector.is_alive(original.object)) {
                collector.keep(original.object);
                kept.push_back(original);
            } else if (original.number != 0) {
                withdrawn_[to].push_back(original.number);
            }
        }
        originals = std::move(kept);
    }
}

void Replicas::send_withdrawals() {
    for (auto& [to, numbers] : std::exchange(withdrawn_, {})) {
        numbers.insert(numbers.begin(), word_of(Topic::Forget));
        link_.send(to, std::move(numbers));
    }
}

}  // namespace mc::rts::remote
