// The flags between +RTS and -RTS, as values. `src/tools` parses and validates them.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace mc::rts {

// Lets an object into a census if it goes by any of the names.
struct HeapFilter {
    enum class By : std::uint8_t {
        CostCentre,
        AnyCostCentre,
        Module,
        Description,
        Type,
        ClosureType,
        Retainer,
        Biography
    };

    By by = By::CostCentre;
    std::vector<std::string> names;
};

struct Options {
    // Storage.
    std::optional<std::uint64_t> nursery_bytes;    // -A. Unset leaves the choice to the runtime.
    std::optional<std::uint64_t> max_stack_bytes;  // -K, for each thread. Unset leaves the choice to the runtime.
    std::optional<std::uint64_t> max_heap_bytes;   // -M. Unset is no limit.
    bool check_heap = false;                       // -DS: check the whole heap at every collection.

    // Failure.
    bool trace_raises = false;  // -xc: print a backtrace at every raise.
    bool keep_unwound = false;  // --snapshot: an exception keeps the frames that it pops until it is handled.

    // Code.
    bool use_jit = true;          // Cleared by --no-jit.
    bool write_perf_map = false;  // --perf-map

    // Time.
    std::uint64_t tick_nanoseconds = 1'000'000;  // -V. With 0 no ticks are counted.

    // Other ranks.
    bool share_sparks = false;                // --share-sparks
    std::optional<std::uint64_t> delay_seed;  // -DM: hold messages back at random, and make weights small.

    // Censuses. Each fills every breakdown, so the -h flags only choose which reports are written.
    bool take_censuses = true;                                 // Cleared by --no-census.
    std::optional<std::uint64_t> census_interval_nanoseconds;  // -i. With 0, every collection has a census.
    std::optional<std::uint64_t> census_every_bytes;           // --census-every, of allocation.
    bool sample_heap = false;                                  // Any -h flag: take censuses by the clock too.
    bool sample_retainers = false;                             // -hr: find retainer sets at every census.
    std::uint32_t max_retainer_set_size = 8;                   // -R
    bool count_stacks = false;                                 // -xt: thread stacks count as live bytes.
    bool track_biography = false;                              // -hb. The image must have stamps.
    std::vector<HeapFilter> heap_filters;                      // An object must pass them all.
};

}  // namespace mc::rts
