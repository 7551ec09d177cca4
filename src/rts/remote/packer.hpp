// Copies a graph of objects into a packet, keeping sharing and cycles. See Note [Packed graphs].
#pragma once

#include <cstddef>
#include <cstdint>
#include <deque>
#include <optional>
#include <span>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "rts/machine/machine.hpp"
#include "rts/remote/graph.hpp"
#include "rts/remote/transport.hpp"

namespace mc::rts::remote {

enum class Packing : std::uint8_t {
    Evaluated,  // For `send`: top-level data goes too, as this rank has computed it.
    Lazy,       // For `sendLazy`: thunks are copied, and what is top-level goes by name.
    Moving,     // For sparks: a thunk is moved or else left outside, since work must not be done twice.
};

// Why a graph could not be packed.
struct Obstacle {
    Ref busy{};               // Something whose evaluation has to end first,
    std::string_view name{};  // or else what it is that cannot leave the rank.
};

// It borrows the birth stacks of the objects that it meets (Note [Borrowed labels]), so nothing else may look at the
// heap while it lives. It never allocates there.
class Packer {
public:
    struct Moved {
        Closure* thunk;
        std::uint32_t index;
    };

    Packer(Machine& machine, Packet& packet, Packing packing, Word least_block_bytes = kNoBlocks);
    Packer(const Packer&) = delete;
    Packer& operator=(const Packer&) = delete;
    ~Packer();

    // Before packing: the receiver has a copy of this already.
    void leave_outside(Closure& closure);

    // Once. After an obstacle the packet is of no use.
    std::optional<Obstacle> pack(Ref root);

    // Its place in the graph, if it was copied.
    std::optional<std::uint32_t> index_of(const Closure& closure) const;

    // Null for one that was left outside beforehand and has not been met.
    const std::vector<Closure*>& outside() const { return outside_; }
    const std::vector<Moved>& moved() const { return moved_; }
    const std::vector<ByteArray*>& blocks() const { return blocks_; }
    // The objects nearest the top of each large piece of data.
    const std::vector<Ref>& summits() const { return summits_; }

private:
    struct Visit {
        Closure* closure;
        StackId birth;
        Code code;
    };

    struct Postponed {
        Closure* closure;
        std::size_t slot;  // In the packet.
    };

    Closure& resolve(Ref ref) const;
    bool goes_by_name(Closure& closure) const;
    std::optional<Code> known_code(Closure& closure);
    Code note(Closure& closure, Code code);
    Code put_outside(Closure& closure);
    std::optional<Obstacle> obstacle_in(Closure& closure) const;
    Code copy(Closure& closure);
    std::optional<Obstacle> flood(Closure& first);
    Code move_or_leave(Closure& closure);
    void forget_visits(std::size_t kept);
    std::uint32_t stack_index(StackId stack);

    Machine& machine_;
    const Program& program_;
    Packet& packet_;
    Packing packing_;
    Word least_block_bytes_;
    std::size_t object_count_ = 0;
    std::size_t effort_words_ = 0;  // Copied for thunks other than the root, even if in vain.
    std::vector<Visit> visits_;
    std::deque<Postponed> postponed_;
    std::vector<Closure*> outside_;
    std::vector<Moved> moved_;
    std::vector<ByteArray*> blocks_;
    std::vector<Ref> summits_;
    std::vector<std::size_t> slots_;  // Scratch.
    std::vector<Word> stacks_;
    std::unordered_map<StackId, std::uint32_t> stack_indices_{{StackId::Main, 0}};
};

}  // namespace mc::rts::remote
