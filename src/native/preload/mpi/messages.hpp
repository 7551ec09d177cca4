// The counts of messages by communicator, peer and tag, and of bytes by destination. The records must be locked.
#pragma once

#include <array>
#include <cstdint>

#include "native/preload/mpi/contexts.hpp"

#pragma GCC visibility push(hidden)

namespace mc::native {

// Of `MpiRecords::messages`, each plus 1. It is never more than half full.
inline std::array<std::uint16_t, 2 * decltype(MpiRecords::messages)::kCapacity> message_index;

inline std::size_t first_place_of(std::uint64_t context_id, std::uint32_t peer, std::uint32_t tag) {
    return ((context_id + (std::uint64_t{peer} << 32) + tag) * 0x9E3779B97F4A7C15 >> 48) % message_index.size();
}

// Null if there is no room. Other counts may move.
MpiMessageCount* add_message_count(const MpiContext& context, std::uint32_t peer, std::uint32_t tag);

inline MpiMessageCount* message_count(const MpiContext& context, std::uint32_t peer, std::uint32_t tag) {
    for (std::size_t at = first_place_of(context.id, peer, tag); message_index[at] != 0;
         at = (at + 1) % message_index.size()) {
        MpiMessageCount& count = records->messages.entries[message_index[at] - 1];
        if (count.context_id == context.id && count.peer == peer && count.tag == tag) return &count;
    }
    return add_message_count(context, peer, tag);
}

inline void count_sent(const MpiContext& context, const MpiEnvelope& envelope) {
    if (envelope.destination < 0) return;
    if (MpiMessageCount* const count = message_count(context, envelope.destination, envelope.send_tag)) ++count->sent;
}

inline bool is_wildcard(const MpiEnvelope& envelope) {
    return envelope.source != abi.no_process && (envelope.source < 0 || envelope.receive_tag < 0);
}

// What a receive will add to, or null if that is not known before it ends.
inline MpiMessageCount* expected_count(const MpiEnvelope& envelope) {
    const MpiContext* const context = find_context(MpiObject::Communicator, envelope.context);
    const bool is_known = context != nullptr && static_cast<std::uint32_t>(envelope.source) < context->peers.size &&
                          envelope.receive_tag >= 0;
    return is_known ? message_count(*context, envelope.source, envelope.receive_tag) : nullptr;
}

// `status` may be null.
inline void count_received(MpiContext& context, const MpiEnvelope& envelope, const int* status) {
    if (envelope.source == abi.no_process) return;
    const bool needs_status = is_wildcard(envelope) && status != nullptr;
    const int source = needs_status ? status[abi.status.source] : envelope.source;
    const int tag = needs_status ? status[abi.status.source + 1] : envelope.receive_tag;
    if (static_cast<std::uint32_t>(source) >= context.peers.size || tag < 0) {
        context.has_lost_counts = true;
    } else if (MpiMessageCount* const count = message_count(context, source, tag)) {
        ++count->received;
    }
}

inline void count_traffic(std::int32_t world_destination, std::uint64_t bytes) {
    if (static_cast<std::uint32_t>(world_destination) >= records->traffic.size()) return;
    records->traffic[world_destination].bytes += bytes;
    ++records->traffic[world_destination].messages;
}

}  // namespace mc::native

#pragma GCC visibility pop
