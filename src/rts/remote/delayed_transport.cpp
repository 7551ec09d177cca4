#include <algorithm>
#include <map>
#include <random>
#include <utility>

#include "mpl/clock.hpp"
#include "rts/remote/transport.hpp"

namespace mc::rts::remote {
namespace {

class DelayedTransport final : public Transport {
public:
    DelayedTransport(std::unique_ptr<Transport> inner, std::uint64_t seed)
        : inner_(std::move(inner)), random_(seed * inner_->size() + static_cast<std::uint64_t>(inner_->rank())) {}

    Rank rank() const override { return inner_->rank(); }
    std::size_t size() const override { return inner_->size(); }
    std::vector<Location> locations() override { return inner_->locations(); }
    Transfer send(Rank to, Packet packet) override { return inner_->send(to, std::move(packet)); }
    Transfer send_block(Rank to, std::span<const Word> words) override { return inner_->send_block(to, words); }
    Transfer receive_block(Rank from, std::span<Word> words) override { return inner_->receive_block(from, words); }
    bool is_done(Transfer transfer) override { return inner_->is_done(transfer); }
    bool is_all_done() override { return inner_->is_all_done(); }

    std::optional<Delivery> receive() override {
        const std::uint64_t now_ns = mpl::wall_time_ns();
        while (std::optional<Delivery> delivery = inner_->receive()) {
            std::uint64_t& due_ns = latest_due_ns_[delivery->from];
            due_ns = std::max(due_ns, now_ns + next_delay_ns());
            held_.emplace(due_ns, std::move(*delivery));
        }
        if (held_.empty() || held_.begin()->first > now_ns) return std::nullopt;
        return std::move(held_.extract(held_.begin()).mapped());
    }

private:
    // From a microsecond to four milliseconds, with each power of two as likely as any other.
    std::uint64_t next_delay_ns() { return std::uint64_t{1000} << (random_() % 13); }

    std::unique_ptr<Transport> inner_;
    std::mt19937_64 random_;
    std::map<Rank, std::uint64_t> latest_due_ns_;
    std::multimap<std::uint64_t, Delivery> held_;  // Those due at the same time stay in order.
};

}  // namespace

std::unique_ptr<Transport> delayed_transport(std::unique_ptr<Transport> transport, std::uint64_t seed) {
    return std::make_unique<DelayedTransport>(std::move(transport), seed);
}

}  // namespace mc::rts::remote
