// Cuts the bytes of an eventlog into events, as they come.
//
// The header gives the size of each type of event, or says that each event gives its own. So one that means nothing to
// us can be skipped.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "import/event_fields.hpp"

namespace mc::import {

inline constexpr std::string_view kEventlogStart = "hdrb";

// Those that we read.
enum class EventType : std::uint16_t {
    CollectionStart = 9,
    CollectionEnd = 10,
    Block = 18,
    Arguments = 30,
    SparkCounts = 34,
    WallClock = 43,
    Allocated = 49,
    HeapSize = 50,
    LiveBytes = 51,
    HeapParameters = 52,
    CollectionFigures = 53,
    Marker = 58,
    HeapProfileStart = 160,
    CostCentre = 161,
    SampleStart = 162,
    StackBand = 163,
    NamedBand = 164,
    SampleEnd = 165,
    BiographySampleStart = 166,
    Tick = 167,
    TimeProfileStart = 168,
    InfoTable = 169,
};

struct Event {
    EventType type{};
    std::uint64_t time_nanoseconds = 0;
    std::string_view payload;
};

class EventStream {
public:
    // The payloads of earlier events go.
    void append(std::string_view bytes);

    // False if the next is not all there yet, or the log has ended, or is damaged.
    bool next(Event& event);

    bool has_ended() const { return part_ == Part::End; }

    // What is wrong at `offset`. Empty if nothing is.
    const std::string& damage() const { return damage_; }
    void note_damage(std::string_view what);

    // Of the latest event, or of what could not be read.
    std::uint64_t offset() const { return dropped_bytes_ + start_; }

private:
    enum class Part : std::uint8_t { Start, Types, Events, End, Damaged };

    static constexpr std::int32_t kUndeclared = -1;

    std::int32_t size_of(std::uint16_t type) const { return type < sizes_.size() ? sizes_[type] : kUndeclared; }
    EventFields unread();
    bool accept(const EventFields& fields);
    bool read_header_item();
    bool take_info_table(EventFields& fields, std::size_t declared_size, Event& event);

    std::string buffer_;
    std::uint64_t dropped_bytes_ = 0;  // Before the buffer.
    std::size_t start_ = 0;
    std::size_t place_ = 0;
    Part part_ = Part::Start;
    std::vector<std::int32_t> sizes_;  // By type.
    std::string damage_;
};

}  // namespace mc::import
