// Reads an eventlog as a stream, in pieces of any size.
#pragma once

#include <array>
#include <cstdint>
#include <cstdio>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "census/result.hpp"
#include "import/event_stream.hpp"
#include "import/eventlog.hpp"

namespace mc::import {

// A problem starts with `PATH: `, and then with `byte N: ` if it is one of the content. Nothing after it is read.
class EventlogReader {
public:
    explicit EventlogReader(std::string path);

    std::optional<census::Problem> add(std::string_view bytes);

    // All that the file has from its position on.
    std::optional<census::Problem> add_rest_of(std::FILE* file);

    // What is whole so far. Further bytes change it.
    std::shared_ptr<const Eventlog> log() const { return log_; }

    // Why the log gives less than it might.
    std::optional<census::Problem> warning() const;

private:
    static constexpr std::size_t kSparkCounts = 6;

    // Each has a buffer of its own, so only its own events come in order of time.
    struct Capability {
        std::uint64_t allocated_bytes = 0;
        std::array<std::uint64_t, kSparkCounts> sparks{};
        std::optional<std::uint64_t> collection_start;
        std::optional<std::uint64_t> collection_end;
        std::optional<std::uint16_t> generation;
    };

    // Each gives what is wrong with the event, if anything is.
    using Fault = std::optional<std::string_view>;
    Fault read(const Event& event, EventFields& fields);
    Fault read_band(const Event& event, EventFields& fields);
    Fault read_tick(EventFields& fields);
    Fault read_live_bytes(const Event& event, EventFields& fields);

    void read_cost_centre(EventFields& fields);
    void read_marker(const Event& event);
    void start_sample(std::uint64_t time_nanoseconds);
    void count_collection_if_known();
    void add_up_totals();

    std::string path_;
    EventStream stream_;
    std::shared_ptr<Eventlog> log_ = std::make_shared<Eventlog>();

    std::vector<Capability> capabilities_{1};  // The first has the events that belong to none.
    std::size_t capability_ = 0;
    std::uint64_t sample_nanoseconds_ = 0;
    std::uint16_t generations_ = 2;
    census::Pauses minor_collections_;
    census::Pauses major_collections_;
    std::uint64_t copied_bytes_ = 0;
    std::uint64_t largest_heap_bytes_ = 0;
    std::uint64_t most_live_bytes_ = 0;
};

}  // namespace mc::import
