// The census of a run that has heap filters or tracks biography. It looks at each object's sort, so it is slower than
// the plain one.
#pragma once

#include <cstdint>
#include <map>
#include <set>
#include <span>
#include <tuple>
#include <vector>

#include "census/profile/recorder.hpp"
#include "rts/profile/cohorts.hpp"
#include "rts/profile/heap_filter.hpp"
#include "rts/profile/lines.hpp"

namespace mc::rts {

class SortedCensus {
public:
    SortedCensus(const Machine& machine, const Lines& lines);

    static bool is_needed(const Options& options) { return options.track_biography || !options.heap_filters.empty(); }

    // Just after a major collection. A census with biography is held back, since later uses change it. So that those
    // take little memory, ever more of them are skipped as a run goes on, but never one that `is_peak`.
    void take(census::Recorder& recorder, std::uint64_t time_ns, bool finds_retainers, bool is_peak);

    void record_held_back(census::Recorder& recorder) const;

    // `size_words` is 0 if the object's header still tells.
    void note_use(Closure& object, std::size_t size_words);

private:
    using Retainers = std::vector<census::StackId>;

    bool is_skipped(bool is_peak);
    SortId sort_id(const Sort& sort);
    void sweep(bool finds_retainers, auto&& visit);
    std::vector<census::Reading> readings(std::span<const Portion> portions) const;

    const Machine& machine_;
    const Lines& lines_;
    std::set<Retainers> retainer_sets_;
    std::map<std::tuple<census::StackId, std::uint32_t, const Retainers*>, SortId> sort_ids_;
    std::vector<Sort> sorts_;
    std::vector<bool> passes_filters_;  // By sort.
    Cohorts cohorts_;
    std::vector<std::uint64_t> held_back_times_ns_;
    std::uint64_t skipped_count_ = 0;
};

}  // namespace mc::rts
