#include "census/store/upgrade.hpp"

#include <algorithm>
#include <array>
#include "census/profile/stack_breakdowns.hpp"
#include "census/store/consistency.hpp"
#include "census/store/protobuf.hpp"
#include "census/store/rank_totals.hpp"
#include "census/symbols/symboliser.hpp"

namespace mc::census {
namespace {

// A message whose fields 1 to `kCount` have one type.
template <class T, std::size_t kCount>
struct Numbered {
    std::array<T, kCount> fields{};
};

using FixedCosts = Numbered<std::uint64_t, 3>;
using FixedFigures = Numbered<Figure, 7>;
enum FixedCost : std::size_t { kCalls, kTicks, kBytes, kPeak, kInheritedTicks, kInheritedBytes, kInheritedPeak };

constexpr std::array kHeapCounters{counter::kHighWaterBytes, counter::kMaxLiveBytes, counter::kMaxStackBytes,
                                   counter::kCopiedBytes};
constexpr std::array kPauseCounters{counter::kMinorCollections, counter::kMajorCollections, counter::kCensuses,
                                    counter::kRetainerPasses};
constexpr std::array kSparkCounters{counter::kSparksMade,    counter::kSparksRun,       counter::kSparksStolen,
                                    counter::kSparksFizzled, counter::kSparksCollected, counter::kSparksOverflowed,
                                    counter::kSparksDud};
constexpr std::array kTrafficCounters{counter::kMessages,      counter::kMessageBytes, counter::kShipments,
                                      counter::kShipmentBytes, counter::kAddresses,    counter::kAddressesHeld};

struct FixedTotals {
    std::uint64_t ticks = 0;
    std::uint64_t allocated_bytes = 0;
    std::array<std::uint64_t, kHeapCounters.size()> heap{};
    std::array<Pauses, kPauseCounters.size()> pauses{};
    Numbered<std::uint64_t, kSparkCounters.size()> sparks;
    Numbered<std::uint64_t, kTrafficCounters.size()> traffic;
};

// A job or a rank. It has an item for the root stack at least, so one with none is in the present layout.
template <class OfStack>
struct FixedRecord {
    std::vector<OfStack> stacks;
    std::vector<FixedTotals> totals;
};

}  // namespace

template <class T, std::size_t kCount>
struct Schema<Numbered<T, kCount>> {
    static void visit(auto& record, auto&& field) {
        for (std::uint32_t index = 0; index < kCount; ++index) field(index + 1, record.fields[index]);
    }
};

template <>
struct Schema<Pauses> {
    static void visit(auto& pauses, auto&& field) {
        field(1, pauses.count);
        field(2, pauses.total_nanoseconds);
        field(3, pauses.longest_nanoseconds);
    }
};

template <>
struct Schema<FixedTotals> {
    static void visit(auto& totals, auto&& field) {
        field(9, totals.ticks);
        field(10, totals.allocated_bytes);
        field(14, totals.heap[0]);
        field(15, totals.heap[1]);
        field(16, totals.heap[2]);
        field(18, totals.heap[3]);
        field(19, totals.pauses[0]);
        field(20, totals.pauses[1]);
        field(21, totals.pauses[2]);
        field(22, totals.pauses[3]);
        field(30, totals.sparks);
        field(31, totals.traffic);
    }
};

template <>
struct Schema<FixedRecord<FixedCosts>> {
    static void visit(auto& rank, auto&& field) {
        field(1, rank.totals);
        field(3, rank.stacks);
    }
};

template <>
struct Schema<FixedRecord<FixedFigures>> {
    static void visit(auto& job, auto&& field) {
        field(3, job.stacks);
        field(6, job.totals);
    }
};

namespace {

// A native program's allocations were in the field of entries.
Metric metric_of_calls(const Invocation& invocation) {
    return metric_named(invocation.runtime == Runtime::Native ? kAllocations : kEntries);
}

void upgrade_totals(RankTotals& totals, const FixedTotals& fixed, const Invocation& invocation) {
    totals.metrics.set(kLive, totals.peak_bytes);
    totals.metrics.set(kAllocated, fixed.allocated_bytes);
    totals.metrics.set(kTime, fixed.ticks * invocation.tick_length());
    const auto set_each = [&](const auto& names, const auto& values) {
        for (std::size_t index = 0; index < names.size(); ++index) totals.counters.set(names[index], values[index]);
    };
    set_each(kHeapCounters, fixed.heap);
    set_each(kSparkCounters, fixed.sparks.fields);
    set_each(kTrafficCounters, fixed.traffic.fields);
    for (std::size_t index = 0; index < kPauseCounters.size(); ++index)
        totals.counters.set_pauses(kPauseCounters[index], fixed.pauses[index]);
}

void find_owners(auto& profile, Runtime runtime) {
    const auto find_owner = [&](Frame& frame) {
        if (frame.kind != FrameKind::Code || is_unnamed(frame)) return;
        frame.owner = runtime == Runtime::Native ? native_owner(frame) : FrameOwner::User;
    };
    std::ranges::for_each(profile.catalogue.frames, find_owner);
    for (auto& holder : profile.retention) find_owner(holder.step.maker);
}

Figure scaled(Figure figure, std::uint64_t factor) {
    const __uint128_t squares =
        (static_cast<__uint128_t>(figure.sum_of_squares.high) << 64 | figure.sum_of_squares.low) * factor * factor;
    figure.sum *= factor;
    figure.least_positive *= factor;
    figure.max *= factor;
    figure.sum_of_squares = {static_cast<std::uint64_t>(squares), static_cast<std::uint64_t>(squares >> 64)};
    return figure;
}

// They were among the amounts of the peak.
std::vector<std::uint64_t> take_live_bytes(RawProfile& rank) {
    std::vector<std::uint64_t> by_stack(rank.catalogue.stacks.size(), 0);
    const auto is_by_stack = [&](const Amount& amount) {
        return rank.catalogue.bands[amount.band].breakdown == Breakdown::Stack;
    };
    for (const Amount& amount : rank.peak) {
        const std::vector<StackId>& stacks = rank.catalogue.bands[amount.band].stacks;
        if (is_by_stack(amount)) by_stack[stacks.empty() ? kRootStack : stacks[0]] += amount.bytes;
    }
    std::erase_if(rank.peak, is_by_stack);
    return by_stack;
}

}  // namespace

Invocation upgraded(Invocation invocation) {
    if (invocation.runtime == Runtime{} && invocation.sample_interval_bytes) invocation.runtime = Runtime::Native;
    return invocation;
}

JobProfile decode_job(std::string_view message) {
    JobProfile job = protobuf::decode<JobProfile>(message);
    decode_totals(message, job.roster.totals);
    if (!job.metrics.empty()) return job;
    const auto fixed = protobuf::decode<FixedRecord<FixedFigures>>(message);
    if (fixed.stacks.empty()) return job;

    job.invocation = upgraded(std::move(job.invocation));
    const auto column = [&](FixedCost cost, std::uint64_t factor = 1) {
        std::vector<Figure> figures;
        figures.reserve(fixed.stacks.size());
        for (const FixedFigures& stack : fixed.stacks) figures.push_back(scaled(stack.fields[cost], factor));
        return figures;
    };
    const std::uint64_t tick = job.invocation.tick_length();
    job.metrics.push_back({metric_of_calls(job.invocation), column(kCalls), {}});
    job.metrics.back().metric.is_inherited = false;
    job.metrics.push_back({metric_named(kAllocated), column(kBytes), column(kInheritedBytes)});
    job.metrics.push_back({metric_named(kLive), column(kPeak), column(kInheritedPeak)});
    job.metrics.push_back({metric_named(kTime), column(kTicks, tick), column(kInheritedTicks, tick)});
    for (std::size_t rank = 0; rank < fixed.totals.size(); ++rank)
        upgrade_totals(job.roster.totals[rank], fixed.totals[rank], job.invocation);
    find_owners(job, job.invocation.runtime);
    return job;
}

RawProfile decode_rank(std::string_view message, const Invocation& invocation) {
    RawProfile rank = protobuf::decode<RawProfile>(message);
    if (!rank.metrics.empty()) return rank;
    const auto fixed = protobuf::decode<FixedRecord<FixedCosts>>(message);
    if (fixed.stacks.empty()) return rank;

    if (!fixed.totals.empty()) upgrade_totals(rank.totals, fixed.totals.back(), invocation);
    const auto add = [&](Metric metric, FixedCost cost, std::uint64_t factor = 1) {
        MetricValues values{std::move(metric), {}};
        for (const FixedCosts& stack : fixed.stacks) values.by_stack.push_back(stack.fields[cost] * factor);
        rank.set_metric(std::move(values));
    };
    add(metric_of_calls(invocation), kCalls);
    add(metric_named(kAllocated), kBytes);
    add(metric_named(kTime), kTicks, invocation.tick_length());
    if (!is_consistent_rank(rank)) return rank;  // What follows indexes its tables.

    rank.set_metric({metric_named(kLive), take_live_bytes(rank)});
    find_owners(rank, invocation.runtime);
    if (std::ranges::none_of(rank.catalogue.frames, is_unnamed)) add_stack_bands(rank);
    return rank;
}

// Totals that covered only some ranks would be wrong, so a job that lacks a whole rank gets none.
void complete_totals(JobProfile& job) {
    if (!job.has_every_rank_whole()) return;
    for (std::size_t rank = 0; rank < job.rank_count(); ++rank)
        job.roster.totals[rank].metrics = job.roster.wholes[rank].totals.metrics;
}

}  // namespace mc::census
