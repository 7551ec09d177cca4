#include "report/findings/threads.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "report/query/units.hpp"

namespace mc::report {
namespace {

using census::HolderId;
using census::Step;
using census::StepKind;

constexpr std::uint64_t kLeastEndlessThreads = 100;
constexpr std::uint64_t kLeastDeepFrames = 100'000;
constexpr double kDeepStackPercent = 30;
constexpr std::uint64_t kMostWakeupsOfAnIdleThread = 10;

struct StackCause {
    std::array<std::string_view, 6> names;
    std::string_view cure;
};

constexpr std::array<StackCause, 4> kStackCauses{{
    {{"mapM", "forM", "replicateM", "sequence", "traverse", "for"},
     "It keeps a frame for each result until the last is done. Use mapM_ or foldM, or fill a vector."},
    {{"catch", "handle", "try", "finally", "bracket", "onException"},
     "A handler stays on the stack until its action ends. Make the recursive call after it, not inside it."},
    {{"foldr", "foldr1", "foldMap"}, "A right fold with a strict function needs a frame for each element. Use foldl'."},
    {{"tell"}, "A Writer joins its log only after the last step. Keep the log in a strict State, with modify'."},
}};

bool is_thread(const Step& step) { return step.kind == StepKind::Thread || step.kind == StepKind::BlockedThread; }

std::uint64_t thread_count(const HeapEvidence& heap, HolderId root) {
    std::uint64_t count = 0;
    for (const HolderId part : heap.children(root))
        if (heap.step(part).kind == StepKind::Data && heap.step(part).name == "thread") count += heap[part].objects.max;
    return std::max<std::uint64_t>(count, 1);
}

// The one that retains most; null if it has none in a function of the user's.
const Step* waiting_frame(const HeapEvidence& heap, HolderId root, std::string_view ignored_span = "") {
    for (const HolderId part : heap.children(root)) {
        const Step& step = heap.step(part);
        if (step.kind == StepKind::Frame && !step.span.empty() && step.span != ignored_span) return &step;
    }
    return nullptr;
}

std::string stack_cure(const HeapEvidence& heap, const std::string& span) {
    for (const auto& [names, cure] : kStackCauses)
        if (std::ranges::any_of(names,
                                [&](std::string_view name) { return !name.empty() && heap.line_has(span, name); }))
            return std::string(cure);
    return "Each call waits for the next. Pass the result so far as a strict argument, so that the call is a tail "
           "call.";
}

}  // namespace

// The holder is the kind of frame that takes most, but a recursion may go through several.
std::optional<Finding> deep_recursion(const HeapEvidence& heap, HolderId id) {
    const HolderId root = heap[id].parent;
    if (heap.step(id).kind != StepKind::Frame || !is_thread(heap.step(root))) return std::nullopt;
    const std::uint64_t depth = heap[id].objects.max / thread_count(heap, root);
    if (depth < kLeastDeepFrames) return std::nullopt;

    census::Figure bytes;
    for (const HolderId part : heap.children(root)) {
        if (heap.step(part).kind != StepKind::Frame) continue;
        const census::Figure& own = heap[part].own_bytes;
        if (std::pair(own.max, id) > std::pair(heap[id].own_bytes.max, part)) return std::nullopt;
        bytes.sum += own.sum;
        if (own.max_rank == heap[id].own_bytes.max_rank) bytes.max += own.max;
    }
    bytes.max_rank = heap[id].own_bytes.max_rank;
    if (!heap.has_share(bytes, kLargeBytes, kDeepStackPercent)) return std::nullopt;
    const Step& frame = heap.step(id);
    return Finding{
        .kind = FindingKind::DeepRecursion,
        .headline = fmt::format("{} recurses at least {} deep, and its stack takes {}.",
                                name_at(frame.name, frame.span), grouped_digits(depth), heap.amount_text(bytes)),
        .cure = stack_cure(heap, frame.span),
        .span = frame.span,
        .amount = bytes};
}

// Any number of threads may be working data, if they finish.
std::optional<Finding> endless_threads(const HeapEvidence& heap, HolderId id) {
    const Step& root = heap.step(id);
    if (!is_thread(root)) return std::nullopt;
    const std::uint64_t count = thread_count(heap, id);
    const std::uint64_t left = heap.counter(id, census::counter::kThreadsLeft);
    if (count < kLeastEndlessThreads || left < count / 2) return std::nullopt;
    const std::string forker =
        is_function(root.maker) ? " forked by " + name_at(root.maker.label, root.maker.span) : "";
    Finding finding{.kind = FindingKind::EndlessThreads,
                    .headline = fmt::format("At least {} threads{} never end, and hold {}.",
                                            grouped_digits(std::min(count, left)), forker, heap.contents(id)),
                    .cure =
                        "A thread keeps all that it may still use. End each when its work is over: with killThread, or "
                        "by telling it to stop.",
                    .span = root.maker.span,
                    .amount = heap[id].retained_bytes};
    // A thread that has yet to start has one frame, on the line that forked it.
    if (const Step* const frame = waiting_frame(heap, id, root.maker.span))
        finding.details.push_back("They wait in " + name_at(frame->name, frame->span) + ".");
    return finding;
}

// A thread that is woken again and again is a server, and the data is what it serves.
std::optional<Finding> blocked_thread(const HeapEvidence& heap, HolderId id) {
    const Step& root = heap.step(id);
    if (root.kind != StepKind::BlockedThread || thread_count(heap, id) >= kLeastEndlessThreads ||
        heap.counter(id, census::counter::kWakeups) > kMostWakeupsOfAnIdleThread * thread_count(heap, id))
        return std::nullopt;
    const Step* const frame = waiting_frame(heap, id);
    return Finding{
        .kind = FindingKind::BlockedThread,
        .headline = fmt::format("The {} is blocked{} and holds {}.", name_at(root.name, span_of(root)),
                                frame != nullptr ? " in " + name_at(frame->name, frame->span) : "", heap.contents(id)),
        .cure = "Keep only what is needed after the wait, or build the data after it.",
        .span = frame != nullptr ? frame->span : span_of(root),
        .amount = heap[id].retained_bytes};
}

}  // namespace mc::report
