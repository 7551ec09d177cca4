#include "report/findings/variables.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "report/query/units.hpp"

namespace mc::report {
namespace {

using census::HolderId;
using census::Step;
using census::StepKind;

constexpr std::uint64_t kLeastQueuedItems = 500;
constexpr std::uint64_t kLeastQueuedBytes = 4'000'000;  // Many a program queues all its jobs before it starts on them.
constexpr double kHoardPercent = 50;  // Holding data is what variables are for, so they need a larger share.
constexpr double kLeastRisePercentOfHoard = 60;

// A program whose purpose is to build the data spends most of its allocation in the function that stores it, or keeps
// much of what it allocates.
constexpr double kMostStoringPercent = 50;
constexpr double kMostKeptPercent = 20;

constexpr std::uint64_t kLeastIdleArrayBytes = 4'000'000;
constexpr std::uint64_t kLeastBytesPerSlotByte = 100;  // A table of numbers or of small records has less.
constexpr double kMostFillingPercent = 10;

bool is_mutable_array(const Step& step) { return step.kind == StepKind::Mutable && step.name == "mutable array"; }

// The items of a Chan or a TChan alternate with its variables, and either may come first.
bool is_channel(const HeapEvidence& heap, HolderId id) {
    const auto has_chain_of = [&](std::string_view link) {
        const auto is_named = [&](HolderId part) { return heap.step(part).name == link && heap.is_within(part, id); };
        return heap.group_of(is_named).longest_chain >= kLeastQueuedItems;
    };
    const std::string& name = heap.step(id).name;
    return (name == "Item" || name == "MVar" || name == "TVar") && heap[id].longest_chain.max >= kLeastQueuedItems &&
           has_chain_of("Item") && (has_chain_of("MVar") || has_chain_of("TVar"));
}

std::string sentence(std::string text) { return text.replace(0, 1, "T"); }

}  // namespace

std::optional<Finding> backlog(const HeapEvidence& heap, HolderId id) {
    const Step& step = heap.step(id);
    if (heap[id].retained_bytes.max < kLeastQueuedBytes) return std::nullopt;
    if (is_channel(heap, id)) {
        return Finding{
            .kind = FindingKind::Hoard,
            .headline = fmt::format("{} has queued at least {} items that nothing has taken, which hold {}.",
                                    heap.author(id), grouped_digits(heap[id].longest_chain.max), heap.contents(id)),
            .cure =
                "Writers are ahead of readers. Use a bounded queue, such as TBQueue, or drop a read end that is never "
                "read.",
            .span = span_of(step),
            .amount = heap[id].retained_bytes};
    }
    const bool is_unbounded = step.kind == StepKind::Mutable && (heap.line_has(step.maker.span, "newTQueue") ||
                                                                 heap.line_has(step.maker.span, "newTQueueIO"));
    if (!is_unbounded) return std::nullopt;
    const HolderGroup cells =
        heap.group_of([&](HolderId part) { return is_list(heap.step(part)) && heap.is_within(part, id); });
    if (cells.longest_chain < kLeastQueuedItems) return std::nullopt;
    return Finding{
        .kind = FindingKind::Hoard,
        .headline = fmt::format("The TQueue that {} made has at least {} items that nothing has taken, which hold {}.",
                                heap.author(id), grouped_digits(cells.longest_chain), heap.contents(id)),
        .cure = "Writers are ahead of readers. Use a TBQueue, which makes them wait.",
        .span = span_of(step),
        .amount = heap[id].retained_bytes};
}

std::optional<Finding> growing_variable(const HeapEvidence& heap, HolderId id) {
    const Step& step = heap.step(id);
    const census::Figure& bytes = heap[id].retained_bytes;
    if (step.kind != StepKind::Mutable || is_mutable_array(step) || heap.children(id).empty()) return std::nullopt;
    if (!heap.has_share(bytes, kLargeBytes, kHoardPercent) || heap.rise_percent(id) < kLeastRisePercentOfHoard)
        return std::nullopt;
    if (heap.line_has(step.maker.span, "newTBQueue") || heap.line_has(step.maker.span, "newTBQueueIO"))
        return std::nullopt;
    const Step& stored = heap.step(heap.children(id).front());
    if (heap.allocation_percent(stored.maker) > kMostStoringPercent ||
        percent(bytes.max, heap.allocated_bytes(id)) > kMostKeptPercent)
        return std::nullopt;
    Finding finding{.kind = FindingKind::Hoard,
                    .headline = sentence(fmt::format("{} only grows, to {}.", variable_text(step), heap.contents(id))),
                    .cure = "If it is a cache or a log, bound it or remove its old entries.",
                    .span = span_of(step),
                    .amount = bytes};
    if (is_function(stored.maker))
        finding.details.push_back(name_at(stored.maker.label, stored.maker.span) +
                                  " adds to it for most of the run, while the program's work is elsewhere.");
    return finding;
}

std::optional<Finding> idle_array(const HeapEvidence& heap, HolderId id) {
    const census::Holder<census::Figure>& array = heap[id];
    if (!is_mutable_array(array.step) || !heap.has_share(array.retained_bytes, kLeastIdleArrayBytes, kHoardPercent))
        return std::nullopt;
    const census::Frame* const maker = heap.main_maker(id);
    if (maker == nullptr || is_same_function(*maker, array.step.maker) ||
        heap.allocation_percent(*maker) > kMostFillingPercent ||
        array.retained_bytes.sum < kLeastBytesPerSlotByte * array.own_bytes.sum)
        return std::nullopt;
    return Finding{.kind = FindingKind::Hoard,
                   .headline = sentence(fmt::format("{} holds {}.", variable_text(array.step), heap.contents(id))),
                   .details = {"Its entries are large, and stay while the program's work is elsewhere."},
                   .cure = "If it is a cache, clear the entries that are no longer needed.",
                   .span = span_of(array.step),
                   .amount = array.retained_bytes};
}

}  // namespace mc::report
