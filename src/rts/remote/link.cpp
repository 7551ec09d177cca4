#include "rts/remote/link.hpp"

#include <algorithm>
#include <utility>

#include "census/reduce/collectives.hpp"
#include "rts/closure/objects.hpp"
#include "rts/remote/pause.hpp"

namespace mc::rts::remote {
namespace {

void poll_until(const std::function<bool()>& poll, const std::function<bool()>& is_over) {
    for (Pause pause;; pause.sleep()) {
        if (poll()) pause.restart();
        if (is_over()) return;
    }
}

}  // namespace

void append_text(Packet& packet, std::string_view text) {
    packet.push_back(text.size());
    const std::size_t start = packet.size();
    packet.resize(start + words_for_bytes(text.size()));
    std::ranges::copy(text, reinterpret_cast<char*>(packet.data() + start));
}

std::string Reader::text() {
    const std::size_t size = next();
    return {reinterpret_cast<const char*>(words(words_for_bytes(size)).data()), size};
}

Transfer Link::send(Rank to, Packet packet) {
    ++counts_[kSent];
    if (to == rank()) ++own_mail_;
    return transport_->send(to, std::move(packet));
}

void Link::send(Rank to, Topic topic, std::initializer_list<Word> words) {
    Packet packet{word_of(topic)};
    packet.insert(packet.end(), words);
    send(to, std::move(packet));
}

void Link::send_to_others(const Packet& packet) {
    for (std::size_t other = 0; other < size(); ++other) {
        if (static_cast<Rank>(other) != rank()) send(static_cast<Rank>(other), packet);
    }
}

std::optional<Delivery> Link::receive() {
    while (std::optional<Delivery> delivery = transport_->receive()) {
        Reader reader(delivery->packet);
        const auto topic = reader.next<Topic>();
        if (topic == Topic::WaveUp) {
            for (Word& count : below_) count += reader.next();
            ++children_heard_;
        } else if (topic == Topic::WaveDown) {
            totals_ = Counts{reader.next(), reader.next()};
            return std::nullopt;  // What comes next may belong to whatever follows the wave.
        } else {
            ++counts_[kReceived];
            if (delivery->from == rank()) --own_mail_;
            return delivery;
        }
    }
    return std::nullopt;
}

// Mattern's four counters: if one wave finds as many received as the next finds sent, nothing was on the way between.
Word Link::settle(const std::function<bool()>& poll) {
    for (Counts earlier = add_up_counts(poll);;) {
        const Counts later = add_up_counts(poll);
        if (earlier[kReceived] == later[kSent]) return later[kSent];
        earlier = later;
    }
}

Link::Counts Link::add_up_counts(const std::function<bool()>& poll) {
    const auto member = static_cast<std::size_t>(rank());
    const std::vector<std::size_t> children = census::tree_children(member, size());
    poll_until(poll, [&] { return children_heard_ == children.size(); });
    Counts totals{below_[kSent] + counts_[kSent], below_[kReceived] + counts_[kReceived]};
    below_ = {};
    children_heard_ = 0;

    const auto pass_on = [&](std::size_t to, Topic topic) {
        transport_->send(static_cast<Rank>(to), {word_of(topic), totals[kSent], totals[kReceived]});
    };
    if (!is_root()) {
        pass_on(census::tree_parent(member), Topic::WaveUp);
        poll_until(poll, [&] { return totals_.has_value(); });
        totals = std::exchange(totals_, std::nullopt).value_or(totals);
    }
    for (const std::size_t child : children) pass_on(child, Topic::WaveDown);
    return totals;
}

}  // namespace mc::rts::remote
