// What ranks say to each other, and how they find that nothing is left on the way.
#pragma once

#include <array>
#include <cstddef>
#include <functional>
#include <initializer_list>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "rts/remote/transport.hpp"

namespace mc::rts::remote {

// The first word of a packet, with what follows it.
enum class Topic : std::uint8_t {
    Letter,     // Context, tag, receipt, graph: a message of the program's.
    Matched,    // Receipt: that letter has met its receive.
    Subscribe,  // Say when you have ended.
    Ended,      // No more letters will come from here.
    Abort,      // Exit status.

    Steal,
    NoSpark,
    Spark,     // A shipment.
    Fetch,     // Slot, ticket.
    Value,     // Ticket, a shipment.
    Accepted,  // Shipment number, then a slot for each thunk that it moved.
    Refused,   // Shipment number.
    Release,   // Pairs of slot and weight.
    Forget,    // Replica numbers.

    Stop,       // From rank 0: `main` has ended.
    Exhausted,  // To rank 0: this rank has passed its heap limit.

    CensusWanted,  // To rank 0.
    Census,        // From rank 0: a label, which may be empty.
    Claim,         // See Note [Holders across ranks].

    WaveUp,  // These two are the Link's own.
    WaveDown,
};

inline Word word_of(Topic topic) { return static_cast<Word>(topic); }
inline Word word_of(Rank rank) { return static_cast<Word>(rank); }

void append_text(Packet& packet, std::string_view text);

// Packets come from our own code on the same kind of machine, so nothing is checked.
class Reader {
public:
    explicit Reader(std::span<Word> words) : rest_(words) {}

    bool at_end() const { return rest_.empty(); }

    std::span<Word> words(std::size_t count) {
        const std::span<Word> taken = rest_.first(count);
        rest_ = rest_.subspan(count);
        return taken;
    }
    template <class Type = Word>
    Type next() {
        return static_cast<Type>(words(1).front());
    }
    std::span<Word> counted_words() { return words(next()); }
    std::string text();

private:
    std::span<Word> rest_;
};

class Link {
public:
    explicit Link(std::unique_ptr<Transport> transport) : transport_(std::move(transport)) {}

    Transport& transport() const { return *transport_; }
    Rank rank() const { return transport_->rank(); }
    std::size_t size() const { return transport_->size(); }
    bool is_root() const { return rank() == Rank{0}; }

    Transfer send(Rank to, Packet packet);
    void send(Rank to, Topic topic, std::initializer_list<Word> words = {});
    void send_to_others(const Packet& packet);
    std::optional<Delivery> receive();

    // Whether all that this rank has sent to itself has arrived.
    bool is_own_mail_read() const { return own_mail_ == 0; }

    // Collective. Calls `poll`, which says whether it received anything, until no rank has a packet on the way. Ranks
    // may send meanwhile only from within `poll`, and in answer to what they receive.
    // Gives the number of packets that the job has sent so far.
    Word settle(const std::function<bool()>& poll);

private:
    enum Count : std::uint8_t { kSent, kReceived };
    using Counts = std::array<Word, 2>;

    Counts add_up_counts(const std::function<bool()>& poll);

    std::unique_ptr<Transport> transport_;
    Counts counts_{};
    std::uint64_t own_mail_ = 0;

    // Of the wave under way.
    Counts below_{};
    std::size_t children_heard_ = 0;
    std::optional<Counts> totals_;
};

}  // namespace mc::rts::remote
