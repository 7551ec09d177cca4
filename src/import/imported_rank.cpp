#include "import/imported_rank.hpp"

#include <ctime>

#include "census/profile/ghc_run.hpp"
#include "census/profile/stack_breakdowns.hpp"
#include "import/heap_bands.hpp"
#include "import/lines.hpp"
#include "import/rts_words.hpp"

namespace mc::import {

census::Frame ghc_frame(std::string_view label, std::string_view module, std::string_view span) {
    census::FrameKind kind = census::FrameKind::Code;
    if (label == "CAF" || label.starts_with("CAF:")) kind = census::FrameKind::Caf;
    if (span == "<built-in>") kind = census::FrameKind::Runtime;
    census::Frame frame{kind, std::string(module), std::string(label), std::string(span)};
    if (kind == census::FrameKind::Code) frame.owner = census::FrameOwner::User;
    return frame;
}

void ImportedRank::set_command(std::string_view line) {
    invocation.program = take_first_word(line);
    std::vector<std::string> words;
    while (!line.empty()) words.emplace_back(take_first_word(line));
    set_words(words);
}

void ImportedRank::set_words(const std::vector<std::string>& words) {
    SplitWords split = split_rts_words(words);
    invocation.arguments = std::move(split.plain);
    invocation.runtime_flags = std::move(split.rts);
}

void ImportedRank::set_start(std::string_view date) {
    std::tm local{};
    local.tm_isdst = -1;
    if (::strptime(std::string(trimmed(date)).c_str(), "%a %b %d %H:%M %Y", &local) != nullptr)
        invocation.start_unix_seconds = static_cast<std::uint64_t>(std::max(std::mktime(&local), std::time_t{0}));
}

census::StackId ImportedRank::push(census::StackId parent, const census::Frame& frame) {
    const auto [frame_entry, is_new_frame] = frame_ids_.try_emplace(frame);
    if (is_new_frame) frame_entry->second = recorder_.add_frame(frame);
    const auto [stack_entry, is_new_stack] = stack_ids_.try_emplace({parent, frame_entry->second});
    if (is_new_stack) {
        stack_entry->second = recorder_.add_stack(stack_entry->first);
        costs_.emplace_back();
    }
    return stack_entry->second;
}

void ImportedRank::charge(census::StackId stack, const Costs& costs) {
    costs_[stack].entries += costs.entries;
    costs_[stack].ticks += costs.ticks;
    costs_[stack].allocated_bytes += costs.allocated_bytes;
    has_costs_ = true;
}

void ImportedRank::add_census(std::uint64_t time_nanoseconds, std::vector<census::Reading> readings) {
    note_time(time_nanoseconds);
    recorder_.add_census(time_nanoseconds, std::move(readings));
}

void ImportedRank::note_cut(census::Problem warning) {
    warnings.push_back(std::move(warning));
    ++cut_files_;
}

// A whole eventlog has at least the length of the run.
bool ImportedRank::has_figures() const {
    if (has_costs_ || heap_profile.count() > 0) return true;
    return eventlog && (eventlog->is_whole || eventlog->samples.count() > 0 || !eventlog->ticks.empty() ||
                        !eventlog->counters.all().empty());
}

void ImportedRank::add_logged_costs(const Eventlog& log) {
    if (log.tick_nanoseconds > 0) {
        invocation.tick_nanoseconds = log.tick_nanoseconds;
        for (LabelId stack = 0; stack < log.ticks.size(); ++stack)
            charge(decoded_stack(log.tick_stacks.all()[stack], log, *this), {.ticks = log.ticks[stack]});
    }
    if (log.allocated_bytes > 0) charge(unmeasured_stack(*this), {.allocated_bytes = log.allocated_bytes});
}

// An eventlog has whole stacks, but it is written out seldom, so a killed run leaves more samples in its .hp file. It
// also lacks the retainer set MANY. With no samples in either, there is still the total after each major collection.
void ImportedRank::add_heap(census::Counters& counters) {
    const Eventlog none;
    const Eventlog& log = eventlog ? *eventlog : none;
    const bool prefers_file = heap_profile.count() > log.samples.count() ||
                              (heap_profile.count() > 0 && heap_profile.key == HeapKey::Retainer);
    const HeapSamples& samples = prefers_file ? heap_profile : log.samples;
    const HeapSamples& censuses = samples.count() > 0 ? samples : log.live;
    add_censuses(censuses, prefers_file ? 0 : eventlog_start_nanoseconds, info_table_log ? *info_table_log : log,
                 *this);
    counters.set(census::ghc::kSamples, samples.count());
    counters.set(census::ghc::kHasCensus, censuses.count() > 0 ? 1 : 0);
}

census::RankProfile ImportedRank::finish() {
    census::RankTotals known;
    if (eventlog) {
        if (!eventlog->command.empty() && !has_costs_) {
            const std::string& path = eventlog->command.front();
            invocation.program = path.substr(path.rfind('/') + 1);
            set_words({eventlog->command.begin() + 1, eventlog->command.end()});
        }
        if (eventlog->start_unix_seconds > 0) invocation.start_unix_seconds = eventlog->start_unix_seconds;
        if (!has_costs_) add_logged_costs(*eventlog);
        for (const auto& [time, label] : eventlog->markers)
            recorder_.add_mark(eventlog_start_nanoseconds + time, label);
        note_time(eventlog_start_nanoseconds + eventlog->end_nanoseconds);
        known.counters = eventlog->counters;
    }
    add_heap(known.counters);
    known.counters.set(census::ghc::kProgram, 1);
    known.counters.set(census::ghc::kCutFiles, cut_files_);

    census::RankProfile profile = std::move(recorder_).finish(std::move(known));
    const auto add = [&](std::string_view name, std::uint64_t Costs::*cost, std::uint64_t factor = 1) {
        census::MetricValues values{census::metric_named(name), {}};
        for (const Costs& costs : costs_) values.by_stack.push_back(costs.*cost * factor);
        profile.set_metric(std::move(values));
    };
    add(census::kEntries, &Costs::entries);
    add(census::kTime, &Costs::ticks, invocation.tick_length());
    add(census::kAllocated, &Costs::allocated_bytes);
    add_stack_bands(profile);
    census::RankTotals& totals = profile.totals;
    totals.counters.set(census::ghc::kAllocatedBytes, totals.metrics[census::kAllocated]);
    totals.counters.set(census::ghc::kTickedNanoseconds, totals.metrics[census::kTime]);
    totals.end_nanoseconds = end_nanoseconds_ > 0 ? end_nanoseconds_ : totals.metrics[census::kTime];
    return profile;
}

}  // namespace mc::import
