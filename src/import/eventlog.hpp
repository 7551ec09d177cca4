// What is kept of an eventlog. It grows with the program that wrote the log, and not with the length of the run.
#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <vector>

#include "census/profile/catalogue.hpp"
#include "census/profile/counters.hpp"
#include "import/heap_samples.hpp"
#include "import/info_tables.hpp"

namespace mc::import {

struct Eventlog {
    std::vector<std::string> command;
    std::uint64_t start_unix_seconds = 0;
    std::uint64_t end_nanoseconds = 0;
    bool is_whole = false;

    std::map<std::uint32_t, census::Frame> cost_centres;
    InfoTables info_tables;

    HeapSamples samples;
    HeapSamples live;  // After each major collection.

    std::uint64_t tick_nanoseconds = 0;
    LabelTable tick_stacks;  // As in `HeapKey::EncodedStack`.
    std::vector<std::uint64_t> ticks;

    std::multimap<std::uint64_t, std::string> markers;  // The earliest, by time.

    std::uint64_t allocated_bytes = 0;
    census::Counters counters;
};

}  // namespace mc::import
