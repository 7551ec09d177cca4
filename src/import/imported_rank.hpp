// One rank's profile, while its files are being read.
#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "census/profile/job_profile.hpp"
#include "census/profile/recorder.hpp"
#include "census/result.hpp"
#include "import/eventlog.hpp"

namespace mc::import {

// A stack with more frames is refused.
inline constexpr std::size_t kDeepestStack = 10'000;

census::Frame ghc_frame(std::string_view label, std::string_view module, std::string_view span);

// Of one stack alone, as GHC counts them.
struct Costs {
    std::uint64_t entries = 0;
    std::uint64_t ticks = 0;
    std::uint64_t allocated_bytes = 0;
};

class ImportedRank {
public:
    census::Invocation invocation;
    std::vector<census::Problem> warnings;

    // A run's files overlap, so `finish` chooses among them.
    HeapSamples heap_profile;
    std::shared_ptr<const Eventlog> eventlog;
    std::shared_ptr<const Eventlog> info_table_log;  // Gives only names, to a heap profile that has no `eventlog`.

    // For a run that has a clock other than the files' own: see `census::ghc::OpenFiles`.
    std::uint64_t eventlog_start_nanoseconds = 0;
    std::function<std::uint64_t(std::size_t)> time_of_heap_offset;

    // Adds the warning too.
    void note_cut(census::Problem warning);
    void note_time(std::uint64_t nanoseconds) { end_nanoseconds_ = std::max(end_nanoseconds_, nanoseconds); }

    // From `prog +RTS -p -RTS input`, and from `Fri Dec 25 16:52 2026`.
    void set_command(std::string_view line);
    void set_start(std::string_view date);

    census::StackId push(census::StackId parent, const census::Frame& frame);
    void charge(census::StackId stack, const Costs& costs);
    void add_census(std::uint64_t time_nanoseconds, std::vector<census::Reading> readings);

    // GHC numbers the stacks of a run alike in its .prof and its .hp file. `name` is that of the top frame.
    struct NumberedStack {
        census::StackId stack;
        std::string name;
    };
    std::map<std::uint64_t, NumberedStack> numbered_stacks;

    bool has_figures() const;

    // Completes the invocation too. Call it once.
    census::RankProfile finish();

private:
    void set_words(const std::vector<std::string>& words);
    void add_logged_costs(const Eventlog& log);
    void add_heap(census::Counters& counters);

    census::Recorder recorder_;
    std::map<census::Frame, census::FrameId> frame_ids_;
    std::map<census::Stack, census::StackId> stack_ids_;
    std::vector<Costs> costs_{Costs{}};
    std::uint64_t end_nanoseconds_ = 0;
    bool has_costs_ = false;
    std::uint64_t cut_files_ = 0;
};

}  // namespace mc::import
