// The members of each record, listed once for both the wire and the file.
//
// The numbers are protobuf field numbers, documented in docs/file-format.md. A new member takes a new number, and a
// number is never reused: that is what lets one release read another's files. store/upgrade.cpp reads the retired
// ones.
#pragma once

#include "census/profile/job_profile.hpp"

namespace mc::census {

// `Schema<Record>::visit(record, field)` calls `field(number, member)` for each member of a record, const or not.
template <class Record>
struct Schema;

template <class T>
concept HasSchema = requires {
    sizeof(Schema<T>);
};

template <>
struct Schema<Wide> {
    static void visit(auto& wide, auto&& field) {
        field(1, wide.low);
        field(2, wide.high);
    }
};

template <>
struct Schema<Figure> {
    static void visit(auto& figure, auto&& field) {
        field(1, figure.sum);
        field(2, figure.least_positive);
        field(3, figure.max);
        field(4, figure.sum_of_squares);
        field(5, figure.max_rank);
        field(6, figure.positive_ranks);
    }
};

template <>
struct Schema<Frame> {
    static void visit(auto& frame, auto&& field) {
        field(1, frame.kind);
        field(2, frame.module);
        field(3, frame.label);
        field(4, frame.span);
        field(5, frame.offset);
        field(6, frame.module_id);
        field(7, frame.owner);
        field(8, frame.is_wrapper);
    }
};

template <>
struct Schema<Stack> {
    static void visit(auto& stack, auto&& field) {
        field(1, stack.parent);
        field(2, stack.frame);
    }
};

template <>
struct Schema<Band> {
    static void visit(auto& band, auto&& field) {
        field(1, band.breakdown);
        field(2, band.kind);
        field(3, band.frame);
        field(4, band.stacks);
        field(5, band.name);
        field(6, band.metric);
    }
};

template <>
struct Schema<Catalogue> {
    static void visit(auto& catalogue, auto&& field) {
        field(1, catalogue.frames);
        field(2, catalogue.stacks);
        field(3, catalogue.bands);
    }
};

template <>
struct Schema<Amount> {
    static void visit(auto& amount, auto&& field) {
        field(1, amount.band);
        field(2, amount.bytes);
    }
};

template <>
struct Schema<Census> {
    static void visit(auto& census, auto&& field) {
        field(1, census.time_nanoseconds);
        field(2, census.live_bytes);
        field(3, census.amounts);
    }
};

template <>
struct Schema<MetricTimeline> {
    static void visit(auto& timeline, auto&& field) {
        field(1, timeline.metric);
        field(2, timeline.censuses);
    }
};

template <>
struct Schema<Metric> {
    static void visit(auto& metric, auto&& field) {
        field(1, metric.name);
        field(2, metric.title);
        field(3, metric.unit);
        field(4, metric.aggregation);
        field(5, metric.is_inherited);
    }
};

template <>
struct Schema<MetricValues> {
    static void visit(auto& values, auto&& field) {
        field(1, values.metric);
        field(2, values.by_stack);
    }
};

template <>
struct Schema<Counter> {
    static void visit(auto& counter, auto&& field) {
        field(1, counter.name);
        field(2, counter.value);
    }
};

template <>
struct Schema<Counters> {
    static void visit(auto& counters, auto&& field) {
        field(1, counters.named);
        field(2, counters.numbered);
    }
};

template <>
struct Schema<SharedPages> {
    static void visit(auto& pages, auto&& field) {
        field(1, pages.file);
        field(2, pages.first_offset);
        field(3, pages.end_offset);
        field(4, pages.bytes);
    }
};

template <>
struct Schema<Traffic> {
    static void visit(auto& traffic, auto&& field) {
        field(1, traffic.peer);
        field(2, traffic.bytes);
        field(3, traffic.messages);
    }
};

template <>
struct Schema<RankTotals> {
    static void visit(auto& totals, auto&& field) {
        field(1, totals.rank);
        field(2, totals.host);
        field(3, totals.core);
        field(4, totals.numa_node);
        field(5, totals.is_bound);
        field(6, totals.exit_status);
        field(7, totals.end_nanoseconds);
        field(8, totals.cpu_nanoseconds);
        field(11, totals.peak_bytes);
        field(12, totals.peak_nanoseconds);
        field(13, totals.retainer_peak_bytes);
        field(17, totals.max_resident_bytes);
        field(23, totals.outline_bytes);
        field(32, totals.host_memory_bytes);
        field(33, totals.metrics);
        field(34, totals.counters);
        field(35, totals.shared_pages);
        field(36, totals.sent_to);
        field(37, totals.resident_outline_bytes);
    }
};

template <>
struct Schema<Step> {
    static void visit(auto& step, auto&& field) {
        field(1, step.kind);
        field(2, step.name);
        field(3, step.span);
        field(4, step.maker);
        field(5, step.trait);
    }
};

template <class Number>
struct Schema<Holder<Number>> {
    static void visit(auto& holder, auto&& field) {
        field(1, holder.parent);
        field(2, holder.step);
        field(3, holder.own_bytes);
        field(4, holder.retained_bytes);
        field(5, holder.objects);
        field(6, holder.longest_chain);
    }
};

template <>
struct Schema<Mark> {
    static void visit(auto& mark, auto&& field) {
        field(1, mark.label);
        field(2, mark.occurrence);
        field(3, mark.time_nanoseconds);
        field(4, mark.live_bytes);
        field(5, mark.starts_phase);
    }
};

template <>
struct Schema<SourceFile> {
    static void visit(auto& source, auto&& field) {
        field(1, source.path);
        field(2, source.text);
    }
};

template <>
struct Schema<RawProfile> {
    static void visit(auto& profile, auto&& field) {
        field(1, profile.totals);
        field(2, profile.catalogue);
        field(4, profile.peak);
        field(5, profile.timeline);
        field(6, profile.retention);
        field(7, profile.marks);
        field(8, profile.metrics);
        field(9, profile.metric_timelines);
    }
};

template <>
struct Schema<RankProfile> : Schema<RawProfile> {};

template <>
struct Schema<MetricFigures> {
    static void visit(auto& figures, auto&& field) {
        field(1, figures.metric);
        field(2, figures.own);
        field(3, figures.inherited);
    }
};

template <>
struct Schema<Call> {
    static void visit(auto& call, auto&& field) {
        field(1, call.frame);
        field(2, call.cycle);
        field(3, call.repeats);
    }
};

template <>
struct Schema<Remark> {
    static void visit(auto& remark, auto&& field) {
        field(1, remark.ranks);
        field(2, remark.text);
    }
};

template <>
struct Schema<FailureGroup> {
    static void visit(auto& group, auto&& field) {
        field(1, group.ranks);
        field(2, group.hosts);
        field(3, group.cause);
        field(4, group.stack);
        field(5, group.other_causes);
    }
};

template <>
struct Schema<Branch> {
    static void visit(auto& branch, auto&& field) {
        field(1, branch.depth);
        field(2, branch.call);
        field(3, branch.fewest_repeats);
        field(4, branch.ranks);
    }
};

template <>
struct Schema<Incident> {
    static void visit(auto& incident, auto&& field) {
        field(1, incident.kind);
        field(2, incident.headline);
        field(3, incident.exit_status);
        field(4, incident.failures);
        field(5, incident.tree);
        field(6, incident.states);
        field(7, incident.thread_dumps);
        field(8, incident.waits);
    }
};

template <>
struct Schema<Invocation> {
    static void visit(auto& invocation, auto&& field) {
        field(1, invocation.program);
        field(2, invocation.arguments);
        field(3, invocation.runtime_flags);
        field(4, invocation.start_unix_seconds);
        field(5, invocation.tick_nanoseconds);
        field(20, invocation.sample_interval_bytes);
        field(21, invocation.runtime);
        field(22, invocation.skipped_functions);
    }
};

// The roster is stored apart.
template <>
struct Schema<JobProfile> {
    static void visit(auto& job, auto&& field) {
        field(1, job.invocation);
        field(2, job.catalogue);
        field(4, job.band_peak_bytes);
        field(5, job.timeline);
        field(40, job.incident);
        field(41, job.partial_ranks);
        field(7, job.retention);
        field(8, job.marks);
        field(9, job.sources);
        field(10, job.metrics);
        field(11, job.metric_timelines);
    }
};

// The rest travel between ranks and are never stored.

template <>
struct Schema<Moments> {
    static void visit(auto& moments, auto&& field) {
        field(1, moments.slot_bits);
        field(2, moments.slots);
    }
};

template <>
struct Schema<HolderKey> {
    static void visit(auto& key, auto&& field) {
        field(1, key.parent);
        field(2, key.step);
        field(3, key.weight);
    }
};

template <>
struct Schema<Keys> {
    static void visit(auto& keys, auto&& field) {
        field(1, keys.catalogue);
        field(2, keys.stack_weights);
        field(3, keys.band_weights);
        field(4, keys.moments);
        field(5, keys.holders);
        field(6, keys.marks);
        field(7, keys.metrics);
    }
};

template <>
struct Schema<Roster> {
    static void visit(auto& roster, auto&& field) { field(2, roster.wholes); }  // The totals travel apart.
};

}  // namespace mc::census
