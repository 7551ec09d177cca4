// Named numbers of a whole rank, for what not every runtime has.
#pragma once

#include <algorithm>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace mc::census {

struct Counter {
    std::string name;
    std::uint64_t value = 0;

    bool operator==(const Counter&) const = default;
};

// Something that stops the program now and then.
struct Pauses {
    std::uint64_t count = 0;
    std::uint64_t total_nanoseconds = 0;
    std::uint64_t longest_nanoseconds = 0;

    void add(std::uint64_t nanoseconds) {
        ++count;
        total_nanoseconds += nanoseconds;
        longest_nanoseconds = std::max(longest_nanoseconds, nanoseconds);
    }

    bool operator==(const Pauses&) const = default;
};

// One whose value is 0 is left out.
struct Counters {
    // A job keeps them for every rank, so one whose name has a number in counters.cpp takes a word: its value times
    // 256, plus that number.
    std::vector<std::uint64_t> numbered;
    std::vector<Counter> named;

    std::vector<Counter> all() const;

    std::uint64_t operator[](std::string_view name) const;
    void set(std::string_view name, std::uint64_t value);

    // As three counters: NAME.count, NAME.ns and NAME.max_ns.
    Pauses pauses(std::string_view name) const;
    void set_pauses(std::string_view name, const Pauses& pauses);

    bool operator==(const Counters&) const = default;
};

// The names that reports ask for. They are stored in files, and docs/file-format.md says what each means.
namespace counter {

inline constexpr std::string_view kHighWaterBytes = "heap.high_water";
inline constexpr std::string_view kMaxLiveBytes = "heap.max_live";
inline constexpr std::string_view kMaxStackBytes = "heap.max_stack";
inline constexpr std::string_view kCopiedBytes = "gc.copied";
inline constexpr std::string_view kRiseAllocatedBytes = "heap.rise_alloc";
inline constexpr std::string_view kThreadsLeft = "thread.left";
inline constexpr std::string_view kWakeups = "thread.wakeups";

inline constexpr std::string_view kResidentPeakTime = "resident.at_ns";
inline constexpr std::string_view kLastResidentBytes = "resident.last";
inline constexpr std::string_view kOwnResidentBytes = "resident.own";
inline constexpr std::string_view kRefusals = "refused.count";
inline constexpr std::string_view kLastRefusalTime = "refused.at_ns";

inline constexpr std::string_view kMinorCollections = "gc.minor";
inline constexpr std::string_view kMajorCollections = "gc.major";
inline constexpr std::string_view kCensuses = "census";
inline constexpr std::string_view kRetainerPasses = "retainer";

inline constexpr std::string_view kSparksMade = "spark.made";
inline constexpr std::string_view kSparksRun = "spark.run";
inline constexpr std::string_view kSparksStolen = "spark.stolen";
inline constexpr std::string_view kSparksFizzled = "spark.fizzled";
inline constexpr std::string_view kSparksCollected = "spark.collected";
inline constexpr std::string_view kSparksOverflowed = "spark.overflow";
inline constexpr std::string_view kSparksDud = "spark.dud";

inline constexpr std::string_view kMessages = "message.count";
inline constexpr std::string_view kMessageBytes = "message.bytes";
inline constexpr std::string_view kShipments = "shipment.count";
inline constexpr std::string_view kShipmentBytes = "shipment.bytes";
inline constexpr std::string_view kAddresses = "address.count";
inline constexpr std::string_view kAddressesHeld = "address.held";

}  // namespace counter

}  // namespace mc::census
