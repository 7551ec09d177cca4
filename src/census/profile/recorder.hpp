// Builds a rank's profile while the program runs.
#pragma once

#include <cstdint>
#include <map>
#include <vector>

#include "census/profile/limits.hpp"
#include "census/profile/rank_profile.hpp"

namespace mc::census {

struct Reading {
    Band band;
    std::uint64_t bytes = 0;
};

// Of two heaps this close in size the later says more, since whatever was building it has finished.
constexpr bool is_near_peak(std::uint64_t bytes, std::uint64_t peak_bytes) {
    return bytes >= peak_bytes - peak_bytes / 16;
}

class Recorder {
public:
    explicit Recorder(const Limits& limits = {}) : limits_(limits), timeline_(limits.moments) {}

    // Ids are handed out in order from 1, since the root's frame and stack are there from the start.
    FrameId add_frame(Frame frame);
    StackId add_stack(Stack stack);
    std::size_t stack_count() const { return catalogue_.stacks.size(); }

    // `readings` divide the heap by stack, and by any of description, type, closure type and holding; a band may be
    // repeated. The other breakdowns follow from those.
    void add_census(std::uint64_t time_nanoseconds, std::vector<Reading> readings);

    // The holdings of a census that was added without them.
    void add_holdings(std::uint64_t time_nanoseconds, std::uint64_t live_bytes, std::vector<Reading> readings);

    // The result of a deep pass; see census/heap/deep_pass.hpp. The last that was near the largest is kept.
    void add_retention(const Retention& retention);

    // Labels the timeline. `live_bytes` is that of a census taken there, if one was.
    void add_mark(std::uint64_t time_nanoseconds, const std::string& label, std::uint64_t live_bytes = 0);

    std::uint64_t peak_bytes() const { return peak_.live_bytes; }
    std::uint64_t retainer_peak_bytes() const { return retainer_peak_.live_bytes; }

    // Each of `metrics` has a value for each stack. Adds live bytes to them, and fills in those of `totals` that follow
    // from the metrics and the censuses. `lines` are the measured lines of those metrics; see stack_breakdowns.hpp.
    RankProfile finish(RankTotals totals, std::vector<MetricValues> metrics = {}, std::vector<Reading> lines = {}) &&;

private:
    struct Peak {
        std::uint64_t time_nanoseconds = 0;
        std::uint64_t live_bytes = 0;
        std::vector<Reading> readings;
    };

    BandId intern(const Band& band);
    std::vector<Census> take_timeline();
    std::vector<Amount> largest_charted(const std::vector<Reading>& readings);

    Limits limits_;
    Catalogue catalogue_;
    std::map<Band, BandId> band_ids_;
    Timeline timeline_;
    std::map<std::uint64_t, std::vector<Amount>> late_retainers_;  // By the time of their census.
    Peak peak_;
    Peak retainer_peak_;
    Retention retention_;
    std::uint64_t retention_peak_bytes_ = 0;
    std::vector<Mark> marks_;
};

}  // namespace mc::census
