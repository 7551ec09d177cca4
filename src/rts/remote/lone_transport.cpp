#include <deque>
#include <utility>

#include "mpl/assert.hpp"
#include "rts/remote/transport.hpp"

namespace mc::rts::remote {
namespace {

class LoneTransport final : public Transport {
public:
    Rank rank() const override { return Rank{0}; }
    std::size_t size() const override { return 1; }
    std::vector<Location> locations() override { return {Location{}}; }

    Transfer send(Rank /*to*/, Packet packet) override {
        packets_.push_back(std::move(packet));
        return {};
    }

    std::optional<Delivery> receive() override {
        if (packets_.empty()) return std::nullopt;
        Delivery delivery{Rank{0}, std::move(packets_.front())};
        packets_.pop_front();
        return delivery;
    }

    Transfer send_block(Rank /*to*/, std::span<const Word> /*words*/) override { no_other_rank(); }
    Transfer receive_block(Rank /*from*/, std::span<Word> /*words*/) override { no_other_rank(); }

    bool is_done(Transfer /*transfer*/) override { return true; }
    bool is_all_done() override { return true; }

private:
    [[noreturn]] static void no_other_rank() { mpl::broken_invariant("a block needs another rank"); }

    std::deque<Packet> packets_;
};

}  // namespace

std::unique_ptr<Transport> lone_transport() { return std::make_unique<LoneTransport>(); }

}  // namespace mc::rts::remote
