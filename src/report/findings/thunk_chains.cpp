#include "report/findings/thunk_chains.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "report/query/units.hpp"

namespace mc::report {
namespace {

using census::HolderId;
using census::kWholeHeap;
using census::Step;
using census::StepKind;

constexpr std::uint64_t kLeastLongChain = 500;
constexpr std::uint64_t kLeastShortChainsBytes = 4'000'000;

// Evaluating an append leaves a list that is as large as its thunks were.
constexpr double kMostListPercentOfShortChains = 15;

struct StrictForm {
    std::string_view lazy_name;
    std::string_view cure;
};

constexpr std::array<StrictForm, 15> kStrictForms{{
    {"modifyIORef", "Use modifyIORef', which evaluates what it stores in the IORef."},
    {"atomicModifyIORef", "Use atomicModifyIORef', which evaluates what it stores in the IORef."},
    {"modifySTRef", "Use modifySTRef', which evaluates what it stores in the STRef."},
    {"modifyTVar", "Use modifyTVar', which evaluates what it stores in the TVar."},
    {"writeIORef", "Evaluate what is stored in the IORef: writeIORef ref $! value."},
    {"writeSTRef", "Evaluate what is stored in the STRef: writeSTRef ref $! value."},
    {"writeTVar", "Evaluate what is stored in the TVar: writeTVar var $! value."},
    {"putMVar", "Evaluate what is stored in the MVar: putMVar var $! value."},
    {"modifyMVar_", "Evaluate what is stored in the MVar: end the action with return $! value."},
    {"writeArray", "Evaluate what is stored in the array, with $!, or use an unboxed array."},
    {"modify", "Use modify' in a strict State monad, and make the fields of the state strict."},
    {"put", "Use put $! in a strict State monad, and make the fields of the state strict."},
    {"tell", "Even a strict Writer does not evaluate its log. Keep the log in a strict State, with modify'."},
    {"foldl", "Use foldl', which evaluates its accumulator at each step."},
    {"scanl", "Use scanl', which evaluates each element before it makes the next."},
}};

// Without the trait, a chain may pass through other objects. If those are list cells, it is only a lazy list.
bool is_chain(const HeapEvidence& heap, HolderId id) {
    if (heap.step(id).kind != StepKind::Thunk) return false;
    if (heap.step(id).trait == census::Trait::Chained) return true;
    const std::uint64_t length = heap[id].longest_chain.max;
    const auto alternates = [&](HolderId other) {
        return is_list(heap.step(other)) && heap[other].longest_chain.max >= length / 2;
    };
    return length >= kLeastLongChain && heap.nearest_above(id, alternates) == kWholeHeap &&
           std::ranges::none_of(heap.children(id), alternates);
}

bool is_lazy_map(const Step& step) {
    return step.kind == StepKind::Data && (step.name.ends_with(" (Map)") || step.name.ends_with(" (IntMap)"));
}

// What the first thunk of each chain is stored in.
HolderId owner_of(const HeapEvidence& heap, HolderId id) {
    return heap.nearest_above(id, [&](HolderId above) { return heap.step(above).kind != StepKind::Thunk; });
}

// A strict update evaluates only the outermost constructor, so what the thunks are stored in comes before the line.
std::string chain_cure(const HeapEvidence& heap, HolderId id) {
    const Step& owner = heap.step(owner_of(heap, id));
    if (is_lazy_map(owner)) {
        return fmt::format("Use Data.{}.Strict, which evaluates what it stores.",
                           owner.name.ends_with("(Map)") ? "Map" : "IntMap");
    }
    if (owner.kind == StepKind::Data && (owner.name == "pair" || owner.name == "tuple"))
        return "Evaluating a tuple leaves its fields lazy. Put bang patterns on them, or use a type with strict "
               "fields.";
    if (is_list(owner))
        return "Evaluate each element as the list is built, with seq or a bang pattern, or force the list.";
    if (owner.kind == StepKind::Data && owner.name != "array") {
        return fmt::format("Evaluating {} leaves its fields lazy. Make them strict, with !, or evaluate them first.",
                           owner.name.substr(0, owner.name.find(" (")));
    }
    for (const auto& [name, cure] : kStrictForms)
        if (heap.line_has(span_of(heap.step(id)), name) || heap.line_has(heap.step(id).maker.span, name))
            return std::string(cure);
    if (owner.kind == StepKind::Mutable) return fmt::format("Evaluate what is stored in the {}, with $!.", owner.name);
    return "Evaluate the value at each step: with seq, a bang pattern, a strict field or foldl'.";
}

std::string place_of_chains(const HeapEvidence& heap, HolderId id) {
    const HolderId variable =
        heap.nearest_above(id, [&](HolderId above) { return heap.step(above).kind == StepKind::Mutable; });
    if (variable != kWholeHeap && heap[variable].objects.max <= 2) return " in " + variable_text(heap.step(variable));
    if (variable != kWholeHeap) return " in " + heap.step(variable).name + "s";
    const Step& root = heap.step(heap.path_to(id).front());
    if (root.kind == StepKind::Caf) return " in " + name_at(census::step_name(root), root.span);
    return is_lazy_map(heap.step(owner_of(heap, id))) ? " in the values of a map" : "";
}

// A census sees one moment, and the chain may have gone on growing, so every count is a lower bound.
std::string chains_text(const HolderGroup& group, const std::string& place) {
    const std::string length = grouped_digits(group.longest_chain);
    if (group.longest_chain < kLeastLongChain)
        return fmt::format("builds many short chains{}, at least {} thunks in all, which hold", place,
                           grouped_digits(group.objects));
    if (group.objects < group.longest_chain + group.longest_chain / 2)
        return fmt::format("builds a chain of at least {} thunks{}, which holds", length, place);
    return fmt::format("builds chains of thunks{}, one at least {} deep, which hold", place, length);
}

}  // namespace

std::optional<Finding> thunk_chain(const HeapEvidence& heap, HolderId id) {
    if (!is_chain(heap, id)) return std::nullopt;
    const HolderGroup group = heap.group_of([&](HolderId other) {
        return is_same_function(heap.step(other).maker, heap.step(id).maker) && is_chain(heap, other);
    });
    if (group.leader != id) return std::nullopt;
    if (group.longest_chain < kLeastLongChain) {
        const double list_percent = heap.percent_in(id, [&](HolderId part) { return is_list(heap.step(part)); });
        if (group.retained_bytes.max < kLeastShortChainsBytes || list_percent > kMostListPercentOfShortChains)
            return std::nullopt;
    }
    return Finding{.kind = FindingKind::ThunkChain,
                   .headline = fmt::format("{} {} {}.", heap.author(id), chains_text(group, place_of_chains(heap, id)),
                                           heap.contents(id, group.retained_bytes)),
                   .cure = chain_cure(heap, id),
                   .span = span_of(heap.step(id)),
                   .amount = group.retained_bytes};
}

// Lazy code is always some way behind, and a tree overflows no stack, so it takes more to matter than a chain does.
// Thunks that are the elements of a structure, as those of a lazy table are, do not count.
std::optional<Finding> thunk_tree(const HeapEvidence& heap, HolderId id) {
    const auto is_thunk = [&](HolderId part) { return heap.step(part).kind == StepKind::Thunk; };
    const auto is_in_tree = [&](HolderId part) {
        return is_thunk(part) && heap.nearest_above(part, std::not_fn(is_thunk)) == owner_of(heap, id);
    };
    const bool is_top = is_thunk(id) && !is_thunk(heap[id].parent) && heap.step(heap[id].parent).kind != StepKind::Data;
    if (!is_top || !heap.has_share(heap[id].retained_bytes, kLargeBytes, 50)) return std::nullopt;
    const HolderId fork =
        heap.group_of([&](HolderId part) {
                return heap.is_within(part, id) && is_in_tree(part) && heap[part].longest_chain.max > 3;
            })
            .leader;
    if (fork == kWholeHeap || heap.percent_in(id, is_in_tree) < 50) return std::nullopt;
    return Finding{.kind = FindingKind::ThunkChain,
                   .headline = fmt::format("{} leaves a tree of thunks unevaluated, which holds {}.", heap.author(fork),
                                           heap.contents(fork, heap[id].retained_bytes)),
                   .cure = chain_cure(heap, fork),
                   .span = span_of(heap.step(fork)),
                   .amount = heap[id].retained_bytes};
}

}  // namespace mc::report
