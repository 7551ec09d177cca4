// Moving words between ranks. No call waits, and nothing advances unless one is made.
#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "census/profile/figure.hpp"
#include "rts/closure/closure.hpp"

namespace mc::rts::remote {

using census::Rank;
using Packet = std::vector<Word>;

struct Delivery {
    Rank from;
    Packet packet;
};

// Something that was started.
enum class Transfer : std::uint64_t {};

// Ranks with equal numbers share a host, or its memory controller too.
struct Location {
    std::int32_t host;
    std::int32_t numa_node;
};

// From one rank to another, packets arrive in the order of their sending, and so do blocks.
class Transport {
public:
    static constexpr std::size_t kMaxWords = INT32_MAX;  // Of one packet or block.

    Transport() = default;
    Transport(const Transport&) = delete;
    Transport& operator=(const Transport&) = delete;
    virtual ~Transport() = default;

    virtual Rank rank() const = 0;
    virtual std::size_t size() const = 0;

    // Of every rank. This alone is collective, and waits.
    virtual std::vector<Location> locations() = 0;

    virtual Transfer send(Rank to, Packet packet) = 0;
    virtual std::optional<Delivery> receive() = 0;

    // A block goes from where it is to where it is wanted, on another rank. Both places must stay until it is done.
    virtual Transfer send_block(Rank to, std::span<const Word> words) = 0;
    virtual Transfer receive_block(Rank from, std::span<Word> words) = 0;

    virtual bool is_done(Transfer transfer) = 0;
    virtual bool is_all_done() = 0;
};

// For a job of one rank, which may have no MPI.
std::unique_ptr<Transport> lone_transport();

// Over all ranks of the job. MPI must have been initialised.
std::unique_ptr<Transport> mpi_transport();

// Holds each packet back for a time that the seed chooses, so that those of different senders overtake each other.
std::unique_ptr<Transport> delayed_transport(std::unique_ptr<Transport> transport, std::uint64_t seed);

}  // namespace mc::rts::remote
