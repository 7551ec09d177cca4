// The samples of a heap profile, in bounded space, before their labels are given a meaning.
#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string_view>
#include <vector>

#include "import/label_table.hpp"

namespace mc::import {

// What the labels are. From `Stack` to `Era`, the numbers are those of the eventlog.
enum class HeapKey : std::uint32_t {
    Unknown = 0,
    Stack = 1,
    Module = 2,
    Description = 3,
    Type = 4,
    Retainer = 5,
    Biography = 6,
    ClosureType = 7,
    InfoTable = 8,
    Era = 9,
    EncodedStack,  // As an eventlog has it: the numbers of cost centres, innermost first.
    Total,         // One label, for the whole heap.
};

class HeapSamples {
public:
    struct Part {
        LabelId label;
        std::uint64_t bytes;
    };

    struct Sample {
        std::uint64_t time_nanoseconds = 0;
        std::uint64_t total_bytes = 0;
        std::vector<Part> parts;  // All of them in the largest sample, and the largest in any other.
    };

    HeapKey key = HeapKey::Unknown;

    // To the sample under way. Gives the limit that forbids it, if one does.
    std::optional<std::string_view> add(std::string_view label, std::uint64_t bytes);

    // Samples may come in any order of time. An empty one is left out.
    void end_sample(std::uint64_t time_nanoseconds);

    const std::deque<std::string>& labels() const { return labels_.all(); }
    std::uint64_t count() const { return count_; }
    std::uint64_t first_total_bytes() const { return first_total_bytes_; }

    // In order of time. Of too many, each slot of time keeps its largest, as in a `census::Timeline`.
    std::vector<const Sample*> kept() const;

private:
    void keep_if_largest_in_slot(Sample sample);

    LabelTable labels_;
    std::vector<std::uint64_t> open_bytes_;  // By label, in the sample under way,
    std::vector<LabelId> open_labels_;       // and those that have any.
    std::uint64_t open_total_bytes_ = 0;

    std::uint32_t slot_bits_ = 0;
    std::map<std::uint64_t, Sample> by_slot_;
    Sample peak_;
    std::uint64_t count_ = 0;
    std::uint64_t first_total_bytes_ = 0;
};

}  // namespace mc::import
